#include "sprites/data/names.h"
#include "common/allocator.h"

#include <wisp/sprite.h>

const char *const BLEND_NAMES[] = {"alphaTest", "alpha", "additive", NULL};
const char *const ORIENTATION_NAMES[] = {"parallelUpright", "facingUpright",    "parallel",
                                         "oriented",        "parallelOriented", NULL};
const char *const FILTER_NAMES[] = {"default", "nearest", "linear", "sharp", NULL};
const char *const PHASE_NAMES[] = {"spawn", "global", "random", NULL};
const char *const DIRECTION_NAMES[] = {"forward", "reverse", "pingpong", "pingpongReverse", NULL};

static const char *const STATUS_NAMES[] = {"WISP_OK",
                                           "WISP_ERROR_ARGUMENT",
                                           "WISP_ERROR_NOT_FOUND",
                                           "WISP_ERROR_READ",
                                           "WISP_ERROR_FORMAT",
                                           "WISP_ERROR_DAMAGED",
                                           "WISP_ERROR_LIMIT",
                                           "WISP_ERROR_MEMORY",
                                           "WISP_ERROR_NOT_LOADED",
                                           "WISP_ERROR_SETTING",
                                           "WISP_ERROR_OPENGL",
                                           NULL};

static const char *name_in(const char *const *names, unsigned value) {
    for (; *names && value > 0; value--)
        names++;
    return *names ? *names : "unknown";
}

wisp_status wisp_set_allocator(const wisp_allocator *allocator) {
    if (allocator && !(allocator->allocate && allocator->resize && allocator->release))
        return WISP_ERROR_ARGUMENT;
    memory_use_allocator(allocator);
    return WISP_OK;
}

const char *wisp_version(void) {
    return WISP_VERSION;
}

const char *wisp_status_name(wisp_status status) {
    return name_in(STATUS_NAMES, status);
}

const char *wisp_blend_name(wisp_blend blend) {
    return name_in(BLEND_NAMES, blend);
}

const char *wisp_orientation_name(wisp_orientation orientation) {
    return name_in(ORIENTATION_NAMES, orientation);
}

const char *wisp_filter_name(wisp_filter filter) {
    return name_in(FILTER_NAMES, filter);
}

const char *wisp_phase_name(wisp_phase phase) {
    return name_in(PHASE_NAMES, phase);
}

const char *wisp_direction_name(wisp_direction direction) {
    return name_in(DIRECTION_NAMES, direction);
}
