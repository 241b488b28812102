#include "engine/level/dropping.h"

#include "engine/level/placing.h"
#include "engine/level/surfaces.h"
#include "engine/maps/painted/painted.h"

enum { MOST_NEIGHBORS = 64, MOST_CAMERAS = 20 };
enum { TEST_COLUMNS = 5, TEST_ROWS = 3, TEST_POINTS = TEST_COLUMNS * TEST_ROWS };

// In units.
static const float NEAREST_IDEAL = 96, NEAR_CROSSHAIR = 384, DEEPEST_FLOOR = 512;
static const float FARTHEST_NEIGHBOR = 2048, FARTHEST_DESCENT = 8192, PAINTED_START_HEIGHT = 32;
static const float EYE_HEIGHT = PLAYER_EYE - PLAYER_FEET;

static const float VIEW_MARGIN = 0.03F; // of the picture's width or height, on each side
static const float RESTING_PITCH = 10;  // in degrees, for a camera that has to be turned
static const float SHRINK_STEP = 0.8F;
// Art that is too large anyway may be fitted to this many units before the camera is turned.
static const float SMALLEST_PREFERRED = 32;

// The places to try, as multiples of the ideal distance and of the sprite's width.
static const float DISTANCES[] = {1,     1.2F, 0.85F, 1.45F, 0.7F, 1.75F,
                                  0.55F, 2.1F, 0.4F,  2.6F,  3.3F, 0.25F};
static const float SIDESTEPS[] = {0,    0.55F, -0.55F, 1.1F,   -1.1F, 1.65F, -1.65F,
                                  2.2F, -2.2F, 2.75F,  -2.75F, 3.3F,  -3.3F};

// What each fault adds to the cost of a place. Twice the ideal distance costs 1.
static const float SHRINK_COST = 1.5F; // for half the size
static const float SIDESTEP_COST = 0.3F, DEPTH_COST = 1.0F / 128, PANEL_COST = 4, OVERLAP_COST = 5;

typedef struct ScreenBox {
    vec2s min, max;
} ScreenBox;

typedef struct Neighbor {
    vec3s center;
    float radius;
    bool must_show; // the user has put it there, so a new sprite should not cover it
} Neighbor;

typedef struct Place {
    Anchor anchor;
    PlayerCamera camera;
    float fit;
    int hidden; // how many of its test points cannot be seen
    float cost;
} Place;

typedef struct DropSearch {
    const Level *level;
    DropView picture;
    bool needs_floor;
    Neighbor neighbors[MOST_NEIGHBORS];
    size_t neighbor_count;

    // These describe the camera and the size that are being tried.
    PlayerCamera camera;
    wisp_view view;
    wisp_entity entity;
    float fit;
    wisp_bounds bounds; // with the entity's scale

    Place best; // its anchor is not set until there is one
} DropSearch;

// Art that is off centre is where the camera's yaw swings it to.
static Neighbor neighbor_of(const Level *level, const wisp_entity *entity) {
    const wisp_library *library = level->services->library;
    const wisp_bounds bounds = entity_bounds(library, entity);
    const float yaw = glm_rad(level->player.camera.angles.y);
    const float aside = (bounds.left - bounds.right) / 2;
    const vec3s offset = {{-aside * sinf(yaw), aside * cosf(yaw), (bounds.up - bounds.down) / 2}};
    return (Neighbor){glms_vec3_add(vector_of(entity->origin), offset),
                      .radius = (bounds.left + bounds.right) / 2};
}

// In a crowd, only the newest count.
static void gather_neighbors(DropSearch *search) {
    const Entities *entities = &search->level->entities;
    for (size_t i = entities->info.count; i-- > 0 && search->neighbor_count < MOST_NEIGHBORS;) {
        const EntityInfo *info = &entities->info.items[i];
        Neighbor neighbor = neighbor_of(search->level, &entities->drawn.items[i]);
        neighbor.must_show = !info->map_entity || info->anchor.is_set;
        if (entities->drawn.items[i].animation.sprite.id &&
            glms_vec3_distance(neighbor.center, search->level->player.camera.position) <
                FARTHEST_NEIGHBOR)
            search->neighbors[search->neighbor_count++] = neighbor;
    }
}

static void try_camera_and_size(DropSearch *search, PlayerCamera camera, float fit) {
    const wisp_library *library = search->level->services->library;
    search->camera = camera;
    search->view = (wisp_view){.viewport = {0, 0, search->picture.width, search->picture.height}};
    camera_fill_view(&camera, search->level->map, search->picture.fov, &search->view);
    search->fit = fit;
    search->entity.scale =
        fitted_scale(library, search->entity.animation.sprite, (Fit){.largest = fit});
    face_camera(&search->entity, library, camera.angles.y);
    search->bounds = entity_bounds(library, &search->entity);
}

static float side_of(wisp_bounds bounds) {
    return fmaxf(bounds.left + bounds.right, bounds.up + bounds.down);
}

static mat4s heading_of(const PlayerCamera *camera) {
    return rotation_of((vec3s){{0, camera->angles.y, 0}});
}

// A grid over the visible pixels, from edge to edge.
static void find_test_points(const DropSearch *search, vec3s points[TEST_POINTS]) {
    const wisp_sprite_info *info =
        wisp_get_sprite(search->level->services->library, search->entity.animation.sprite);
    const bool leans = info->orientation == WISP_ORIENT_PARALLEL ||
                       info->orientation == WISP_ORIENT_PARALLEL_ORIENTED;
    const mat4s axes = leans ? rotation_of(search->camera.angles) : heading_of(&search->camera);
    const wisp_bounds bounds = search->bounds;
    for (int i = 0; i < TEST_POINTS; i++) {
        const int column = i % TEST_COLUMNS, row = i / TEST_COLUMNS;
        const vec3s offset = {
            {0, glm_lerp(bounds.left, -bounds.right, (float)column / (TEST_COLUMNS - 1)),
             glm_lerp(-bounds.down, bounds.up, (float)row / (TEST_ROWS - 1))}};
        points[i] =
            glms_vec3_add(vector_of(search->entity.origin), glms_mat4_mulv3(axes, offset, 0));
    }
}

// A line of sight ends a little inside the edge, so that a slope or a step does not count.
static int count_hidden(const DropSearch *search, const vec3s points[TEST_POINTS], ScreenBox *box) {
    const vec2s size = {{(float)search->picture.width, (float)search->picture.height}};
    const Map *map = search->level->map;
    *box = (ScreenBox){size, {{0, 0}}};
    int hidden = 0;
    for (int i = 0; i < TEST_POINTS; i++) {
        vec2s pixel = {{-1, -1}};
        view_project(&search->view, points[i], &pixel);
        *box = (ScreenBox){glms_vec2_minv(box->min, pixel), glms_vec2_maxv(box->max, pixel)};
        vec3s target = points[i];
        target.z = glm_lerp(target.z, points[TEST_POINTS / 2].z, 0.04F);
        hidden += fabsf(pixel.x / size.x - 0.5F) > 0.5F - VIEW_MARGIN ||
                  fabsf(pixel.y / size.y - 0.5F) > 0.5F - VIEW_MARGIN ||
                  (!painted_solid(map) &&
                   trace_surface(map, search->camera.position, target).fraction < 1);
    }
    return hidden;
}

static bool covers(const DropSearch *search, ScreenBox box, const Neighbor *neighbor) {
    const vec3s left = glms_vec3(heading_of(&search->camera).col[1]);
    vec2s ends[2];
    return view_project(&search->view, glms_vec3_muladds(left, neighbor->radius, neighbor->center),
                        &ends[0]) &&
           view_project(&search->view, glms_vec3_muladds(left, -neighbor->radius, neighbor->center),
                        &ends[1]) &&
           ends[0].x < box.max.x && ends[1].x > box.min.x &&
           camera_has_line_of_sight(&search->camera, search->level->map, neighbor->center);
}

static float distance_ahead(const DropSearch *search, const Neighbor *neighbor) {
    return glms_vec3_dot(glms_vec3_sub(neighbor->center, search->camera.position),
                         camera_forward(&search->camera));
}

// Standing inside another sprite, or behind it, is worse than standing in front of it.
static float overlap_cost(const DropSearch *search, const ScreenBox *box) {
    const Neighbor self = neighbor_of(search->level, &search->entity);
    float cost = 0;
    for (size_t i = 0; i < search->neighbor_count; i++) {
        const Neighbor *other = &search->neighbors[i];
        const float reach = fminf(self.radius + other->radius, 4 * self.radius);
        if (glms_vec3_distance(self.center, other->center) < reach)
            cost += 3 * OVERLAP_COST;
        if (box && other->must_show && covers(search, *box, other))
            cost += distance_ahead(search, other) <= distance_ahead(search, &self)
                        ? 3 * OVERLAP_COST
                        : OVERLAP_COST;
    }
    return cost;
}

static Place judge_place(DropSearch *search, vec3s foot, float cost, bool may_cover) {
    Place place = {
        {.is_set = true, .point = foot, .normal = {{0, 0, 1}}, .view_yaw = search->camera.angles.y},
        .camera = search->camera,
        .fit = search->fit};
    anchor_place(&place.anchor, search->level->services->library, &search->entity);
    vec3s points[TEST_POINTS];
    ScreenBox box;
    find_test_points(search, points);
    place.hidden = count_hidden(search, points, &box);
    const bool is_under_panel =
        box.max.x > (float)search->picture.width - search->picture.panel_width;
    place.cost = cost + SHRINK_COST * log2f(LARGEST_FIT / search->fit) +
                 (is_under_panel ? PANEL_COST : 0) +
                 (place.hidden ? 0 : overlap_cost(search, may_cover ? NULL : &box));
    return place;
}

static bool has_whole_place(const DropSearch *search) {
    return search->best.anchor.is_set && search->best.hidden == 0;
}

static void offer_place(DropSearch *search, Place place) {
    const Place *best = &search->best;
    if (!best->anchor.is_set || place.hidden < best->hidden ||
        (place.hidden == best->hidden && place.cost < best->cost))
        search->best = place;
}

static SurfaceHit trace_crosshair(const DropSearch *search) {
    const float reach = fmaxf(NEAR_CROSSHAIR, 4 * side_of(search->bounds));
    return trace_surface(
        search->level->map, search->camera.position,
        glms_vec3_muladds(camera_forward(&search->camera), reach, search->camera.position));
}

static void try_crosshair(DropSearch *search) {
    const SurfaceHit hit = trace_crosshair(search);
    if (!hit.is_hit || !is_floor(hit.normal))
        return;
    const Place place = judge_place(search, hit.point, 0, true);
    if (place.hidden == 0 && place.cost < OVERLAP_COST)
        offer_place(search, place);
}

// `offset` is ahead of the camera and to its left.
static void try_offset(DropSearch *search, vec3s offset, float cost) {
    const Map *map = search->level->map;
    const PlayerCamera *camera = &search->camera;
    if (has_whole_place(search) && search->best.cost <= cost)
        return;
    if (painted_solid(map))
        offset = (vec3s){{0, offset.y - offset.x + NEAREST_IDEAL / 2, PAINTED_START_HEIGHT}};
    vec3s point = glms_vec3_add(
        camera->position,
        glms_mat4_mulv3(search->needs_floor ? heading_of(camera) : rotation_of(camera->angles),
                        offset, 0));
    point.y = painted_solid(map) ? 0 : point.y;
    if (!painted_solid(map) && trace_surface(map, camera->position, point).fraction < 1)
        return;
    if (!search->needs_floor) {
        point.z -= (search->bounds.up + search->bounds.down) / 2;
        offer_place(search, judge_place(search, point, cost, false));
        return;
    }
    const SurfaceHit floor =
        trace_down(map, point, fmaxf(DEEPEST_FLOOR, 4 * side_of(search->bounds)));
    cost += DEPTH_COST * fmaxf(point.z - floor.point.z - EYE_HEIGHT, 0);
    if (floor.is_hit && !floor.starts_solid && is_floor(floor.normal))
        offer_place(search, judge_place(search, floor.point, cost, false));
}

static void try_places_ahead(DropSearch *search) {
    const float width = search->bounds.left + search->bounds.right;
    float ideal = fmaxf(NEAREST_IDEAL, 2 * side_of(search->bounds));
    const SurfaceHit aimed = trace_crosshair(search);
    if (aimed.is_hit) // beside what the crosshair points at, or at the foot of its wall
        ideal =
            fmaxf(glms_vec2_distance(glms_vec2(aimed.point), glms_vec2(search->camera.position)) -
                      (is_floor(aimed.normal) ? 0 : fmaxf(width, SMALLEST_PREFERRED)),
                  ideal / 2);
    for (size_t i = 0; i < COUNT_OF(DISTANCES); i++)
        for (size_t k = 0; k < COUNT_OF(SIDESTEPS); k++)
            try_offset(search, (vec3s){{ideal * DISTANCES[i], width * SIDESTEPS[k], 0}},
                       fabsf(log2f(DISTANCES[i])) + SIDESTEP_COST * fabsf(SIDESTEPS[k]));
}

// Lists the player's camera, and then others that differ from it more and more.
static size_t list_cameras(const Level *level, PlayerCamera cameras[MOST_CAMERAS]) {
    static const float TURNS[] = {45, -45, 90, -90, 135, -135, 180};
    PlayerCamera camera = cameras[0] = level->player.camera;
    size_t count = 1;
    if (camera.is_fixed || painted_solid(level->map))
        return count;
    camera.angles.x = RESTING_PITCH;
    cameras[count++] = camera;
    if (level->player.is_flying) {
        const SurfaceHit floor = trace_down(level->map, camera.position, FARTHEST_DESCENT);
        PlayerCamera moved = camera;
        moved.position.z = floor.is_hit ? floor.point.z + EYE_HEIGHT : camera.position.z;
        const vec3s start = moved.position,
                    back = glms_vec3_negate(glms_vec3(heading_of(&camera).col[0]));
        for (int i = 0; i < 8; i++) {
            moved.position = glms_vec3_muladds(back, (float)(64 * ((1 << i) - 1)), start);
            if (trace_surface(level->map, start, moved.position).fraction == 1)
                cameras[count++] = moved;
        }
    }
    for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
        cameras[count] = camera;
        camera_turn(&cameras[count++], 0, TURNS[i]);
    }
    return count;
}

// Tries ever smaller sizes, until one is wholly in view and clear of the others.
static void try_sizes(DropSearch *search, PlayerCamera camera, float smallest,
                      void (*try_places)(DropSearch *search)) {
    float fit = LARGEST_FIT;
    for (bool is_done = has_whole_place(search); !is_done;) {
        try_camera_and_size(search, camera, fit);
        try_places(search);
        const float side = side_of(search->bounds);
        const bool has_own_size = side > fit + 1;
        is_done = has_own_size || fminf(side, fit) <= smallest ||
                  (has_whole_place(search) && search->best.cost < OVERLAP_COST);
        fit = fmaxf(fminf(side, fit) * SHRINK_STEP, smallest);
    }
}

static void search_floor(DropSearch *search) {
    PlayerCamera cameras[MOST_CAMERAS];
    const size_t count = list_cameras(search->level, cameras);
    try_camera_and_size(search, cameras[0], LARGEST_FIT);
    const float preferred = search->entity.scale < 1 ? SMALLEST_PREFERRED : LARGEST_FIT;
    try_sizes(search, cameras[0], preferred, try_crosshair);
    for (size_t i = 0; i < count; i++)
        try_sizes(search, cameras[i], preferred, try_places_ahead);
    for (size_t i = 0; i < count; i++)
        try_sizes(search, cameras[i], SMALLEST_FIT, try_places_ahead);
}

bool place_dropped(Level *level, DropView view, wisp_entity *entity, EntityInfo *info) {
    DropSearch search = {level, view, .needs_floor = true, .entity = *entity};
    PlayerCamera *camera = &level->player.camera;
    gather_neighbors(&search);
    search_floor(&search);
    search.needs_floor = search.best.anchor.is_set;
    if (!search.needs_floor) { // the air has room for all at their full size
        try_sizes(&search, *camera, LARGEST_FIT, try_places_ahead);
        try_sizes(&search, *camera, SMALLEST_FIT, try_places_ahead);
    }
    const bool is_whole = has_whole_place(&search);
    if (is_whole)
        *camera = search.best.camera;
    try_camera_and_size(&search, *camera,
                        search.best.anchor.is_set ? search.best.fit : LARGEST_FIT);
    *entity = search.entity;
    info->fit = (Fit){.largest = search.fit};
    info->anchor = search.best.anchor;
    if (info->anchor.is_set)
        anchor_place(&info->anchor, level->services->library, entity);
    else
        place_ahead_of_camera(level, entity);
    return is_whole;
}
