// Drawing a world: one call for each material in sight.
#include "renderer/back/world_mesh.h"

#include "renderer/back/lighting.h"
#include "shaders/embedded.h"

#include <string.h>

static const Shader WORLD_SHADER = {"world", SHADER_WORLD_VERT, SHADER_WORLD_FRAG};

static const double FRAMES_PER_SECOND = 5;
static const double SKY_SECONDS_ACROSS = 16; // for the far layer; the near one takes half

static const wisp_surface *surface_at(const wisp_world *world, const uint32_t *list, size_t i) {
    const size_t index = list ? list[i] : i;
    return index < world->surface_count ? &world->surfaces[index] : NULL;
}

// A counting sort, which keeps the host's near-to-far order within each material.
static wisp_status group_by_material(wisp_world *world, const uint32_t *list, size_t count) {
    for (size_t i = 0; i < world->drawn_materials.count; i++)
        world->materials[world->drawn_materials.items[i]].drawn_count = 0;
    world->drawn_materials.count = 0;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const wisp_surface *surface = surface_at(world, list, i);
        if (!surface || total + surface->index_count > INT32_MAX)
            return WISP_ERROR_ARGUMENT;
        Material *material = &world->materials[surface->material];
        if (material->drawn_count == 0 && surface->index_count > 0 &&
            !ARRAY_PUSH(world->drawn_materials, surface->material))
            return WISP_ERROR_MEMORY;
        material->drawn_count += surface->index_count;
        total += surface->index_count;
    }
    if (!ARRAY_RESERVE(world->drawn_indices, total + 1))
        return WISP_ERROR_MEMORY;
    world->drawn_indices.count = total;

    for (size_t i = 0, end = 0; i < world->drawn_materials.count; i++) {
        Material *material = &world->materials[world->drawn_materials.items[i]];
        end += material->drawn_count;
        material->first_drawn = (uint32_t)end;
    }
    for (size_t i = count; i-- > 0;) {
        const wisp_surface *surface = surface_at(world, list, i);
        if (surface->index_count == 0)
            continue;
        Material *material = &world->materials[surface->material];
        material->first_drawn -= surface->index_count;
        memcpy(world->drawn_indices.items + material->first_drawn,
               world->indices + surface->first_index, surface->index_count * sizeof(uint32_t));
    }
    return WISP_OK;
}

static bool use_kind(Backend *backend, const PassView *pass, wisp_material_kind kind) {
    const uint32_t variant = (uint32_t)FEATURE_LIT << kind |
                             (pass->view->fog.density > 0 ? FEATURE_FOG : 0) |
                             (kind <= WISP_MATERIAL_FENCE ? lighting_features(pass->lighting) : 0);
    const Program *program = backend_use(backend, pass, &WORLD_SHADER, variant);
    // The clock is wrapped here, in doubles, so that days of play do not make it coarse.
    const double period = kind == WISP_MATERIAL_SKY ? SKY_SECONDS_ACROSS : 2 * GLM_PI;
    if (program)
        backend->context.calls.Uniform1f(program->uniforms[UNIFORM_DRIFT],
                                         (float)(fmod(pass->view->time, period) / period));
    return program != NULL;
}

static GLuint texture_now(const wisp_world *world, const Material *material, double time) {
    const double steps = fmod(floor(fabs(time) * FRAMES_PER_SECOND + 1e-6), material->frame_count);
    for (uint32_t step = 0; step < steps; step++)
        material = &world->materials[material->next_frame];
    return material->texture;
}

static void draw_material(const Backend *backend, const PassView *pass, const wisp_world *world,
                          const Material *material) {
    wisp_texture_mode mode = pass->texture_mode;
    if (material->kind == WISP_MATERIAL_SKY) {
        mode = mode < WISP_TEXTURE_LINEAR ? WISP_TEXTURE_NEAREST : WISP_TEXTURE_LINEAR;
        backend_bind(backend, 2, GL_TEXTURE_2D, material->far_sky, backend->repeating[mode]);
    }
    backend_bind(backend, 0, GL_TEXTURE_2D, texture_now(world, material, pass->view->time),
                 backend->repeating[mode]);
    backend->context.calls.DrawElements(GL_TRIANGLES, (GLsizei)material->drawn_count,
                                        GL_UNSIGNED_INT,
                                        buffer_offset(material->first_drawn * sizeof(uint32_t)));
}

wisp_status world_pass_draw(Backend *backend, const PassView *pass, wisp_world *world,
                            const uint32_t *surfaces, size_t count, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    const wisp_status status =
        group_by_material(world, surfaces, surfaces ? count : world->surface_count);
    if (status != WISP_OK)
        return status;
    world_bind_drawn(world, backend);
    backend_bind(backend, 1, GL_TEXTURE_2D, world->lightmap, backend->clamped[WISP_TEXTURE_LINEAR]);
    gl->Enable(GL_CULL_FACE);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CCW);

    // The sky comes last, as it is behind everything.
    for (wisp_material_kind kind = WISP_MATERIAL_LIT; kind <= WISP_MATERIAL_SKY; kind++) {
        bool in_use = false;
        for (size_t i = 0; i < world->drawn_materials.count; i++) {
            const Material *material = &world->materials[world->drawn_materials.items[i]];
            if (material->kind != kind)
                continue;
            if (!in_use && !use_kind(backend, pass, kind))
                return WISP_ERROR_OPENGL;
            in_use = true;
            draw_material(backend, pass, world, material);
            ++*draws;
        }
    }
    return WISP_OK;
}
