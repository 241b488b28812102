// Helpers for tests of sprites that are made of several of the fixture's files.
#ifndef TESTS_SUPPORT_NAMED_SPRITES_H
#define TESTS_SUPPORT_NAMED_SPRITES_H

#include "tests/support/fixture.h"

// Keeps the pixels, and fails the test unless the sprite loads.
wisp_sprite load_named(const char *name);
// Fails the test unless the load fails with this status, and with this text in the log.
void assert_load_fails(const char *name, wisp_status status, const char *message);
void put_solid_png(const char *name, int32_t width, int32_t height, Rgba color);
// Tells the library that the file has changed, and waits for the loads that follow.
void announce_change(const char *name);
// Each sequence's name and the images of its first view, as in "[]0,1 [run]1". The text lasts until
// the next call.
const char *sequences_of(wisp_sprite sprite);

#endif
