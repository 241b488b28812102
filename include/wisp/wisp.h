// All of libwisp.
#ifndef WISP_WISP_H
#define WISP_WISP_H

#include <wisp/core.h>
#include <wisp/hud.h>
#include <wisp/layers.h>
#include <wisp/pick.h>
#include <wisp/quake.h>
#include <wisp/renderer.h>
#include <wisp/set.h>
#include <wisp/shaders.h>
#include <wisp/shadow.h>
#include <wisp/sprite.h>
#include <wisp/world.h>

#endif
