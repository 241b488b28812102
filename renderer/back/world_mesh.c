#include "renderer/back/world_mesh.h"

#include "common/allocator.h"
#include "renderer/atlas/gl_errors.h"

#include <stdio.h>
#include <string.h>

// The rows of `pixels` are `stride` pixels apart, where 0 means `width`.
static GLuint create_texture(const GladGLContext *gl, const uint8_t *pixels, int32_t width,
                             int32_t height, int32_t stride, bool has_mips) {
    const GLuint texture = bind_new_texture(gl, GL_TEXTURE_2D, has_mips);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, stride);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    if (has_mips)
        gl->GenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

static GLuint create_cube_map(const GladGLContext *gl, const uint8_t *pixels, int32_t side) {
    const GLuint texture = bind_new_texture(gl, GL_TEXTURE_CUBE_MAP, false);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    for (GLenum face = 0; face < 6; face++)
        gl->TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, side, side, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, pixels + (size_t)4 * face * side * side);
    return texture;
}

// Returns the number of frames in the animation loop through material `start`, or 1 if its frames
// do not lead back to it.
static uint32_t loop_length(const wisp_material *materials, uint32_t start) {
    enum { MAX_LOOP_LENGTH = 64 };
    for (uint32_t length = 1, next = materials[start].next_frame;
         next > 0 && length <= MAX_LOOP_LENGTH; length++) {
        if (materials[next - 1].kind >= WISP_MATERIAL_PICTURE)
            break; // a picture or a sky box has no 2D texture to show
        if (next - 1 == start)
            return length;
        next = materials[next - 1].next_frame;
    }
    return 1;
}

static WorldMaterial create_material(const GladGLContext *gl, const wisp_material *materials,
                                     uint32_t index) {
    const wisp_material *desc = &materials[index];
    const bool is_sky = desc->kind == WISP_MATERIAL_SKY;
    const int32_t width = is_sky ? desc->width / 2 : desc->width;
    WorldMaterial material = {.kind = desc->kind,
                              .opacity =
                                  desc->kind <= WISP_MATERIAL_LIQUID ? 1 - desc->clearness : 1,
                              .next_frame = desc->next_frame - 1,
                              .frame_count = loop_length(materials, index)};
    if (desc->kind == WISP_MATERIAL_SKY_BOX)
        material.texture = create_cube_map(gl, desc->pixels, width);
    if (desc->kind >= WISP_MATERIAL_PICTURE)
        return material;
    material.texture = create_texture(gl, desc->pixels, width, desc->height, desc->width, !is_sky);
    if (is_sky)
        material.far_sky = create_texture(gl, desc->pixels + (size_t)4 * width, width, desc->height,
                                          desc->width, false);
    return material;
}

static void create_vertices(wisp_world *world, const GladGLContext *gl,
                            const wisp_world_desc *desc) {
    static const VertexAttribute attributes[] = {{3, GL_FLOAT, offsetof(wisp_vertex, position)},
                                                 {2, GL_FLOAT, offsetof(wisp_vertex, uv)},
                                                 {2, GL_FLOAT, offsetof(wisp_vertex, light_uv)}};
    gl->GenVertexArrays(1, &world->vertex_array);
    gl->GenBuffers(1, &world->vertex_buffer);
    gl->GenBuffers(1, &world->elements.buffer);
    gl->GenBuffers(1, &world->copied_elements);
    gl->BindVertexArray(world->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, world->vertex_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(desc->vertex_count * vertex_stride_of(desc)),
                   desc->vertices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++)
        set_attribute_pointer(gl, i, attributes[i], vertex_stride_of(desc), 0);
}

static void *copy_of(const void *items, size_t count, size_t size) {
    void *copy = memory_zeroed(count + 1, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static SurfaceBounds surface_bounds_of(const wisp_world_desc *desc, const wisp_surface *surface) {
    vec3s min = glms_vec3_broadcast(FLT_MAX), max = glms_vec3_broadcast(-FLT_MAX);
    vec3s facing = glms_vec3_zero();
    float area = 0;
    for (uint32_t i = 0; i < surface->index_count; i += 3) {
        vec3s corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = vec3_of(vertex_at(desc, surface->first_index + i + k)->position);
            min = glms_vec3_minv(min, corners[k]);
            max = glms_vec3_maxv(max, corners[k]);
        }
        const vec3s cross = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                            glms_vec3_sub(corners[2], corners[0]));
        facing = glms_vec3_add(facing, cross);
        area += glms_vec3_norm(cross);
    }
    const bool is_flat = glms_vec3_norm(facing) > 0.99999F * area;
    return (SurfaceBounds){glms_vec3_center(min, max),
                           glms_vec3_scale(glms_vec3_sub(max, min), 0.5F),
                           is_flat ? glms_vec3_normalize(facing) : glms_vec3_zero()};
}

bool world_select_occluders(wisp_world *world,
                            bool (*passes)(const void *data, const SurfaceBounds *bounds),
                            const void *data) {
    world->drawn_indices.count = 0;
    for (uint32_t i = 0; i < world->surface_count; i++) {
        const wisp_surface *surface = &world->surfaces[i];
        const size_t count = world->drawn_indices.count;
        const WorldMaterial *material = &world->materials[surface->material];
        if (surface->index_count == 0 || material->kind != WISP_MATERIAL_LIT ||
            material->opacity < 1 || !passes(data, &world->surface_bounds[i]))
            continue;
        if (!ARRAY_RESERVE(world->drawn_indices, count + surface->index_count))
            return false;
        memcpy(world->drawn_indices.items + count, world->indices + surface->first_index,
               surface->index_count * sizeof(uint32_t));
        world->drawn_indices.count += surface->index_count;
    }
    return true;
}

bool world_bind_drawn(wisp_world *world, const RenderBackend *backend, IndexUpload upload) {
    const GladGLContext *gl = &backend->context.calls;
    const size_t size = world->drawn_indices.count * sizeof(uint32_t);
    gl->BindVertexArray(world->vertex_array);
    if (upload == UPLOAD_MAPPED || !backend->context.host_resets_state)
        return stream_write(&world->elements, gl, backend->host, GL_ELEMENT_ARRAY_BUFFER,
                            world->drawn_indices.items, size);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, world->copied_elements);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)size, world->drawn_indices.items,
                   GL_STREAM_DRAW);
    return true;
}

static bool allows_texture(const RenderBackend *backend, const char *name, int32_t width,
                           int32_t height) {
    const bool is_allowed = backend_allows_texture(backend, width, height);
    if (!is_allowed)
        host_log(backend->host, WISP_LOG_ERROR,
                 "%s needs a texture of %dx%d, but the driver allows only %d texels on a side",
                 name, width, height, backend->max_texture_side);
    return is_allowed;
}

static bool allows_all_textures(const RenderBackend *backend, const wisp_world_desc *desc) {
    for (uint32_t i = 0; i < desc->material_count; i++) {
        const wisp_material *material = &desc->materials[i];
        char name[48];
        snprintf(name, sizeof name, "the world's material %u", i);
        if (!allows_texture(backend, name,
                            material->width / (material->kind == WISP_MATERIAL_SKY ? 2 : 1),
                            material->height / (material->kind == WISP_MATERIAL_SKY_BOX ? 6 : 1)))
            return false;
    }
    return !desc->lightmap || allows_texture(backend, "the world's lightmap", desc->lightmap_width,
                                             desc->lightmap_height);
}

// Warns of the first material whose `next_frame` has no effect.
static void warn_of_broken_loop(const wisp_world *world, const wisp_world_desc *desc,
                                const wisp_host *host) {
    for (uint32_t i = 0; i < desc->material_count; i++) {
        const uint32_t next = desc->materials[i].next_frame;
        if (next > 0 && next != i + 1 && world->materials[i].frame_count == 1) {
            host_log(host, WISP_LOG_WARNING,
                     "the world's material %u does not animate, because its frames do not loop "
                     "back to it",
                     i);
            return;
        }
    }
}

wisp_status world_mesh_create(wisp_world *world, const RenderBackend *backend,
                              const wisp_world_desc *desc) {
    static const uint8_t full_light[4] = {128, 128, 128, 255};
    const GladGLContext *gl = &backend->context.calls;
    if (!allows_all_textures(backend, desc))
        return WISP_ERROR_MEMORY;
    world->indices = copy_of(desc->indices, desc->index_count, sizeof(uint32_t));
    world->surfaces = copy_of(desc->surfaces, desc->surface_count, sizeof(wisp_surface));
    world->materials = memory_zeroed(desc->material_count + 1, sizeof(WorldMaterial));
    world->surface_bounds = memory_zeroed(desc->surface_count + 1, sizeof(SurfaceBounds));
    if (!world->indices || !world->surfaces || !world->materials || !world->surface_bounds)
        return WISP_ERROR_MEMORY;
    for (uint32_t i = 0; i < desc->surface_count; i++)
        world->surface_bounds[i] = surface_bounds_of(desc, &desc->surfaces[i]);
    world->surface_count = desc->surface_count;
    world->material_count = desc->material_count;

    gl_take_errors(gl);
    create_vertices(world, gl, desc);
    for (uint32_t i = 0; i < desc->material_count; i++) {
        world->materials[i] = create_material(gl, desc->materials, i);
        world->has_clear_materials |= world->materials[i].opacity < 1;
    }
    world->lightmap_width = desc->lightmap ? desc->lightmap_width : 1;
    world->lightmap_height = desc->lightmap ? desc->lightmap_height : 1;
    world->lightmap = create_texture(gl, desc->lightmap ? desc->lightmap : full_light,
                                     world->lightmap_width, world->lightmap_height, 0, false);
    const bool has_pictures = pictures_create(&world->pictures, backend, desc);
    if (gl_take_errors(gl) || !has_pictures) {
        host_log(backend->host, WISP_LOG_ERROR,
                 "there is no memory for the world's textures or vertices");
        return WISP_ERROR_MEMORY;
    }
    warn_of_broken_loop(world, desc, backend->host);
    return WISP_OK;
}

void world_mesh_destroy(wisp_world *world, const RenderBackend *backend) {
    const GladGLContext *gl = &backend->context.calls;
    for (uint32_t i = 0; i < world->material_count; i++) {
        gl->DeleteTextures(1, &world->materials[i].texture);
        gl->DeleteTextures(1, &world->materials[i].far_sky);
    }
    pictures_destroy(&world->pictures, gl);
    gl->DeleteTextures(1, &world->lightmap);
    gl->DeleteVertexArrays(1, &world->vertex_array);
    gl->DeleteBuffers(1, &world->vertex_buffer);
    gl->DeleteBuffers(1, &world->elements.buffer);
    gl->DeleteBuffers(1, &world->copied_elements);
    memory_free(world->indices);
    memory_free(world->surfaces);
    memory_free(world->surface_bounds);
    memory_free(world->selected.items);
    memory_free(world->materials);
    memory_free(world->drawn_indices.items);
    memory_free(world->drawn_materials.items);
}
