// Real threads racing the library's own, for ThreadSanitizer and ASan to watch.
#include "tests/support/ase_builder.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { NAMES = 8, VERSIONS = 6, CUT_SHORT = 0, ROUNDS = 1500, MOST_ENTRIES = 64 };

// File "n" is one of the versions, and version v has v images. The last one is so large that a
// worker frees it.
static Writer versions[VERSIONS];
static _Atomic uint32_t version_of[NAMES];
static atomic_int files_out, jobs_out, foreign_logs;
static pthread_t test_thread;

static pthread_mutex_t cache_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    char *key;
    Writer data;
} entries[MOST_ENTRIES];
static size_t entry_count;

static wisp_status read_file(void *user, const char *name, size_t max_size, wisp_file *file) {
    static const char settings[] =
        "{\"scale\": 1.5, \"typo\": 1, \"colorKey\": {\"color\": [1, 2, 3]}}";
    static const char broken[] = "{\"scale\": ";
    (void)user, (void)max_size;
    const int index = name[0] - '0';
    const Writer *version = &versions[atomic_load(&version_of[index])];
    if (!name[1])
        *file = (wisp_file){.data = version->data, .size = version->size};
    else if (index % 2)
        *file = (wisp_file){.data = settings, .size = strlen(settings)};
    else
        *file = (wisp_file){.data = broken, .size = strlen(broken)};
    files_out++;
    return WISP_OK;
}

static void release_file(void *user, const wisp_file *file) {
    (void)user, (void)file;
    files_out--;
}

static void note_log(void *user, wisp_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
    foreign_logs += !pthread_equal(pthread_self(), test_thread);
}

static bool read_cache(void *user, const char *key, wisp_file *file) {
    (void)user;
    pthread_mutex_lock(&cache_lock);
    for (size_t i = 0; i < entry_count; i++)
        if (strcmp(entries[i].key, key) == 0)
            *file = (wisp_file){.data = entries[i].data.data, .size = entries[i].data.size};
    pthread_mutex_unlock(&cache_lock);
    files_out += file->data != NULL;
    return file->data != NULL;
}

static void write_cache(void *user, const char *key, const void *data, size_t size) {
    (void)user;
    pthread_mutex_lock(&cache_lock);
    if (entry_count < MOST_ENTRIES) {
        entries[entry_count].key = text_copy(key);
        write_bytes(&entries[entry_count++].data, data, size);
    }
    pthread_mutex_unlock(&cache_lock);
}

typedef struct WorkerThread {
    pthread_t id;
    wisp_job *job;
    void *data;
} WorkerThread;

static void *run_thread(void *data) {
    const WorkerThread *thread = data;
    thread->job(thread->data, 0);
    return NULL;
}

static void *start_job(void *user, wisp_job *job, void *data) {
    (void)user;
    WorkerThread *thread = malloc(sizeof *thread);
    require(thread, "out of memory");
    *thread = (WorkerThread){.job = job, .data = data};
    assert_int_equal(pthread_create(&thread->id, NULL, run_thread, thread), 0);
    jobs_out++;
    return thread;
}

static void finish_job(void *user, void *ticket) {
    (void)user;
    pthread_join(((WorkerThread *)ticket)->id, NULL);
    free(ticket);
    jobs_out--;
}

static wisp_library *make_library(bool has_cache) {
    const wisp_host host = {.read_file = read_file,
                            .release_file = release_file,
                            .log = note_log,
                            .start_job = start_job,
                            .finish_job = finish_job,
                            .read_cache = has_cache ? read_cache : NULL,
                            .release_cache = has_cache ? release_file : NULL,
                            .write_cache = has_cache ? write_cache : NULL};
    wisp_library *library;
    assert_int_equal(wisp_create_library(&host, &library), WISP_OK);
    return library;
}

static void save(wisp_library *library, uint32_t index, uint32_t version) {
    version_of[index] = version;
    wisp_file_changed(library, (char[]){(char)('0' + index), '\0'});
}

static void load_anew(wisp_library *library, wisp_sprite *sprites, uint32_t index, uint32_t flags) {
    wisp_unload_sprite(library, sprites[index]);
    wisp_load_sprite(library, (char[]){(char)('0' + index), '\0'}, flags, &sprites[index]);
}

static void act_at_random(wisp_library *library, wisp_sprite *sprites, uint64_t *seed) {
    const uint32_t index = next_random(seed, NAMES), action = next_random(seed, 16);
    wisp_sprite extra;
    if (action < 5) {
        save(library, index, next_random(seed, VERSIONS));
    } else if (action < 7) {
        load_anew(library, sprites, index, WISP_LOAD_ON_DEMAND);
    } else if (action == 7) {
        wisp_load_sprite(library, (char[]){(char)('0' + index), '\0'},
                         next_random(seed, 2) * WISP_LOAD_KEEP_PIXELS, &extra);
        assert_int_not_equal(wisp_get_state(library, extra), WISP_STATE_LOADING);
        wisp_unload_sprite(library, extra);
    } else if (action == 8) {
        wisp_set_setting(library, sprites[index], "fps", "5");
    } else if (action == 9) {
        wisp_reload_sprite(library, sprites[index]);
    } else if (action == 10) {
        wisp_refresh_sprite(library, sprites[index]);
    } else if (action == 11) {
        wisp_request_setting(library, sprites[index], "colorKey", "[4, 5, 6]");
    } else {
        wisp_poll_load(library, NULL);
    }
}

TEST(whatever_the_order_of_events_the_last_save_is_what_stays) {
    for (uint64_t run = 0; run < 2; run++) {
        wisp_library *library = make_library(run == 1);
        wisp_sprite sprites[NAMES] = {0};
        uint64_t seed = run;
        for (uint32_t i = 0; i < NAMES; i++)
            load_anew(library, sprites, i, WISP_LOAD_ON_DEMAND);
        for (int round = 1; round <= ROUNDS; round++) {
            act_at_random(library, sprites, &seed);
            if (round % 50 > 0)
                continue;
            wisp_finish_loads(library);
            assert_int_equal(wisp_count_pending_loads(library), 0);
            for (uint32_t i = 0; i < NAMES; i++) {
                const wisp_sprite_info *info = wisp_get_sprite(library, sprites[i]);
                require(version_of[i] == CUT_SHORT || (info && info->image_count == version_of[i]),
                        "sprite %u is not at version %u in round %d", i, version_of[i], round);
            }
        }
        wisp_file_changed(library, NULL); // so that it ends with loads under way
        wisp_destroy_library(library);
        assert_int_equal(files_out, 0);
        assert_int_equal(jobs_out, 0);
        assert_int_equal(foreign_logs, 0);
    }
    assert_true(entry_count > 0);
}

static int make_versions(void **state) {
    (void)state;
    static Encoder *const encoders[] = {encode_png, encode_gif, encode_webp};
    test_thread = pthread_self();
    versions[1] = ase_figure();
    for (uint32_t v = 2; v < VERSIONS; v++)
        versions[v] =
            test_image_encode(test_image_colors(v + 1 < VERSIONS ? 24 : 240, v,
                                                (Rgba[]){RED, GREEN, BLUE, YELLOW, WHITE}),
                              encoders[v % 3]);
    write_bytes(&versions[CUT_SHORT], versions[3].data, 20);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_the_order_of_events_the_last_save_is_what_stays),
    };
    return cmocka_run_group_tests(tests, make_versions, NULL);
}
