// The renderer's life, options and memory.
#include "renderer/renderer.h"

#include <stdlib.h>

enum { SMALLEST_PAGE_SIDE = 64, SMALLEST_SHADOW_SIZE = 128, LARGEST_SHADOW_SIZE = 4096 };

wisp_options wisp_default_options(void) {
    return (wisp_options){.texture_mode = WISP_TEXTURE_LINEAR_MIPMAP_LINEAR,
                          .interpolation = WISP_FADE_IF_SET,
                          .sprite_memory = 64 << 20,
                          .sprite_memory_total = 1024 << 20,
                          .shadows = true,
                          .shadow_pitch = -90,
                          .shadow_darkness = 0.5F,
                          .shadow_max_depth = 256,
                          .shadow_lights = 4,
                          .shadow_size = 1024,
                          .upload_bytes = 4 << 20};
}

wisp_status wisp_create_renderer(const wisp_renderer_desc *desc, wisp_renderer **renderer) {
    if (!renderer)
        return WISP_ERROR_ARGUMENT;
    *renderer = NULL;
    if (!desc || !desc->library || !desc->load_gl || !IS_ZERO(desc->reserved) ||
        (desc->page_side > 0 && desc->page_side < SMALLEST_PAGE_SIDE))
        return WISP_ERROR_ARGUMENT;
    wisp_renderer *created = calloc(1, sizeof *created);
    if (!created)
        return WISP_ERROR_MEMORY;
    const wisp_status status = backend_create(&created->backend, desc, library_host(desc->library));
    if (status != WISP_OK) {
        free(created);
        return status;
    }
    created->atlas = atlas_create(desc->library, &created->backend.context.calls,
                                  (int32_t)MIN(desc->page_side, MAX_SIDE));
    const wisp_options defaults = wisp_default_options();
    wisp_set_options(created, &defaults); // which fits them to the driver
    *renderer = created;
    return WISP_OK;
}

void wisp_destroy_renderer(wisp_renderer *renderer) {
    if (!renderer)
        return;
    scene_free(&renderer->scene);
    free(renderer->looks.items);
    lighting_free(&renderer->lighting, &renderer->backend);
    quad_list_free(&renderer->screen);
    atlas_destroy(&renderer->atlas);
    backend_destroy(&renderer->backend);
    free(renderer);
}

static void GLAD_API_PTR delete_no_names(GLsizei count, const GLuint *names) {
    (void)count, (void)names;
}

static void GLAD_API_PTR delete_no_name(GLuint name) {
    (void)name;
}

// Destroying calls only these.
void wisp_forget_context(wisp_renderer *renderer) {
    GladGLContext *gl = &renderer->backend.context.calls;
    gl->DeleteBuffers = gl->DeleteFramebuffers = gl->DeleteSamplers = delete_no_names;
    gl->DeleteTextures = gl->DeleteVertexArrays = delete_no_names;
    gl->DeleteProgram = delete_no_name;
}

wisp_status wisp_set_options(wisp_renderer *renderer, const wisp_options *options) {
    if (!options || !IS_ZERO(options->reserved) ||
        (unsigned)options->texture_mode >= TEXTURE_MODE_COUNT ||
        (unsigned)options->interpolation > WISP_FADE_ALWAYS ||
        options->shadow_lights > WISP_MAX_SHADOW_LIGHTS ||
        !(options->shadow_darkness >= 0 && options->shadow_darkness <= 1) ||
        options->shadow_size < SMALLEST_SHADOW_SIZE || options->shadow_size > LARGEST_SHADOW_SIZE ||
        !isfinite(options->shadow_pitch + options->shadow_yaw + options->shadow_max_depth))
        return WISP_ERROR_ARGUMENT;
    renderer->is_fitted &= options->spare_bytes == renderer->options.spare_bytes;
    renderer->options = *options;
    // The cubes are the rows of one texture, so the maps shrink to what the driver can hold.
    const uint32_t most_faces = MAX(options->shadow_lights, CUBE_FACES);
    renderer->options.shadow_size =
        MIN(options->shadow_size, (uint32_t)renderer->backend.max_texture_side / most_faces * 2);
    return WISP_OK;
}

static Budget budget_of(const wisp_options *options) {
    return (Budget){options->sprite_memory, options->sprite_memory_total};
}

static wisp_status sync_within(wisp_renderer *renderer, Allowance *allowance) {
    renderer->is_fitted = *allowance == UNLIMITED;
    Store *store = &renderer->atlas.store;
    const HostState host = gl_borrow(&renderer->backend.context);
    const bool stored_all = atlas_sync(&renderer->atlas, budget_of(&renderer->options), allowance);
    if (renderer->is_fitted)
        store_fit(store, renderer->options.spare_bytes);
    gl_give_back(&renderer->backend.context, &host);

    renderer->stats.pages = store->pages.layers;
    renderer->stats.texture_bytes = store->budgeted_bytes;
    renderer->stats.allocated_bytes =
        store->pages.layers * bytes_with_mips((uint64_t)store->pages.side * store->pages.side);
    renderer->stats.uploading = (uint32_t)renderer->atlas.stale_count;
    return stored_all ? WISP_OK : WISP_ERROR_MEMORY;
}

wisp_status wisp_sync_sprites(wisp_renderer *renderer) {
    return renderer->is_fitted && atlas_is_current(&renderer->atlas, budget_of(&renderer->options))
               ? WISP_OK
               : sync_within(renderer, &(Allowance){UNLIMITED});
}

wisp_status sync_for_frame(wisp_renderer *renderer) {
    const uint64_t limit = renderer->options.upload_bytes;
    if (limit == 0 || limit >= UNLIMITED)
        return wisp_sync_sprites(renderer);
    if (atlas_is_current(&renderer->atlas, budget_of(&renderer->options)))
        return WISP_OK;
    Allowance allowance = (Allowance)limit - renderer->uploaded;
    const wisp_status status = sync_within(renderer, &allowance);
    renderer->uploaded = (Allowance)limit - allowance;
    return status;
}

const wisp_stats *wisp_get_stats(const wisp_renderer *renderer) {
    return &renderer->stats;
}

wisp_status wisp_get_sprite_memory(const wisp_renderer *renderer, wisp_sprite sprite,
                                   wisp_sprite_memory *memory) {
    const Atlas *atlas = &renderer->atlas;
    LibrarySlot asset;
    const uint32_t slot = sprite.id & HANDLE_INDEX_MASK;
    if (!memory)
        return WISP_ERROR_ARGUMENT;
    if (!library_find_slot(atlas->library, sprite, &asset) || !atlas_slot(atlas, slot) ||
        atlas->tenants.items[slot].revision != asset.revision)
        return WISP_ERROR_NOT_LOADED;
    Claim *claim = &atlas->claims.items[slot];
    *memory = (wisp_sprite_memory){.bytes = claim_bytes(claim, claim->halvings),
                                   .halvings = claim->halvings};
    return WISP_OK;
}
