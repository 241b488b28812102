#include "renderer/front/sighting.h"

#include "sprites/timeline.h"

// An oriented sprite comes this part of the way toward the eye, so that it wins against a wall
// that it lies on, at any distance and slant, and keeps its place on the screen.
static const float DECAL_PULL = 1.0F / 1024;
static const float ORTHOGRAPHIC_DECAL_PULL = 0.25F; // world units

// Sprites go through each step this many at a time. Their sums then overlap in the processor, and
// the next ones, which lie anywhere in the host's array, are fetched meanwhile.
enum { BLOCK = 32 };

Sighting sighting_of(const Camera *camera, double time, const wisp_entity *entity,
                     const Look *look) {
    const Sequence *sequence = sprite_sequence(look->sprite, entity->animation.frame);
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const double elapsed = timeline_elapsed(
        sequence, once ? WISP_PHASE_SPAWN : look->sprite->info.phase, &entity->animation, time);
    const Moment moment = timeline_at(sequence, once ? 1 : sequence->info.repeat, elapsed);
    const uint32_t rotations = sequence->info.rotations;
    const size_t view = rotations > 1 ? camera_pick_view(camera, entity, rotations) : 0;
    const Cell *cells = sequence->cells + view * sequence->info.steps;
    return (Sighting){entity, look, cells[moment.step], cells[moment.next_step],
                      look->fades ? moment.progress : 0};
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

static inline Detail detail_of(const Camera *camera, const wisp_entity *entity, const Look *look) {
    const wisp_orientation orientation = look->sprite->info.orientation;
    const bool can_lean =
        orientation != WISP_ORIENT_PARALLEL && orientation != WISP_ORIENT_PARALLEL_ORIENTED;
    const float nearest =
        camera_depth(camera, vec3_of(entity->origin)) - (float)can_lean * radius_of(entity, look);
    const float shrink = (camera->is_orthographic ? 1 : nearest) /
                         (camera->pixels_per_unit * look->scale * entity->scale);
    return (Detail){look->mode, shrink, can_lean ? INFINITY : shrink * camera->anisotropy};
}

// The slow way, which any sprite can take.
static bool add_shape(QuadList *list, const Store *store, const Shape *shape,
                      const Sighting *sighting, Detail detail) {
    const Patch patch = patch_of(sighting->look->resident, sighting->cell, detail);
    if (sighting->fade == 0)
        return quad_list_add(list, store, shape, &patch, NULL, 0);
    const Patch next = patch_of(sighting->look->resident, sighting->next_cell, detail);
    return quad_list_add(list, store, shape, &patch, &next, sighting->fade);
}

bool sighting_add_caster(QuadList *list, const Store *store, const Camera *camera,
                         const Sighting *sighting, uint32_t tile) {
    const Look *look = sighting->look;
    const Shape shape = {.quad = {.color = {(float)tile},
                                  .plane = plane_of(camera, sighting->entity, look),
                                  .flags = look->quad_flags}};
    const uint32_t features =
        (look->is_cutout ? FEATURE_CUT : 0) | (sighting->fade > 0 ? FEATURE_FADE : 0);
    return quad_list_require(list, features, look->filter) &&
           add_shape(list, store, &shape, sighting, detail_of(camera, sighting->entity, look));
}

static OwnShadow own_shadow_of(const wisp_entity *entity, const Sprite *sprite) {
    if (!casts_shadow(entity, sprite))
        return OWN_SHADOW_NONE;
    if (sprite->info.orientation == WISP_ORIENT_ORIENTED)
        return OWN_SHADOW_SAME_PLANE;
    return is_upright(sprite->info.orientation) ? OWN_SHADOW_UPRIGHT : OWN_SHADOW_FACING;
}

// Part of a list of sprites on its way to becoming quads.
typedef struct Block {
    size_t count;
    Sighting sightings[BLOCK];
    Lanes map_lights[BLOCK];
    Lanes colors[BLOCK];
} Block;

static void animate_block(Block *block, const SceneInput *input, const SortItem *order,
                          size_t left) {
    block->count = MIN(left, BLOCK);
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = &input->entities[order[i].index];
        const wisp_entity *later = &input->entities[order[MIN(i + BLOCK, left - 1)].index];
        __builtin_prefetch(later);
        __builtin_prefetch(&later->skin);
        block->sightings[i] =
            sighting_of(input->camera, input->view->time, entity, look_of(input, entity));
    }
}

static void find_map_lights(Block *block, const wisp_view *view) {
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = block->sightings[i].entity;
        block->map_lights[i] = (Lanes){1, 1, 1, 1};
        if (!block->sightings[i].look->sprite->info.lit)
            continue;
        if (entity->flags & WISP_ENTITY_OWN_LIGHT)
            block->map_lights[i] = lanes_of(entity->light, 1);
        else if (view->map_light)
            view->map_light(view->user, entity->origin, (float *)&block->map_lights[i]);
    }
}

// A sprite that takes shadows is left for the shader to light.
static void color_block(Block *block, const Lights *lights, bool has_shadows) {
    for (size_t i = 0; i < block->count; i++) {
        const wisp_entity *entity = block->sightings[i].entity;
        const wisp_sprite_info *info = &block->sightings[i].look->sprite->info;
        Lanes tint = lanes_of(entity->tint, 1);
        if (info->lit && !(has_shadows && info->receive_shadow))
            tint *= lanes_at_most_1(
                lanes_at_least_0(block->map_lights[i] + lights_at(lights, true, entity->origin)));
        const bool is_additive =
            (entity->flags & WISP_ENTITY_ADDITIVE) | (info->blend == WISP_BLEND_ADDITIVE);
        block->colors[i] = premultiplied_tint(tint, entity->alpha, is_additive);
    }
}

static bool add_with_extras(QuadList *list, const SceneInput *input, const Block *block, size_t i,
                            bool receives) {
    const Sighting *sighting = &block->sightings[i];
    const wisp_entity *entity = sighting->entity;
    const Look *look = sighting->look;
    const wisp_sprite_info *info = &look->sprite->info;
    const Lanes map = block->map_lights[i];
    const Lanes other =
        receives && info->lit ? lights_at(input->lights, false, entity->origin) : (Lanes){0};
    Shape shape = {
        .quad = {.color = block->colors[i],
                 .plane = plane_of(input->camera, entity, look),
                 .flags = look->quad_flags},
        .lighting = {{{map[0], map[1], map[2]}},
                     (float)info->soft,
                     {{other[0], other[1], other[2]}},
                     radius_of(entity, look)},
    };
    if (receives)
        shape.quad.flags |= QUAD_RECEIVES | (info->lit ? QUAD_LIT : 0) |
                            (uint32_t)own_shadow_of(entity, look->sprite) << QUAD_OWN_SHADOW_SHIFT;
    if (info->orientation == WISP_ORIENT_ORIENTED)
        pull_toward_eye(&shape.quad.plane, input->camera);
    return add_shape(list, &input->atlas->store, &shape, sighting,
                     detail_of(input->camera, entity, look));
}

// The quick way, for one image in one tile. A flip turns the plane over, so the rest is a copy.
static inline void fill_quad(Quad *quad, const Camera *camera, const Sighting *sighting,
                             const Placement *placement, Detail detail) {
    const Look *look = sighting->look;
    memcpy(quad->to_page, placement->to_page, sizeof quad->to_page);
    quad->outline = outline_at(placement, detail);
    quad->plane = plane_of(camera, sighting->entity, look);
    quad->plane.right = glms_vec3_scale(
        quad->plane.right, 1 - 2 * (float)(sighting->cell.flipped != placement->is_mirror));
    quad->flags = look->quad_flags | placement->page;
    if (look->sprite->info.orientation == WISP_ORIENT_ORIENTED)
        pull_toward_eye(&quad->plane, camera);
}

static bool add_block(QuadList *list, const SceneInput *input, const Block *block,
                      bool has_shadows) {
    Batch *batch = last_batch(list);
    const uint32_t wanted = batch->features & FEATURE_CUTOUT ? 0 : UINT32_MAX;
    for (size_t i = 0; i < block->count; i++) {
        const Sighting *sighting = &block->sightings[i];
        const Look *look = sighting->look;
        const bool receives = has_shadows && look->sprite->info.receive_shadow;
        const uint32_t features = (look->blended_features & wanted) |
                                  (sighting->fade > 0 ? FEATURE_FADE : 0) |
                                  (receives ? FEATURE_RECEIVE : 0);
        if ((features & ~batch->features ||
             (!(batch->features & FEATURE_FILTERS) && look->filter != batch->filter)) &&
            !quad_list_require(list, features, look->filter))
            return false;
        const Detail detail = detail_of(input->camera, sighting->entity, look);
        const Placement *placement = placement_of(look->resident, sighting->cell.image, detail);
        if (batch->features & FEATURES_WITH_EXTRA || !placement || placement->is_tiled) {
            if (!add_with_extras(list, input, block, i, receives))
                return false;
            continue;
        }
        if (!ARRAY_RESERVE(list->quads, list->quads.count + 1))
            return false;
        Quad *quad = &list->quads.items[list->quads.count++];
        quad->color = block->colors[i];
        fill_quad(quad, input->camera, sighting, placement, detail);
        batch->features |= is_octagon(&quad->outline) ? FEATURE_OCTAGONS : 0;
        batch->count++;
    }
    return true;
}

bool sightings_add(QuadList *list, const SceneInput *input, const SortItem *order, size_t count,
                   bool has_shadows) {
    Block block;
    for (size_t done = 0; done < count; done += block.count) {
        animate_block(&block, input, order + done, count - done);
        find_map_lights(&block, input->view);
        color_block(&block, input->lights, has_shadows);
        if (!add_block(list, input, &block, has_shadows))
            return false;
    }
    return true;
}
