// Doom's way of naming the lumps of a sprite, and picking them out of a container by those names.
//
// A name is the sprite's four letters and then one or two poses, each a frame letter and a
// rotation. TROOA2A8 is frame A of TROO in rotation 2 and, flipped, in rotation 8.
#ifndef SPRITES_FORMATS_DOOM_NAMES_H
#define SPRITES_FORMATS_DOOM_NAMES_H

#include "sprites/formats/members.h"

enum { DOOM_PREFIX_LETTERS = 4, DOOM_LUMP_LETTERS = 8 };
enum { DOOM_FRAME_LETTERS = 29, DOOM_VIEWS = 16, DOOM_ALL_VIEWS = DOOM_VIEWS };

typedef struct DoomPose {
    int32_t letter; // 0 for A
    int32_t view;   // counterclockwise from the front, of 16; DOOM_ALL_VIEWS for rotation 0
} DoomPose;

// Reads the first pose of a lump's name, or the second if `is_flipped`. Returns false if the name
// has no such pose.
bool doom_read_pose(const char *lump, bool is_flipped, DoomPose *pose);

// Whether the text could be the four letters of a sprite.
bool doom_is_prefix(const char *text);

// Whether the name, in upper case, is four letters and one or two poses.
bool doom_is_sprite_lump(const char *lump);

// Adds the lumps of the sprite with those four letters to the members, and the palette if the
// container has one. Fails if there is no such sprite.
bool doom_gather(const Container *container, const char *prefix, Members *members, Report *report);

// Calls `found` with the four letters of each sprite, in alphabetical order. Returns false if
// memory runs out.
bool doom_list(const Container *container, void (*found)(void *user, const char *prefix),
               void *user, Report *report);

#endif
