#include "sprites/load/job.h"

#include "common/allocator.h"
#include "sprites/load/side_files.h"
#include "sprites/load/surface_map.h"

// Returns the fault of a palette file that exists but cannot be used, or null. A missing file is
// not a sign of a save in progress.
static const Report *palette_fault(const SpritePalette *palette) {
    if (palette->fault.status != WISP_OK && palette->fault.status != WISP_ERROR_NOT_FOUND)
        return &palette->fault;
    return palette->game_fault.status != WISP_OK ? &palette->game_fault : NULL;
}

// The same for the sprite's palette and those of its skins.
static const Report *any_palette_fault(const SpriteSource *source) {
    const SideFiles *side = source->side_files;
    const Report *fault = palette_fault(&source->palette);
    for (size_t i = 0; !fault && side && i < side->palettes.count; i++)
        fault = palette_fault(&side->palettes.items[i].palette);
    return fault;
}

static Hash content_of(const SpriteSource *source) {
    const SideFiles *side = source->side_files;
    const Hash parts[] = {source_content(source), side ? side->maps_hash : (Hash){0},
                          side ? side->palettes_hash : (Hash){0}};
    return hash_bytes((Hash){0}, parts, sizeof parts);
}

PreviousVersion describe_version(const SpriteSource *source, const Sprite *sprite) {
    return (PreviousVersion){
        .content = content_of(source),
        .settings = source->settings.content,
        .members = source->members_hash,
        .image_count = sprite->images.count,
        .has_sheet = source->sheet.json != NULL,
        .is_image_intact = !sprite->info.damaged,
        .are_settings_intact = source->settings.name && !json_file_is_unfinished(&source->settings),
        .are_defaults_intact = source->defaults.name && !json_file_is_unfinished(&source->defaults),
        .is_sheet_intact = !source->sheet.name || source->sheet.json,
        .are_maps_intact = sprite->surface_map.sprite && !sprite->has_damaged_map,
        .is_palette_intact = !any_palette_fault(source)};
}

void load_job_drop_result(LoadJob *job) {
    while (job->skins.count > 0) {
        const PreparedSkin *skin = &job->skins.items[--job->skins.count];
        sprite_release(skin->sprite);
        sprite_release(skin->earlier);
    }
    sprite_release(job->sprite);
    source_destroy(job->source);
    job->sprite = NULL;
    job->source = NULL;
}

void load_job_free(LoadJob *job) {
    load_job_drop_result(job);
    sprite_release(job->earlier);
    memory_free(job->skins.items);
    file_names_free(&job->files);
    cJSON_Delete(job->overrides);
    memory_free(job->name);
}

static bool fail_as_unfinished(const JsonFile *file, Report *report) {
    return report_fail(report, WISP_ERROR_DAMAGED, "in %.80s: %.120s", text_base_name(file->name),
                       file->is_empty ? "the file is empty" : file->fault.cause);
}

// A first load carries on without a broken settings file, sheet or palette. But a file also looks
// broken while it is being saved, so a broken one may not replace one that is intact.
static bool may_replace(const SpriteSource *source, PreviousVersion previous, Report *report) {
    const JsonFile *settings = &source->settings;
    const Report *palette = any_palette_fault(source);
    if (previous.are_settings_intact && json_file_is_unfinished(settings))
        return fail_as_unfinished(settings, report);
    if (previous.are_defaults_intact && json_file_is_unfinished(&source->defaults))
        return fail_as_unfinished(&source->defaults, report);
    if (previous.is_sheet_intact && source->sheet.name && !source->sheet.json)
        return report_fail(report, WISP_ERROR_DAMAGED, "in %.80s: %.120s",
                           text_base_name(source->sheet.name), source->sheet.fault.cause);
    if (previous.has_sheet && !source->sheet.name &&
        (source->sheet_is_unfinished || json_file_is_unfinished(settings)))
        return report_fail(report, WISP_ERROR_DAMAGED, "its sheet's JSON is empty or broken");
    return !(previous.is_palette_intact && palette) ||
           report_fail(report, WISP_ERROR_DAMAGED, "its palette: %.200s", palette->cause);
}

void load_job_read(LoadJob *job, const wisp_host *host) {
    if (job->source)
        return;
    const Fetcher fetcher = {host, &job->files};
    Report *report = &job->report;
    SpriteSource *source = job->source = memory_zeroed(1, sizeof *source);
    if (!source) {
        report_no_memory(report);
        return;
    }
    const bool read = source_read(source, &fetcher, !(job->flags & WISP_LOAD_NO_SETTINGS), report);
    if (read && job->overrides && hash_equal(source->settings.content, job->previous.settings)) {
        source->overrides = job->overrides;
        job->overrides = NULL;
        source_read_palette(source, &fetcher, job->name);
    }
    if (read)
        side_files_read(source, &fetcher, job->name);
    if (source->lacked_memory)
        report_no_memory(report);
    if (!read || source->lacked_memory || !may_replace(source, job->previous, report) ||
        (job->kind == LOAD_REFRESH && hash_equal(content_of(source), job->previous.content)))
        load_job_drop_result(job);
}

// If the backlog is full, the pixels are freed here, and decoded again when a renderer wants them.
static Sprite *build_skin(const LoadJob *job, BuildOptions options, const wisp_host *host,
                          Report *report) {
    options.cancel = job->cancel;
    Sprite *sprite = source_build_with(job->source, options, host, report);
    if (sprite && !surface_map_attach(sprite, job->source, options, host, report)) {
        sprite_release(sprite);
        return NULL;
    }
    Sprite *surface = sprite ? sprite->surface_map.sprite : NULL;
    if (surface && surface->references == 1) // one that is shared is not this thread's to change
        sprite_join_backlog(surface, job->backlog);
    if (sprite && !(job->flags & WISP_LOAD_KEEP_PIXELS))
        sprite_join_backlog(sprite, job->backlog);
    return sprite;
}

// A skin that fails here is built again, and its failure reported, when an entity next uses it.
static void build_skins(LoadJob *job, const wisp_host *host) {
    const size_t count = MIN(job->skins.count, job->sprite->skins.count);
    for (uint32_t i = 0; i < count; i++) {
        PreparedSkin *skin = &job->skins.items[i];
        const BuildOptions options = {i, .earlier = skin->earlier, .first_skin = job->sprite};
        if (skin->earlier)
            skin->sprite = build_skin(job, options, host, &(Report){.file = job->name});
    }
}

// A file that is cut exactly between two images decodes without a fault. Only its missing trailer
// gives it away, and since some programs never write one, that counts only if images have gone.
static void refuse_if_cut_short(LoadJob *job) {
    const Sprite *sprite = job->sprite;
    const PreviousVersion *previous = &job->previous;
    if (sprite->info.damaged && previous->is_image_intact)
        report_fail(&job->report, WISP_ERROR_DAMAGED, "the file is damaged or cut short");
    else if (sprite->has_damaged_map && previous->are_maps_intact)
        report_fail(&job->report, WISP_ERROR_DAMAGED,
                    "its brightmap or normal map is damaged or cut short");
    else if (sprite->lacks_trailer && previous->is_image_intact &&
             sprite->images.count < previous->image_count &&
             !hash_equal(job->source->members_hash, previous->members))
        report_fail(&job->report, WISP_ERROR_DAMAGED,
                    "the file is cut short: it has no trailer, and only %zu of its %zu images",
                    sprite->images.count, previous->image_count);
}

void load_job_build(LoadJob *job, const wisp_host *host) {
    SpriteSource *source = job->source;
    Report *report = &job->report;
    if (!source)
        return;
    source->needs_all_files |= job->previous.is_image_intact;
    source->needs_whole_images = job->flags & WISP_LOAD_KEEP_PIXELS;
    const BuildOptions options = job->kind == LOAD_SKIN
                                     ? (BuildOptions){job->skin, .first_skin = job->earlier}
                                     : (BuildOptions){.earlier = job->earlier};
    job->sprite = build_skin(job, options, host, report);
    if (report->status == WISP_ERROR_SETTING && job->kind == LOAD_REFRESH) {
        // An override no longer fits the new art.
        const Report refusal = *report;
        *report = (Report){.file = job->name};
        report_warn(report, "the settings that were being tried are dropped: %s", refusal.cause);
        cJSON_Delete(source->overrides);
        source->overrides = NULL;
        source_read_palette(source, &(Fetcher){host, &job->files}, job->name);
        side_files_read(source, &(Fetcher){host, &job->files}, job->name);
        job->sprite = build_skin(job, options, host, report);
    }
    if (job->sprite)
        refuse_if_cut_short(job);
    if (report->status != WISP_OK)
        load_job_drop_result(job);
    else if (job->sprite)
        build_skins(job, host);
}
