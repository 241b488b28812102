#include "tests/picture/reference.h"

#include "tests/support/fixture.h"

static const vec3s WORLD_UP = {{0, 0, 1}};

typedef struct ReferenceCamera {
    const wisp_view *view;
    vec3s right, up, forward, eye;
} ReferenceCamera;

static vec3s vector_of(const float xyz[3]) {
    return (vec3s){{xyz[0], xyz[1], xyz[2]}};
}

// The rows of a view matrix are the eye's axes, and its last column is the world's origin as the
// eye sees it.
static ReferenceCamera make_camera(const wisp_view *view) {
    const float *m = view->view;
    ReferenceCamera camera = {
        view, {{m[0], m[4], m[8]}}, {{m[1], m[5], m[9]}}, .forward = {{-m[2], -m[6], -m[10]}}};
    for (int i = 0; i < 3; i++)
        camera.eye.raw[i] =
            camera.forward.raw[i] * m[14] - camera.right.raw[i] * m[12] - camera.up.raw[i] * m[13];
    return camera;
}

// `slope` is the projection's scale for the axis along which the sphere is `aside` from the centre.
static bool is_between_planes(double aside, double depth, double slope, double radius) {
    return (fabs(aside) * slope - depth) / sqrt(slope * slope + 1) <= radius;
}

// Returns the step that shows at a place in one play. A ping-pong goes 0 1 2 3 2 1.
static uint32_t step_at(const wisp_sequence_info *sequence, uint32_t place) {
    const uint32_t last = sequence->steps - 1, step = place <= last ? place : 2 * last - place;
    const bool is_reversed = sequence->direction == WISP_PLAY_REVERSE ||
                             sequence->direction == WISP_PLAY_PINGPONG_REVERSE;
    return is_reversed ? last - step : step;
}

static double seconds_at(wisp_sprite sprite, const wisp_sequence_info *sequence, uint32_t place) {
    return sequence->fps > 0
               ? 1 / sequence->fps
               : image_of(sprite, sequence->from + step_at(sequence, place))->duration_ms / 1000;
}

static uint32_t find_step(const ReferenceSprite *sprite, const wisp_sequence_info *sequence,
                          const wisp_entity *entity, double time) {
    const bool is_pingpong = sequence->direction == WISP_PLAY_PINGPONG ||
                             sequence->direction == WISP_PLAY_PINGPONG_REVERSE;
    const uint32_t places = is_pingpong ? MAX(2 * sequence->steps - 2, 1) : sequence->steps;
    double cycle = 0;
    for (uint32_t place = 0; place < places; place++)
        cycle += seconds_at(sprite->handle, sequence, place);

    const bool once = entity->flags & WISP_ENTITY_ONCE;
    if (once || sprite->info->phase == WISP_PHASE_SPAWN)
        time -= entity->animation.start;
    else if (sprite->info->phase == WISP_PHASE_RANDOM) // 2654435769 is 2^32 / the golden ratio
        time += cycle * ldexp(entity->animation.seed * 2654435769U, -32);
    const uint32_t plays = once ? 1 : sequence->repeat;
    if (plays > 0 && time >= plays * cycle)
        return step_at(sequence, is_pingpong ? 0 : places - 1);

    double left = fmod(fmax(time, 0), cycle);
    for (uint32_t place = 0; place < places; place++) {
        left -= seconds_at(sprite->handle, sequence, place);
        if (left < 0)
            return step_at(sequence, place);
    }
    return step_at(sequence, places - 1);
}

// View 0 is the front, and the views go counterclockwise.
static uint32_t find_view(uint32_t rotations, vec3s from_eye, float yaw) {
    if (rotations == 1)
        return 0;
    const double turns =
        (atan2(-(double)from_eye.y, -(double)from_eye.x) * 180 / GLM_PI - yaw) / 360;
    return (uint32_t)round((turns - floor(turns)) * rotations) % rotations;
}

// Sets `right` and `down` to unit vectors, by the table of orientations in docs/rendering.md.
static void orient(ReferenceQuad *quad, wisp_orientation orientation, const ReferenceCamera *camera,
                   const wisp_entity *entity, vec3s from_eye) {
    const float roll = glm_rad(entity->angles[2]);
    vec3s right = camera->right, up = camera->up;
    if (orientation == WISP_ORIENT_PARALLEL_UPRIGHT) {
        right = glms_vec3_normalize((vec3s){{right.x, right.y, 0}});
        up = WORLD_UP;
    } else if (orientation == WISP_ORIENT_FACING_UPRIGHT) {
        right = glms_vec3_normalize(glms_vec3_cross(from_eye, WORLD_UP));
        up = WORLD_UP;
    } else if (orientation == WISP_ORIENT_PARALLEL_ORIENTED) {
        right = glms_vec3_rotate(right, -roll, camera->forward);
        up = glms_vec3_rotate(up, -roll, camera->forward);
    } else if (orientation == WISP_ORIENT_ORIENTED) {
        const float pitch = glm_rad(entity->angles[0]), yaw = glm_rad(entity->angles[1]);
        const vec3s forward = {{cosf(pitch) * cosf(yaw), cosf(pitch) * sinf(yaw), -sinf(pitch)}};
        right = glms_vec3_rotate((vec3s){{sinf(yaw), -cosf(yaw), 0}}, roll, forward);
        up = glms_vec3_cross(right, forward);
    }
    quad->right = right;
    quad->down = glms_vec3_negate(up);
}

static void set_color(ReferenceQuad *quad, const wisp_view *view, const wisp_entity *entity,
                      const wisp_sprite_info *info) {
    float light[3] = {1, 1, 1};
    if (info->lit)
        view->map_light(view->user, entity->origin, light);
    for (size_t i = 0; info->lit && i < view->light_count; i++) {
        const wisp_light *lamp = &view->lights[i];
        const float squared =
            glms_vec3_distance2(vector_of(lamp->origin), vector_of(entity->origin));
        if (squared < lamp->radius * lamp->radius)
            glm_vec3_muladds(vector_of(lamp->color).raw, 1 - sqrtf(squared) / lamp->radius, light);
    }
    for (int i = 0; i < 3; i++)
        quad->color[i] = entity->tint[i] * MIN(light[i], 1) * entity->alpha;
    quad->color[3] = info->blend == WISP_BLEND_ADDITIVE ? 0 : entity->alpha;
}

// Follows "Levels of detail" and "Outlines" in docs/renderer-internals.md.
static void choose_outline(ReferenceQuad *quad, const ReferenceSprite *sprite, uint32_t index,
                           double minification, double elongation, bool is_parallel) {
    const ReferenceImage *image = &sprite->images[index];
    const bool has_mips = !quad->is_nearest;
    quad->lod = &image->lods[0];
    if (has_mips && image->lod_count > 1 && minification >= image->lods[1].texel_size / sqrt(2))
        quad->lod = &image->lods[1];
    int level = 0;
    while (has_mips && level + 1 < REFERENCE_LEVELS &&
           (!is_parallel || 1.1 * minification * elongation > quad->lod->texel_size << level))
        level++;
    ReferenceOutline *outline = &quad->outline;
    *outline = quad->lod->outlines[!quad->is_nearest][level];
    quad->is_cut = sprite->cut_size > 96 * fmax(minification, 0);
    if (!quad->is_cut)
        memset(outline->cuts, 0, sizeof outline->cuts);
}

static const ReferenceSprite *find_sprite(const Reference *reference, wisp_sprite handle) {
    size_t i = 0;
    while (i < reference->sprites.count && reference->sprites.items[i].handle.id != handle.id)
        i++;
    require(i < reference->sprites.count, "an entity's sprite was not added to the reference");
    return &reference->sprites.items[i];
}

// Returns false if the entity is not visible. A flipped image has its `right` negated.
static bool make_quad(ReferenceQuad *quad, const Reference *reference,
                      const ReferenceCamera *camera, const wisp_entity *entity, double time) {
    const ReferenceSprite *sprite = find_sprite(reference, entity->animation.sprite);
    const wisp_sprite_info *info = sprite->info;
    const float *projection = camera->view->projection;
    const vec3s origin = vector_of(entity->origin), from_eye = glms_vec3_sub(origin, camera->eye);
    const double depth = glms_vec3_dot(from_eye, camera->forward);
    const double radius = info->bounds.radius * entity->scale;
    if (entity->alpha <= 0 ||
        !is_between_planes(glms_vec3_dot(from_eye, camera->right), depth, projection[0], radius) ||
        !is_between_planes(glms_vec3_dot(from_eye, camera->up), depth, projection[5], radius))
        return false;
    *quad = (ReferenceQuad){
        .depth = depth, .origin = origin, .is_nearest = info->filter == WISP_FILTER_NEAREST};

    const wisp_sequence_info *sequence = sequence_of(sprite->handle, entity->animation.frame);
    const uint32_t view = find_view(sequence->rotations, from_eye, entity->angles[1]);
    const bool is_mirrored_view = sequence->mirror && view > sequence->rotations / 2;
    const uint32_t image = sequence->from + find_step(sprite, sequence, entity, time) +
                           (is_mirrored_view ? sequence->rotations - view : view) * sequence->steps;
    quad->is_flipped = is_mirrored_view != (bool)(entity->flags & WISP_ENTITY_MIRRORED);

    float pixel = (float)info->scale * entity->scale;
    const bool is_parallel = info->orientation == WISP_ORIENT_PARALLEL ||
                             info->orientation == WISP_ORIENT_PARALLEL_ORIENTED;
    const double pixels_per_unit = projection[5] * camera->view->viewport[3] / 2.0;
    choose_outline(quad, sprite, image,
                   (depth - (is_parallel ? 0 : radius)) /
                       (pixels_per_unit * pixel * fmax(info->aspect, 1)),
                   fmax(info->aspect, 1 / info->aspect), is_parallel);
    if (info->orientation == WISP_ORIENT_ORIENTED) {
        quad->origin = glms_vec3_muladds(from_eye, -1 / 1024.0F, origin);
        pixel *= 1023 / 1024.0F;
    }
    orient(quad, info->orientation, camera, entity, from_eye);
    quad->right = glms_vec3_scale(quad->right, quad->is_flipped ? -pixel : pixel);
    quad->down = glms_vec3_scale(quad->down, pixel * (float)info->aspect);
    set_color(quad, camera->view, entity, info);
    return true;
}

static int compare_far_to_near(const void *a, const void *b) {
    const ReferenceQuad *first = a, *second = b;
    if (first->depth != second->depth)
        return first->depth > second->depth ? -1 : 1;
    return first->entity < second->entity ? -1 : 1;
}

void reference_build(Reference *reference, const wisp_view *view, const wisp_entity *entities,
                     size_t count) {
    const ReferenceCamera camera = make_camera(view);
    require(ARRAY_RESERVE(reference->quads, count + 1), "out of memory");
    ReferenceQuad *quads = reference->quads.items;
    size_t visible = 0;
    for (uint32_t i = 0; i < count; i++)
        if (make_quad(&quads[visible], reference, &camera, &entities[i], view->time))
            quads[visible++].entity = i;
    qsort(quads, visible, sizeof *quads, compare_far_to_near);
    reference->quads.count = visible;
}

bool reference_is_borderline(const Reference *reference, const wisp_view *view,
                             const wisp_entity *entity) {
    const ReferenceCamera camera = make_camera(view);
    ReferenceQuad quads[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        const float sign = i ? 1 : -1;
        wisp_entity nudged = *entity;
        nudged.scale *= 1 + sign * 1e-4F;
        nudged.angles[1] += sign * 1e-3F;
        make_quad(&quads[i], reference, &camera, &nudged, view->time + sign * 1e-6);
    }
    const ReferenceOutline *a = &quads[0].outline, *b = &quads[1].outline;
    return quads[0].lod != quads[1].lod || quads[0].is_cut != quads[1].is_cut ||
           a->left != b->left || a->top != b->top || a->right != b->right ||
           a->bottom != b->bottom || memcmp(a->cuts, b->cuts, sizeof a->cuts) != 0;
}

static double cut_size_of(const ReferenceImage *image, bool is_linear) {
    double largest = 0;
    for (int i = 0; i < image->lod_count * REFERENCE_LEVELS; i++) {
        const ReferenceOutline *outline =
            &image->lods[i / REFERENCE_LEVELS].outlines[is_linear][i % REFERENCE_LEVELS];
        if (outline->cuts[0] + outline->cuts[1] + outline->cuts[2] + outline->cuts[3] > 0)
            largest =
                fmax(largest, outline->right - outline->left + outline->bottom - outline->top);
    }
    return largest;
}

void reference_add_sprite(Reference *reference, wisp_sprite sprite) {
    const wisp_sprite_info *info = sprite_of(sprite);
    ReferenceSprite added = {sprite, info, calloc(info->image_count, sizeof *added.images), 0};
    require(added.images, "out of memory");
    for (uint32_t i = 0; i < info->image_count; i++) {
        added.images[i] = reference_image_create(image_of(sprite, i));
        added.cut_size = fmax(added.cut_size,
                              cut_size_of(&added.images[i], info->filter != WISP_FILTER_NEAREST));
    }
    require(ARRAY_PUSH(reference->sprites, added), "out of memory");
}

void reference_free(Reference *reference) {
    for (size_t i = 0; i < reference->sprites.count; i++) {
        const ReferenceSprite *sprite = &reference->sprites.items[i];
        for (uint32_t k = 0; k < sprite->info->image_count; k++)
            reference_image_free(&sprite->images[k]);
        free(sprite->images);
    }
    free(reference->sprites.items);
    free(reference->quads.items);
}
