// Sprites' shadows, for three kinds of host:
//
//   With wisp's world pass:      wisp_draw_shadows, and the later passes show them.
//   With its own world:          wisp_draw_shadows, its world, wisp_darken_frame, then the sprites.
//   With its own shadow maps:    wisp_draw_casters into each of them.
//
// An entity casts if its sprite has the `shadow` setting, unless its alpha is under 1, it carries
// a light, or it has WISP_ENTITY_NO_SHADOW.
#ifndef WISP_SHADOW_H
#define WISP_SHADOW_H

#include <wisp/world.h>

// Draws the prepared frame's shadow maps into textures of wisp's own; with nothing to cast it does
// nothing. `blockers` may be null. Its lit surfaces block dynamic lights, and keep the top-down
// shadow from passing through floors; a host with its own world can make one for this alone,
// with one material of one pixel.
WISP_API wisp_status wisp_draw_shadows(wisp_renderer *renderer, wisp_world *blockers);

// Multiplies the bound framebuffer by those shadows, placing each pixel by its depth: see
// wisp_view.depth_texture. The host is taken to have lit its world by those of wisp_get_lights,
// over a map light of about `map_light` (1 is full), which decides how much a light's shadow takes
// away.
WISP_API wisp_status wisp_darken_frame(wisp_renderer *renderer, float map_light);

typedef enum wisp_light_kind {
    WISP_LIGHT_DIRECTED = 0, // a sun or a spot: quads turn to the view's plane
    WISP_LIGHT_POINT = 1,    // a face of a cube: quads turn to the eye, alike on all six faces
} wisp_light_kind;

// Draws the casters' depth, and no colour, into the bound framebuffer as the light's view sees
// them. Of the view it takes the matrices, viewport, time and reversed_depth. There is no polygon
// offset, so add any bias when you sample. Blended casters are dithered by their alpha, which a
// filter of 4x4 texels evens out.
//
// It needs no prepared frame, and disturbs none. A skin that these entities are the first to wear
// is composed now; until a prepared frame's blended sprites are drawn it is not uploaded, and the
// first skin casts in its place.
WISP_API wisp_status wisp_draw_casters(wisp_renderer *renderer, const wisp_view *light_view,
                                       wisp_light_kind kind, const wisp_entity *entities,
                                       size_t count);

// Shows what wisp_draw_shadows drew: the top-down shadow's three maps, then a row for each light.
WISP_API wisp_status wisp_draw_shadow_maps(wisp_renderer *renderer, const int32_t viewport[4]);

#endif
