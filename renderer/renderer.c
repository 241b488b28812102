// The public calls that create and destroy a renderer, set its options and sync its atlas.
#include "renderer/renderer.h"

#include "common/allocator.h"
#include "renderer/atlas/atlas_sync.h"
#include "renderer/atlas/validate.h"
#include "renderer/back/sprite_pass.h"
#include "renderer/front/sprite_states.h"
#include "sprites/library/skins.h"

#include <inttypes.h>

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

static void apply_options(wisp_renderer *renderer, const wisp_options *options) {
    renderer->are_pages_fitted &= options->spare_bytes == renderer->options.spare_bytes;
    renderer->options = *options;
    renderer->backend.context.host_resets_state = options->host_resets_state;
    // All cube maps are rows of one texture, so the shadow size is reduced until that texture fits
    // the driver's limit.
    const uint32_t max_faces = MAX(options->shadow_lights, CUBE_FACES);
    renderer->options.shadow_size =
        MIN(options->shadow_size, (uint32_t)renderer->backend.max_texture_side / max_faces * 2);
}

wisp_status wisp_create_renderer(const wisp_renderer_desc *desc, wisp_renderer **renderer) {
    const PublicCall call = {desc && desc->library ? library_host(desc->library) : NULL, __func__};
    if (!CHECK_NOT_NULL(call, renderer))
        return WISP_ERROR_ARGUMENT;
    *renderer = NULL;
    if (!CHECK_NOT_NULL(call, desc) || !check_renderer_desc(call, desc))
        return WISP_ERROR_ARGUMENT;
    wisp_renderer *created = memory_zeroed(1, sizeof *created);
    if (!created)
        return WISP_ERROR_MEMORY;
    const wisp_status status = backend_create(&created->backend, desc, call.host);
    if (status != WISP_OK) {
        memory_free(created);
        return status;
    }
    atlas_create(&created->atlas, desc, &created->backend.context.calls);
    created->frame_texels = created->caster_texels =
        (FrameTexels){.table = &created->table, .store = &created->atlas.store};
    created->clusters = (ClusterStore){.table = &created->table, .states = &created->draw_states};
    created->frame_number = 1;
    const wisp_options defaults = wisp_default_options();
    apply_options(created, &defaults);
    const uint32_t page_side = (uint32_t)created->atlas.store.pages.side;
    if (desc->page_side > 0 && desc->page_side != page_side)
        host_log(
            call.host, WISP_LOG_WARNING,
            "a page side of %u is not a multiple of %d within the limit on textures, so it is %u",
            desc->page_side, ATLAS_GRID, page_side);
    *renderer = created;
    return WISP_OK;
}

void wisp_destroy_renderer(wisp_renderer *renderer) {
    if (!renderer)
        return;
    scene_free(&renderer->scene);
    memory_free(renderer->draw_states.items);
    lighting_free(&renderer->lighting, &renderer->backend);
    table_free(&renderer->table);
    memory_free(renderer->rehearsed.items);
    memory_free(renderer->clusters.slots.items);
    memory_free(renderer->frame_texels.texels.items);
    memory_free(renderer->caster_texels.texels.items);
    memory_free(renderer->screen.quads.items);
    atlas_destroy(&renderer->atlas);
    backend_destroy(&renderer->backend);
    memory_free(renderer);
}

static void GLAD_API_PTR delete_no_names(GLsizei count, const GLuint *names) {
    (void)count, (void)names;
}

static void GLAD_API_PTR delete_no_name(GLuint name) {
    (void)name;
}

// Destroying a renderer or a world calls no OpenGL function but these, so they are replaced with
// ones that do nothing.
void wisp_forget_context(wisp_renderer *renderer) {
    worker_task_claim(&renderer->atlas.allocator.task); // a worker may be calling those functions
    worker_task_await(&renderer->atlas.allocator.task);
    GladGLContext *gl = &renderer->backend.context.calls;
    gl->DeleteBuffers = gl->DeleteFramebuffers = gl->DeleteSamplers = delete_no_names;
    gl->DeleteTextures = gl->DeleteVertexArrays = delete_no_names;
    gl->DeleteProgram = delete_no_name;
}

wisp_status wisp_set_options(wisp_renderer *renderer, const wisp_options *options) {
    if (!check_options(THIS_CALL(renderer), options))
        return WISP_ERROR_ARGUMENT;
    apply_options(renderer, options);
    if (renderer->options.shadow_size < options->shadow_size)
        WARN_ONCE(renderer, WARN_SHADOW_SIZE,
                  "a shadow size of %u is more than the driver's textures can hold, so it is %u",
                  options->shadow_size, renderer->options.shadow_size);
    return WISP_OK;
}

static void update_stats(wisp_stats *stats, const Atlas *atlas) {
    const ImageStore *store = &atlas->store;
    stats->pages = store->pages.layers + store->compressed_pages.layers;
    stats->compressed_pages = store->compressed_pages.layers;
    stats->texture_bytes = store->budgeted_bytes;
    stats->allocated_bytes = store_allocated_bytes(store);
    stats->uploading = (uint32_t)(atlas->stale_count + atlas->loading_skin_count);
    stats->is_settled = atlas->is_settled && stats->uploading == 0;
}

static wisp_status sync_within(wisp_renderer *renderer, UploadBudget *upload_budget) {
    renderer->are_pages_fitted = *upload_budget == UNLIMITED_UPLOAD;
    Atlas *atlas = &renderer->atlas;
    const GlState saved = gl_save_state(&renderer->backend.context);
    const bool stored_all = atlas_sync(atlas, &renderer->options, upload_budget);
    if (renderer->are_pages_fitted && atlas->is_settled && !page_fit_add_spare(&atlas->fit))
        WARN_ONCE(renderer, WARN_SPARE_BYTES,
                  "the driver has no room to keep %" PRIu64 " spare bytes in the atlas",
                  renderer->options.spare_bytes);
    if (atlas->is_settled && budget_is_exceeded(&atlas->plan))
        WARN_ONCE(renderer, WARN_MEMORY_BUDGET,
                  "the sprites exceed their memory budget even at their lowest resolution");
    if (atlas->allocator.released)
        unbind_atlas(&renderer->backend);
    gl_restore_state(&renderer->backend.context, &saved);
    atlas_validate(atlas);
    update_stats(&renderer->stats, atlas);
    return stored_all ? WISP_OK : WISP_ERROR_MEMORY;
}

wisp_status wisp_sync_sprites(wisp_renderer *renderer) {
    atlas_poll(&renderer->atlas, true);
    return renderer->are_pages_fitted && atlas_is_current(&renderer->atlas, &renderer->options)
               ? WISP_OK
               : sync_within(renderer, &(UploadBudget){UNLIMITED_UPLOAD});
}

static bool uploads_at_once(const wisp_options *options) {
    return options->upload_bytes == 0 || options->upload_bytes >= UNLIMITED_UPLOAD;
}

wisp_status sync_for_frame(wisp_renderer *renderer) {
    if (uploads_at_once(&renderer->options))
        return wisp_sync_sprites(renderer);
    atlas_poll(&renderer->atlas, false);
    if (atlas_is_current(&renderer->atlas, &renderer->options))
        return WISP_OK;
    const UploadBudget limit = (UploadBudget)renderer->options.upload_bytes;
    UploadBudget upload_budget = limit - renderer->uploaded_bytes;
    const wisp_status status = sync_within(renderer, &upload_budget);
    renderer->uploaded_bytes = limit - upload_budget;
    return status;
}

// A skin that fails is logged, and draws as a placeholder.
static void compose_skin(wisp_renderer *renderer, wisp_sprite sprite, int32_t skin) {
    if (skin > 0)
        library_request_skin(renderer->atlas.library, sprite, skin);
}

void compose_skins(wisp_renderer *renderer, const wisp_view *view, const wisp_entity *entities,
                   size_t count) {
    if (!renderer->atlas.has_skins)
        return;
    for (size_t i = 0; i < count; i++)
        compose_skin(renderer, entities[i].animation.sprite, entities[i].skin);
    for (uint32_t i = 0; i < view->set_count; i++) {
        const wisp_set *set = view->sets[i];
        for (size_t k = 0; k < set->kinds.count; k++)
            if (set->kinds.items[k].first != NO_INDEX)
                compose_skin(renderer, set->kinds.items[k].sprite, set->kinds.items[k].skin);
    }
}

wisp_status sync_for_entities(wisp_renderer *renderer, const wisp_view *view,
                              const wisp_entity *entities, size_t count) {
    const wisp_status synced = sync_for_frame(renderer);
    if (!renderer->atlas.has_skins)
        return synced;
    compose_skins(renderer, view, entities, count);
    return first_error(synced, sync_for_frame(renderer));
}

bool update_table(wisp_renderer *renderer, const wisp_view *view) {
    bool is_updated = draw_states_update(&renderer->draw_states, &renderer->table, &renderer->atlas,
                                         &renderer->options);
    for (uint32_t i = 0; is_updated && i < view->set_count; i++)
        if (!renderer->is_mid_frame || view->sets[i]->frame != renderer->frame_number)
            is_updated = set_update(view->sets[i], &renderer->atlas);
    return is_updated;
}

const wisp_stats *wisp_get_stats(const wisp_renderer *renderer) {
    return &renderer->stats;
}

wisp_status wisp_get_sprite_memory(const wisp_renderer *renderer, wisp_sprite sprite,
                                   wisp_sprite_memory *memory) {
    const Atlas *atlas = &renderer->atlas;
    LibrarySlot asset;
    const uint32_t slot = sprite.id & HANDLE_INDEX_MASK;
    if (!CHECK_NOT_NULL(THIS_CALL(renderer), memory))
        return WISP_ERROR_ARGUMENT;
    if (!library_find_slot(atlas->library, sprite, &asset) || !atlas_resident(atlas, slot) ||
        atlas->entries.items[slot].revision != asset.revision)
        return WISP_ERROR_NOT_LOADED;
    const AtlasEntry *entry = &atlas->entries.items[slot];
    const Quality quality = entry->resident.sprite == asset.sprite
                                ? resident_quality(&entry->resident)
                                : atlas->plan.entries.items[slot].quality;
    *memory = (wisp_sprite_memory){.bytes = budget_bytes_at(&atlas->plan, slot, quality),
                                   .halvings = quality.halvings,
                                   .compressed = quality.is_compressed};
    return WISP_OK;
}
