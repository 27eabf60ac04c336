#ifndef HOST_SYSTEM_H
#define HOST_SYSTEM_H

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "host_machine.h"

/// Starts a program as the leader of a new session, with default signals and only the three given descriptors.
/// Returns 0 or an errno value.
int host_spawn(pid_t *pid, const char *path, char *const arguments[], char *const environment[],
               const char *directory, int input, int output, int errors);

/// Blocks until the child has ended, and leaves it unreaped so that its id cannot be reused yet.
void host_wait_for_exit(pid_t pid);

/// Reaps an ended child. Returns its exit status, or minus the signal that killed it.
int host_reap(pid_t pid);

/// Opens a TCP listener, close-on-exec and non-blocking. Returns it, minus errno, or -EADDRNOTAVAIL for an unknown host.
int host_listen(const char *host, int port);

/// The port that a socket is bound to, or -1.
int host_local_port(int socket);

/// Accepts a connection, non-blocking. Returns it or minus errno.
int host_accept(int listener);

/// Begins to connect to a port of 127.0.0.1 or ::1, non-blocking. Returns the socket or minus errno.
int host_connect_loopback(int port, int is_ipv6);

/// Returns 0 once that socket is connected, EINPROGRESS until then, or why it failed.
int host_connection_state(int socket);

/// Whether one of the name's IPv4 addresses is in `wanted`, which has a space before and after each address.
int host_resolves_to(const char *name, const char *wanted);

/// Writes the numeric address of the socket's peer, or its own. Returns 0 on success.
int host_socket_address(int socket, int of_peer, char *address, size_t capacity);

/// Opens a Unix socket that listens at the path, or one that is connected to it. Returns it or minus errno.
int host_unix_socket(const char *path, int listens);

/// Opens an epoll or kqueue descriptor.
int host_poller_create(void);

/// Asks for the token to be reported once, when the descriptor is ready in a wanted direction. With neither, forgets it.
void host_poller_arm(int poller, int descriptor, uint64_t token, int read, int write);

/// Blocks until there are tokens to report, writes them, and returns how many.
int host_poller_wait(int poller, uint64_t *tokens, int capacity);

/// Opens a descriptor that becomes readable when the open file at the path is written to. Returns it or -1.
int host_watch_growth(int file, const char *path);
/// Makes that descriptor unreadable until the next write.
void host_clear_growth(int watch);
/// Gives the disk space of a file's first bytes back, where the file system can. They then read as zeros.
void host_free_start(int file, int64_t length);

/// Lets the process open at least this many files, as far as the hard limit allows.
void host_raise_file_limit(unsigned wanted);

/// Tune glibc's allocator, and do nothing elsewhere.
void host_limit_arenas(void);
void host_trim_memory(void);

/// With glibc, unmaps the pages of the program's read-only data and of libcrypto's code until they are next used.
void host_release_startup_pages(void);

/// The position of the first match, or -1.
long host_find(const void *bytes, size_t count, const void *pattern, size_t pattern_count);

#ifdef __APPLE__
/// Reads when a running process started, in microseconds since 1970. Returns 0 on success.
int host_process_start(pid_t pid, uint64_t *start);

/// Writes the ids of a process's children and returns how many there are.
int host_process_children(pid_t pid, pid_t *children, int capacity);
#endif

/// How many columns a terminal gives the character: 0, 1 or 2, whatever the process's own locale is.
int host_character_width(uint32_t character);

/// Opens a terminal device, non-blocking and with no echo or translation. Returns it or minus errno.
int host_open_raw_terminal(const char *path);

#endif
