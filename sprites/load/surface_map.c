#include "sprites/load/surface_map.h"

#include "sprites/data/relief.h"
#include "sprites/data/surface_pixels.h"
#include "sprites/data/trim.h"
#include "sprites/load/cached.h"
#include "sprites/settings/maps.h"
#include "sprites/settings/settings.h"

#include <stdio.h>

// Raise it when the same inputs give other pixels.
#define SURFACE_MAP_VERSION "surface 1"

typedef enum MapOrigin { FROM_NOWHERE, FROM_FILE, FROM_LAYER, FROM_COLORS } MapOrigin;

typedef struct MapPlan {
    MapOrigin origin;
    const char *name; // of the file or the layer
    const MapFile *file;
} MapPlan;

typedef struct SurfaceBuild {
    const Sprite *sprite;
    bool may_read_pixels; // the sprite's own
    const SpriteSource *source;
    BuildOptions options;
    const wisp_host *host;
    MapPlan plans[SPRITE_MAP_KINDS]; // one that is left out comes from nowhere
    bool is_green_down;
    Report report;
    bool has_damaged_map;
    Sprite *surface; // owned

    // The map that is being added.
    SpriteMapKind kind;
    const Image *still; // its only image
    size_t visited;     // how many of the surface's images have taken it
} SurfaceBuild;

static bool has_layer(const Sprite *sprite, const char *name) {
    for (size_t i = 0; i < sprite->layers.count; i++)
        if (strcmp(sprite->layers.items[i].name, name) == 0)
            return true;
    return false;
}

static MapPlan plan_map(const SurfaceBuild *build, const Settings *settings, SpriteMapKind kind) {
    const cJSON *json = settings_find(settings, MAP_KEYS[kind]).json;
    const MapChoice choice = map_choice_of(json, kind);
    const SideFiles *files = build->source->side_files;
    const MapFile *file = files ? &files->maps[kind] : NULL;
    if (!takes_map(&build->sprite->info, kind) || choice == MAP_NONE)
        return (MapPlan){FROM_NOWHERE, NULL, NULL};
    if (choice == MAP_GENERATED)
        return (MapPlan){files || kind == MAP_NORMAL ? FROM_COLORS : FROM_NOWHERE, NULL, NULL};
    if (choice == MAP_NAMED && has_layer(build->sprite, json->valuestring))
        return (MapPlan){FROM_LAYER, json->valuestring, NULL};
    const char *name = choice == MAP_NAMED ? json->valuestring : file ? file->name : NULL;
    return (MapPlan){name && file ? FROM_FILE : FROM_NOWHERE, name, file};
}

static bool has_maps(const SurfaceBuild *build) {
    return build->plans[MAP_BRIGHTMAP].origin != FROM_NOWHERE ||
           build->plans[MAP_NORMAL].origin != FROM_NOWHERE;
}

// Plans both maps, and returns a hash of all that the surface map depends on.
static Hash plan_maps(SurfaceBuild *build) {
    const Settings settings = source_settings(build->source);
    const char *green = cJSON_GetStringValue(settings_find(&settings, "normalGreen").json);
    build->is_green_down = green && text_equal_nocase(green, "down");
    Hash inputs = hash_text(build->sprite->decoded->plain_inputs, SURFACE_MAP_VERSION);
    for (SpriteMapKind kind = 0; kind < SPRITE_MAP_KINDS; kind++) {
        build->plans[kind] = plan_map(build, &settings, kind);
        inputs = hash_number(inputs, build->plans[kind].origin);
    }
    const SideFiles *files = build->source->side_files;
    return files ? hash_bytes(inputs, &files->maps_hash, sizeof(Hash)) : inputs;
}

// Returns true, as the sprite does without the map.
static bool leave_out(SurfaceBuild *build, const char *cause) {
    MapPlan *plan = &build->plans[build->kind];
    report_warn(&build->report, "its %s %.120s is left out: %.300s",
                build->kind == MAP_NORMAL ? "normal map" : "brightmap", plan->name, cause);
    plan->origin = FROM_NOWHERE;
    return true;
}

// Returns null, which stops a visit, if the image is not of the size that the sprite was loaded
// with.
static Image *surface_for(const SurfaceBuild *build, uint32_t index, const Image *image) {
    Image *surface =
        index < build->surface->images.count ? &build->surface->images.items[index] : NULL;
    return surface && map_fits(&image->info, &surface->info) ? surface : NULL;
}

// The palette of a Quake file tells apart two indexes of the same colour.
static bool has_quake_indexes(const SurfaceBuild *build) {
    return build->source->format->uses_game_palette && !build->sprite->decoded->has_own_palette &&
           build->source->members.list.count == 1;
}

static bool take_colors(void *user, uint32_t index, const Image *image) {
    SurfaceBuild *build = user;
    Image *surface = surface_for(build, index, image);
    if (!surface || memcmp(&surface->trim, &image->trim, sizeof image->trim) != 0)
        return false;
    surface_begin_image(surface, image);
    if (build->plans[MAP_BRIGHTMAP].origin == FROM_COLORS && !has_quake_indexes(build))
        surface_add_fullbrights(surface, image, build->source->side_files->game_palette.rgb);
    if (build->plans[MAP_NORMAL].origin == FROM_COLORS && !relief_estimate(image, surface->pixels))
        return false;
    build->visited++;
    return true;
}

static bool take_map(void *user, uint32_t index, const Image *map) {
    SurfaceBuild *build = user;
    Image *surface = surface_for(build, index, map);
    if (surface && build->kind == MAP_BRIGHTMAP)
        surface_add_brightmap(surface, map);
    else if (surface)
        surface_add_normals(surface, map, build->is_green_down);
    build->visited += surface != NULL;
    return surface != NULL;
}

// The files have been decoded before, so only a lack of memory or the flag can end a visit early.
static bool check_visit(SurfaceBuild *build) {
    return check_not_cancelled(build->options.cancel, &build->report) &&
           (build->visited == build->surface->images.count || report_no_memory(&build->report));
}

// Visits the images of a decoded sprite. With `is_still`, its first stands for all.
static bool visit_held(SurfaceBuild *build, const Sprite *sprite, bool is_still,
                       ImageVisitor visitor) {
    build->visited = 0;
    for (uint32_t i = 0; i < build->surface->images.count && !is_cancelled(build->options.cancel);
         i++)
        if (!visitor.visit(build, i, &sprite->images.items[is_still ? 0 : i]))
            break;
    return check_visit(build);
}

static void visit_source(SurfaceBuild *build, const SpriteSource *source, const MapPass *pass,
                         ImageVisitor visitor) {
    const bool is_own = source == build->source;
    const BuildOptions options = {is_own ? build->options.skin : 0, build->options.cancel,
                                  .map_pass = pass};
    build->visited = 0;
    visitor.user = build;
    source_visit_images(
        source, options, build->host, visitor,
        &(Report){.file = is_own ? build->report.file : build->plans[build->kind].file->name});
}

static bool add_colors(SurfaceBuild *build) {
    const Sprite *sprite = build->sprite;
    const ImageVisitor visitor = {.visit = take_colors};
    if (build->may_read_pixels && sprite_has_pixels(sprite) &&
        hash_equal(sprite->decoded->inputs, sprite->decoded->plain_inputs))
        return visit_held(build, sprite, false, visitor);
    visit_source(build, build->source, &(MapPass){0}, visitor);
    return check_visit(build);
}

static bool add_from_own_files(SurfaceBuild *build, MapPass pass) {
    visit_source(build, build->source, &pass, (ImageVisitor){.visit = take_map});
    return check_visit(build);
}

static bool add_quake_fullbrights(SurfaceBuild *build) {
    uint8_t mask[256][3] = {{0}};
    memset(mask[FIRST_FULLBRIGHT], 255, (256 - FIRST_FULLBRIGHT) * sizeof mask[0]);
    PaletteSwap swap = {.rgb = (const uint8_t *)mask, .count = 256};
    return add_from_own_files(build, (MapPass){.swap = &swap});
}

static bool replace_sheet(void *user, Image *sheet) {
    SurfaceBuild *build = user;
    const bool fits = map_fits(&build->still->info, &sheet->info);
    if (fits)
        stretch_map(sheet, build->still, build->kind);
    build->still = fits ? NULL : build->still;
    return fits;
}

// Cuts a still as the sprite's own sheet is cut. Returns false if it is no such sheet. A still of
// the very size of the sprite's images is taken for one of those.
static bool try_as_sheet(SurfaceBuild *build, const Image *still) {
    const wisp_image_info *first = &build->sprite->images.items[0].info;
    const Settings settings = source_settings(build->source);
    if ((!build->source->sheet.name && !settings_find(&settings, "sheet").json) ||
        (still->info.width == first->width && still->info.height == first->height))
        return false;
    build->still = still;
    visit_source(build, build->source, &(MapPass){.edit_sheet = replace_sheet, .user = build},
                 (ImageVisitor){.visit = take_map});
    return !build->still;
}

static bool add_decoded_map(SurfaceBuild *build, const Sprite *map) {
    const size_t count = build->sprite->images.count;
    const bool is_still = map->images.count == 1;
    char cause[160];
    if (map->info.damaged) {
        build->has_damaged_map = true;
        return leave_out(build, "the file is damaged or cut short");
    }
    if (!warnings_copy(&map->warnings, 0, &build->report.warnings))
        return report_no_memory(&build->report);
    if (is_still && sprite_has_pixels(map) && try_as_sheet(build, &map->images.items[0]))
        return check_visit(build);
    if (!is_still && map->images.count != count) {
        snprintf(cause, sizeof cause, "it has %zu images, and the sprite has %zu",
                 map->images.count, count);
        return leave_out(build, cause);
    }
    for (size_t i = 0; i < count; i++) {
        const wisp_image_info *its = &map->images.items[is_still ? 0 : i].info;
        const wisp_image_info *own = &build->sprite->images.items[i].info;
        if (map_fits(its, own))
            continue;
        snprintf(cause, sizeof cause,
                 "at %dx%d it lacks the proportions of image %zu, which is %dx%d", its->width,
                 its->height, i, own->width, own->height);
        return leave_out(build, cause);
    }
    if (sprite_has_pixels(map))
        return visit_held(build, map, is_still, (ImageVisitor){.visit = take_map});
    if (is_still && count > 1)
        return leave_out(build, "it is too large");
    visit_source(build, build->plans[build->kind].file->source, NULL,
                 (ImageVisitor){.visit = take_map});
    return check_visit(build);
}

static bool add_from_file(SurfaceBuild *build, const MapFile *file) {
    Report fault = file->fault;
    Sprite *map = NULL;
    if (file->source) {
        fault = (Report){.file = file->name};
        map = source_build_with(file->source, (BuildOptions){.cancel = build->options.cancel},
                                build->host, &fault);
    }
    if (map) {
        const bool is_added = add_decoded_map(build, map);
        sprite_release(map);
        return is_added;
    }
    if (fault.status == WISP_ERROR_MEMORY)
        return report_no_memory(&build->report);
    const bool is_missing = fault.status == WISP_ERROR_NOT_FOUND;
    build->has_damaged_map |= !is_missing;
    return check_not_cancelled(build->options.cancel, &build->report) &&
           leave_out(build, is_missing && build->sprite->layers.count > 0
                                ? "there is no such layer or file"
                                : fault.cause);
}

static bool add_map(SurfaceBuild *build, SpriteMapKind kind) {
    const MapPlan plan = build->plans[kind];
    build->kind = kind;
    if (plan.origin == FROM_FILE)
        return add_from_file(build, plan.file);
    if (plan.origin == FROM_LAYER)
        return add_from_own_files(build, (MapPass){.layer = plan.name});
    if (plan.origin == FROM_COLORS && kind == MAP_BRIGHTMAP && has_quake_indexes(build))
        return add_quake_fullbrights(build);
    return true;
}

static bool read_from_cache(SurfaceBuild *build, Hash inputs) {
    Sprite *cached = build->host->read_cache ? cached_read(build->host, inputs) : NULL;
    if (cached && sprite_has_pixels(cached) && sprites_have_same_shape(cached, build->sprite))
        build->surface = cached;
    else
        sprite_release(cached);
    return build->surface != NULL;
}

// Unlike the sprite's own images, those of its surface map are all in memory together.
static bool check_size(SurfaceBuild *build) {
    uint64_t pixels = 0;
    for (size_t i = 0; i < build->sprite->images.count; i++)
        pixels += trimmed_bytes(&build->sprite->images.items[i]) / sizeof(Rgba);
    if (pixels > MAX_IMAGE_PIXELS)
        report_warn(
            &build->report,
            "its brightmap and normal map are left out: it has over %d (2^27) pixels once trimmed",
            MAX_IMAGE_PIXELS);
    return pixels <= MAX_IMAGE_PIXELS;
}

// Leaves `surface` null if it fails, or if every map is left out.
static void make_surface(SurfaceBuild *build, Hash inputs) {
    if (!check_size(build) || read_from_cache(build, inputs))
        return;
    Sprite *surface = build->surface = surface_create(build->sprite);
    const bool is_made =
        (surface || report_no_memory(&build->report)) && add_colors(build) &&
        add_map(build, MAP_BRIGHTMAP) && add_map(build, MAP_NORMAL) && has_maps(build) &&
        decoding_ensure_sequence(&(Decoding){.sprite = surface, .report = &build->report});
    if (!is_made || !surface) {
        sprite_release(surface);
        build->surface = NULL;
        return;
    }
    surface->info.format = build->sprite->info.format;
    for (size_t i = 0; i < surface->images.count; i++)
        surface_finish_image(&surface->images.items[i]);
    // As with any sprite, one that warns is not cached, so that it warns at every load.
    if (build->host->read_cache && build->report.warnings.count == 0)
        cached_write(build->host, inputs, surface);
}

static bool share_surface(Sprite *sprite, const Sprite *other, Hash inputs) {
    if (!other || !other->surface_map.sprite || !hash_equal(other->surface_map.inputs, inputs) ||
        !sprites_have_same_shape(sprite, other))
        return false;
    sprite->surface_map = other->surface_map;
    sprite->has_damaged_map = other->has_damaged_map;
    sprite_retain(sprite->surface_map.sprite);
    return true;
}

static bool add_warnings(Sprite *sprite, const Warnings *warnings) {
    const bool has_memory = warnings_copy(warnings, 0, &sprite->warnings);
    sprite->info.warnings = (const char *const *)sprite->warnings.items;
    sprite->info.warning_count = (uint32_t)sprite->warnings.count;
    return has_memory;
}

bool surface_map_attach(Sprite *sprite, const SpriteSource *source, BuildOptions options,
                        const wisp_host *host, Report *report) {
    SurfaceBuild build = {sprite, true, source, options, host, .report.file = report->file};
    const Hash inputs = plan_maps(&build);
    if (!has_maps(&build))
        return true;
    if (share_surface(sprite, options.earlier, inputs) ||
        share_surface(sprite, options.first_skin, inputs))
        return add_warnings(sprite, &sprite->surface_map.sprite->warnings) ||
               report_no_memory(report);
    make_surface(&build, inputs);
    if (!add_warnings(sprite, &build.report.warnings))
        report_no_memory(&build.report);
    sprite->has_damaged_map = build.has_damaged_map;
    if (build.surface) {
        sprite->surface_map =
            (SurfaceMap){build.surface, inputs, build.plans[MAP_NORMAL].origin != FROM_NOWHERE};
        build.surface->warnings = build.report.warnings;
    } else {
        warnings_free(&build.report.warnings);
    }
    return build.report.status == WISP_OK ||
           report_fail(report, build.report.status, "%s", build.report.cause);
}

Sprite *surface_map_rebuild(const Sprite *sprite, const SpriteSource *source, BuildOptions options,
                            const wisp_host *host) {
    SurfaceBuild build = {sprite, false, source, options, host, .report.file = ""};
    make_surface(&build, plan_maps(&build));
    warnings_free(&build.report.warnings);
    return build.surface;
}
