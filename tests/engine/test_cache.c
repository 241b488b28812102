#include "engine/files/cache.h"
#include "engine/platform/disk.h"
#include "engine/platform/jobs.h"
#include "tests/program/run.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ENTRY_BYTES = 10000 };

// Writes an entry that repeats its key's first letter.
static void put(Cache *cache, const char *key) {
    char data[ENTRY_BYTES];
    cache_write(cache, key, memset(data, *key, sizeof data), sizeof data);
}

typedef enum Found { MISSING, RIGHT, WRONG } Found;

static Found look_up(Cache *cache, const char *key) {
    char expected[ENTRY_BYTES];
    wisp_file file;
    if (!cache_read(cache, key, &file))
        return MISSING;
    const bool is_right = file.size == ENTRY_BYTES &&
                          memcmp(file.data, memset(expected, *key, ENTRY_BYTES), ENTRY_BYTES) == 0;
    free((void *)file.data);
    return is_right ? RIGHT : WRONG;
}

// Makes each of the cache's files so many seconds older, and gives their total size.
static uint64_t age_files(time_t seconds) {
    Strings paths = {0};
    uint64_t total = 0;
    disk_list_as("cache", "cache/", &paths);
    for (size_t i = 0; i < paths.count; i++) {
        struct stat status;
        assert_int_equal(stat(paths.items[i], &status), 0);
        status.st_mtim.tv_sec -= seconds;
        utimensat(AT_FDCWD, paths.items[i], (struct timespec[]){status.st_atim, status.st_mtim}, 0);
        total += (uint64_t)status.st_size;
    }
    strings_free(&paths);
    return total;
}

TEST(an_entry_outlasts_its_cache_and_a_null_cache_does_nothing) {
    Cache *cache = cache_open("cache");
    assert_int_equal(look_up(cache, "a/../key"), MISSING);
    put(cache, "a/../key");
    cache_write(cache, "empty", NULL, 0);
    cache_close(cache);
    cache = cache_open("cache");
    assert_int_equal(look_up(cache, "a/../key"), RIGHT);
    assert_int_equal(look_up(cache, "a/../key2"), MISSING);
    assert_int_equal(look_up(cache, "empty"), WRONG);
    cache_close(cache);

    put(NULL, "a");
    cache_set_limit(NULL, 0);
    assert_int_equal(look_up(NULL, "a"), MISSING);
    save_text("file", "");
    cache = cache_open("file/cache");
    put(cache, "a");
    assert_int_equal(look_up(cache, "a"), MISSING);
    cache_close(cache);
}

TEST(a_damaged_entry_is_missing) {
    static const off_t sizes[] = {0, 3, ENTRY_BYTES, ENTRY_BYTES + 5};
    Cache *cache = cache_open("cache");
    put(cache, "a");
    Strings paths = {0};
    disk_list_as("cache", "cache/", &paths);
    for (size_t i = 0; i <= COUNT_OF(sizes); i++) {
        const int file = open(paths.items[0], O_WRONLY);
        assert_true(i < COUNT_OF(sizes) ? ftruncate(file, sizes[i]) == 0
                                        : write(file, "b", 1) == 1);
        close(file);
        assert_int_equal(look_up(cache, "a"), MISSING);
        put(cache, "a");
        assert_int_equal(look_up(cache, "a"), RIGHT);
    }
    strings_free(&paths);
    cache_close(cache);
}

TEST(past_the_limit_the_least_recently_used_go) {
    Cache *cache = cache_open("cache");
    cache_set_limit(cache, (uint64_t)10 * ENTRY_BYTES);
    for (char key[] = "a"; *key <= 'z'; ++*key) {
        put(cache, key);
        assert_int_equal(look_up(cache, "a"), RIGHT);
        assert_in_range(age_files(10), 1, 10 * ENTRY_BYTES);
    }
    assert_int_equal(look_up(cache, "b"), MISSING);
    assert_int_equal(look_up(cache, "v"), RIGHT);
    cache_set_limit(cache, 0);
    put(cache, "a");
    assert_int_equal(age_files(0), 0);
    cache_close(cache);
}

static void churn(Cache *cache, uint32_t round, atomic_int *wrong) {
    put(cache, (char[]){(char)('a' + round % 7), '\0'});
    *wrong += look_up(cache, (char[]){(char)('a' + round % 5), '\0'}) == WRONG;
}

typedef struct Race {
    Cache *cache;
    atomic_int wrong;
} Race;

static void race_job(void *data, uint32_t index) {
    Race *race = data;
    churn(race->cache, index, &race->wrong);
}

TEST(threads_and_processes_that_are_killed_leave_it_usable) {
    Race race = {.cache = cache_open("cache")};
    cache_set_limit(race.cache, (uint64_t)5 * ENTRY_BYTES);
    for (int run = 0; run < 10; run++) {
        const pid_t child = fork();
        assert_true(child >= 0);
        for (uint32_t round = 0; child == 0; round++) {
            churn(race.cache, round, &race.wrong);
            if (round > 1000000) // its parent is gone
                _exit(0);
        }
        run_jobs(NULL, race_job, &race, 50);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    assert_int_equal(race.wrong, 0);
    put(race.cache, "z");
    assert_int_equal(look_up(race.cache, "z"), RIGHT);
    cache_close(race.cache);
}

TEST(only_its_own_abandoned_files_are_cleaned_up) {
    static const char old[] = "cache/0123456789abcdef0123456789abcdef.tmpAAAAAA";
    static const char busy[] = "cache/0123456789abcdef0123456789abcdef.tmpBBBBBB";
    save_text(old, "half");
    save_text("cache/notes.tmp", "the user's");
    age_files(3600);
    save_text(busy, "half");
    Cache *cache = cache_open("cache");
    put(cache, "a");
    cache_close(cache);
    assert_false(exists(old));
    assert_true(exists(busy));
    assert_true(exists("cache/notes.tmp"));
}

TEST(data_that_was_read_outlasts_the_truncation_of_its_file) {
    Cache *cache = cache_open("cache");
    put(cache, "a");
    wisp_file file;
    assert_true(cache_read_unchecked(cache, "a", &file));
    Strings paths = {0};
    disk_list_as("cache", "cache/", &paths);
    require(paths.count == 1, "the cache has %zu files", paths.count);
    assert_int_equal(truncate(paths.items[0], 0), 0);
    assert_int_equal(((const char *)file.data)[ENTRY_BYTES - 1], 'a');
    free((void *)file.data);
    strings_free(&paths);
    cache_close(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(an_entry_outlasts_its_cache_and_a_null_cache_does_nothing),
        PROGRAM_TEST(a_damaged_entry_is_missing),
        PROGRAM_TEST(past_the_limit_the_least_recently_used_go),
        PROGRAM_TEST(threads_and_processes_that_are_killed_leave_it_usable),
        PROGRAM_TEST(only_its_own_abandoned_files_are_cleaned_up),
        PROGRAM_TEST(data_that_was_read_outlasts_the_truncation_of_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
