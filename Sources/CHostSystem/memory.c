#include "host_system.h"

#ifdef __GLIBC__
#include <malloc.h>

void host_limit_arenas(void) { mallopt(M_ARENA_MAX, 2); }
void host_trim_memory(void) { malloc_trim(0); }
#else
void host_limit_arenas(void) {}
void host_trim_memory(void) {}
#endif
