// Does everything with a sprite that a host might, and checks what the headers promise of it.
#ifndef TESTS_FUZZ_USE_SPRITE_H
#define TESTS_FUZZ_USE_SPRITE_H

#include "tests/fuzz/fuzz.h"

#include <wisp/renderer.h>

// Serves the bundle's files, and fails on any name that could lead out of a search path.
wisp_host bundle_host(const FuzzInput *input);

wisp_status create_fake_renderer(wisp_library *library, wisp_renderer **renderer);
// The view looks at the origin, under a light that casts shadows.
wisp_view plain_view(void);

// Returns the first failure, if there is one.
wisp_status use_sprite(wisp_library *library, wisp_renderer *renderer, wisp_sprite sprite);

#endif
