// The baker's packets of rays, against the same rays traced one at a time.
#include "engine/maps/bsp/trace.h"
#include "engine/maps/light/ray_packet.h"
#include "tests/engine/map_fixture.h"

static float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)next_random(seed, 100003) / 100003;
}

static vec3s random_point(uint64_t *seed, float reach) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = random_between(seed, -reach, reach);
    return point;
}

static const char *random_brushes(uint64_t *seed, int count, const char *texture) {
    const char *text = "";
    for (int i = 0; i < count; i++) {
        const vec3s at = random_point(seed, 100);
        double edges[3][3] = {{50, i % 2 * 20, 0}, {0, 40, i % 3 * 10}, {0, 0, 30}};
        text = JOIN(text, slanted_box((double[]){at.x, at.y, at.z}, edges, texture));
    }
    return text;
}

static Trace trace_alone(const Bsp *bsp, vec3s from, vec3s to) {
    const Trace world = bsp_trace_model(bsp, &bsp->models.items[0], from, to);
    const Trace wall = bsp_trace_model(bsp, &bsp->models.items[1], from, to);
    Trace nearest = wall.fraction < world.fraction ? wall : world;
    nearest.starts_solid = world.starts_solid || wall.starts_solid;
    return nearest;
}

TEST(each_ray_of_a_packet_hits_what_it_would_hit_alone) {
    uint64_t seed = 1;
    const char *solids = random_brushes(&seed, 20, "white"), *sky = random_brushes(&seed, 5, "sky");
    const char *wall = entity("func_wall", "", random_brushes(&seed, 4, "white"));
    const Bsp *bsp = load_source(JOIN(WORLD("", JOIN(solids, sky)), wall))->data;
    const LightBaker baker = {.bsp = bsp, .casters = {.items = (uint32_t[]){0, 1}, .count = 2}};
    size_t misses = 0, walls = 0, skies = 0, solid_starts = 0;
    for (uint32_t round = 0; round < 20 * PACKET_RAYS; round++) {
        RayPacket packet = {0};
        vec3s from[PACKET_RAYS], delta[PACKET_RAYS];
        const uint32_t count = 1 + round % PACKET_RAYS;
        for (uint32_t i = 0; i < count; i++) {
            from[i] = random_point(&seed, 160); // some start outside the map's extent
            delta[i] = random_point(&seed, 300);
            if (round % 3 == 0) // parallel to many of the planes
                delta[i].raw[i % 3] = 0;
            ray_packet_add(&packet, from[i], glms_vec3_add(from[i], delta[i]));
        }
        ray_packet_trace(&baker, &packet);
        for (uint32_t i = 0; i < count; i++) {
            const Trace alone = trace_alone(bsp, from[i], glms_vec3_add(from[i], delta[i]));
            const bool hits = alone.fraction < 1;
            assert_int_equal(packet.fraction.rays[i] < 1, hits);
            assert_int_equal(packet.starts_solid >> i & 1, alone.starts_solid);
            assert_int_equal(packet.is_sky >> i & 1, hits && alone.is_sky);
            // A single trace stops 1/32 of a unit in front of the plane that it hits.
            const float depth = fabsf(glms_vec3_dot(delta[i], alone.normal));
            assert_near((packet.fraction.rays[i] - alone.fraction) * depth, 0, 1.0 / 32 + 1e-3);
            misses += !hits;
            walls += hits && !alone.is_sky;
            skies += hits && alone.is_sky;
            solid_starts += alone.starts_solid;
        }
    }
    assert_true(MIN(MIN(misses, walls), MIN(skies, solid_starts)) > 100);
}

// Samples often lie on the grid, and so do walls. A plane belongs to the leaf in front of it.
TEST(a_ray_that_ends_exactly_on_a_wall_hits_it_only_if_it_would_alone) {
    const Bsp *bsp =
        load_source(WORLD("", JOIN(room("white", "white"), box(0, 0, 0, 64, 64, 64, "white"))))
            ->data;
    const LightBaker baker = {.bsp = bsp, .casters = {.items = (uint32_t[]){0}, .count = 1}};
    const vec3s from = AT(-40.1F, -50.3F, 90.7F);
    const vec3s ends[] = {AT(128, 0, 99),  AT(-128, 0, 99), AT(0, 128, 99),
                          AT(0, -128, 99), AT(0, 0, 128),   AT(-9, -9, 0),
                          AT(0, 9, 9),     AT(9, 0, 9),     AT(9, 9, 64)};
    RayPacket packet = {0};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        ray_packet_add(&packet, from, ends[i]);
    ray_packet_trace(&baker, &packet);
    size_t hits = 0;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        assert_int_equal(packet.fraction.rays[i] < 1,
                         bsp_trace_model(bsp, bsp->models.items, from, ends[i]).fraction < 1);
        hits += packet.fraction.rays[i] < 1;
    }
    assert_true(hits > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_TEST(each_ray_of_a_packet_hits_what_it_would_hit_alone),
        MAP_TEST(a_ray_that_ends_exactly_on_a_wall_hits_it_only_if_it_would_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
