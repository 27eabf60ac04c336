#include "host_system.h"

enum { BATCH = 64 };

#ifdef __APPLE__
#include <sys/event.h>

int host_poller_create(void) { return kqueue(); }

static void set_filter(int poller, int descriptor, short filter, int is_wanted, uint64_t token) {
    struct kevent change;
    EV_SET(&change, descriptor, filter, is_wanted ? EV_ADD | EV_ONESHOT : EV_DELETE, 0, 0, (void *)(uintptr_t)token);
    kevent(poller, &change, 1, NULL, 0, NULL);
}

void host_poller_arm(int poller, int descriptor, uint64_t token, int read, int write) {
    set_filter(poller, descriptor, EVFILT_READ, read, token);
    set_filter(poller, descriptor, EVFILT_WRITE, write, token);
}

int host_poller_wait(int poller, uint64_t *tokens, int capacity) {
    struct kevent events[BATCH];
    int count = kevent(poller, NULL, 0, events, capacity < BATCH ? capacity : BATCH, NULL);
    for (int index = 0; index < count; index++) tokens[index] = (uintptr_t)events[index].udata;
    return count < 0 ? 0 : count;
}

#else
#include <sys/epoll.h>

int host_poller_create(void) { return epoll_create1(EPOLL_CLOEXEC); }

void host_poller_arm(int poller, int descriptor, uint64_t token, int read, int write) {
    struct epoll_event event = {EPOLLONESHOT | (read ? EPOLLIN : 0) | (write ? EPOLLOUT : 0), {.u64 = token}};
    if (!read && !write) {
        epoll_ctl(poller, EPOLL_CTL_DEL, descriptor, NULL);
    } else if (epoll_ctl(poller, EPOLL_CTL_MOD, descriptor, &event) != 0) {
        epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &event);
    }
}

int host_poller_wait(int poller, uint64_t *tokens, int capacity) {
    struct epoll_event events[BATCH];
    int count = epoll_wait(poller, events, capacity < BATCH ? capacity : BATCH, -1);
    for (int index = 0; index < count; index++) tokens[index] = events[index].data.u64;
    return count < 0 ? 0 : count;
}
#endif
