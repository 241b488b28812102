// The shadows that sprites cast. The calls to make depend on what the host has:
//
//   wisp's world pass:     wisp_draw_shadows. The later passes then show the shadows.
//   Its own world:         wisp_draw_shadows, its world, wisp_darken_frame, and then the sprites.
//   Its own shadow maps:   wisp_draw_casters into each map.
//
// An entity casts a shadow if its sprite has the `shadow` setting, unless its alpha is under 1, it
// carries a light, or it has WISP_ENTITY_NO_SHADOW or WISP_ENTITY_FLARE.
#ifndef WISP_SHADOW_H
#define WISP_SHADOW_H

#include <wisp/world.h>

// Draws the prepared frame's shadow maps into wisp's own textures. It does nothing if the frame has
// no shadows. The lit surfaces of `blockers`, which may be null, block dynamic lights and keep the
// top-down shadow from passing through floors. A host that draws its own world can create a
// wisp_world for this purpose alone, with one material of one pixel.
WISP_API wisp_status wisp_draw_shadows(wisp_renderer *renderer, wisp_world *blockers);

// Darkens the bound framebuffer by the shadows from wisp_draw_shadows. It finds each pixel's
// position from its depth; see wisp_view.depth_texture. It assumes that the host lit its world with
// the lights from wisp_get_lights, on top of a map light of about `map_light`, where 1 is full
// light. That value decides how much a dynamic light's shadow takes away.
WISP_API wisp_status wisp_darken_frame(wisp_renderer *renderer, float map_light);

// The kind of light that wisp_draw_casters draws for, which decides how the casters' quads turn.
typedef enum wisp_light_kind {
    WISP_LIGHT_DIRECTED = 0, // a sun or a spotlight: quads are parallel to the view's plane
    WISP_LIGHT_POINT = 1,    // a cube map's face: quads turn to the light, alike on all six
} wisp_light_kind;

// Draws the casters' depth, and no colour, into the bound framebuffer as the light sees them. It
// uses the view's matrices, viewport, time, sets and reversed_depth. It applies no polygon offset,
// so add any bias when you sample the map. Blended casters are dithered by their alpha, which a
// filter of 4x4 texels evens out.
//
// Each shadow starts at the feet as the last prepared frame's view sees them, if there is one.
//
// It needs no prepared frame, and does not disturb one. A skin that these entities use for the
// first time is composed now. Between wisp_prepare_frame and that frame's blended sprites the skin
// cannot be uploaded, so the first skin casts the shadow in its place.
WISP_API wisp_status wisp_draw_casters(wisp_renderer *renderer, const wisp_view *light_view,
                                       wisp_light_kind kind, const wisp_entity *entities,
                                       size_t count);

// Shows the maps that wisp_draw_shadows drew, for debugging: the top-down shadow's three maps, and
// below them a row of six cube faces for each light.
WISP_API wisp_status wisp_draw_shadow_maps(wisp_renderer *renderer, const int32_t viewport[4]);

#endif
