// Seeded walks through random scenery, checked against models that share no code with the engine.
#include "engine/level/player/walker.h"
#include "engine/maps/painted/solid.h"
#include "tests/engine/map_fixture.h"

enum { WALLS = 6, BLOCKS = 14, AXES = 15, SCENES = 6, STEPS = 3000 };
static const float SLACK = 0.1F; // traces keep 1/32 of a unit from a wall

// Two boxes overlap unless an axis across two of their six edges parts them. So the player touches
// a block when its origin is within `reach` of `middle` along each of these axes.
typedef struct Obstacle {
    vec3s middle, axes[AXES];
    float reach[AXES];
} Obstacle;

static Obstacle obstacles[BLOCKS];

static float between(uint64_t *seed, float min, float max) {
    return min + (max - min) * (float)next_random(seed, 1001) / 1000;
}

static Obstacle obstacle_of(const double origin[3], double edges[3][3]) {
    vec3s all[6] = {AT(32, 0, 0), AT(0, 32, 0), AT(0, 0, 56)};
    Obstacle obstacle = {.middle = AT(origin[0], origin[1], origin[2] - 4)}; // the box's is 4 up
    for (int i = 0; i < 3; i++) {
        all[3 + i] = AT(edges[i][0], edges[i][1], edges[i][2]);
        obstacle.middle = glms_vec3_muladds(all[3 + i], 0.5F, obstacle.middle);
    }
    for (int a = 0, axis = 0; a < 6; a++) {
        for (int b = 0; b < a; b++, axis++) {
            const vec3s across = glms_vec3_normalize(glms_vec3_cross(all[a], all[b]));
            obstacle.axes[axis] = glms_vec3_norm2(across) > 0 ? across : GLMS_ZUP;
            for (int i = 0; i < 6; i++)
                obstacle.reach[axis] += fabsf(glms_vec3_dot(all[i], obstacle.axes[axis])) / 2;
        }
    }
    return obstacle;
}

// How far the player is inside the scenery; negative in the open.
static float depth_at(vec3s origin) {
    float deepest = -INFINITY;
    for (const Obstacle *it = obstacles; it < obstacles + BLOCKS; it++) {
        float depth = INFINITY;
        for (int i = 0; i < AXES; i++)
            depth = fminf(depth,
                          it->reach[i] -
                              fabsf(glms_vec3_dot(glms_vec3_sub(origin, it->middle), it->axes[i])));
        deepest = fmaxf(deepest, depth);
    }
    return deepest;
}

// A closed room of 400 units each way, with slanted blocks on its floor. Returns the brushes.
static const char *make_scenery(uint64_t *seed) {
    const char *brushes = "";
    for (int i = 0; i < BLOCKS; i++) {
        double origin[3] = {-216, -216, -216}, edges[3][3] = {{432}, {0, 432}, {0, 0, 432}};
        if (i < WALLS) {
            origin[i / 2] += 416 * (i % 2);
            edges[i / 2][i / 2] = 16;
        }
        for (int k = 0; i >= WALLS && k < 9; k++) {
            origin[k / 3] = roundf(k < 6 ? between(seed, -220, 140) : between(seed, -270, -210));
            edges[k / 3][k % 3] =
                roundf(k % 4 == 0 ? between(seed, 64, 130) : between(seed, -30, 30));
        }
        obstacles[i] = obstacle_of(origin, edges);
        brushes = JOIN(brushes, slanted_box(origin, edges, "white"));
    }
    return brushes;
}

static void replace_lump(Writer *file, size_t number, Writer lump) {
    const uint32_t place[] = {(uint32_t)file->size, (uint32_t)lump.size};
    for (size_t i = 0; i < 8; i++)
        file->data[4 + 8 * number + i] = (uint8_t)(place[i / 4] >> 8 * (i % 4));
    write_bytes(file, lump.data, lump.size);
    writer_free(&lump);
}

// Builds a BSP whose clip nodes are the obstacles. A point in front of any plane of an obstacle
// goes on to the next obstacle, and a point behind all of its planes is in solid.
static Map *load_as_bsp(void) {
    enum { PLANES = 1, CLIP_NODES = 9, SIDES = 2 * AXES, EMPTY = -1, SOLID = -2 };
    Writer file = build_bsp((BspPlan){0}), planes = {0}, nodes = {0};
    for (int i = 0; i < BLOCKS * SIDES; i++) {
        const Obstacle *it = &obstacles[i / SIDES];
        const vec3s normal = glms_vec3_scale(it->axes[i % SIDES / 2], i % 2 ? -1 : 1);
        for (int axis = 0; axis < 3; axis++)
            write_f32(&planes, normal.raw[axis]);
        write_f32(&planes, glms_vec3_dot(normal, it->middle) + it->reach[i % SIDES / 2]);
        write_u32(&planes, 3);
        write_u32(&nodes, (uint32_t)i);
        write_u16(&nodes, (uint32_t)(i / SIDES + 1 < BLOCKS ? (i / SIDES + 1) * SIDES : EMPTY));
        write_u16(&nodes, (uint32_t)(i % SIDES + 1 < SIDES ? i + 1 : SOLID));
    }
    replace_lump(&file, PLANES, planes);
    replace_lump(&file, CLIP_NODES, nodes);
    save_file("maps/a.bsp", file);
    return load_map("a.bsp");
}

static void check_trace(const Map *map, vec3s from, uint64_t *seed) {
    vec3s way;
    for (int axis = 0; axis < 3; axis++)
        way.raw[axis] = between(seed, -300, 300);
    const Trace trace = map_trace(map, HULL_PLAYER, from, glms_vec3_add(from, way));
    assert_false(trace.starts_solid);
    for (int i = 1; i <= 16; i++)
        assert_true(depth_at(glms_vec3_muladds(way, trace.fraction * (float)i / 16, from)) < SLACK);
    // A grazing trace may stop well short, but it must then be very close to the plane that it hit.
    const vec3s end = glms_vec3_muladds(way, trace.fraction, from);
    if (trace.fraction < 1 && glms_vec3_dot(glms_vec3_normalize(way), trace.normal) < -0.5F)
        require(depth_at(end) > -SLACK, "it stopped %g short of any wall", -depth_at(end));
}

static void walk_about(const Map *map, uint64_t *seed) {
    Walker walker = {.origin = AT(0, 0, 100)};
    MoveInput wish = {0};
    float walked = 0;
    for (int step = 0; step < STEPS; step++) {
        if (step % 25 == 0) {
            const float yaw = between(seed, 0, 2 * GLM_PIf);
            wish = (MoveInput){AT(320 * cosf(yaw), 320 * sinf(yaw), 0), next_random(seed, 2)};
            check_trace(map, walker.origin, seed);
        }
        const vec3s before = walker.origin;
        walker_step(&walker, map, wish, between(seed, 0.002F, 0.04F));
        require(depth_at(walker.origin) < SLACK, "step %d is %g deep in a wall", step,
                depth_at(walker.origin));
        assert_true(glms_vec3_max(glms_vec3_abs(walker.origin)) < 200);
        walked += glms_vec3_distance(before, walker.origin);
    }
    require(walked > 3000, "it got stuck: it went only %g in a minute", walked);
}

TEST(the_walker_never_enters_a_sources_brushes) {
    for (uint64_t scene = 0, seed = 1; scene < SCENES; scene++)
        walk_about(load_source(WORLD("", make_scenery(&seed))), &seed);
}

TEST(the_walker_never_enters_a_bsps_hull) {
    for (uint64_t scene = 0, seed = 2; scene < SCENES; scene++) {
        make_scenery(&seed);
        walk_about(load_as_bsp(), &seed);
    }
}

static bool fits(const TestImage *level, wisp_rect box, int32_t right, int32_t down) {
    for (int32_t y = box.y + down; y < box.y + down + box.height; y++)
        for (int32_t x = box.x + right; x < box.x + right + box.width; x++)
            if (x < 0 || x >= level->width ||
                (y >= 0 && y < level->height && test_image_pixel(level, x, y).a))
                return false;
    return true;
}

// This models the runner's rules as the manual gives them.
static wisp_rect moved(const TestImage *level, wisp_rect box, int32_t right, int32_t down) {
    for (const int32_t x = right < 0 ? -1 : 1; right != 0; right -= x, box.x += x) {
        if (!fits(level, box, x, 0) && !fits(level, box, x, -1))
            break;
        box.y -= !fits(level, box, x, 0);
    }
    for (const int32_t y = down < 0 ? -1 : 1; down != 0 && fits(level, box, 0, y); down -= y)
        box.y += y;
    return box;
}

TEST(a_body_moves_among_random_pixels_as_the_rules_say) {
    for (uint64_t scene = 0, seed = 3; scene < 20; scene++) {
        TestImage level = test_image_blank(100 + (int32_t)next_random(&seed, 100), 150, 1);
        for (int i = 0; i < 60; i++) {
            const int32_t x = (int32_t)next_random(&seed, (uint32_t)level.width - 9);
            test_image_fill(&level, 0,
                            RECT(x, (int32_t)next_random(&seed, 147), 1 + i % 9, 1 + i % 2),
                            RGBA(0, 0, 0, 1));
        }
        CollisionMask solid = {0};
        assert_true(solid_from_pixels(&solid, level.pixels, level.width, level.height));
        wisp_rect box = {50, -20, 1 + (int32_t)next_random(&seed, 9),
                         1 + (int32_t)next_random(&seed, 9)};
        for (int step = 0; step < 300; step++) {
            const int32_t right = (int32_t)next_random(&seed, 81) - 40;
            const int32_t down = (int32_t)next_random(&seed, 81) - 40 + (75 - box.y) / 8;
            Body body = {.box = box, .speed = {(float)right, (float)down}};
            body_move(&body, &solid, 1);
            box = moved(&level, box, right, down);
            assert_rect(body.box, box.x, box.y, box.width, box.height);
        }
        solid_free(&solid);
        test_image_free(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(the_walker_never_enters_a_sources_brushes),
        MAP_TEST(the_walker_never_enters_a_bsps_hull),
        MAP_TEST(a_body_moves_among_random_pixels_as_the_rules_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
