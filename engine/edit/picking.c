#include "engine/edit/picking.h"

#include "engine/base/numbers.h"
#include "engine/game/game.h"
#include "engine/hud/ui_scale.h"
#include "engine/maps/painted/painted.h"

static const float FARTHEST_PICK = 32768; // in units
static const float WALL_TOLERANCE = 1;    // likewise; a decal may lie a little inside its wall
static const float PAINTED_SNAP = 12;     // likewise; ground this near to the pointer catches it
static const float LIGHT_MARK_REACH = 8;  // in the panel's units

vec2s editor_middle_pixel(const Editor *editor) {
    const Display *display = &editor->screen->display;
    return (vec2s){{(float)display->width / 2, (float)display->height / 2}};
}

vec3s editor_point_at(const Editor *editor, vec2s pixel, vec3s depth) {
    const wisp_view view = editor_view(editor);
    const wisp_ray ray = wisp_make_ray(&view, pixel.x, pixel.y, FARTHEST_PICK);
    const vec3s forward = {{-view.view[2], -view.view[6], -view.view[10]}};
    const vec3s from = vector_of(ray.from), way = glms_vec3_sub(vector_of(ray.to), from);
    return glms_vec3_muladds(
        way, glms_vec3_dot(glms_vec3_sub(depth, from), forward) / glms_vec3_dot(way, forward),
        from);
}

SurfaceHit editor_surface_at(const Editor *editor, vec2s pixel) {
    const Map *map = editor->level->map;
    if (painted_solid(map)) {
        vec3s from = editor_point_at(editor, pixel, glms_vec3_zero());
        from.z += PAINTED_SNAP;
        SurfaceHit ground = trace_down(map, from, 2 * PAINTED_SNAP);
        ground.is_hit &= !ground.starts_solid;
        return ground;
    }
    const wisp_view view = editor_view(editor);
    const wisp_ray ray = wisp_make_ray(&view, pixel.x, pixel.y, FARTHEST_PICK);
    return trace_surface(map, vector_of(ray.from), vector_of(ray.to));
}

bool editor_light_mark(const Editor *editor, const wisp_view *view, size_t index, vec2s *pixel) {
    const Level *level = editor->level;
    const vec3s origin = vector_of(level->entities.drawn.items[index].origin);
    return level->entities.info.items[index].light.radius > 0 &&
           view_project(view, origin, pixel) &&
           camera_has_line_of_sight(&level->player.camera, level->map, origin);
}

static size_t pick_light(const Editor *editor, const wisp_view *view, vec2s pixel) {
    float nearest = LIGHT_MARK_REACH * ui_scale(view->viewport[2], view->viewport[3]);
    size_t found = INDEX_NONE;
    for (size_t i = 0; i < editor->level->entities.info.count; i++) {
        vec2s mark;
        if (editor_light_mark(editor, view, i, &mark) &&
            glms_vec2_distance(mark, pixel) < nearest) {
            nearest = glms_vec2_distance(mark, pixel);
            found = i;
        }
    }
    return found;
}

// The caller frees the list. The level's entities come first, at their own indexes.
static DrawnList entities_as_drawn(const Editor *editor, double time) {
    const Entities *entities = &editor->level->entities;
    DrawnList drawn = {0};
    DrawnLights lights = {0};
    for (size_t i = 0; i < entities->info.count; i++) {
        MUST_PUSH(drawn, entities->drawn.items[i]);
        if (entities->info.items[i].id == entities->selected)
            entities_pose_held(entities, &drawn.items[i], time);
    }
    game_add_to_scene(editor->game, &drawn, &lights);
    free(lights.items);
    return drawn;
}

size_t editor_pick(Editor *editor, vec2s pixel) {
    Level *level = editor->level;
    const wisp_view view = editor_view(editor);
    entities_update(&level->entities, view.time);
    const size_t light = editor->pointer.is_free ? pick_light(editor, &view, pixel) : INDEX_NONE;
    if (light != INDEX_NONE)
        return light;

    wisp_ray ray = wisp_make_ray(&view, pixel.x, pixel.y, FARTHEST_PICK);
    const Trace wall = map_trace(level->map, HULL_POINT, vector_of(ray.from), vector_of(ray.to));
    ray = wisp_make_ray(&view, pixel.x, pixel.y, wall.fraction * FARTHEST_PICK + WALL_TOLERANCE);
    const DrawnList drawn = entities_as_drawn(editor, view.time);
    wisp_hit hit = {0};
    wisp_pick(level->services->library, &view, &ray, drawn.items, drawn.count, &hit);
    free(drawn.items);
    if (hit.is_hit && hit.entity >= level->entities.info.count)
        log_write(editor_log(editor), editor->notice_level,
                  "that sprite belongs to the demo game, and cannot be edited");
    return hit.is_hit && hit.entity < level->entities.info.count ? hit.entity : INDEX_NONE;
}

IndexList editor_find(Editor *editor, const char *name) {
    Entities *entities = &editor->level->entities;
    IndexList found = entities_find(entities, name, clock_time(&editor->level->clock));
    int32_t id = 0;
    if (*name == '#')
        parse_whole(name + 1, 1, INT32_MAX, &id);
    const size_t index = entities_index_of(
        entities, text_equal_nocase(name, "selected") ? entities->selected : (EntityId)id);
    if (found.count == 0 && index != INDEX_NONE)
        MUST_PUSH(found, index);
    return found;
}
