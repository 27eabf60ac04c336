#define _GNU_SOURCE
#include "host_system.h"

#ifdef __GLIBC__
#include <link.h>
#include <malloc.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int release_pages_of(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    int is_program = !object->dlpi_name[0];
    if (!is_program && !strstr(object->dlpi_name, "/libcrypto.")) return 0;
    for (int index = 0; index < object->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
        // Only what was never written to can be read from the file again.
        if (segment->p_type != PT_LOAD || segment->p_flags & (is_program ? PF_W | PF_X : PF_W)) continue;
        uintptr_t page = (uintptr_t)getpagesize(), start = object->dlpi_addr + segment->p_vaddr;
        uintptr_t first = (start + page - 1) / page * page, end = (start + segment->p_filesz) / page * page;
        if (first < end) madvise((void *)first, end - first, MADV_DONTNEED);
    }
    return 0;
}

void host_release_startup_pages(void) { dl_iterate_phdr(release_pages_of, NULL); }

void host_limit_arenas(void) { mallopt(M_ARENA_MAX, 2); }
void host_trim_memory(void) { malloc_trim(0); }
#else
void host_release_startup_pages(void) {}
void host_limit_arenas(void) {}
void host_trim_memory(void) {}
#endif
