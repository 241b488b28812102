#include "renderer/arguments.h"

#include <inttypes.h>

enum {
    MIN_PAGE_SIDE = 64,
    MIN_SHADOW_SIZE = 128,
    MAX_SHADOW_SIZE = 4096,
    MAX_VIEWPORT = 65536,     // well above what drivers allow, and safe to add in 32 bits
    MAX_VERTEX_STRIDE = 2048, // the largest that every driver allows
};

#define CHECK_FINITE(call, value) CHECK_ARGUMENT(call, isfinite(value), #value " is not finite")

bool are_zero_bytes(const void *bytes, size_t size) {
    while (size > 0 && ((const char *)bytes)[size - 1] == 0)
        size--;
    return size == 0;
}

bool check_renderer_desc(PublicCall call, const wisp_renderer_desc *desc) {
    return CHECK_NOT_NULL(call, desc->library) && CHECK_NOT_NULL(call, desc->load_gl) &&
           CHECK_RESERVED(call, desc->reserved) &&
           CHECK_ARGUMENT(call, desc->page_side == 0 || desc->page_side >= MIN_PAGE_SIDE,
                          "desc->page_side is %" PRIu32 ", but must be 0 or at least %d",
                          desc->page_side, MIN_PAGE_SIDE);
}

bool check_options(PublicCall call, const wisp_options *options) {
    return CHECK_NOT_NULL(call, options) && CHECK_RESERVED(call, options->reserved) &&
           CHECK_RANGE(call, options->texture_mode, 0, TEXTURE_MODE_COUNT - 1) &&
           CHECK_RANGE(call, options->interpolation, 0, WISP_FADE_ALWAYS) &&
           CHECK_RANGE(call, options->sprite_compression, 0, WISP_COMPRESS_ALWAYS) &&
           CHECK_RANGE(call, options->shadow_lights, 0, WISP_MAX_SHADOW_LIGHTS) &&
           CHECK_RANGE(call, options->shadow_darkness, 0, 1) &&
           CHECK_RANGE(call, options->shadow_size, MIN_SHADOW_SIZE, MAX_SHADOW_SIZE) &&
           CHECK_FINITE(call, options->map_light_direction[0]) &&
           CHECK_FINITE(call, options->map_light_direction[1]) &&
           CHECK_FINITE(call, options->map_light_direction[2]) &&
           CHECK_FINITE(call, options->shadow_pitch) && CHECK_FINITE(call, options->shadow_yaw) &&
           CHECK_FINITE(call, options->shadow_max_depth);
}

// `owner` and `arrow` name the struct that holds the viewport, and are empty if there is none.
static bool check_viewport_of(PublicCall call, const char *owner, const char *arrow,
                              const int32_t viewport[4]) {
    const int32_t x = viewport[0], y = viewport[1], width = viewport[2], height = viewport[3];
    return CHECK_ARGUMENT(call, MIN(width, height) >= 1 && MAX(width, height) <= MAX_VIEWPORT,
                          "%s%sviewport is %dx%d, but each side must be from 1 to %d", owner, arrow,
                          width, height, MAX_VIEWPORT) &&
           CHECK_ARGUMENT(call, MIN(x, y) >= -MAX_VIEWPORT && MAX(x, y) <= MAX_VIEWPORT,
                          "%s%sviewport is at (%d, %d), but each must be from %d to %d", owner,
                          arrow, x, y, -MAX_VIEWPORT, MAX_VIEWPORT);
}

bool check_viewport(PublicCall call, const int32_t *viewport) {
    return CHECK_NOT_NULL(call, viewport) && check_viewport_of(call, "", "", viewport);
}

bool check_view(PublicCall call, const char *name, const wisp_view *view) {
    return CHECK_ARGUMENT(call, view, "%s is null", name) &&
           CHECK_ARGUMENT(call, IS_ZERO(view->reserved), "%s->reserved is not zero", name) &&
           check_viewport_of(call, name, "->", view->viewport) &&
           CHECK_ARGUMENT(call, view->lights || view->light_count == 0,
                          "%s->lights is null, but its light_count is not 0", name) &&
           CHECK_ARGUMENT(call, view->light_styles || view->light_style_count == 0,
                          "%s->light_styles is null, but its light_style_count is not 0", name);
}

bool check_sets(PublicCall call, const char *name, const wisp_view *view,
                const ClusterStore *store) {
    bool is_valid = CHECK_ARGUMENT(call, view->sets || view->set_count == 0,
                                   "%s->sets is null, but its set_count is not 0", name);
    for (uint32_t i = 0; is_valid && i < view->set_count; i++)
        is_valid = CHECK_ARGUMENT(call, view->sets[i] && view->sets[i]->forest.store == store,
                                  "%s->sets[%" PRIu32 "] is null, or another renderer's", name, i);
    return is_valid;
}

bool check_entity(PublicCall call, const wisp_entity *entity) {
    return CHECK_NOT_NULL(call, entity) && CHECK_RESERVED(call, entity->reserved) &&
           CHECK_RESERVED(call, entity->animation.reserved);
}

bool check_entities(PublicCall call, const wisp_entity *entities, size_t count) {
    return CHECK_ARRAY(call, entities, count) &&
           CHECK_ARGUMENT(call, count <= UINT32_MAX, "count is %zu, but must be at most %" PRIu32,
                          count, UINT32_MAX);
}

static bool check_surface(PublicCall call, const wisp_world_desc *desc, uint32_t i) {
    const wisp_surface *surface = &desc->surfaces[i];
    const uint64_t end = (uint64_t)surface->first_index + surface->index_count;
    const char *fault = NULL;
    if (surface->reserved)
        fault = "reserved is not zero";
    else if (surface->material >= desc->material_count)
        fault = "material is not under desc->material_count";
    else if (surface->index_count % 3 != 0)
        fault = "index_count is not a multiple of 3";
    else if (end > desc->index_count)
        fault = "first_index plus its index_count is over desc->index_count";
    return CHECK_ARGUMENT(call, !fault, "desc->surfaces[%" PRIu32 "].%s", i, fault);
}

static bool check_material(PublicCall call, const wisp_world_desc *desc, uint32_t i) {
    const wisp_material *material = &desc->materials[i];
    const char *fault = NULL;
    if (!IS_ZERO(material->reserved))
        fault = "reserved is not zero";
    else if ((unsigned)material->kind > WISP_MATERIAL_SKY_BOX)
        fault = "kind is not a wisp_material_kind";
    else if (!material->pixels)
        fault = "pixels is null";
    else if (material->width < 1)
        fault = "width is under 1";
    else if (material->height < 1)
        fault = "height is under 1";
    else if (material->kind == WISP_MATERIAL_SKY && material->width < 2)
        fault = "width is under 2, which the two layers of a sky need";
    else if (material->kind == WISP_MATERIAL_SKY_BOX && material->height != 6LL * material->width)
        fault = "height is not 6 times its width, as a sky box needs";
    else if (material->next_frame > desc->material_count)
        fault = "next_frame is over desc->material_count";
    else if (!(material->clearness >= 0 && material->clearness <= 1))
        fault = "clearness is not from 0 to 1";
    return CHECK_ARGUMENT(call, !fault, "desc->materials[%" PRIu32 "].%s", i, fault);
}

// Surfaces may share indices, so their sum can be far larger than the array.
static bool check_index_total(PublicCall call, const char *name, uint64_t total) {
    return CHECK_ARGUMENT(call, total <= INT32_MAX,
                          "%s has %" PRIu64 " indices in all, but a draw takes at most %d", name,
                          total, INT32_MAX);
}

static bool check_vertex_stride(PublicCall call, size_t stride) {
    return CHECK_ARGUMENT(
        call, stride >= sizeof(wisp_vertex) && stride <= MAX_VERTEX_STRIDE && stride % 4 == 0,
        "desc->vertex_stride is %zu, but must be 0 or a multiple of 4 from %zu to %d", stride,
        sizeof(wisp_vertex), MAX_VERTEX_STRIDE);
}

bool check_world_desc(PublicCall call, const wisp_world_desc *desc) {
    bool is_valid = CHECK_NOT_NULL(call, desc) && CHECK_RESERVED(call, desc->reserved) &&
                    check_vertex_stride(call, vertex_stride_of(desc)) &&
                    CHECK_ARRAY(call, desc->vertices, desc->vertex_count) &&
                    CHECK_ARRAY(call, desc->indices, desc->index_count) &&
                    CHECK_ARRAY(call, desc->surfaces, desc->surface_count) &&
                    CHECK_ARRAY(call, desc->materials, desc->material_count);
    if (is_valid && desc->lightmap)
        is_valid = CHECK_RANGE(call, desc->lightmap_width, 1, INT32_MAX) &&
                   CHECK_RANGE(call, desc->lightmap_height, 1, INT32_MAX);
    for (uint32_t i = 0; is_valid && i < desc->index_count; i++)
        is_valid = CHECK_ARGUMENT(call, desc->indices[i] < desc->vertex_count,
                                  "desc->indices[%" PRIu32 "] is not under desc->vertex_count", i);
    uint64_t index_total = 0;
    for (uint32_t i = 0; is_valid && i < desc->surface_count; i++) {
        is_valid = check_surface(call, desc, i);
        index_total += desc->surfaces[i].index_count;
    }
    for (uint32_t i = 0; is_valid && i < desc->material_count; i++)
        is_valid = check_material(call, desc, i);
    return is_valid && check_index_total(call, "desc->surfaces", index_total);
}

bool check_surface_list(PublicCall call, const wisp_world *world, const uint32_t *surfaces,
                        size_t count) {
    if (count == WISP_ALL_SURFACES)
        return CHECK_ARGUMENT(call, !surfaces, "surfaces must be null with WISP_ALL_SURFACES");
    if (!CHECK_ARRAY(call, surfaces, count))
        return false;
    uint64_t index_total = 0;
    for (size_t i = 0; i < count; i++) {
        if (!CHECK_ARGUMENT(call, surfaces[i] < world->surface_count,
                            "surfaces[%zu] is %" PRIu32 ", but the world has %" PRIu32 " surfaces",
                            i, surfaces[i], world->surface_count))
            return false;
        index_total += world->surfaces[surfaces[i]].index_count;
    }
    return check_index_total(call, "surfaces", index_total);
}
