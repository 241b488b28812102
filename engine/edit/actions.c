#include "engine/edit/actions.h"

#include "engine/edit/picking.h"
#include "engine/level/placing.h"
#include "engine/level/sprite_names.h"
#include "engine/maps/painted/painted.h"

static const float SMALLEST_SIZE = 1e-4F, LARGEST_SIZE = 1e5F; // of a scale or a radius
static const float HIGHEST_STEP = 18;                          // in units, as for the player

// A copy of an entity to change. Its strings are borrowed.
typedef struct EditedEntity {
    wisp_entity entity;
    EntityInfo info;
    const wisp_library *library;
} EditedEntity;

static EditedEntity copy_of(const Editor *editor, size_t index) {
    const Entities *entities = &editor->level->entities;
    return (EditedEntity){entities->drawn.items[index], entities->info.items[index],
                          entities->library};
}

static void commit(Editor *editor, size_t index, const char *verb, const EditedEntity *edited) {
    editor_begin_step_on(editor, verb, edited->info.name);
    editor_change_entity(editor, index, edited->entity, edited->info);
    editor_end_step(editor);
}

static bool is_flat(const EditedEntity *edited) {
    return anchor_is_flat(&edited->info.anchor, edited->library, &edited->entity);
}

static bool has_orientation(const EditedEntity *edited, wisp_orientation orientation) {
    const wisp_sprite_info *info =
        wisp_get_sprite(edited->library, edited->entity.animation.sprite);
    return info && info->orientation == orientation;
}

static float half_height(const EditedEntity *edited) {
    const wisp_bounds bounds = entity_bounds(edited->library, &edited->entity);
    return (bounds.up + bounds.down) / 2;
}

// An oriented sprite that the map has laid on the floor has no anchor to say so.
static bool wants_to_lie(const EditedEntity *edited) {
    return edited->info.anchor.lies_flat ||
           (has_orientation(edited, WISP_ORIENT_ORIENTED) &&
            fabsf(sinf(glm_rad(edited->entity.angles[0]))) > 0.7F && !is_flat(edited));
}

static void set_anchor(const Editor *editor, EditedEntity *edited, vec3s point, vec3s normal) {
    const Anchor old = edited->info.anchor;
    const bool was_flat = is_flat(edited);
    edited->info.anchor =
        (Anchor){.is_set = true,
                 .lies_flat = wants_to_lie(edited),
                 .point = point,
                 .normal = normal,
                 .view_yaw = was_flat ? old.view_yaw : editor->level->player.camera.angles.y,
                 .turn = old.turn};
    if (was_flat && !is_flat(edited))
        edited->entity.angles[0] = edited->entity.angles[2] = 0;
}

vec3s editor_grip(const Editor *editor, size_t index) {
    const EditedEntity edited = copy_of(editor, index);
    const Anchor *anchor = &edited.info.anchor;
    if (!anchor->is_set && (wants_to_lie(&edited) || edited.info.light.radius > 0))
        return vector_of(edited.entity.origin);
    if (!anchor->is_set || anchor->is_from_class)
        return anchor_under(edited.library, &edited.entity, editor->level->player.camera.angles.y)
            .point;
    vec3s grip = anchor->point;
    if (!is_floor(anchor->normal) && !is_floor(glms_vec3_negate(anchor->normal)) &&
        !is_flat(&edited))
        grip.z -= half_height(&edited);
    return grip;
}

// An anchor on a wall is level with the sprite's middle. Raising it keeps the foot at the pixel, so
// that a sprite slides from the floor up the wall without a jump.
void editor_move_to(Editor *editor, size_t index, vec2s pixel) {
    EditedEntity edited = copy_of(editor, index);
    const SurfaceHit hit = editor_surface_at(editor, pixel);
    if (hit.is_hit) {
        set_anchor(editor, &edited, hit.point, hit.normal);
        if (!is_floor(hit.normal) && !is_floor(glms_vec3_negate(hit.normal)) && !is_flat(&edited))
            edited.info.anchor.point.z += half_height(&edited);
    } else {
        const vec3s grip = editor_grip(editor, index);
        const vec3s move = glms_vec3_sub(editor_point_at(editor, pixel, grip), grip);
        glm_vec3_add(edited.entity.origin, (float *)move.raw, edited.entity.origin);
    }
    commit(editor, index, "move", &edited);
}

void editor_lift(Editor *editor, size_t index, float units) {
    EditedEntity edited = copy_of(editor, index);
    edited.entity.origin[2] += units;
    commit(editor, index, "lift", &edited);
}

bool editor_drop_to_floor(Editor *editor, size_t index) {
    EditedEntity edited = copy_of(editor, index);
    const Anchor floor = find_floor_under(editor->level, &edited.entity);
    if (!floor.is_set)
        return log_error(editor_log(editor), "%s has no floor under it", edited.info.name);
    set_anchor(editor, &edited, floor.point, floor.normal);
    commit(editor, index, "lower", &edited);
    return true;
}

static float *turned_angle(EditedEntity *edited) {
    if (is_flat(edited))
        return &edited->info.anchor.turn;
    return &edited->entity.angles[has_orientation(edited, WISP_ORIENT_PARALLEL_ORIENTED) ? 2 : 1];
}

static float in_one_turn(float degrees) {
    return degrees - 360 * floorf(degrees / 360);
}

float editor_turn_of(const Editor *editor, size_t index) {
    EditedEntity edited = copy_of(editor, index);
    return in_one_turn(*turned_angle(&edited));
}

void editor_turn_to(Editor *editor, size_t index, float degrees) {
    EditedEntity edited = copy_of(editor, index);
    *turned_angle(&edited) = in_one_turn(degrees);
    commit(editor, index, "turn", &edited);
}

// View 0 faces the camera, and the others follow counterclockwise around the entity.
void editor_show_view(Editor *editor, size_t index, uint32_t view) {
    EditedEntity edited = copy_of(editor, index);
    const wisp_animation *animation = &edited.entity.animation;
    const uint32_t rotations =
        wisp_get_sequence(edited.library, animation->sprite, animation->frame)->rotations;
    const vec3s way =
        painted_solid(editor->level->map)
            ? (vec3s){{0, -1, 0}}
            : glms_vec3_sub(editor->level->player.camera.position, vector_of(edited.entity.origin));
    edited.entity.angles[1] =
        in_one_turn(glm_deg(atan2f(way.y, way.x)) - 360 * (float)view / (float)rotations);
    commit(editor, index, "turn", &edited);
}

void editor_resize(Editor *editor, size_t index, float factor) {
    EditedEntity edited = copy_of(editor, index);
    float *size = edited.info.light.radius > 0 ? &edited.info.light.radius : &edited.entity.scale;
    *size = CLAMP(*size * factor, SMALLEST_SIZE, LARGEST_SIZE);
    commit(editor, index, "resize", &edited);
}

// It goes to the camera's left, away from the panel, or to its right if a wall is in the way, and
// follows a slope or a step.
static void step_aside(const Editor *editor, EditedEntity *copy) {
    const Map *map = editor->level->map;
    Anchor *anchor = &copy->info.anchor;
    const wisp_bounds bounds = entity_bounds(copy->library, &copy->entity);
    const vec3s origin = vector_of(copy->entity.origin);
    const vec3s middle = {{origin.x, origin.y, origin.z + (bounds.up - bounds.down) / 2}};
    vec3s way =
        glms_vec3(rotation_of((vec3s){{0, editor->level->player.camera.angles.y, 0}}).col[1]);
    if (anchor->is_set && fabsf(anchor->normal.z) < 0.7F)
        way = glms_vec3_cross(anchor->normal, (vec3s){{0, 0, 1}});
    way = glms_vec3_scale_as(way, 1.1F * (bounds.left + bounds.right));
    if (trace_surface(map, middle, glms_vec3_muladds(way, 1.5F, middle)).fraction < 1)
        way = glms_vec3_negate(way);
    glm_vec3_add(copy->entity.origin, way.raw, copy->entity.origin);
    if (!anchor->is_set)
        return;
    anchor->point = glms_vec3_add(anchor->point, way);
    const SurfaceHit floor = trace_down(
        map, glms_vec3_add(anchor->point, (vec3s){{0, 0, HIGHEST_STEP}}), 2 * HIGHEST_STEP);
    if (is_floor(anchor->normal) && floor.is_hit && !floor.starts_solid)
        anchor->point = floor.point;
    anchor_place(anchor, copy->library, &copy->entity);
}

// The copy is a spawned entity, which answers to its file's name.
void editor_duplicate(Editor *editor, size_t index, bool steps_aside) {
    EditedEntity copy = copy_of(editor, index);
    const char *file = sprite_set_name(editor->level->sprites, copy.entity.animation.sprite);
    editor_begin_step_on(editor, "copy", copy.info.name);
    copy.info.name = file ? sprite_base_name(file) : string_copy("light");
    copy.info.id = 0;
    copy.info.map_entity = 0;
    copy.info.is_named = copy.info.is_on_stage = copy.info.is_preview = false;
    copy.info.is_restored = copy.info.anchor.is_from_class = false;
    if (steps_aside)
        step_aside(editor, &copy);
    editor_select(editor, editor_add_entity(editor, copy.entity, copy.info));
    editor_end_step(editor);
    free(copy.info.name);
}
