// `wisp info`, for people and as JSON.
#include "engine/tools/tools.h"

#include <cJSON.h>
#include <math.h>

enum { MOST_IMAGES_LISTED = 16 };

// Names may be in any encoding, and JSON must be UTF-8.
static cJSON *json_text(const char *text) {
    Writer utf8 = {0};
    while (*text)
        write_utf8(&utf8, text_next_character(&text));
    cJSON *json = cJSON_CreateString(writer_text(&utf8));
    writer_free(&utf8);
    return must(json);
}

// A float's last digits are noise: 0.1 should print as 0.1.
static double tidy(float number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number);
    return strtod(digits, NULL) + 0.0;
}

static cJSON *describe_image(const wisp_image_info *image) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "width", image->width);
    cJSON_AddNumberToObject(json, "height", image->height);
    cJSON_AddItemToObject(json, "origin", cJSON_CreateDoubleArray(image->origin, 2));
    cJSON_AddNumberToObject(json, "duration", image->duration_ms);
    return must(json);
}

static cJSON *describe_sequence(const wisp_sequence_info *sequence) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "name", json_text(sequence->name));
    cJSON_AddNumberToObject(json, "from", sequence->from);
    cJSON_AddNumberToObject(json, "to", sequence->to);
    cJSON_AddStringToObject(json, "direction", wisp_direction_name(sequence->direction));
    cJSON_AddNumberToObject(json, "repeat", sequence->repeat);
    cJSON_AddNumberToObject(json, "rotations", sequence->rotations);
    cJSON_AddBoolToObject(json, "mirror", sequence->mirror);
    cJSON_AddNumberToObject(json, "duration", sequence->duration); // infinity prints as null
    return must(json);
}

static cJSON *describe_light(const wisp_light *light) {
    if (light->radius == 0)
        return must(cJSON_CreateNull());
    const double color[] = {tidy(light->color[0]), tidy(light->color[1]), tidy(light->color[2])};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "color", cJSON_CreateDoubleArray(color, 3));
    cJSON_AddNumberToObject(json, "radius", tidy(light->radius));
    cJSON_AddBoolToObject(json, "shadow", light->shadow);
    return must(json);
}

static void add_settings(cJSON *json, const wisp_sprite_info *info) {
    cJSON_AddStringToObject(json, "format", info->format);
    cJSON_AddStringToObject(json, "blend", wisp_blend_name(info->blend));
    cJSON_AddStringToObject(json, "orientation", wisp_orientation_name(info->orientation));
    cJSON_AddNumberToObject(json, "scale", info->scale);
    cJSON_AddStringToObject(json, "filter", wisp_filter_name(info->filter));
    cJSON_AddStringToObject(json, "phase", wisp_phase_name(info->phase));
    cJSON_AddBoolToObject(json, "interpolate", info->interpolate);
    cJSON_AddBoolToObject(json, "lit", info->lit);
    cJSON_AddBoolToObject(json, "shadow", info->shadow);
    cJSON_AddBoolToObject(json, "receiveShadow", info->receive_shadow);
    cJSON_AddNumberToObject(json, "soft", info->soft);
    cJSON_AddItemToObject(json, "light", describe_light(&info->light));
    cJSON_AddBoolToObject(json, "damaged", info->damaged);
}

static void add_bounds(cJSON *json, wisp_bounds bounds) {
    cJSON_AddNumberToObject(json, "left", tidy(bounds.left));
    cJSON_AddNumberToObject(json, "right", tidy(bounds.right));
    cJSON_AddNumberToObject(json, "up", tidy(bounds.up));
    cJSON_AddNumberToObject(json, "down", tidy(bounds.down));
    cJSON_AddNumberToObject(json, "radius", tidy(bounds.radius));
}

static void print_json(const ToolJob *job) {
    const wisp_sprite_info *info = job->info;
    cJSON *json = must(cJSON_CreateObject());
    add_settings(json, info);
    cJSON *images = must(cJSON_AddArrayToObject(json, "images"));
    for (uint32_t i = 0; i < info->image_count; i++)
        cJSON_AddItemToArray(images, describe_image(wisp_get_image(job->library, job->sprite, i)));
    cJSON *sequences = must(cJSON_AddArrayToObject(json, "sequences"));
    for (int32_t i = 0; i < (int32_t)info->sequence_count; i++)
        cJSON_AddItemToArray(sequences,
                             describe_sequence(wisp_get_sequence(job->library, job->sprite, i)));
    add_bounds(must(cJSON_AddObjectToObject(json, "bounds")), info->bounds);
    cJSON *regions = must(cJSON_AddObjectToObject(json, "regions"));
    for (uint32_t i = 0; i < info->region_count; i++) {
        const wisp_region_info *region = wisp_get_region(job->library, job->sprite, i);
        const int box[] = {region->rect.x, region->rect.y, region->rect.width, region->rect.height};
        cJSON_AddItemToObject(regions, region->name, cJSON_CreateIntArray(box, 4));
    }
    cJSON_AddArrayToObject(json, "skins");
    cJSON *warnings = must(cJSON_AddArrayToObject(json, "warnings"));
    for (uint32_t i = 0; i < info->warning_count; i++)
        cJSON_AddItemToArray(warnings, json_text(info->warnings[i]));

    char *text = must(cJSON_PrintUnformatted(json));
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

static void print_sequence(Log *log, int32_t frame, const wisp_sequence_info *sequence) {
    Writer line = {0};
    write_format(&line, "  frame %d", frame);
    if (*sequence->name)
        write_format(&line, " \"%s\"", sequence->name);
    write_format(&line, ": images %u to %u", sequence->from, sequence->to);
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
        write_format(&line, "%u play%s", sequence->repeat, sequence->repeat == 1 ? "" : "s");
    log_print(log, "%s", writer_text(&line));
    writer_free(&line);
}

static void print_text(const ToolJob *job) {
    const wisp_sprite_info *info = job->info;
    const wisp_bounds *bounds = &info->bounds;
    log_print(job->log, "%s: %s, %u image%s%s", info->name, info->format, info->image_count,
              info->image_count == 1 ? "" : "s", info->damaged ? ", damaged" : "");
    log_print(job->log, "  blend %s, orientation %s, filter %s, phase %s, scale %g%s",
              wisp_blend_name(info->blend), wisp_orientation_name(info->orientation),
              wisp_filter_name(info->filter), wisp_phase_name(info->phase), info->scale,
              info->interpolate ? ", interpolated" : "");
    if (info->lit || info->shadow || info->receive_shadow || info->soft > 0 ||
        info->light.radius > 0)
        log_print(job->log, "  %s, casts %s, takes %s, soft %g, light radius %g",
                  info->lit ? "lit" : "unlit", info->shadow ? "shadows" : "no shadow",
                  info->receive_shadow ? "shadows" : "no shadow", info->soft, info->light.radius);
    log_print(job->log, "  reaches %g left, %g right, %g up and %g down", bounds->left,
              bounds->right, bounds->up, bounds->down);
    for (int32_t i = 0; i < (int32_t)info->sequence_count; i++)
        print_sequence(job->log, i, wisp_get_sequence(job->library, job->sprite, i));
    for (uint32_t i = 0; i < info->region_count; i++) {
        const wisp_region_info *region = wisp_get_region(job->library, job->sprite, i);
        log_print(job->log, "  region \"%s\": %dx%d at %d, %d", region->name, region->rect.width,
                  region->rect.height, region->rect.x, region->rect.y);
    }
    for (uint32_t i = 0; i < MIN(info->image_count, MOST_IMAGES_LISTED); i++) {
        const wisp_image_info *image = wisp_get_image(job->library, job->sprite, i);
        log_print(job->log, "  image %u: %dx%d, origin %g, %g, %g ms", i, image->width,
                  image->height, image->origin[0], image->origin[1], image->duration_ms);
    }
    if (info->image_count > MOST_IMAGES_LISTED)
        log_print(job->log, "  and %u more, which --json lists",
                  info->image_count - MOST_IMAGES_LISTED);
}

bool tool_info(const ToolJob *job) {
    (job->flags->json ? print_json : print_text)(job);
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           log_error(job->log, "cannot write to standard output");
}
