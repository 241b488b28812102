#include "engine/tools/info.h"

#include "engine/base/numbers.h"
#include "engine/files/folders.h"
#include "engine/tools/describe.h"

#include <math.h>

enum { MAX_IMAGES_LISTED = 16 };

// Deletes the JSON.
static void print_json(cJSON *json) {
    char *text = must(cJSON_PrintUnformatted(json));
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

// Writes a range if the sequence plays its images in a row, and otherwise the first view's list.
static void write_images(Writer *line, const ToolJob *job, int32_t frame) {
    const wisp_sequence_info *sequence = wisp_get_sequence(job->library, job->sprite, frame);
    const int32_t first = wisp_get_sequence_image(job->library, job->sprite, frame, 0, 0);
    bool is_range = true;
    for (uint32_t i = 1; i < sequence->steps; i++)
        is_range &=
            wisp_get_sequence_image(job->library, job->sprite, frame, 0, i) - first == (int32_t)i;
    if (is_range) {
        write_format(line, ": images %u to %u", sequence->from, sequence->to);
        return;
    }
    for (uint32_t i = 0; i < MIN(sequence->steps, MAX_IMAGES_LISTED); i++)
        write_format(line, "%s %d", i ? "" : ": images",
                     wisp_get_sequence_image(job->library, job->sprite, frame, 0, i));
    if (sequence->steps > MAX_IMAGES_LISTED)
        write_format(line, " and %u more", sequence->steps - MAX_IMAGES_LISTED);
}

static void print_sequence(const ToolJob *job, int32_t frame) {
    const wisp_sequence_info *sequence = wisp_get_sequence(job->library, job->sprite, frame);
    Writer line = {0};
    write_format(&line, "  frame %d", frame);
    if (*sequence->name)
        write_format(&line, " \"%s\"", sequence->name);
    write_images(&line, job, frame);
    if (sequence->rotations > 1)
        write_format(&line, ", %u rotations%s", sequence->rotations,
                     sequence->mirror ? " (mirrored)" : "");
    if (sequence->duration == 0)
        write_text(&line, ", a still");
    else
        write_format(&line, ", %s, %g s a play, ", wisp_direction_name(sequence->direction),
                     sequence->cycle);
    if (isinf(sequence->duration))
        write_text(&line, "endless");
    else if (sequence->duration > 0)
        write_format(&line, "%u play%s", sequence->repeat, plural(sequence->repeat));
    log_print(job->log, "%s", writer_text(&line));
    writer_free(&line);
}

static void print_text(const ToolJob *job) {
    const wisp_sprite_info *info = job->info;
    const wisp_bounds *bounds = &info->bounds;
    log_print(job->log, "%s: %s, %u image%s%s", info->name, info->format, info->image_count,
              plural(info->image_count), info->damaged ? ", damaged" : "");
    char *aspect = info->aspect != 1 ? string_format(", aspect %g", info->aspect) : string_copy("");
    log_print(job->log, "  blend %s, orientation %s, filter %s, phase %s, scale %g%s%s",
              wisp_blend_name(info->blend), wisp_orientation_name(info->orientation),
              wisp_filter_name(info->filter), wisp_phase_name(info->phase), info->scale, aspect,
              info->interpolate ? ", interpolated" : "");
    free(aspect);
    if (info->lit || info->shadow || info->receive_shadow || info->soft > 0 ||
        info->light.radius > 0)
        log_print(job->log, "  %s, casts %s, takes %s, soft %g, light radius %g",
                  info->lit ? "lit" : "unlit", info->shadow ? "shadows" : "no shadow",
                  info->receive_shadow ? "shadows" : "no shadow", info->soft, info->light.radius);
    if (info->contact_shadow || info->lean > 0 || info->depth_bias > 0)
        log_print(job->log, "  %s contact shadow, lean %g, depth bias %g",
                  info->contact_shadow ? "a" : "no", info->lean, info->depth_bias);
    log_print(job->log, "  reaches %g left, %g right, %g up and %g down", bounds->left,
              bounds->right, bounds->up, bounds->down);
    for (int32_t i = 0; i < (int32_t)info->sequence_count; i++)
        print_sequence(job, i);
    for (uint32_t i = 0; i < info->region_count; i++) {
        const wisp_region_info *region = wisp_get_region(job->library, job->sprite, i);
        log_print(job->log, "  region \"%s\": %dx%d at %d, %d", region->name, region->rect.width,
                  region->rect.height, region->rect.x, region->rect.y);
    }
    for (uint32_t i = 0; i < info->layer_count; i++) {
        const wisp_layer_info *layer = wisp_get_layer(job->library, job->sprite, i);
        log_print(job->log, "  %s \"%s\"%s", layer->is_group ? "group" : "layer", layer->name,
                  layer->is_visible ? "" : ", hidden");
    }
    for (uint32_t i = 0; i < info->skin_count; i++)
        log_print(job->log, "  skin %u \"%s\"", i, info->skins[i]);
    for (uint32_t i = 0; i < MIN(info->image_count, MAX_IMAGES_LISTED); i++) {
        const wisp_image_info *image = wisp_get_image(job->library, job->sprite, i);
        log_print(job->log, "  image %u: %dx%d, origin %g, %g, %g ms%s%s", i, image->width,
                  image->height, image->origin[0], image->origin[1], image->duration_ms,
                  image->name ? ", " : "", image->name ? image->name : "");
    }
    if (info->image_count > MAX_IMAGES_LISTED)
        log_print(job->log, "  and %u more, which --json lists",
                  info->image_count - MAX_IMAGES_LISTED);
}

bool tool_info(const ToolJob *job) {
    if (job->flags->json)
        print_json(describe_sprite(job->library, job->sprite));
    else
        print_text(job);
    return true;
}

static void add_prefix(void *list, const char *prefix) {
    cJSON_AddItemToArray(list, json_text(prefix));
}

bool tool_info_collection(const ToolJob *job) {
    const char *name = job->input;
    cJSON *json = must(cJSON_CreateObject());
    const bool is_folder = folder_exists(&job->services->files, name);
    const bool is_archive = !is_folder && is_mod_archive_name(name);
    cJSON_AddStringToObject(json, "format", is_folder ? "folder" : is_archive ? "pk3" : "wad");
    cJSON *sprites = must(cJSON_AddArrayToObject(json, "sprites"));
    const bool listed = wisp_list_collection(job->library, name, add_prefix, sprites) == WISP_OK;
    if (listed && job->flags->json) {
        print_json(json);
        return true;
    }
    const size_t count = (size_t)cJSON_GetArraySize(sprites);
    if (listed)
        log_print(job->log, "%s: %s with %zu sprite%s, each named as %s:NAME", name,
                  is_folder    ? "a folder"
                  : is_archive ? "an archive"
                               : "a WAD",
                  count, plural(count), text_base_name(name));
    for (const cJSON *sprite = sprites->child; sprite; sprite = sprite->next)
        log_print(job->log, "  %s", sprite->valuestring);
    cJSON_Delete(json);
    return listed;
}
