#ifndef HOST_MACHINE_H
#define HOST_MACHINE_H

#include <stdint.h>
#include <sys/types.h>

/// Opens an absolute path for reading, unless any part of it is a link. Returns the descriptor or minus errno.
int host_open_without_links(const char *path);

/// When a file was made, in nanoseconds since 1970. Returns 0 if the disk does not record that.
int64_t host_creation_time(const char *path);

#ifdef __APPLE__
struct host_counters {
    uint64_t busy_ticks, all_ticks;
    uint64_t memory_used, memory_total;
    uint64_t received, sent;
};

struct host_process {
    pid_t parent;
    uint64_t cpu_nanoseconds, resident;
};

/// Returns 0 on success.
int host_read_counters(struct host_counters *counters);

/// Writes the ids of all processes and returns how many there are.
int host_all_processes(pid_t *pids, int capacity);

/// Returns 0 on success. Only root can read another user's process.
int host_read_process(pid_t pid, struct host_process *process, char *name, size_t capacity);
#endif

#endif
