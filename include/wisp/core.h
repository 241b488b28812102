// What every part of libwisp shares: status codes, and the services that a host provides.
//
// The library never exits or prints, and has no global state but its allocator. Use one
// wisp_library, and the renderers made from it, from one thread at a time. It starts no threads of
// its own. A library, renderer or hud that is passed in must be valid; only the destroy calls
// accept null.
//
// Structs that the host fills end in `reserved`, which must be zero; any initializer zeroes it.
// Later versions turn reserved space into fields whose zero keeps today's behaviour. Structs that
// the library returns by pointer may grow at the end.
#ifndef WISP_CORE_H
#define WISP_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WISP_VERSION "0.2.0"
#define WISP_VERSION_MAJOR 0
#define WISP_VERSION_MINOR 2
#define WISP_VERSION_PATCH 0

#ifdef __cplusplus
#define WISP_LINKAGE extern "C"
#else
#define WISP_LINKAGE extern
#endif

// Only the build of wisp.dll defines WISP_BUILDING_DLL. A host needs no macro for either library.
#if defined(_WIN32) && defined(WISP_BUILDING_DLL)
#define WISP_API WISP_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WISP_API WISP_LINKAGE __attribute__((visibility("default")))
#else
#define WISP_API WISP_LINKAGE
#endif

// The result of a call. With WISP_ERROR_ARGUMENT, the log names the call and the argument, unless
// the call was given nothing through which to reach the host.
typedef enum wisp_status {
    WISP_OK = 0,
    WISP_ERROR_ARGUMENT = 1,   // the call itself is wrong: a null pointer, an index out of range
    WISP_ERROR_NOT_FOUND = 2,  // no such file
    WISP_ERROR_READ = 3,       // the file is there but cannot be read
    WISP_ERROR_FORMAT = 4,     // not a format that wisp knows
    WISP_ERROR_DAMAGED = 5,    // a known format, broken or cut short
    WISP_ERROR_LIMIT = 6,      // past one of the documented limits
    WISP_ERROR_MEMORY = 7,     // an allocation failed, in the process or in the driver
    WISP_ERROR_NOT_LOADED = 8, // the handle is null or stale, or its sprite is not ready
    WISP_ERROR_SETTING = 9,    // an unknown setting, or a value that it cannot take
    WISP_ERROR_OPENGL = 10,    // the context is older than 3.3, or refused a shader
} wisp_status;

// How serious a message to the host's log is.
typedef enum wisp_log_level {
    WISP_LOG_INFO = 0,
    WISP_LOG_WARNING = 1, // something was left out, and the rest works
    WISP_LOG_ERROR = 2,   // the call that logged this fails
} wisp_log_level;

// The bytes of a file or of a cache entry. The host owns them, and they must stay valid until the
// library releases them.
typedef struct wisp_file {
    const void *data;
    size_t size;
    const char *cause; // optional, for WISP_ERROR_READ, such as "Permission denied"; never freed
} wisp_file;

// A piece of work that the library asks the host to run on some thread.
typedef void wisp_job(void *data, uint32_t index);

// Takes one entry of a folder that the host is listing, and copies it. It returns false if it wants
// no more.
typedef bool wisp_add_entry(void *listing, const char *entry);

// The services that a host lends to the library: files, a log, threads and a cache.
typedef struct wisp_host {
    void *user; // passed to every callback

    // Required. Reads a whole file, and returns WISP_OK, WISP_ERROR_NOT_FOUND, WISP_ERROR_READ or
    // WISP_ERROR_MEMORY. For a file of more than max_size bytes, it returns WISP_ERROR_LIMIT
    // without reading it.
    wisp_status (*read_file)(void *user, const char *name, size_t max_size, wisp_file *file);
    // Optional. Called once for each successful read, soon after it and on the same thread.
    void (*release_file)(void *user, const wisp_file *file);
    // Optional. Gets one line without a newline. The line holds file names, so never use it as a
    // format. It is called only while the host is in a call to the library, and on that thread.
    void (*log)(void *user, wisp_log_level level, const char *message);
    // Optional. Calls job(data, 0) to job(data, count - 1) on any threads, and waits for them all.
    void (*run_jobs)(void *user, wisp_job *job, void *data, uint32_t count);

    // Optional, both or neither: the workers that load in the background. start_job arranges for
    // job(data, 0) to run once on another thread and returns a ticket, or else returns null and
    // never runs it. The library calls finish_job once for each ticket, and it waits for that job
    // to end. Jobs call read_file, release_file, list_folder and the cache's callbacks, which must
    // then be thread-safe.
    void *(*start_job)(void *user, wisp_job *job, void *data);
    void (*finish_job)(void *user, void *ticket);

    // Optional, all three or none: a store of decoded sprites and texels that lasts between runs.
    // The library checks each entry, so the store may lose or damage any. A key is up to 63
    // letters, digits and hyphens. What read_cache returns must stay valid until release_cache,
    // which may be called on any thread once the sprite has been uploaded.
    bool (*read_cache)(void *user, const char *key, wisp_file *file);
    void (*release_cache)(void *user, const wisp_file *file);
    void (*write_cache)(void *user, const char *key, const void *data, size_t size);

    // Optional, for sprites that are a folder of files. Calls add(listing, entry) with the name of
    // each file in the folder, such as "walk_1.png", and of each subfolder, such as "die/". Any
    // order will do, and repeats are dropped. `folder` is empty or ends in a slash. It returns
    // WISP_OK, WISP_ERROR_NOT_FOUND, WISP_ERROR_READ or WISP_ERROR_MEMORY.
    // The library opens no archives. For mod.pk3:TROO it lists "mod.pk3/" and reads names such as
    // "mod.pk3/sprites/TROOA1.png", so a host that can open an archive serves it as a folder.
    wisp_status (*list_folder)(void *user, const char *folder, wisp_add_entry *add, void *listing);

    void *reserved[7];
} wisp_host;

// The memory that a host lends to the library. No size is 0 and no block is null. A block must be
// aligned as malloc's are. With the host's workers or run_jobs, these are called on their threads
// too.
typedef struct wisp_allocator {
    void *user; // passed to each function
    // Both return null if there is no memory, and the block then stays as it was.
    void *(*allocate)(void *user, size_t size);
    void *(*resize)(void *user, void *block, size_t size);
    void (*release)(void *user, void *block);
    void *reserved[4];
} wisp_allocator;

// Replaces malloc for the whole process's copy of wisp, or goes back to it for null. Call it only
// while nothing of wisp's exists. It returns WISP_ERROR_ARGUMENT unless all three functions are
// given. giflib, libwebp, libdeflate and cJSON go on using malloc.
WISP_API wisp_status wisp_set_allocator(const wisp_allocator *allocator);

// Returns the version of the linked library, to compare with WISP_VERSION.
WISP_API const char *wisp_version(void);

// Returns the name of a status, such as "WISP_ERROR_LIMIT".
WISP_API const char *wisp_status_name(wisp_status status);

#endif
