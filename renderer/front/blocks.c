#include "renderer/front/blocks.h"

#include "renderer/front/sighting.h"

// An oriented sprite comes this part of the way toward the eye, so that it wins against a wall
// that it lies on, at any distance and slant, and keeps its place on the screen.
static const float DECAL_PULL = 1.0F / 1024;
static const float ORTHOGRAPHIC_DECAL_PULL = 0.25F; // world units

enum { BLOCK = 32, CACHE_LINE = 64 };

// How a sprite's image is drawn, if one quad does it.
typedef struct Choice {
    const Placement *placement; // null if it does not
    const Outline *outline;
    float shrink;
} Choice;

typedef struct Block {
    const SceneInput *input;
    Camera camera; // a copy, which the compiler knows that no quad overlaps
    bool has_shadows;
    size_t count;
    uint32_t features, filter_bits; // of all its looks
    Sighting sightings[BLOCK];
    const char *later[BLOCK]; // the next block's entities, which the steps fetch a line at a time
    Lanes map_lights[BLOCK], colors[BLOCK];
    Choice choices[BLOCK];
} Block;

static void begin_block(Block *block, const SortItem *order, size_t left) {
    const SceneInput *input = block->input;
    block->count = MIN(left, BLOCK);
    uint32_t features = 0, filter_bits = 0;
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = &input->entities[order[i].index];
        const Look *look = &input->looks->items[worn_id(input, entity) & HANDLE_INDEX_MASK];
        block->sightings[i].entity = entity;
        block->sightings[i].look = look;
        block->later[i] = (const char *)&input->entities[order[MIN(i + BLOCK, left - 1)].index];
        features |= look->features;
        filter_bits |= look->filter_bit;
    }
    block->features = features;
    block->filter_bits = filter_bits;
}

static void find_map_lights(Block *block) {
    const wisp_view *view = block->input->view;
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = block->sightings[i].entity;
        block->map_lights[i] = (Lanes){1, 1, 1, 1};
        if (!block->sightings[i].look->is_lit)
            continue;
        if (entity->flags & WISP_ENTITY_OWN_LIGHT)
            block->map_lights[i] = lanes_of(entity->light, 1);
        else if (view->map_light)
            view->map_light(view->user, entity->origin, (float *)&block->map_lights[i]);
    }
}

// A sprite that takes shadows is left for the shader to light.
static void find_colors(Block *block) {
    const Lights *lights = block->input->lights;
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = block->sightings[i].entity;
        const Look *look = block->sightings[i].look;
        __builtin_prefetch(block->later[i]);
        Lanes tint = lanes_of(entity->tint, 1);
        if (look->is_lit && !(block->has_shadows && look->receives)) {
            const Lanes light = block->map_lights[i] + lights_at(lights, true, entity->origin);
            tint *= lanes_at_most(lanes_at_least(light, 0), 1);
        }
        block->colors[i] = premultiplied_tint(
            tint, entity->alpha, look->is_additive | !!(entity->flags & WISP_ENTITY_ADDITIVE));
    }
}

static void choose_copies(Block *block) {
    for (size_t i = 0; i < block->count; i++) {
        const Sighting *sighting = &block->sightings[i];
        __builtin_prefetch(block->later[i] + CACHE_LINE);
        __builtin_prefetch(block->later[i] + offsetof(wisp_entity, skin));
        const Detail detail = detail_of(&block->camera, sighting->entity, sighting->look);
        const Placement *placement =
            placement_of(sighting->look->resident, sighting->cell.image, detail);
        block->choices[i] = placement && !placement->is_tiled
                                ? (Choice){placement, outline_at(placement, detail), detail.shrink}
                                : (Choice){0};
    }
}

static void pull_toward_eye(Plane *plane, const Camera *camera) {
    if (camera->is_orthographic) {
        plane->origin =
            glms_vec3_sub(plane->origin, glms_vec3_scale(camera->forward, ORTHOGRAPHIC_DECAL_PULL));
        return;
    }
    plane->origin = glms_vec3_lerp(plane->origin, camera->eye, DECAL_PULL);
    plane->right = glms_vec3_scale(plane->right, 1 - DECAL_PULL);
    plane->down = glms_vec3_scale(plane->down, 1 - DECAL_PULL);
}

static OwnShadow own_shadow_of(const wisp_entity *entity, const Sprite *sprite) {
    if (!casts_shadow(entity, sprite))
        return OWN_SHADOW_NONE;
    if (sprite->info.orientation == WISP_ORIENT_ORIENTED)
        return OWN_SHADOW_SAME_PLANE;
    return is_upright(sprite->info.orientation) ? OWN_SHADOW_UPRIGHT : OWN_SHADOW_FACING;
}

// The slow way, which any sprite can take.
static bool add_shape(QuadList *list, const Block *block, size_t i) {
    const wisp_entity *entity = block->sightings[i].entity;
    const Look *look = block->sightings[i].look;
    const bool receives = block->has_shadows && look->receives;
    const Lanes map = block->map_lights[i];
    const Lanes other = receives && look->is_lit
                            ? lights_at(block->input->lights, false, entity->origin)
                            : (Lanes){0};
    Shape shape = {
        .quad = {.color = block->colors[i],
                 .plane = plane_of(&block->camera, entity, look),
                 .flags = look->quad_flags},
        .lighting = {{{map[0], map[1], map[2]}},
                     (float)look->sprite->info.soft,
                     {{other[0], other[1], other[2]}},
                     radius_of(entity, look)},
    };
    if (receives)
        shape.quad.flags |= QUAD_RECEIVES | (look->is_lit ? QUAD_LIT : 0) |
                            (uint32_t)own_shadow_of(entity, look->sprite) << QUAD_OWN_SHADOW_SHIFT;
    if (look->orientation == WISP_ORIENT_ORIENTED)
        pull_toward_eye(&shape.quad.plane, &block->camera);
    return sighting_add(list, &block->input->atlas->store, &block->camera, &block->sightings[i],
                        &shape);
}

// The quick way, from `first` up to a sprite that cannot take it, whose number it returns. A flip
// turns the plane over, so the rest is a copy. The list must have room.
static size_t add_quads(QuadList *list, const Block *block, size_t first) {
    Quad *restrict quad = list->quads.items + list->quads.count;
    uint64_t all_cuts = 0;
    size_t i = first;
    for (; i < block->count && block->choices[i].placement; i++, quad++) {
        const Sighting *sighting = &block->sightings[i];
        const Choice *choice = &block->choices[i];
        const Outline outline = outline_worth_drawing(choice->outline, choice->shrink);
        const float turn =
            (const float[]){1, -1}[sighting->cell.flipped != choice->placement->is_mirror];
        Plane plane = plane_of(&block->camera, sighting->entity, sighting->look);
        plane.right = glms_vec3_scale(plane.right, turn);
        quad->color = block->colors[i];
        memcpy(quad->to_page, choice->placement->to_page, sizeof quad->to_page);
        quad->outline.box = choice->outline->box;
        quad->outline.all_cuts = outline.all_cuts;
        quad->plane = plane;
        quad->flags = sighting->look->quad_flags | choice->placement->page;
        if (sighting->look->orientation == WISP_ORIENT_ORIENTED)
            pull_toward_eye(&quad->plane, &block->camera);
        all_cuts |= outline.all_cuts;
    }
    list->quads.count += i - first;
    last_batch(list)->count += i - first;
    last_batch(list)->features |= all_cuts ? FEATURE_OCTAGONS : 0;
    return i;
}

static bool require_features(QuadList *list, const Block *block) {
    const Look *first = block->sightings[0].look;
    bool is_fading = false;
    for (size_t i = 0; block->features & FEATURE_FADE && i < block->count; i++)
        is_fading |= block->sightings[i].fade > 0;
    const uint32_t needless =
        (last_batch(list)->features & FEATURE_CUTOUT ? FEATURE_CUT | FEATURE_SOFT : 0) |
        (block->has_shadows ? 0 : FEATURE_RECEIVE) | (is_fading ? 0 : FEATURE_FADE);
    const uint32_t mixed = block->filter_bits != first->filter_bit ? FEATURE_FILTERS : 0;
    return quad_list_require(list, (block->features & ~needless) | mixed, first->filter);
}

static bool add_block(QuadList *list, const Block *block) {
    if (!require_features(list, block))
        return false;
    const bool has_extras = last_batch(list)->features & FEATURES_WITH_EXTRA;
    for (size_t i = 0; i < block->count; i++) {
        if (!ARRAY_RESERVE(list->quads, list->quads.count + BLOCK))
            return false;
        i = has_extras ? i : add_quads(list, block, i);
        if (i < block->count && !add_shape(list, block, i))
            return false;
    }
    return true;
}

bool blocks_add(QuadList *list, const SceneInput *input, const SortItem *order, size_t count,
                bool has_shadows) {
    Block block = {.input = input, .camera = *input->camera, .has_shadows = has_shadows};
    for (size_t done = 0; done < count; done += block.count) {
        begin_block(&block, order + done, count - done);
        find_map_lights(&block);
        sightings_animate(block.sightings, block.count, &block.camera, input->view->time);
        find_colors(&block);
        choose_copies(&block);
        if (!add_block(list, &block))
            return false;
    }
    return true;
}
