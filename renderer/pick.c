// The calls of <wisp/pick.h> that pose entities. They use the front end's camera and nothing else
// of a renderer, and tests/picture/test_picking.c holds them to what is drawn.
#include "common/allocator.h"
#include "renderer/arguments.h"
#include "renderer/front/pose.h"
#include "sprites/data/timeline.h"
#include "sprites/library/hit_masks.h"
#include "sprites/library/skins.h"
#include "sprites/library/slots.h"

#include <stdlib.h>
#include <wisp/pick.h>

typedef struct PosedEntity {
    wisp_sprite handle; // of its skin; null for the placeholder
    const Sprite *sprite;
    uint32_t view, step;
    Cell cell;
    vec3s corner, right, down; // the image's top left, and the lengths of one of its pixels
} PosedEntity;

// Returns false for an entity that draws nothing. While a worker composes its skin, an entity shows
// the first one.
static bool find_sprite(wisp_library *library, const wisp_entity *entity, PosedEntity *posed) {
    const wisp_sprite sprite = entity->animation.sprite;
    if (entity->skin > 0)
        library_request_skin(library, sprite, entity->skin);
    const wisp_sprite skinned = library_skin(library, sprite, entity->skin);
    const bool is_composing =
        skinned.id != sprite.id && wisp_get_state(library, skinned) == WISP_STATE_LOADING;
    LibrarySlot slot;
    if (!(entity->alpha > 0 && entity->scale > 0) ||
        !library_find_slot(library, is_composing ? sprite : skinned, &slot) || slot.is_loading)
        return false;
    posed->handle = slot.sprite ? slot.handle : (wisp_sprite){0};
    posed->sprite = slot.sprite ? slot.sprite : library_slot(library, PLACEHOLDER_SLOT).sprite;
    return true;
}

static void pose_entity(const Camera *camera, double time, const wisp_entity *entity,
                        PosedEntity *posed) {
    const wisp_sprite_info *info = &posed->sprite->info;
    const Sequence *sequence = sprite_sequence(posed->sprite, entity->animation.frame);
    const bool once = entity->flags & WISP_ENTITY_ONCE;
    const double elapsed =
        timeline_elapsed(sequence, once ? WISP_PHASE_SPAWN : info->phase, &entity->animation, time);
    const uint32_t rotations = sequence->info.rotations;
    posed->view = rotations > 1 ? camera_pick_view(camera, entity, rotations) : 0;
    posed->step = timeline_at(sequence, once ? 1 : sequence->info.repeat, elapsed).step;
    posed->cell = sequence->cells[posed->view * sequence->info.steps + posed->step];
    posed->cell.flipped ^= (entity->flags & WISP_ENTITY_MIRRORED) != 0;

    const QuadPlane plane = plane_seen(camera, entity, info);
    const double *origin = posed->sprite->images.items[posed->cell.image].info.origin;
    posed->right = posed->cell.flipped ? glms_vec3_negate(plane.right) : plane.right;
    posed->down = plane.down;
    posed->corner =
        glms_vec3_muladds(posed->right, (float)-origin[0],
                          glms_vec3_muladds(posed->down, (float)-origin[1], plane.origin));
}

static void place_rect(float corners[4][3], const PosedEntity *posed, wisp_rect rect) {
    for (int i = 0; i < 4; i++) {
        const int32_t x = rect.x + (i == 1 || i == 2 ? rect.width : 0);
        const int32_t y = rect.y + (i >= 2 ? rect.height : 0);
        const vec3s corner = glms_vec3_muladds(
            posed->right, (float)x, glms_vec3_muladds(posed->down, (float)y, posed->corner));
        memcpy(corners[i], corner.raw, sizeof corner.raw);
    }
}

wisp_status wisp_get_pose(wisp_library *library, const wisp_view *view, const wisp_entity *entity,
                          wisp_pose *pose) {
    const PublicCall call = {library_host(library), __func__};
    if (!check_view(call, "view", view) || !CHECK_NOT_NULL(call, entity) ||
        !CHECK_NOT_NULL(call, pose))
        return WISP_ERROR_ARGUMENT;
    PosedEntity posed;
    if (!find_sprite(library, entity, &posed))
        return WISP_ERROR_NOT_LOADED;
    const Camera camera = camera_from_view(view);
    pose_entity(&camera, view->time, entity, &posed);
    const Image *image = &posed.sprite->images.items[posed.cell.image];
    *pose = (wisp_pose){{.image = posed.cell.image, .mirrored = posed.cell.flipped},
                        .sprite = posed.handle,
                        .view = posed.view,
                        .step = posed.step};
    place_rect(pose->quad.corners, &posed,
               (wisp_rect){0, 0, image->info.width, image->info.height});
    place_rect(pose->quad.visible, &posed, image->trim);
    return WISP_OK;
}

// This solves the projection for x and y alone, so that it holds for any convention of depth.
wisp_ray wisp_make_ray(const wisp_view *view, float x, float y, float length) {
    wisp_ray ray = {0};
    if (!view || view->viewport[2] <= 0 || view->viewport[3] <= 0)
        return ray;
    const Camera camera = camera_from_view(view);
    const float *projection = view->projection;
    const float across = 2 * x / (float)view->viewport[2] - 1;
    const float up = 1 - 2 * y / (float)view->viewport[3];
    const float *shift = projection + (camera.is_orthographic ? 12 : 8);
    const float sign = camera.is_orthographic ? -1 : 1;
    const vec3s aside =
        glms_vec3_muladds(camera.right, (across + sign * shift[0]) / projection[0],
                          glms_vec3_scale(camera.up, (up + sign * shift[1]) / projection[5]));
    const vec3s from = camera.is_orthographic ? glms_vec3_add(camera.eye, aside) : camera.eye;
    const vec3s way =
        camera.is_orthographic ? camera.forward : glms_vec3_add(camera.forward, aside);
    const vec3s to = glms_vec3_add(from, glms_vec3_scale_as(way, length));
    memcpy(ray.from, from.raw, sizeof ray.from);
    memcpy(ray.to, to.raw, sizeof ray.to);
    return ray;
}

// A place where the ray crosses the box around an image's visible pixels.
typedef struct Crossing {
    float fraction;
    uint32_t entity;
    MaskQuery pixel;
} Crossing;

typedef ARRAY(Crossing) Crossings;

static bool may_cross(const Camera *camera, vec3s from, vec3s way, const wisp_entity *entity,
                      const Sprite *sprite) {
    const vec3s offset = glms_vec3_sub(vec3_of(entity->origin), from);
    const float along = glm_clamp_zo(glms_vec3_dot(offset, way) / glms_vec3_norm2(way));
    const float reach = 1.01F * leaning_radius(&sprite->info) * scale_seen(camera, entity);
    return glms_vec3_distance2(offset, glms_vec3_scale(way, along)) <= reach * reach;
}

// Each comparison is false for the NaN of a ray that lies in the sprite's plane.
static bool cross_entity(vec3s from, vec3s way, const PosedEntity *posed, Crossing *crossing) {
    const vec3s normal =
        glms_vec3_cross(glms_vec3_normalize(posed->right), glms_vec3_normalize(posed->down));
    const vec3s start = glms_vec3_sub(from, posed->corner);
    crossing->fraction = -glms_vec3_dot(start, normal) / glms_vec3_dot(way, normal);
    const vec3s point = glms_vec3_muladds(way, crossing->fraction, start);
    const float x = floorf(glms_vec3_dot(point, posed->right) / glms_vec3_norm2(posed->right));
    const float y = floorf(glms_vec3_dot(point, posed->down) / glms_vec3_norm2(posed->down));
    const wisp_rect trim = posed->sprite->images.items[posed->cell.image].trim;
    if (!(crossing->fraction >= 0 && crossing->fraction <= 1 && x >= (float)trim.x &&
          x < (float)(trim.x + trim.width) && y >= (float)trim.y &&
          y < (float)(trim.y + trim.height)))
        return false;
    crossing->pixel = (MaskQuery){posed->handle, posed->sprite->info.blend, posed->cell.image,
                                  (int32_t)x, (int32_t)y};
    return true;
}

// The nearest comes first. Of two at one depth, the later entity is drawn on top.
static int compare_crossings(const void *first, const void *second) {
    const Crossing *a = first, *b = second;
    if (a->fraction != b->fraction)
        return a->fraction < b->fraction ? -1 : 1;
    return (a->entity < b->entity) - (a->entity > b->entity);
}

static bool find_crossings(wisp_library *library, const wisp_view *view, const wisp_ray *ray,
                           const wisp_entity *entities, uint32_t count, Crossings *crossings) {
    const Camera camera = camera_from_view(view);
    const vec3s from = vec3_of(ray->from), way = glms_vec3_sub(vec3_of(ray->to), from);
    for (uint32_t i = 0; i < count; i++) {
        const wisp_entity *entity = &entities[i];
        PosedEntity posed;
        Crossing crossing = {.entity = i};
        if (!find_sprite(library, entity, &posed) ||
            !may_cross(&camera, from, way, entity, posed.sprite))
            continue;
        pose_entity(&camera, view->time, entity, &posed);
        if (!cross_entity(from, way, &posed, &crossing))
            continue;
        if (entity->flags & (WISP_ENTITY_ADDITIVE | WISP_ENTITY_FLARE))
            crossing.pixel.blend = WISP_BLEND_ADDITIVE;
        if (!ARRAY_PUSH(*crossings, crossing))
            return false;
    }
    if (crossings->count > 1)
        qsort(crossings->items, crossings->count, sizeof(Crossing), compare_crossings);
    return true;
}

static bool check_ray(PublicCall call, const wisp_ray *ray) {
    static const wisp_ray ZEROED;
    return CHECK_NOT_NULL(call, ray) &&
           CHECK_ARGUMENT(call, memcmp(ray->reserved, ZEROED.reserved, sizeof ray->reserved) == 0,
                          "ray->reserved is not zero");
}

wisp_status wisp_pick(wisp_library *library, const wisp_view *view, const wisp_ray *ray,
                      const wisp_entity *entities, size_t count, wisp_hit *hit) {
    const PublicCall call = {library_host(library), __func__};
    if (!check_view(call, "view", view) || !check_ray(call, ray) ||
        !check_entities(call, entities, count) || !CHECK_NOT_NULL(call, hit))
        return WISP_ERROR_ARGUMENT;
    *hit = (wisp_hit){.fraction = 1, .point = {ray->to[0], ray->to[1], ray->to[2]}};
    Crossings crossings = {0};
    const bool are_found =
        find_crossings(library, view, ray, entities, (uint32_t)count, &crossings);
    wisp_status status = are_found ? WISP_OK : WISP_ERROR_MEMORY;
    for (size_t i = 0; are_found && !hit->is_hit && i < crossings.count; i++) {
        const Crossing *crossing = &crossings.items[i];
        bool is_visible = true; // the placeholder is solid
        if (crossing->pixel.sprite.id)
            status = hit_masks_test(library, crossing->pixel, &is_visible);
        const vec3s point =
            glms_vec3_lerp(vec3_of(ray->from), vec3_of(ray->to), crossing->fraction);
        if (is_visible)
            *hit = (wisp_hit){.is_hit = true,
                              .entity = crossing->entity,
                              .fraction = crossing->fraction,
                              .point = {point.x, point.y, point.z},
                              .image = crossing->pixel.image,
                              .pixel = {crossing->pixel.x, crossing->pixel.y}};
    }
    memory_free(crossings.items);
    return status;
}
