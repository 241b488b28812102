// The real driver, with one of its extensions hidden.
#ifndef TESTS_PICTURE_LIMITED_DRIVER_H
#define TESTS_PICTURE_LIMITED_DRIVER_H

#include "tests/picture/scene.h"

// As replace_renderer. The name must last as long as the renderer.
void replace_renderer_without(const char *extension, uint32_t page_side);

#endif
