// All that a renderer sees of a library.
//
// A library keeps its sprites in numbered slots. A renderer compares the library's revision with
// the one that it last saw, and if they differ it reads the slots that have changed since. It gets
// a sprite's pixels through image_reader.h, and tells the library when it is done with them.
#ifndef SPRITES_LIBRARY_SLOTS_H
#define SPRITES_LIBRARY_SLOTS_H

#include "sprites/data/sprite.h"
#include "sprites/library/handles.h"

// One slot as it is now. The pointers are borrowed until the library next changes.
typedef struct LibrarySlot {
    wisp_sprite handle; // that is, or last was, valid for the slot
    const char *name;   // null if the slot is free
    Sprite *sprite;     // null if the slot is free, during the first load, and if that failed
    uint64_t revision;  // differs whenever `sprite` or `is_full_size` does; 0 without a sprite
    bool is_loading;    // for the first time. It draws nothing, unlike a sprite that failed to load
    bool is_full_size;  // the memory budget may not reduce it
    bool is_skin;
} LibrarySlot;

// A library with no renderer attached frees the pixels of a new sprite at once.
void library_attach_renderer(wisp_library *library);
void library_detach_renderer(wisp_library *library);

const wisp_host *library_host(const wisp_library *library);
// Rises with every change to any slot.
uint64_t library_revision(const wisp_library *library);

// These go through the slots that have changed since that revision, and end with NO_SLOT.
uint32_t library_first_change(const wisp_library *library, uint64_t revision);
uint32_t library_next_change(const wisp_library *library, uint32_t slot);

uint32_t library_slot_count(const wisp_library *library);
LibrarySlot library_slot(const wisp_library *library, uint32_t slot);
// False for a null or stale handle.
bool library_find_slot(const wisp_library *library, wisp_sprite sprite, LibrarySlot *slot);
// The handle of that skin if it has been composed, or else the sprite's own.
wisp_sprite library_skin(const wisp_library *library, wisp_sprite sprite, int32_t skin);

// Frees the pixels of the slot's sprite, unless the host asked to keep them.
void library_release_pixels(wisp_library *library, uint32_t slot);

#endif
