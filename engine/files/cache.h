// Results that are slow to make, kept on disk between runs. Any thread and any number of processes
// may use one folder at once. Nothing here is an error: what cannot be kept is made again.
#ifndef ENGINE_FILES_CACHE_H
#define ENGINE_FILES_CACHE_H

#include <wisp/core.h>

enum { CACHE_DEFAULT_MIB = 1024 };

// Every function accepts a null cache, and then does nothing.
typedef struct Cache Cache;

// The folder is made by the first write.
Cache *cache_open(const char *folder);
void cache_close(Cache *cache);

// Past this many bytes the entries used longest ago are dropped. At 0 the cache is off and empty.
void cache_set_limit(Cache *cache, uint64_t bytes);

// A key is any text, and should spell out all that the result depends on. False if the entry is
// missing or fails its checksum; otherwise the caller frees file->data.
bool cache_read(Cache *cache, const char *key, wisp_file *file);
// The same, but it does not test the checksum. It is for data that has a check of its own.
bool cache_read_unchecked(Cache *cache, const char *key, wisp_file *file);
void cache_write(Cache *cache, const char *key, const void *data, size_t size);

#endif
