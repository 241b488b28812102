#include "engine/platform/disk_error.h"

static _Thread_local const char *last_error = "no error";

const char *disk_error(void) {
    return last_error;
}

bool disk_fail(const char *cause) {
    last_error = cause;
    return false;
}
