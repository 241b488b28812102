#include "renderer/back/world_pass.h"

#include <string.h>

static const ShaderPair WORLD_SHADER = {"world", "world.vert", .fragment = "world.frag"};

static const double FRAMES_PER_SECOND = 5;
static const double SKY_SECONDS_ACROSS = 16; // the far layer; the near one is twice as fast

// Returns the bits of FEATURES_LIGHTING that can affect the surface in this frame. Most surfaces
// need none, and shade several times faster without them.
static Features features_needed(const FrameLighting *lighting, const SurfaceBounds *bounds) {
    const float MIN_COSINE = 0.01F; // below where surface_sun_light starts to show a shadow
    const SunShadow *sun = &lighting->casters.sun;
    const FrameLights *lights = &lighting->lights;
    Features features = 0;
    uint32_t first = 0;
    while (first < lights->shader_count && !light_reaches_bounds(bounds, &lights->all.items[first]))
        first++;
    if (first < lights->shader_count)
        features = FEATURE_LIGHTS |
                   (first < lights->cube_count && lighting->has_cubes ? FEATURE_CUBE_SHADOWS : 0);
    if (lighting->has_sun &&
        (glms_vec3_eq(bounds->normal, 0) ||
         -glms_vec3_dot(bounds->normal, sun->direction) > MIN_COSINE) &&
        sun_may_shadow(sun, bounds->center, bounds->half_size))
        features |= FEATURE_SUN_SHADOW;
    return features;
}

static void clear_selection(wisp_world *world) {
    for (size_t i = 0; i < world->drawn_materials.count; i++) {
        WorldMaterial *material = &world->materials[world->drawn_materials.items[i]];
        material->is_drawn = false;
        memset(material->runs, 0, sizeof material->runs);
    }
    world->drawn_materials.count = 0;
}

static bool is_selected(const WorldMaterial *material, SurfaceSelection selection) {
    return material->kind != WISP_MATERIAL_PICTURE &&
           (material->opacity < 1) == (selection == SELECT_TRANSLUCENT);
}

// Appends each of the selection's surfaces to `selected`, in drawing order, and adds up the size of
// each range. Both arrays must have room.
static size_t count_runs(wisp_world *world, const FrameLighting *lighting, HostSurfaceList list,
                         SurfaceSelection selection) {
    const bool is_translucent = selection == SELECT_TRANSLUCENT;
    const Features possible = lighting_features(lighting);
    SelectedSurface *selected = world->selected.items;
    size_t total = 0;
    for (size_t i = 0; i < list.count; i++) {
        const uint32_t number = surface_at(list, is_translucent ? list.count - 1 - i : i);
        const wisp_surface surface = world->surfaces[number];
        WorldMaterial *material = &world->materials[surface.material];
        if (surface.index_count == 0 || !is_selected(material, selection))
            continue;
        if (!material->is_drawn)
            world->drawn_materials.items[world->drawn_materials.count++] = surface.material;
        material->is_drawn = true;
        const Features features = !possible || material->kind > WISP_MATERIAL_FENCE ? 0
                                  : is_translucent || lighting->reaches_all
                                      ? possible // one variant keeps the order
                                      : features_needed(lighting, &world->surface_bounds[number]);
        IndexRange *run = &material->runs[features / FEATURE_LIGHTS];
        *selected++ =
            (SelectedSurface){run, run->count, {surface.first_index, surface.index_count}};
        run->count += surface.index_count;
        total += surface.index_count;
    }
    world->selected.count = (size_t)(selected - world->selected.items);
    return total;
}

// This is a counting sort by material and lighting variant, which keeps the list's order within
// each range.
wisp_status world_pass_select(wisp_world *world, const FrameLighting *lighting,
                              HostSurfaceList list, SurfaceSelection selection) {
    clear_selection(world);
    world->drawn_indices.count = 0;
    if (selection == SELECT_TRANSLUCENT && !world->has_clear_materials)
        return WISP_OK;
    if (!ARRAY_RESERVE(world->selected, list.count + 1) ||
        !ARRAY_RESERVE(world->drawn_materials, world->material_count))
        return WISP_ERROR_MEMORY;
    const size_t total = count_runs(world, lighting, list, selection);
    if (!ARRAY_RESERVE(world->drawn_indices, total + 1))
        return WISP_ERROR_MEMORY;
    world->drawn_indices.count = total;
    for (uint32_t i = 0, end = 0; i < world->drawn_materials.count * LIGHTING_VARIANTS; i++) {
        IndexRange *run = &world->materials[world->drawn_materials.items[i / LIGHTING_VARIANTS]]
                               .runs[i % LIGHTING_VARIANTS];
        run->first = end;
        end += run->count;
    }
    for (size_t i = 0; i < world->selected.count; i++) {
        const SelectedSurface *surface = &world->selected.items[i];
        memcpy(world->drawn_indices.items + surface->run->first + surface->offset,
               world->indices + surface->indices.first, surface->indices.count * sizeof(uint32_t));
    }
    return WISP_OK;
}

static wisp_status use_kind(RenderBackend *backend, const PassView *pass, wisp_material_kind kind,
                            Features features) {
    const Features variant = features | (Features)FEATURE_LIT << kind | fog_feature(pass->view);
    const wisp_status status = pass_use_program(backend, pass, &WORLD_SHADER, variant);
    // The clock is wrapped here in double precision, so that the shader's float stays exact after
    // days of play.
    const double period = kind == WISP_MATERIAL_SKY ? SKY_SECONDS_ACROSS : 2 * GLM_PI;
    if (status == WISP_OK)
        backend->context.calls.Uniform1f(backend_uniform(backend, UNIFORM_PHASE),
                                         (float)(fmod(pass->view->time, period) / period));
    return status;
}

static GLuint texture_now(const wisp_world *world, const WorldMaterial *material, double time) {
    if (material->frame_count == 1)
        return material->texture;
    const double steps = fmod(floor(fabs(time) * FRAMES_PER_SECOND + 1e-6), material->frame_count);
    for (uint32_t step = 0; step < steps; step++)
        material = &world->materials[material->next_frame];
    return material->texture;
}

static void bind_material(const RenderBackend *backend, const PassView *pass,
                          const wisp_world *world, const WorldMaterial *material) {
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
}

static wisp_status draw_materials(RenderBackend *backend, const PassView *pass,
                                  const wisp_world *world, wisp_material_kind kind,
                                  uint32_t lighting_variant, Features features, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    bool has_program = false;
    features |= features & FEATURE_INTO_TRANSLUCENT_DEPTH ? 0 : lighting_variant * FEATURE_LIGHTS;
    for (size_t i = 0; i < world->drawn_materials.count; i++) {
        const WorldMaterial *material = &world->materials[world->drawn_materials.items[i]];
        const IndexRange run = material->runs[lighting_variant];
        if (material->kind != kind || run.count == 0)
            continue;
        const wisp_status status = has_program ? WISP_OK : use_kind(backend, pass, kind, features);
        if (status != WISP_OK)
            return status;
        has_program = true;
        gl->Uniform1f(backend_uniform(backend, UNIFORM_OPACITY), material->opacity);
        bind_material(backend, pass, world, material);
        gl->DrawElements(GL_TRIANGLES, (GLsizei)run.count, GL_UNSIGNED_INT,
                         buffer_offset(run.first * sizeof(uint32_t)));
        ++*draws;
    }
    return WISP_OK;
}

// A GPU skips a shadow's filter with a branch, but a software renderer pays for most of a branch
// that it does not take. There, lit surfaces are drawn in steps. The first leaves out the pixels
// that any shadow may reach, and the second those of the top-down shadow. In each later step the
// pixels that are already drawn fail the depth test, before they are shaded.
static const Features STEPS[] = {FEATURE_SKIPS_SUN | FEATURE_SKIPS_CUBES, FEATURE_SKIPS_SUN, 0};

// Returns those of a step's features that apply to a lighting variant.
static Features skips_of(uint32_t lighting_variant, size_t step) {
    const Features lighting = lighting_variant * FEATURE_LIGHTS;
    return STEPS[step] & ((lighting & FEATURE_SUN_SHADOW ? FEATURE_SKIPS_SUN : 0) |
                          (lighting & FEATURE_CUBE_SHADOWS ? FEATURE_SKIPS_CUBES : 0));
}

static wisp_status draw_lit_in_steps(RenderBackend *backend, const PassView *pass,
                                     const wisp_world *world, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    wisp_status status = WISP_OK;
    for (size_t step = 0; step < COUNT_OF(STEPS); step++) {
        for (uint32_t variant = 0; status == WISP_OK && variant < LIGHTING_VARIANTS; variant++)
            if (step == 0 || skips_of(variant, step) != skips_of(variant, step - 1))
                status = draw_materials(backend, pass, world, WISP_MATERIAL_LIT, variant,
                                        skips_of(variant, step), draws);
        gl->DepthFunc(pass->view->reversed_depth ? GL_GREATER : GL_LESS);
    }
    gl->DepthFunc(pass->view->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    return status;
}

wisp_status world_pass_draw(RenderBackend *backend, const PassView *pass, wisp_world *world,
                            Features features, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    const bool is_opaque = !(features & (FEATURE_TRANSLUCENT | FEATURE_INTO_TRANSLUCENT_DEPTH));
    if (!world_bind_drawn(world, backend, is_opaque ? UPLOAD_MAPPED : UPLOAD_COPIED))
        return WISP_ERROR_MEMORY;
    backend_bind(backend, 1, GL_TEXTURE_2D, world->lightmap, backend->clamped[WISP_TEXTURE_LINEAR]);
    gl->Enable(GL_CULL_FACE);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CCW);

    // The sky comes after the walls, because it is behind them. The cheap lighting variants come
    // first, so that the depth test saves some of the costly shading.
    const bool has_steps = is_opaque && backend->is_software;
    wisp_status status = has_steps ? draw_lit_in_steps(backend, pass, world, draws) : WISP_OK;
    for (wisp_material_kind kind = has_steps ? WISP_MATERIAL_FENCE : WISP_MATERIAL_LIT;
         kind <= WISP_MATERIAL_SKY_BOX; kind++)
        for (uint32_t variant = 0; status == WISP_OK && variant < LIGHTING_VARIANTS; variant++)
            status = draw_materials(backend, pass, world, kind, variant, features, draws);
    gl->Disable(GL_CULL_FACE);
    return status;
}
