// The front end against the plain one. This program links the library's insides.
#include "tests/picture/reference.h"

#include "engine/platform/jobs.h"
#include "tests/picture/particles.h"
#include "tests/picture/scene.h"

static _Atomic size_t allocations;

// The linker sends the library's calls here, and leaves the driver's alone.
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    allocations++;
    return __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static void assert_floats(const float *got, const float *expected, int count) {
    for (int i = 0; i < count; i++)
        assert_near(got[i], expected[i], 1e-5);
}

static void assert_same_quad(const Quad *got, const Quad *expected) {
    assert_floats(got->plane.origin.raw, expected->plane.origin.raw, 3);
    assert_floats(got->plane.right.raw, expected->plane.right.raw, 3);
    assert_floats(got->plane.down.raw, expected->plane.down.raw, 3);
    assert_floats((const float *)&got->color, (const float *)&expected->color, 4);
    assert_floats(got->to_page, expected->to_page, 4);
    assert_true(got->outline.box.left == expected->outline.box.left &&
                got->outline.box.bottom == expected->outline.box.bottom);
    assert_int_equal(got->flags, expected->flags);
}

static void compare_with_reference(ParticleKind kind, size_t count) {
    use_host((wisp_host){.run_jobs = run_jobs});
    ParticleScene particles = particles_create(kind, count);
    Reference reference = {0};
    clear_picture();
    for (int frame = 0; frame < 3; frame++) {
        particles.view.time += 1000.7 * frame;
        particles.use_jobs = frame == 2;
        particles_step(&particles, SIDE, SIDE);
        assert_int_equal(
            wisp_prepare_frame(scene.renderer, &particles.view, particles.entities, count),
            WISP_OK);
        reference_build(&reference, renderer_atlas(scene.renderer), &particles.view,
                        particles.entities, count);
        const QuadList *list = &renderer_scene(scene.renderer)->blended;
        assert_in_range(reference.quads.count, count / 2, count - 1); // some are culled
        assert_int_equal(list->quads.count, reference.quads.count);
        for (size_t i = 0; i < list->quads.count; i++)
            assert_same_quad(&list->quads.items[i], &reference.quads.items[i]);
    }
    reference_free(&reference);
    free(particles.entities);
}

TEST(the_quads_are_those_of_the_plain_front_end) {
    compare_with_reference(PARTICLES_PLAIN, 333);
    compare_with_reference(PARTICLES_MIXED, 70001);
}

// Only the nearest part has a fade, and a sprite of several tiles.
TEST(jobs_that_need_different_shaders_draw_the_same_picture) {
    use_host((wisp_host){.run_jobs = run_jobs});
    const wisp_sprite speck =
        load_test_image(test_image_solid(2, 2, RGBA(255, 0, 0, 90)), "{'filter': 'nearest'}");
    for (int32_t i = 0; i < 20000; i++)
        place(speck, 64 + (float)i / 1000, (float)(i % 127 - 63), (float)(i % 113 - 56));
    place(load_test_image(test_image_noise(400, 20, 2, 1), "{'interpolate': true}"), 50, 0, 0);
    render_at(0.05);
    TestImage alone = copy_picture();
    scene.view.use_jobs = true;
    assert_int_equal(test_image_difference(render(), &alone), 0);
    assert_int_equal(stats()->sprite_draws, 1);
    assert_true(renderer_scene(scene.renderer)->job_lists.lists[1].quads.count > 0);
    test_image_free(&alone);
}

TEST(a_steady_frame_allocates_nothing) {
    ParticleScene particles = particles_create(PARTICLES_MIXED, 500);
    const wisp_sprite caster =
        load_test_image(test_image_noise(8, 8, 2, 1),
                        "{'blend': 'alphaTest', 'shadow': true, 'interpolate': true}");
    for (size_t i = 0; i < particles.count; i++) {
        *place(caster, 0, 0, 0) = particles.entities[i];
        place(caster, (float)i, 0, 0);
    }
    build_world(WHITE, 1, &(WorldQuad){{-500, -500, -20}, {1000, 0, 0}, {0, 1000, 0}});
    particles_step(&particles, SIDE, SIDE);
    scene.view = particles.view;
    particles.lights[0].shadow = true;
    size_t counts[3];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        allocations = 0;
        render_at(0.05 + (double)i / 10);
        counts[i] = allocations - 1; // one is the picture's
    }
    assert_true(counts[0] > 0 && stats()->shadow_draws > 0);
    assert_int_equal(counts[2], 0);
    free(particles.entities);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_quads_are_those_of_the_plain_front_end),
        SCENE_TEST(jobs_that_need_different_shaders_draw_the_same_picture),
        SCENE_TEST(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
