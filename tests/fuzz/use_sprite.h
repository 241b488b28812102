// Doing with a sprite all that a host might, and checking what the headers promise of it.
#ifndef TESTS_FUZZ_USE_SPRITE_H
#define TESTS_FUZZ_USE_SPRITE_H

#include "tests/fuzz/fuzz.h"

#include <wisp/renderer.h>

// Serves the bundle's files, and insists that no other name could leave a search path.
wisp_host bundle_host(const Bundle *bundle);

wisp_status create_fake_renderer(wisp_library *library, wisp_renderer **renderer);
// Of the origin, under a lamp that casts shadows.
wisp_view plain_view(void);

// The first failure, if there is one.
wisp_status use_sprite(wisp_library *library, wisp_renderer *renderer, wisp_sprite sprite);

#endif
