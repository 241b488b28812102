// Checks the quads that the front end and the vertex shader make against the reference, and the
// front end's use of jobs and memory. This program links the library's objects directly, so that it
// can read the order of the sprites.
#include "engine/platform/jobs.h"
#include "tests/picture/captured_quads.h"
#include "tests/picture/inspect.h"
#include "tests/picture/particles.h"
#include "tests/picture/reference.h"
#include "tests/picture/scene.h"

#include <glad/gl.h>

static _Atomic size_t allocations;

// The linker redirects the library's allocations to these functions, but not the driver's.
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

// The position of an image's origin on a page, in texels.
typedef struct PagePlace {
    double x, y;
    int32_t page;
} PagePlace;

// The contents of the atlas, read back from the driver.
typedef struct AtlasTexels {
    Rgba *texels;
    int32_t side, pages;
    // The LODs that were found on the pages, each with the place of the first quad that showed it.
    struct {
        const ReferenceLod *lod;
        PagePlace place;
    } found[512];
    size_t found_count;
} AtlasTexels;

static void read_atlas(AtlasTexels *atlas) {
    assert_int_equal(wisp_sync_sprites(scene.renderer), WISP_OK);
    glBindTexture(GL_TEXTURE_2D_ARRAY, renderer_atlas(scene.renderer)->store.pages.texture);
    glGetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_WIDTH, &atlas->side);
    glGetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_DEPTH, &atlas->pages);
    atlas->texels = calloc((size_t)atlas->side * atlas->side * atlas->pages, sizeof(Rgba));
    require(atlas->texels, "out of memory");
    glGetTexImage(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA, GL_UNSIGNED_BYTE, atlas->texels);
}

static void assert_floats(const float *got, const float *expected, int count, double tolerance) {
    for (int i = 0; i < count; i++)
        assert_near(got[i], expected[i], tolerance);
}

// Wherever the quad can sample the LOD, its texture coordinates must lead from the centre of each
// of the LOD's texels to the centre of an equal texel in the atlas.
static void assert_maps_to_texels(const AtlasTexels *atlas, PagePlace place,
                                  const ReferenceLod *lod) {
    const ReferenceOutline area = lod->outlines[1][REFERENCE_LEVELS - 1];
    for (int32_t i = 0; i < lod->texels.width * lod->texels.height; i++) {
        const int32_t column = i % lod->texels.width, row = i / lod->texels.width;
        const double x = (column + 0.5) * lod->texel_size - lod->origin[0];
        const double y = (row + 0.5) * lod->texel_size - lod->origin[1];
        if (x < area.left || x > area.right || y < area.top || y > area.bottom)
            continue;
        const double u = place.x + x / lod->texel_size, v = place.y + y / lod->texel_size;
        assert_true(u > 0 && u < atlas->side && v > 0 && v < atlas->side &&
                    place.page < atlas->pages);
        assert_near(u - floor(u), 0.5, 1e-3);
        assert_near(v - floor(v), 0.5, 1e-3);
        const size_t atlas_row = (size_t)place.page * atlas->side + (size_t)v;
        assert_color(atlas->texels[atlas_row * atlas->side + (size_t)u], lod->texels.pixels[i]);
    }
}

// Compares the texels for the first quad that shows a LOD. Later ones must map to the same place.
static void assert_placement(AtlasTexels *atlas, PagePlace place, const ReferenceLod *lod) {
    size_t i = 0;
    while (i < atlas->found_count && atlas->found[i].lod != lod)
        i++;
    if (i == atlas->found_count) {
        require(atlas->found_count++ < COUNT_OF(atlas->found), "there are too many LODs");
        assert_maps_to_texels(atlas, place, lod);
        atlas->found[i].lod = lod;
        atlas->found[i].place = place;
    }
    assert_near(place.x, atlas->found[i].place.x, 1e-3);
    assert_near(place.y, atlas->found[i].place.y, 1e-3);
    assert_int_equal(place.page, atlas->found[i].place.page);
}

// Returns a vertex of an outline. It has four rows of two, from the top and from the left.
static vec2s outline_vertex(const ReferenceOutline *outline, int row, bool is_right) {
    const float cut = (float)outline->cuts[(row >= 2 ? 2 : 0) + is_right];
    const float across = row == 0 || row == 3 ? cut : 0, down = cut - across;
    return (vec2s){{is_right ? outline->right - across : outline->left + across,
                    row < 2 ? outline->top + down : outline->bottom - down}};
}

// The tolerances allow for an instance's angles, which have 16 bits, and its light, which has 9
// after the point.
static void assert_same_vertex(AtlasTexels *atlas, const wisp_view *view, const CapturedVertex *got,
                               const ReferenceQuad *expected, vec2s pixel) {
    mat4s to_eye, projection;
    memcpy(&to_eye, view->view, sizeof to_eye);
    memcpy(&projection, view->projection, sizeof projection);
    const vec3s offset =
        glms_vec3_muladds(expected->right, pixel.x, glms_vec3_scale(expected->down, pixel.y));
    const vec4s position = glms_vec4(glms_vec3_add(expected->origin, offset), 1);
    assert_floats(got->clip, glms_mat4_mulv(projection, glms_mat4_mulv(to_eye, position)).raw, 4,
                  2e-3 + 2e-4 * glms_vec3_norm(offset));
    assert_floats(got->color, expected->color, 4, 1.5e-3);
    const double side = atlas->side, texel = expected->lod->texel_size;
    assert_placement(atlas,
                     (PagePlace){got->uv[0] * side - pixel.x / texel,
                                 got->uv[1] * side - pixel.y / texel, (int32_t)got->page},
                     expected->lod);
}

// An octagon is three quads, each of which joins two of its rows. Returns the number of quads.
static size_t assert_same_sprite(AtlasTexels *atlas, const wisp_view *view, const CapturedQuad *got,
                                 const ReferenceQuad *expected) {
    const int bands = expected->is_cut ? 3 : 1;
    for (int i = 0; i < 4 * bands; i++) {
        const int row = (expected->is_cut ? i / 4 : 1) + i % 4 / 2;
        assert_same_vertex(atlas, view, &got[i / 4].corners[i % 4], expected,
                           outline_vertex(&expected->outline, row, i % 2 != expected->is_flipped));
    }
    return (size_t)bands;
}

// Rounding may order two quads of almost equal depth either way. If one of those is at `origin`,
// this moves it to position i.
static void settle_tie(Reference *reference, const wisp_entity *entities, size_t i, vec3s origin) {
    ReferenceQuad *quads = reference->quads.items;
    for (size_t k = i + 1; k < MIN(i + 8, reference->quads.count); k++) {
        if (fabs(quads[k].depth - quads[i].depth) < 2e-3 &&
            glms_vec3_eqv(vec3_of(entities[quads[k].entity].origin), origin)) {
            const ReferenceQuad other = quads[i];
            quads[i] = quads[k];
            quads[k] = other;
            return;
        }
    }
}

// Returns a sprite of six asymmetric images, which are large enough for a second LOD.
static wisp_sprite load_wedges(const char *settings) {
    TestImage wedges = test_image_blank(160, 128, 6);
    for (int32_t i = 0; i < 6; i++)
        for (int32_t y = 9 + 3 * i; y < 101; y++)
            test_image_fill(&wedges, (uint32_t)i,
                            RECT(13 + 2 * i + abs(y - 40), y, 131 - 2 * abs(y - 48), 1),
                            RGBA((uint8_t)(40 * i), (uint8_t)(2 * y), 90, 230));
    return load_test_image(wedges, settings);
}

// Gives every third particle a large sprite, with the settings and flags that particles lack.
static void add_variety(ParticleScene *particles, Reference *reference, ParticleKind kind) {
    static const char *const settings[] = {
        "{'origin': [30.5, 100], 'durations': [30, 250, 70, 10, 400, 90], 'scale': 0.7}",
        "{'orientation': 'oriented', 'phase': 'global', 'sequences': [{'direction': 'reverse'}]}",
        "{'filter': 'linear', 'sequences': [{'from': 1, 'direction': 'pingpongReverse', 'repeat': "
        "2}]}",
        "{'origin': [150, -7], 'scale': 2, 'sequences': [{'rotations': 4, 'mirror': true}]}",
    };
    wisp_sprite sprites[COUNT_OF(settings)];
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        sprites[i] = load_wedges(settings[i]);
        if (kind == PARTICLES_OBLONG)
            wisp_set_setting(library, sprites[i], "aspect", i % 2 ? "0.5" : "1.7");
        reference_add_sprite(reference, sprites[i]);
    }
    assert_string_equal(take_log(), "");
    uint64_t seed = 2;
    for (size_t i = 0; i < particles->count; i += 3) {
        wisp_entity *entity = &particles->entities[i];
        entity->animation.sprite = sprites[next_random(&seed, COUNT_OF(sprites))];
        entity->animation.start =
            1000.7 * next_random(&seed, 2) + 0.5 - next_random(&seed, 30011) / 9973.0;
        entity->flags = (next_random(&seed, 4) ? 0 : WISP_ENTITY_ONCE) |
                        (next_random(&seed, 4) ? 0 : WISP_ENTITY_MIRRORED);
    }
}

// Returns how many quads had cut corners.
static size_t compare_frame(ParticleScene *particles, Reference *reference, AtlasTexels *atlas) {
    const size_t count = particles->count;
    size_t borderline = 0, octagons = 0;
    for (size_t i = 0; i < count; i++) {
        if (reference_is_borderline(reference, &particles->view, &particles->entities[i])) {
            particles->entities[i].alpha = 0;
            borderline++;
        }
    }
    assert_in_range(borderline, 0, 1 + count / 500);
    assert_int_equal(
        wisp_prepare_frame(scene.renderer, &particles->view, particles->entities, count), WISP_OK);
    reference_build(reference, &particles->view, particles->entities, count);
    const BatchList *list = &renderer_scene(scene.renderer)->blended;
    assert_in_range(reference->quads.count, count / 2, count - borderline - 1); // some are culled
    assert_int_equal(stats()->sprites, reference->quads.count);
    CapturedQuads quads = {0};
    capture_blended(&quads);
    size_t done = 0;
    for (size_t i = 0; i < reference->quads.count; i++) {
        const QuadEntry *entry =
            frame_entry(list->frame, list->batches[0].first_entry + (uint32_t)done);
        settle_tie(reference, particles->entities, i,
                   vec3_of(frame_instance(list->frame, entry->reference)->origin));
        const ReferenceQuad *expected = &reference->quads.items[i];
        assert_true(done + (expected->is_cut ? 3 : 1) <= quads.count);
        done += assert_same_sprite(atlas, &particles->view, &quads.items[done], expected);
        octagons += expected->is_cut;
    }
    for (; done < quads.count; done++)
        assert_floats(quads.items[done].corners[0].clip, quads.items[done].corners[3].clip, 4, 0);
    free(quads.items);
    return octagons;
}

static void compare_with_reference(ParticleKind kind, size_t count) {
    use_host((wisp_host){.run_jobs = run_jobs});
    use_capturing_renderer(256); // so that the images are spread over several pages
    ParticleScene particles = particles_create(kind, count);
    Reference reference = {0};
    for (size_t i = 0; i < PARTICLE_FILES; i++)
        reference_add_sprite(&reference, particles.sprites[i]);
    if (kind != PARTICLES_PLAIN)
        add_variety(&particles, &reference, kind);
    clear_picture();
    AtlasTexels atlas = {0};
    read_atlas(&atlas);
    assert_true(atlas.pages > 1);
    // In larger viewports the sprites get finer LODs and mip levels, and have their corners cut.
    const int32_t sides[] = {SIDE, 1024, 8192};
    size_t octagons = 0;
    for (int frame = 0; frame < 3; frame++) {
        particles.view.time += 1000.7 * frame;
        particles.use_jobs = frame == 2;
        particles_step(&particles, sides[frame], sides[frame]);
        octagons += compare_frame(&particles, &reference, &atlas);
    }
    assert_true(octagons > count / 10);
    reference_free(&reference);
    free(atlas.texels);
    free(particles.entities);
}

TEST(the_quads_are_those_of_the_reference) {
    compare_with_reference(PARTICLES_PLAIN, 333);
    compare_with_reference(PARTICLES_MIXED, 70001);
    compare_with_reference(PARTICLES_OBLONG, 5000);
}

static uint32_t job_count;

static void count_and_run_jobs(void *user, void (*job)(void *data, uint32_t index), void *data,
                               uint32_t count) {
    job_count = count;
    run_jobs(user, job, data, count);
}

// Only the last job's sprites include one that crossfades and has several
// tiles.
TEST(jobs_that_need_different_shaders_draw_the_same_picture) {
    use_host((wisp_host){.run_jobs = count_and_run_jobs});
    const wisp_sprite speck =
        load_test_image(test_image_solid(2, 2, RGBA(255, 0, 0, 90)), "{'filter': 'nearest'}");
    for (int32_t i = 0; i < 20000; i++)
        place(speck, 64 + (float)i / 1000, (float)(i % 127 - 63), (float)(i % 113 - 56));
    place(load_test_image(test_image_noise(400, 20, 2, 1), "{'interpolate': true}"), 50, 0, 0);
    render_at(0.05);
    TestImage alone = copy_picture();
    scene.view.use_jobs = true;
    job_count = 0;
    assert_int_equal(test_image_difference(render(), &alone), 0);
    assert_int_equal(stats()->sprite_draws, 1);
    assert_true(job_count > 1);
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
        counts[i] = allocations - 1; // one is for reading the picture back
    }
    assert_true(counts[0] > 0 && stats()->shadow_draws > 0);
    assert_int_equal(counts[2], 0);
    free(particles.entities);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_quads_are_those_of_the_reference),
        SCENE_TEST(jobs_that_need_different_shaders_draw_the_same_picture),
        SCENE_TEST(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
