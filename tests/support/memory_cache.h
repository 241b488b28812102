// A host whose cache is in memory, for one thread.
#ifndef TESTS_SUPPORT_MEMORY_CACHE_H
#define TESTS_SUPPORT_MEMORY_CACHE_H

#include "tests/support/fixture.h"

typedef struct StoredEntry {
    char key[64];
    Writer data;
} StoredEntry;

// In the order in which they were first written.
extern StoredEntry entries[16];
extern size_t entry_count, cache_writes, open_entries;

// Sets `cache_writes` to 0, keeps the entries, and returns the callbacks for fixture_restart.
wisp_host memory_cache_host(void);
// Frees the entries. Each that was read must have been released.
void memory_cache_clear(void);

#endif
