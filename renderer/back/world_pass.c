#include "renderer/back/world_pass.h"

#include "renderer/back/lighting.h"

#include <string.h>

static const Shader WORLD_SHADER = {"world", "world.vert", "world.frag"};

static const double FRAMES_PER_SECOND = 5;
static const double SKY_SECONDS_ACROSS = 16; // for the far layer; the near one takes half

// Null for one that is not selected, or has nothing to draw.
static const wisp_surface *selected_at(const wisp_world *world, SurfaceList list,
                                       Selection selection, size_t i) {
    const bool is_clear = selection == SELECT_CLEAR;
    const wisp_surface *surface =
        &world->surfaces[surface_at(list, is_clear ? list.count - 1 - i : i)];
    const Material *material = &world->materials[surface->material];
    return surface->index_count > 0 && material->kind != WISP_MATERIAL_PICTURE &&
                   (material->opacity < 1) == is_clear
               ? surface
               : NULL;
}

static wisp_status count_by_material(wisp_world *world, SurfaceList list, Selection selection) {
    for (size_t i = 0; i < world->drawn_materials.count; i++)
        world->materials[world->drawn_materials.items[i]].drawn_count = 0;
    world->drawn_materials.count = 0;
    for (size_t i = 0; i < list.count; i++)
        if (surface_at(list, i) >= world->surface_count)
            return WISP_ERROR_ARGUMENT;
    size_t total = 0;
    for (size_t i = 0; i < list.count; i++) {
        const wisp_surface *surface = selected_at(world, list, selection, i);
        if (!surface)
            continue;
        if (total + surface->index_count > INT32_MAX)
            return WISP_ERROR_ARGUMENT;
        Material *material = &world->materials[surface->material];
        if (material->drawn_count == 0 && !ARRAY_PUSH(world->drawn_materials, surface->material))
            return WISP_ERROR_MEMORY;
        material->drawn_count += surface->index_count;
        total += surface->index_count;
    }
    if (!ARRAY_RESERVE(world->drawn_indices, total + 1))
        return WISP_ERROR_MEMORY;
    world->drawn_indices.count = total;
    return WISP_OK;
}

// A counting sort, which keeps the order within each material.
wisp_status world_pass_select(wisp_world *world, SurfaceList list, Selection selection) {
    const wisp_status status = count_by_material(world, list, selection);
    if (status != WISP_OK)
        return status;
    for (size_t i = 0, end = 0; i < world->drawn_materials.count; i++) {
        Material *material = &world->materials[world->drawn_materials.items[i]];
        end += material->drawn_count;
        material->first_drawn = (uint32_t)end;
    }
    for (size_t i = list.count; i-- > 0;) {
        const wisp_surface *surface = selected_at(world, list, selection, i);
        if (!surface)
            continue;
        Material *material = &world->materials[surface->material];
        material->first_drawn -= surface->index_count;
        memcpy(world->drawn_indices.items + material->first_drawn,
               world->indices + surface->first_index, surface->index_count * sizeof(uint32_t));
    }
    return WISP_OK;
}

static const Program *use_kind(Backend *backend, const PassView *pass, wisp_material_kind kind,
                               uint32_t features) {
    const uint32_t variant = features | (uint32_t)FEATURE_LIT << kind | fog_feature(pass->view) |
                             (kind <= WISP_MATERIAL_FENCE && !(features & FEATURE_INTO_VEIL)
                                  ? lighting_features(pass->lighting)
                                  : 0);
    const Program *program = backend_use(backend, pass, &WORLD_SHADER, variant);
    // The clock is wrapped here, in doubles, so that days of play do not make it coarse.
    const double period = kind == WISP_MATERIAL_SKY ? SKY_SECONDS_ACROSS : 2 * GLM_PI;
    if (program)
        backend->context.calls.Uniform1f(program->uniforms[UNIFORM_DRIFT],
                                         (float)(fmod(pass->view->time, period) / period));
    return program;
}

static GLuint texture_now(const wisp_world *world, const Material *material, double time) {
    const double steps = fmod(floor(fabs(time) * FRAMES_PER_SECOND + 1e-6), material->frame_count);
    for (uint32_t step = 0; step < steps; step++)
        material = &world->materials[material->next_frame];
    return material->texture;
}

static void draw_material(const Backend *backend, const PassView *pass, const wisp_world *world,
                          const Material *material) {
    const wisp_texture_mode mode = pass->texture_mode;
    const wisp_texture_mode unmipped =
        mode < WISP_TEXTURE_LINEAR ? WISP_TEXTURE_NEAREST : WISP_TEXTURE_LINEAR;
    const GLuint texture = texture_now(world, material, pass->view->time);
    if (material->kind == WISP_MATERIAL_SKY_BOX) {
        backend_bind(backend, 0, GL_TEXTURE_CUBE_MAP, texture, backend->clamped[unmipped]);
    } else if (material->kind == WISP_MATERIAL_SKY) {
        backend_bind(backend, 0, GL_TEXTURE_2D, texture, backend->repeating[unmipped]);
        backend_bind(backend, 2, GL_TEXTURE_2D, material->far_sky, backend->repeating[unmipped]);
    } else {
        backend_bind(backend, 0, GL_TEXTURE_2D, texture, backend->repeating[mode]);
    }
    backend->context.calls.DrawElements(GL_TRIANGLES, (GLsizei)material->drawn_count,
                                        GL_UNSIGNED_INT,
                                        buffer_offset(material->first_drawn * sizeof(uint32_t)));
}

wisp_status world_pass_draw(Backend *backend, const PassView *pass, const wisp_world *world,
                            uint32_t features, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    world_bind_drawn(world, backend);
    backend_bind(backend, 1, GL_TEXTURE_2D, world->lightmap, backend->clamped[WISP_TEXTURE_LINEAR]);
    gl->Enable(GL_CULL_FACE);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CCW);

    // The sky comes last, as it is behind everything.
    for (wisp_material_kind kind = WISP_MATERIAL_LIT; kind <= WISP_MATERIAL_SKY_BOX; kind++) {
        const Program *program = NULL;
        for (size_t i = 0; i < world->drawn_materials.count; i++) {
            const Material *material = &world->materials[world->drawn_materials.items[i]];
            if (material->kind != kind)
                continue;
            program = program ? program : use_kind(backend, pass, kind, features);
            if (!program)
                return WISP_ERROR_OPENGL;
            gl->Uniform1f(program->uniforms[UNIFORM_OPACITY], material->opacity);
            draw_material(backend, pass, world, material);
            ++*draws;
        }
    }
    gl->Disable(GL_CULL_FACE);
    return WISP_OK;
}
