#define _GNU_SOURCE
#include "host_system.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static int close_with_error(int descriptor) {
    int error = errno;
    close(descriptor);
    return -error;
}

static int listen_at(const struct sockaddr *address, socklen_t length) {
    int listener = socket(address->sa_family, SOCK_STREAM, 0);
    if (listener < 0) return -errno;
    int on = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    fcntl(listener, F_SETFD, FD_CLOEXEC);
    fcntl(listener, F_SETFL, O_NONBLOCK);
    if (bind(listener, address, length) != 0 || listen(listener, SOMAXCONN) != 0) return close_with_error(listener);
    return listener;
}

int host_listen(const char *host, int port) {
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    if (getaddrinfo(host, service, &hints, &found) != 0) return -EADDRNOTAVAIL;
    // A name such as localhost has both kinds of address, and more clients reach IPv4.
    struct addrinfo *chosen = found;
    while (chosen && chosen->ai_family != AF_INET) chosen = chosen->ai_next;
    if (!chosen) chosen = found;
    int listener = listen_at(chosen->ai_addr, chosen->ai_addrlen);
    freeaddrinfo(found);
    return listener;
}

int host_local_port(int socket) {
    struct sockaddr_storage address;
    socklen_t length = sizeof address;
    if (getsockname(socket, (struct sockaddr *)&address, &length) != 0) return -1;
    if (address.ss_family == AF_INET6) return ntohs(((struct sockaddr_in6 *)&address)->sin6_port);
    return ntohs(((struct sockaddr_in *)&address)->sin_port);
}

int host_accept(int listener) {
#ifdef __linux__
    int connection = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
#else
    // It inherits O_NONBLOCK, and children are started with only the descriptors that they are given.
    int connection = accept(listener, NULL, NULL);
#endif
    return connection < 0 ? -errno : connection;
}

int host_resolves_to(const char *name, const char *wanted) {
    struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM}, *found;
    if (getaddrinfo(name, NULL, &hints, &found) != 0) return 0;
    int matches = 0;
    for (struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        char text[64] = " ";
        if (getnameinfo(entry->ai_addr, entry->ai_addrlen, text + 1, sizeof text - 2, NULL, 0, NI_NUMERICHOST)) continue;
        if (strstr(wanted, strcat(text, " "))) matches = 1;
    }
    freeaddrinfo(found);
    return matches;
}

int host_socket_address(int socket, int of_peer, char *text, size_t capacity) {
    struct sockaddr_storage address;
    socklen_t length = sizeof address;
    struct sockaddr *general = (struct sockaddr *)&address;
    if ((of_peer ? getpeername(socket, general, &length) : getsockname(socket, general, &length)) != 0) return -1;
    return getnameinfo((struct sockaddr *)&address, length, text, (socklen_t)capacity, NULL, 0, NI_NUMERICHOST);
}

int host_unix_socket(const char *path, int listens) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path) return -ENAMETOOLONG;
    strcpy(address.sun_path, path);
    if (listens) return listen_at((struct sockaddr *)&address, sizeof address);
    int connection = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connection < 0) return -errno;
    fcntl(connection, F_SETFD, FD_CLOEXEC);
    if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0) return close_with_error(connection);
    return connection;
}

int host_connect_loopback(int port, int is_ipv6) {
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int connection = socket(is_ipv6 ? AF_INET6 : AF_INET, SOCK_STREAM, 0);
    if (connection < 0) return -errno;
    fcntl(connection, F_SETFD, FD_CLOEXEC);
    fcntl(connection, F_SETFL, O_NONBLOCK);
    int result = is_ipv6 ? connect(connection, (struct sockaddr *)&six, sizeof six)
                         : connect(connection, (struct sockaddr *)&four, sizeof four);
    return result == 0 || errno == EINPROGRESS ? connection : close_with_error(connection);
}

int host_connection_state(int socket) {
    struct pollfd ready = {.fd = socket, .events = POLLOUT};
    if (poll(&ready, 1, 0) <= 0) return EINPROGRESS;
    int error = 0;
    socklen_t length = sizeof error;
    return getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &length) == 0 ? error : errno;
}
