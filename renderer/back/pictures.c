#include "renderer/back/pictures.h"

#include "common/allocator.h"
#include "renderer/atlas/packer.h"

static const ShaderPair PICTURE_SHADER = {"picture", "picture.vert", .fragment = "picture.frag"};

// Each attribute starts at a multiple of four bytes, or some drivers convert it on the CPU.
typedef struct PictureVertex {
    vec3s position;
    float uv[2];
    uint16_t slot[4], page;
} PictureVertex;

static bool is_picture(const wisp_world_desc *desc, uint32_t material) {
    return desc->materials[material].kind == WISP_MATERIAL_PICTURE;
}

// Returns the page size, or 0 if there is no picture. Small pages waste less memory, but OpenGL
// guarantees only 256 of them.
static int32_t page_side_for(const wisp_world_desc *desc, int32_t max_side) {
    enum { MIN_SIDE = 1024, FULL_PAGES = 160 };
    double texels = 0;
    int32_t side = MIN_SIDE;
    for (uint32_t i = 0; i < desc->material_count; i++) {
        const wisp_material *material = &desc->materials[i];
        if (is_picture(desc, i)) {
            texels += (double)material->width * material->height;
            side = MAX(side, MAX(material->width, material->height));
        }
    }
    while (texels > (double)side * side * FULL_PAGES && side <= max_side / 2)
        side *= 2;
    return texels > 0 ? side : 0;
}

// Packs and uploads the pictures, and stores each one's slot in `slots` under its material's index.
static bool create_pages(PictureMesh *pictures, const GladGLContext *gl,
                         const wisp_world_desc *desc, int32_t side, AtlasSlot *slots) {
    ShelfPacker packer = {.side = side};
    bool packed = side <= UINT16_MAX;
    for (uint32_t i = 0; packed && i < desc->material_count; i++)
        packed = !is_picture(desc, i) || packer_add(&packer, desc->materials[i].width,
                                                    desc->materials[i].height, &slots[i]);
    const GLsizei pages = (GLsizei)packer.pages.count;
    packer_free(&packer);
    if (!packed)
        return false;
    pictures->texture = bind_new_texture(gl, GL_TEXTURE_2D_ARRAY, false);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side, side, pages, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, NULL);
    for (uint32_t i = 0; i < desc->material_count; i++)
        if (is_picture(desc, i))
            gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, slots[i].x, slots[i].y, slots[i].page,
                              slots[i].width, slots[i].height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                              desc->materials[i].pixels);
    return true;
}

static bool create_vertices(PictureMesh *pictures, const GladGLContext *gl,
                            const wisp_world_desc *desc, const AtlasSlot *slots) {
    static const VertexAttribute attributes[] = {
        {3, GL_FLOAT, offsetof(PictureVertex, position)},
        {2, GL_FLOAT, offsetof(PictureVertex, uv)},
        {4, GL_UNSIGNED_SHORT, offsetof(PictureVertex, slot)},
        {1, GL_UNSIGNED_SHORT, offsetof(PictureVertex, page)},
    };
    ARRAY(PictureVertex) vertices = {0};
    bool added = true;
    for (uint32_t i = 0; i < desc->surface_count; i++) {
        const wisp_surface *surface = &desc->surfaces[i];
        const uint32_t count = is_picture(desc, surface->material) ? surface->index_count : 0;
        const AtlasSlot slot = slots[surface->material];
        pictures->first_vertices[i] = (GLint)vertices.count;
        for (uint32_t k = 0; added && k < count; k++) {
            const wisp_vertex *vertex = vertex_at(desc, surface->first_index + k);
            added = ARRAY_PUSH(vertices, (PictureVertex){vec3_of(vertex->position),
                                                         {vertex->uv[0], vertex->uv[1]},
                                                         {slot.x, slot.y, slot.width, slot.height},
                                                         slot.page});
        }
    }
    gl->GenVertexArrays(1, &pictures->vertex_array);
    gl->GenBuffers(1, &pictures->vertex_buffer);
    gl->BindVertexArray(pictures->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, pictures->vertex_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices.count * sizeof(PictureVertex)),
                   vertices.items, GL_STATIC_DRAW);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++)
        set_attribute_pointer(gl, i, attributes[i], sizeof(PictureVertex), 0);
    memory_free(vertices.items);
    return added;
}

bool pictures_create(PictureMesh *pictures, const RenderBackend *backend,
                     const wisp_world_desc *desc) {
    const GladGLContext *gl = &backend->context.calls;
    const int32_t side = page_side_for(desc, backend->max_texture_side);
    if (side == 0)
        return true;
    AtlasSlot *slots = memory_zeroed(desc->material_count + 1, sizeof *slots);
    pictures->first_vertices = memory_zeroed(desc->surface_count + 1, sizeof(GLint));
    const bool created = slots && pictures->first_vertices &&
                         create_pages(pictures, gl, desc, side, slots) &&
                         create_vertices(pictures, gl, desc, slots);
    memory_free(slots);
    return created;
}

void pictures_destroy(PictureMesh *pictures, const GladGLContext *gl) {
    gl->DeleteTextures(1, &pictures->texture);
    gl->DeleteVertexArrays(1, &pictures->vertex_array);
    gl->DeleteBuffers(1, &pictures->vertex_buffer);
    memory_free(pictures->first_vertices);
    memory_free(pictures->run_firsts.items);
    memory_free(pictures->run_counts.items);
}

bool pictures_add_to_run(PictureMesh *pictures, uint32_t surface, uint32_t index_count) {
    return ARRAY_RESERVE(pictures->run_counts, pictures->run_counts.count + 1) &&
           ARRAY_PUSH(pictures->run_firsts, pictures->first_vertices[surface]) &&
           ARRAY_PUSH(pictures->run_counts, (GLsizei)index_count);
}

wisp_status pictures_draw_run(PictureMesh *pictures, RenderBackend *backend, const PassView *pass,
                              Features features, uint32_t *draws) {
    const GladGLContext *gl = &backend->context.calls;
    const GLsizei count = (GLsizei)pictures->run_firsts.count;
    pictures->run_firsts.count = pictures->run_counts.count = 0;
    if (count == 0)
        return WISP_OK;
    const wisp_status status =
        pass_use_program(backend, pass, &PICTURE_SHADER, features | fog_feature(pass->view));
    if (status != WISP_OK)
        return status;
    backend_bind(backend, 0, GL_TEXTURE_2D_ARRAY, pictures->texture,
                 backend->clamped[WISP_TEXTURE_NEAREST]);
    gl->BindVertexArray(pictures->vertex_array);
    gl->MultiDrawArrays(GL_TRIANGLES, pictures->run_firsts.items, pictures->run_counts.items,
                        count);
    ++*draws;
    return WISP_OK;
}
