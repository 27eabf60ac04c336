#define _GNU_SOURCE
#include "host_machine.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Opening a pipe would otherwise wait for a writer.
static const int reading = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;

#ifdef __APPLE__
int host_open_without_links(const char *path) {
    int file = open(path, reading | O_NOFOLLOW_ANY);
    return file < 0 ? -errno : file;
}
#else
int host_open_without_links(const char *path) {
    char names[PATH_MAX], *rest;
    if (strlen(path) >= sizeof names) return -ENAMETOOLONG;
    strcpy(names, path);
    char *name = strtok_r(names, "/", &rest);
    int file = open("/", name ? O_PATH | O_CLOEXEC : reading);
    if (file < 0) return -errno;
    while (name && file >= 0) {
        char *next = strtok_r(NULL, "/", &rest);
        int inner = openat(file, name, O_NOFOLLOW | (next ? O_PATH | O_DIRECTORY | O_CLOEXEC : reading));
        if (inner < 0) inner = -errno;
        close(file);
        file = inner;
        name = next;
    }
    return file;
}
#endif

int64_t host_creation_time(const char *path) {
#ifdef __APPLE__
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    return (int64_t)status.st_birthtimespec.tv_sec * 1000000000 + status.st_birthtimespec.tv_nsec;
#else
    struct statx status;
    if (statx(AT_FDCWD, path, 0, STATX_BTIME, &status) != 0 || !(status.stx_mask & STATX_BTIME)) return 0;
    return status.stx_btime.tv_sec * 1000000000 + status.stx_btime.tv_nsec;
#endif
}
