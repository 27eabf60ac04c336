#define _GNU_SOURCE
#include "host_system.h"

#include <fcntl.h>
#include <unistd.h>

#ifdef __APPLE__
#include <sys/event.h>

int host_watch_growth(int file, const char *path) {
    (void)path;
    int watch = kqueue();
    struct kevent change;
    EV_SET(&change, file, EVFILT_VNODE, EV_ADD | EV_CLEAR, NOTE_WRITE | NOTE_EXTEND, 0, NULL);
    if (watch < 0 || kevent(watch, &change, 1, NULL, 0, NULL) == 0) return watch;
    close(watch);
    return -1;
}

void host_clear_growth(int watch) {
    struct kevent event;
    struct timespec now = {0, 0};
    kevent(watch, NULL, 0, &event, 1, &now);
}

void host_free_start(int file, int64_t length) {
    struct fpunchhole hole = {.fp_offset = 0, .fp_length = length};
    fcntl(file, F_PUNCHHOLE, &hole);
}
#else
#include <sys/inotify.h>

int host_watch_growth(int file, const char *path) {
    (void)file;
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch < 0 || inotify_add_watch(watch, path, IN_MODIFY) >= 0) return watch;
    close(watch);
    return -1;
}

void host_clear_growth(int watch) {
    char events[4096];
    while (read(watch, events, sizeof events) == sizeof events) {}
}

void host_free_start(int file, int64_t length) { fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, length); }
#endif
