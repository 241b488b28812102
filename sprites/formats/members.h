// The files that one sprite is decoded from, copied into memory.
//
// Most sprites have one member. A Doom sprite has one for each lump. The loader gathers the
// members, and a decoder only lists and reads them, so it never learns whether they came from a
// WAD, an archive or a folder, and it can run again later without reading any file.
#ifndef SPRITES_FORMATS_MEMBERS_H
#define SPRITES_FORMATS_MEMBERS_H

#include "common/hash.h"
#include "common/reader.h"
#include "common/writer.h"
#include "sprites/data/report.h"

// The pointers last until a member is added.
typedef struct Member {
    const char *name; // its name within the sprite, such as TROOA1; empty for the main file
    Reader data;
} Member;

typedef struct MemberOffsets {
    size_t name, data, size;
} MemberOffsets;

// A zeroed one is empty.
typedef struct Members {
    ARRAY(MemberOffsets) list;
    Writer names, data;
    bool are_numbered_frames; // those have a higher limit
} Members;

// Copies the name and the data. Fails if all members together pass the limit on their size.
bool members_add(Members *members, const char *name, Reader data, Report *report);
// `index` is below members->list.count. Members keep the order in which they were added.
Member members_get(const Members *members, size_t index);
// A hash of every member's name and data.
Hash members_hash(const Members *members);
// Leaves it empty.
void members_free(Members *members);

// Anything that lists files by name and reads them on request, such as a WAD. The loader picks a
// sprite's members from the list, and only those are read.
typedef struct Container Container;
struct Container {
    const char *title; // for messages, such as "WAD"
    size_t count;      // of its files, where a later one replaces an earlier one of the same name
    void *state;
    // The name lasts until the container is closed.
    const char *(*name)(const Container *container, size_t index);
    // Adds that file to the members under its name, or fails with a cause that names it.
    bool (*read)(const Container *container, size_t index, Members *members, Report *report);
    void (*close)(Container *container);
};

#endif
