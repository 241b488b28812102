#include "engine/platform/system.h"

#include "engine/base/memory.h"

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

size_t path_root_length(const char *path) {
    return *path == '/';
}

void path_use_slashes(char *path) { // NOLINT(readability-non-const-parameter): Windows writes to it
    (void)path;
}

char *path_real(const char *path) {
    return realpath(path, NULL);
}

const char *system_home_folder(void) {
    return getenv("HOME");
}

char *system_user_folder(void) {
    const char *data = getenv("XDG_DATA_HOME"), *home = system_home_folder();
    if (data && path_root_length(data) > 0)
        return string_format("%s/wisp", data);
    return home && *home ? string_format("%s/.local/share/wisp", home) : string_copy(".wisp");
}

uint64_t system_process_id(void) {
    return (uint64_t)getpid();
}

void system_open_streams(void) {
}

bool system_has_output(void) {
    return true;
}

bool system_output_is_terminal(void) {
    return isatty(STDOUT_FILENO);
}

char *system_read_line(size_t *length) {
    char *line = NULL;
    const ssize_t size = getline(&line, &(size_t){0}, stdin);
    *length = size > 0 ? (size_t)size : 0;
    if (size > 0)
        return line;
    free(line);
    return NULL;
}

int64_t system_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

// SDL has only one low priority, at which a busy game would starve a load. On Linux each thread has
// its own niceness, and the process's id stands for the first thread. Elsewhere niceness belongs to
// the whole process, so it is left alone.
void system_set_thread_priority(ThreadPriority priority) {
#ifdef __linux__
    static const int ADDED_NICENESS[PRIORITY_COUNT] = {[PRIORITY_LOW] = 5, [PRIORITY_IDLE] = 19};
    const int normal = getpriority(PRIO_PROCESS, (id_t)getpid());
    setpriority(PRIO_PROCESS, 0, normal + ADDED_NICENESS[priority]);
#else
    (void)priority;
#endif
}
