#include "renderer/front/quad_builder.h"

#include "renderer/front/visible_sprite.h"

// An oriented sprite is moved this fraction of the way toward the eye and scaled to match. It then
// passes the depth test against a wall that it lies on, at any distance and angle, and covers the
// same pixels as before.
static const float DECAL_OFFSET = 1.0F / 1024;
static const float ORTHOGRAPHIC_DECAL_OFFSET = 0.25F; // in world units

enum { BLOCK_SIZE = 32, CACHE_LINE = 64 };

// The LOD and outline of a sprite that can be drawn as a single quad.
typedef struct LodChoice {
    const ImagePlacement *placement; // null if the image is tiled or fully transparent
    const Outline *outline;
    float minification;
} LodChoice;

typedef struct SpriteBlock {
    const SceneInput *input;
    Camera camera; // a copy, so that the compiler knows that writing a quad cannot change it
    bool has_shadows;
    size_t count;
    uint32_t features, filter_bits; // the union over the block's draw states
    VisibleSprite sprites[BLOCK_SIZE];
    const char
        // The next block's entities. Each step prefetches one cache line of each.
        *prefetch[BLOCK_SIZE];
    Float4 map_lights[BLOCK_SIZE], colors[BLOCK_SIZE];
    LodChoice choices[BLOCK_SIZE];
} SpriteBlock;

static void begin_block(SpriteBlock *block, const SortItem *order, size_t left) {
    const SceneInput *input = block->input;
    block->count = MIN(left, BLOCK_SIZE);
    uint32_t features = 0, filter_bits = 0;
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = &input->entities[order[i].index];
        const DrawState *state =
            &input->draw_states->items[skinned_id(input, entity) & HANDLE_INDEX_MASK];
        block->sprites[i].entity = entity;
        block->sprites[i].state = state;
        block->prefetch[i] =
            (const char *)&input->entities[order[MIN(i + BLOCK_SIZE, left - 1)].index];
        features |= state->features;
        filter_bits |= state->filter_bit;
    }
    block->features = features;
    block->filter_bits = filter_bits;
}

static void find_map_lights(SpriteBlock *block) {
    const wisp_view *view = block->input->view;
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = block->sprites[i].entity;
        block->map_lights[i] = (Float4){1, 1, 1, 1};
        if (!block->sprites[i].state->is_lit)
            continue;
        if (entity->flags & WISP_ENTITY_OWN_LIGHT)
            block->map_lights[i] = float4_of(entity->light, 1);
        else if (view->map_light)
            view->map_light(view->user, entity->origin, (float *)&block->map_lights[i]);
    }
}

// A sprite that receives shadows is lit in the shader, so its colour gets no light here.
static void find_colors(SpriteBlock *block) {
    const FrameLights *lights = block->input->lights;
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = block->sprites[i].entity;
        const DrawState *state = block->sprites[i].state;
        __builtin_prefetch(block->prefetch[i]);
        Float4 tint = float4_of(entity->tint, 1);
        if (state->is_lit && !(block->has_shadows && state->receives)) {
            const Float4 light = block->map_lights[i] + lights_at(lights, true, entity->origin);
            tint *= float4_min(float4_max(light, 0), 1);
        }
        block->colors[i] = premultiplied_tint(
            tint, entity->alpha, state->is_additive | !!(entity->flags & WISP_ENTITY_ADDITIVE));
    }
}

static void choose_lods(SpriteBlock *block) {
    for (size_t i = 0; i < block->count; i++) {
        const VisibleSprite *visible = &block->sprites[i];
        __builtin_prefetch(block->prefetch[i] + CACHE_LINE);
        __builtin_prefetch(block->prefetch[i] + offsetof(wisp_entity, skin));
        const Sampling sampling = sampling_of(&block->camera, visible->entity, visible->state);
        const ImagePlacement *placement =
            placement_of(visible->state->resident, visible->cell.image, sampling);
        block->choices[i] =
            placement && !placement->is_tiled
                ? (LodChoice){placement, outline_at(placement, sampling), sampling.minification}
                : (LodChoice){0};
    }
}

static void apply_decal_offset(QuadPlane *plane, const Camera *camera) {
    if (camera->is_orthographic) {
        plane->origin = glms_vec3_sub(plane->origin,
                                      glms_vec3_scale(camera->forward, ORTHOGRAPHIC_DECAL_OFFSET));
        return;
    }
    plane->origin = glms_vec3_lerp(plane->origin, camera->eye, DECAL_OFFSET);
    plane->right = glms_vec3_scale(plane->right, 1 - DECAL_OFFSET);
    plane->down = glms_vec3_scale(plane->down, 1 - DECAL_OFFSET);
}

static SelfShadow self_shadow_of(const wisp_entity *entity, const Sprite *sprite) {
    if (!casts_shadow(entity, sprite))
        return SELF_SHADOW_NONE;
    if (sprite->info.orientation == WISP_ORIENT_ORIENTED)
        return SELF_SHADOW_SAME_PLANE;
    return is_upright(sprite->info.orientation) ? SELF_SHADOW_UPRIGHT : SELF_SHADOW_FACING;
}

// The general path, which handles tiles, crossfades and QuadExtra.
static bool add_general_sprite(QuadList *list, const SpriteBlock *block, size_t i) {
    const wisp_entity *entity = block->sprites[i].entity;
    const DrawState *state = block->sprites[i].state;
    const bool receives = block->has_shadows && state->receives;
    const Float4 map = block->map_lights[i];
    const Float4 other = receives && state->is_lit
                             ? lights_at(block->input->lights, false, entity->origin)
                             : (Float4){0};
    QuadTemplate base = {
        .quad = {.color = block->colors[i],
                 .plane = plane_of(&block->camera, entity, state),
                 .flags = state->quad_flags},
        .lighting = {{{map[0], map[1], map[2]}},
                     (float)state->sprite->info.soft,
                     {{other[0], other[1], other[2]}},
                     radius_of(entity, state)},
    };
    if (receives)
        base.quad.flags |= QUAD_RECEIVES | (state->is_lit ? QUAD_LIT : 0) |
                           (uint32_t)self_shadow_of(entity, state->sprite)
                               << QUAD_SELF_SHADOW_SHIFT;
    if (state->orientation == WISP_ORIENT_ORIENTED)
        apply_decal_offset(&base.quad.plane, &block->camera);
    return visible_sprite_add_quads(list, &block->input->atlas->store, &block->camera,
                                    &block->sprites[i], &base);
}

// The fast path for sprites that are one quad without a QuadExtra. It adds sprites from `first` on,
// and returns the index of the first that it cannot handle. A flipped image only negates the
// plane's `right`, so the other fields are copied unchanged. The list must have room for the block.
static size_t add_simple_sprites(QuadList *list, const SpriteBlock *block, size_t first) {
    Quad *restrict quad = list->quads.items + list->quads.count;
    uint64_t all_cuts = 0;
    size_t i = first;
    for (; i < block->count && block->choices[i].placement; i++, quad++) {
        const VisibleSprite *visible = &block->sprites[i];
        const LodChoice *choice = &block->choices[i];
        const Outline outline = outline_worth_drawing(choice->outline, choice->minification);
        const float flip =
            (const float[]){1, -1}[visible->cell.flipped != choice->placement->is_mirror];
        QuadPlane plane = plane_of(&block->camera, visible->entity, visible->state);
        plane.right = glms_vec3_scale(plane.right, flip);
        quad->color = block->colors[i];
        memcpy(quad->to_page, choice->placement->to_page, sizeof quad->to_page);
        quad->outline.box = choice->outline->box;
        quad->outline.all_cuts = outline.all_cuts;
        quad->plane = plane;
        quad->flags = visible->state->quad_flags | choice->placement->page;
        if (visible->state->orientation == WISP_ORIENT_ORIENTED)
            apply_decal_offset(&quad->plane, &block->camera);
        all_cuts |= outline.all_cuts;
    }
    list->quads.count += i - first;
    last_batch(list)->count += i - first;
    last_batch(list)->features |= all_cuts ? FEATURE_OCTAGONS : 0;
    return i;
}

static bool require_features(QuadList *list, const SpriteBlock *block) {
    const DrawState *first = block->sprites[0].state;
    bool is_fading = false;
    for (size_t i = 0; block->features & FEATURE_FADE && i < block->count; i++)
        is_fading |= block->sprites[i].fade > 0;
    const uint32_t needless =
        (last_batch(list)->features & FEATURE_CUTOUT ? FEATURE_ALPHA_TEST | FEATURE_SOFT : 0) |
        (block->has_shadows ? 0 : FEATURE_RECEIVE) | (is_fading ? 0 : FEATURE_FADE);
    const uint32_t mixed = block->filter_bits != first->filter_bit ? FEATURE_FILTERS : 0;
    return quad_list_require(list, (block->features & ~needless) | mixed, first->filter);
}

static bool add_block(QuadList *list, const SpriteBlock *block) {
    if (!require_features(list, block))
        return false;
    const bool has_extras = last_batch(list)->features & FEATURES_WITH_EXTRA;
    for (size_t i = 0; i < block->count; i++) {
        if (!ARRAY_RESERVE(list->quads, list->quads.count + BLOCK_SIZE))
            return false;
        i = has_extras ? i : add_simple_sprites(list, block, i);
        if (i < block->count && !add_general_sprite(list, block, i))
            return false;
    }
    return true;
}

bool build_quads(QuadList *list, const SceneInput *input, const SortItem *order, size_t count,
                 bool has_shadows) {
    SpriteBlock block = {.input = input, .camera = *input->camera, .has_shadows = has_shadows};
    for (size_t done = 0; done < count; done += block.count) {
        begin_block(&block, order + done, count - done);
        find_map_lights(&block);
        visible_sprites_animate(block.sprites, block.count, &block.camera, input->view->time);
        find_colors(&block);
        choose_lods(&block);
        if (!add_block(list, &block))
            return false;
    }
    return true;
}
