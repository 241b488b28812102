#include "tests/picture/particles.h"

#include <cglm/cglm.h>

enum { RADIUS = 1000, IMAGES = 10 };

static wisp_sprite load_particle(ParticleKind kind, int number) {
    static const char *const mixed[] = {
        "'blend': 'additive', 'orientation': 'parallelOriented'",
        "'orientation': 'parallelUpright', 'sequences': [{'rotations': 8, 'mirror': true}]",
        "'filter': 'nearest', 'sequences': [{'direction': 'pingpong'}]",
        "'orientation': 'facingUpright', 'sequences': [{'rotations': 5}]",
    };
    TestImage picture = test_image_blank(32, 32, IMAGES);
    for (int32_t i = 0; i < IMAGES; i++) {
        const Rgba color = RGBA((uint8_t)(15 * number), (uint8_t)(25 * i), 200, 128);
        test_image_fill(&picture, (uint32_t)i, RECT(12, i, 8, 32 - 2 * i), color);
        test_image_fill(&picture, (uint32_t)i, RECT(10 - i, 12, 10 + 2 * i, 8), color);
    }
    const double aspects[] = {1, 0.4, 2.5};
    char *settings = text_format("{'lit': true, 'phase': 'random', 'fps': %d, 'aspect': %g, %s}",
                                 8 + number, kind == PARTICLES_OBLONG ? aspects[number % 3] : 1,
                                 kind == PARTICLES_PLAIN ? "'blend': 'alpha'" : mixed[number % 4]);
    const wisp_sprite sprite = load_test_image(picture, settings);
    free(settings);
    return sprite;
}

static float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)next_random(seed, 1 << 24) / (1 << 24);
}

ParticleScene particles_create(ParticleKind kind, size_t count) {
    ParticleScene particles = {.entities = calloc(count, sizeof(wisp_entity)), .count = count};
    require(particles.entities, "out of memory");
    for (int i = 0; i < PARTICLE_FILES; i++)
        particles.sprites[i] = load_particle(kind, i);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        wisp_entity *entity = &particles.entities[i];
        *entity = wisp_make_entity(particles.sprites[next_random(&seed, PARTICLE_FILES)], 0);
        entity->animation.seed = (uint32_t)i;
        entity->scale = random_between(&seed, 0.2F, 1);
        entity->alpha = random_between(&seed, 0.5F, 1);
        for (int axis = 0; axis < 3; axis++) {
            entity->origin[axis] = random_between(&seed, -RADIUS, RADIUS) * 0.7F;
            entity->angles[axis] = random_between(&seed, -360, 360);
            entity->tint[axis] = random_between(&seed, 0.5F, 1);
        }
    }
    return particles;
}

// This costs about as much as a lookup in a host's light grid.
static void map_light(void *user, const float origin[3], float rgb[3]) {
    static const float cells[4][3] = {
        {0.2F, 0.2F, 0.3F}, {0.9F, 0.7F, 0.5F}, {0.5F, 0.5F, 0.5F}, {0.1F, 0.6F, 0.3F}};
    (void)user;
    memcpy(rgb, cells[((uint32_t)(int32_t)origin[0] >> 6 ^ (uint32_t)(int32_t)origin[1] >> 6) & 3],
           sizeof cells[0]);
}

void particles_step(ParticleScene *particles, int32_t width, int32_t height) {
    for (size_t i = 0; i < particles->count; i++) {
        float *origin = particles->entities[i].origin;
        const float turn = 0.004F * (float)(i % 7) - 0.013F;
        origin[0] -= turn * origin[1];
        origin[1] += turn * origin[0];
    }
    particles_move_view(particles, width, height);
}

void particles_move_view(ParticleScene *particles, int32_t width, int32_t height) {
    const double time = particles->view.time + 1.0 / 60;
    const float angle = (float)time;
    for (int i = 0; i < PARTICLE_LIGHTS; i++) {
        const float around = 2 * angle + (float)i * GLM_PI_2f;
        particles->lights[i] = (wisp_light){
            {400 * cosf(around), 400 * sinf(around), 0}, 600, .color = {1, 0.2F * (float)i, 0.5F}};
    }
    particles->view = (wisp_view){.viewport = {0, 0, width, height},
                                  .time = time,
                                  .lights = particles->lights,
                                  .light_count = PARTICLE_LIGHTS,
                                  .map_light = map_light,
                                  .use_jobs = particles->use_jobs};
    mat4 view, projection;
    glm_lookat((vec3){1.5F * RADIUS * cosf(angle), 1.5F * RADIUS * sinf(angle), 300}, GLM_VEC3_ZERO,
               GLM_ZUP, view);
    glm_perspective(glm_rad(74), (float)width / (float)height, 4, 16384, projection);
    memcpy(particles->view.view, view, sizeof view);
    memcpy(particles->view.projection, projection, sizeof projection);
}
