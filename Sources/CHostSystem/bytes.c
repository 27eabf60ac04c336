#define _GNU_SOURCE
#include "host_system.h"

#include <string.h>

long host_find(const void *bytes, size_t count, const void *pattern, size_t pattern_count) {
    const char *match = count ? memmem(bytes, count, pattern, pattern_count) : NULL;
    return match ? match - (const char *)bytes : -1;
}
