#include "sprites/formats/doom_names.h"

#include "common/allocator.h"
#include "sprites/formats/wad.h"

#include <stdlib.h>

enum { POSE_LETTERS = 2 };

typedef struct DoomPrefix {
    char text[DOOM_PREFIX_LETTERS + 1];
} DoomPrefix;

bool doom_read_pose(const char *lump, bool is_flipped, DoomPose *pose) {
    static const char rotations[] = "192A3B4C5D6E7F8G0"; // in the order of DoomPose.view
    const size_t start = DOOM_PREFIX_LETTERS + (is_flipped ? POSE_LETTERS : 0);
    const char *rotation =
        strlen(lump) >= start + POSE_LETTERS ? strchr(rotations, lump[start + 1]) : NULL;
    if (!rotation)
        return false;
    // A backslash cannot be in a file's name, so editors write that frame letter as ^.
    *pose = (DoomPose){(lump[start] == '^' ? '\\' : lump[start]) - 'A',
                       (int32_t)(rotation - rotations)};
    return pose->letter >= 0 && pose->letter < DOOM_FRAME_LETTERS;
}

bool doom_is_prefix(const char *text) {
    return strlen(text) == DOOM_PREFIX_LETTERS && !strpbrk(text, "./\\: ");
}

bool doom_is_sprite_lump(const char *lump) {
    DoomPose pose;
    return doom_read_pose(lump, false, &pose) &&
           (strlen(lump) == DOOM_PREFIX_LETTERS + POSE_LETTERS ||
            doom_read_pose(lump, true, &pose));
}

bool doom_gather(const Container *container, const char *prefix, Members *members, Report *report) {
    bool has_sprite = false;
    for (size_t i = 0; strlen(prefix) == DOOM_PREFIX_LETTERS && i < container->count; i++) {
        const char *lump = container->name(container, i);
        const bool is_of_sprite =
            text_starts_with_nocase(lump, prefix) && doom_is_sprite_lump(lump);
        has_sprite |= is_of_sprite;
        if ((is_of_sprite || strcmp(lump, PALETTE_LUMP) == 0) &&
            !container->read(container, i, members, report))
            return false;
    }
    return has_sprite ||
           report_fail(report, WISP_ERROR_NOT_FOUND,
                       "the %s has no sprite \"%.20s\"; `wisp info` on it lists those there are",
                       container->title, prefix);
}

static int compare_prefixes(const void *a, const void *b) {
    return strcmp(((const DoomPrefix *)a)->text, ((const DoomPrefix *)b)->text);
}

bool doom_list(const Container *container, void (*found)(void *user, const char *prefix),
               void *user, Report *report) {
    DoomPrefix *prefixes = memory_zeroed(container->count + 1, sizeof *prefixes);
    if (!prefixes)
        return report_no_memory(report);
    size_t count = 0;
    for (size_t i = 0; i < container->count; i++) {
        const char *lump = container->name(container, i);
        if (doom_is_sprite_lump(lump))
            memcpy(prefixes[count++].text, lump, DOOM_PREFIX_LETTERS);
    }
    qsort(prefixes, count, sizeof *prefixes, compare_prefixes);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_prefixes(&prefixes[i], &prefixes[i - 1]) != 0)
            found(user, prefixes[i].text);
    memory_free(prefixes);
    return true;
}
