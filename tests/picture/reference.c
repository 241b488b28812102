#include "tests/picture/reference.h"

#include "sprites/data/timeline.h"
#include "tests/support/check.h"

static bool is_in_view(const Camera *camera, const float origin[3], float radius) {
    const Float4 *side_planes = camera->side_planes;
    for (int i = 0; i < 4; i++)
        if (!(side_planes[0][i] * origin[0] + side_planes[1][i] * origin[1] +
                  side_planes[2][i] * origin[2] + side_planes[3][i] >=
              -radius))
            return false;
    return true;
}

static Cell cell_of(const Camera *camera, double time, const wisp_entity *entity,
                    const Sprite *sprite) {
    const Sequence *sequence = sprite_sequence(sprite, entity->animation.frame);
    const double elapsed = timeline_elapsed(sequence, sprite->info.phase, &entity->animation, time);
    const uint32_t step = timeline_at(sequence, sequence->info.repeat, elapsed).step;
    const uint32_t rotations = sequence->info.rotations;
    if (rotations == 1)
        return sequence->cells[step];
    const double bearing = atan2((double)(camera->eye.y - entity->origin[1]),
                                 (double)(camera->eye.x - entity->origin[0]));
    const double turns = (bearing * 180 / GLM_PI - entity->angles[1]) / 360;
    const uint32_t view = (uint32_t)round((turns - floor(turns)) * rotations) % rotations;
    return sequence->cells[view * sequence->info.steps + step];
}

static void color_quad(Quad *quad, const wisp_view *view, const wisp_entity *entity,
                       const wisp_sprite_info *info) {
    float light[3] = {1, 1, 1};
    if (info->lit)
        view->map_light(view->user, entity->origin, light);
    for (size_t i = 0; info->lit && i < view->light_count; i++) {
        const wisp_light *lamp = &view->lights[i];
        const float squared = glms_vec3_distance2(vec3_of(lamp->origin), vec3_of(entity->origin));
        if (squared < lamp->radius * lamp->radius)
            glm_vec3_muladds(vec3_of(lamp->color).raw, 1 - sqrtf(squared) / lamp->radius, light);
    }
    for (int i = 0; i < 3; i++)
        quad->color[i] = entity->tint[i] * MIN(light[i], 1) * entity->alpha;
    quad->color[3] = info->blend == WISP_BLEND_ADDITIVE ? 0 : entity->alpha;
}

static bool fill_quad(Quad *quad, const Camera *camera, const wisp_view *view,
                      const wisp_entity *entity, const ResidentSprite *resident, float depth) {
    const wisp_sprite_info *info = &resident->sprite->info;
    const wisp_filter filter =
        info->filter == WISP_FILTER_NEAREST ? WISP_FILTER_NEAREST : WISP_FILTER_LINEAR;
    const float pixel = (float)info->scale * entity->scale;
    const bool leans = is_upright(info->orientation);
    const float minification = (depth - (leans ? info->bounds.radius * entity->scale : 0)) /
                               (camera->pixels_per_unit * pixel);
    const Sampling sampling = {texture_mode_of(filter, WISP_TEXTURE_NEAREST), minification,
                               leans ? INFINITY : minification};
    const Cell cell = cell_of(camera, view->time, entity, resident->sprite);
    const ImagePlacement *placement = placement_of(resident, cell.image, sampling);
    if (!placement)
        return false;
    const QuadAxes axes = camera_orient_quad(camera, info->orientation, entity);
    quad->plane = (QuadPlane){
        vec3_of(entity->origin),
        glms_vec3_scale(axes.right, cell.flipped != placement->is_mirror ? -pixel : pixel),
        glms_vec3_scale(axes.up, -pixel)};
    quad->flags = (uint32_t)filter << QUAD_FILTER_SHIFT | placement->page |
                  (info->blend == WISP_BLEND_ALPHA_TEST ? QUAD_ALPHA_TEST : 0);
    quad->outline = outline_worth_drawing(outline_at(placement, sampling), minification);
    memcpy(quad->to_page, placement->to_page, sizeof quad->to_page);
    color_quad(quad, view, entity, info);
    return true;
}

static int compare_far_to_near(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    if (first->depth != second->depth)
        return first->depth > second->depth ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

void reference_build(Reference *reference, const Atlas *atlas, const wisp_view *view,
                     const wisp_entity *entities, size_t count) {
    const Camera camera = camera_from_view(view);
    require(ARRAY_RESERVE(reference->unsorted, count + 1) &&
                ARRAY_RESERVE(reference->quads, count + 1) &&
                ARRAY_RESERVE(reference->order, count + 1),
            "out of memory");
    uint32_t seen = 0;
    for (const wisp_entity *entity = entities; entity < entities + count; entity++) {
        const ResidentSprite *resident = atlas_find(atlas, entity->animation.sprite);
        if (!resident || !(entity->alpha > 0) ||
            !is_in_view(&camera, entity->origin,
                        resident->sprite->info.bounds.radius * entity->scale))
            continue;
        const float depth = camera_depth(&camera, vec3_of(entity->origin));
        reference->order.items[seen] = (Ranked){depth, seen};
        seen += fill_quad(&reference->unsorted.items[seen], &camera, view, entity, resident, depth);
    }
    qsort(reference->order.items, seen, sizeof(Ranked), compare_far_to_near);
    for (uint32_t i = 0; i < seen; i++)
        reference->quads.items[i] = reference->unsorted.items[reference->order.items[i].index];
    reference->quads.count = seen;
}

void reference_free(Reference *reference) {
    free(reference->unsorted.items);
    free(reference->quads.items);
    free(reference->order.items);
}
