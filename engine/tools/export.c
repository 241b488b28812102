#include "engine/tools/export.h"

#include "encoders/encoders.h"
#include "engine/base/numbers.h"
#include "engine/platform/disk.h"

// The caller frees the path.
static char *numbered_path(const char *folder, uint32_t number) {
    char name[16];
    snprintf(name, sizeof name, "%04u.png", number);
    return tool_path_in(folder, name);
}

// A program that reads the folder would take a file with a higher number for one more image.
static void warn_of_older_images(const ToolJob *job, const char *folder, uint32_t count) {
    Strings names = disk_list(*folder ? folder : ".");
    const char *first = NULL;
    size_t older = 0;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const size_t digits = strspn(name, "0123456789");
        if (digits >= 4 && strcmp(name + digits, ".png") == 0 &&
            strtoull(name, NULL, 10) >= count && older++ == 0)
            first = name;
    }
    if (first) {
        char *path = tool_path_in(folder, first);
        log_warning(
            job->log,
            "%s: it was there before, and is no image of this sprite (%zu such file%s in all)",
            path, older, plural(older));
        free(path);
    }
    strings_free(&names);
}

typedef struct FolderExport {
    const ToolJob *job;
    const char *folder;
    uint32_t saved_count;
} FolderExport;

static bool export_image(void *user, uint32_t index, const wisp_image_info *image) {
    FolderExport *export = user;
    Writer png = {0};
    encode_png(&png, &(Animation){.width = image->width,
                                  .height = image->height,
                                  .count = 1,
                                  .pixels = (const Rgba *)image->pixels});
    char *path = numbered_path(export->folder, index);
    const bool saved = tool_save(export->job, path, &png);
    export->saved_count += saved;
    free(path);
    writer_free(&png);
    return saved;
}

static bool export_images(const ToolJob *job, wisp_sprite sprite, const char *folder) {
    const uint32_t count = wisp_get_sprite(job->library, sprite)->image_count;
    FolderExport export = {job, .folder = folder};
    wisp_read_images(job->library, sprite, export_image, &export);
    if (export.saved_count < count)
        return false;
    log_print(job->log, "%s: wrote %u image%s to %s", wisp_get_sprite(job->library, sprite)->name,
              count, plural(count), folder);
    warn_of_older_images(job, folder, count);
    return true;
}

static bool has_name(const Strings *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (text_equal_nocase(names->items[i], name))
            return true;
    return false;
}

// Appends the name of a layer's folder. The layer's own name comes from the file, so characters
// that could lead out of the output folder are replaced, and a repeated name gets a number.
static void add_folder_name(Strings *names, const char *layer) {
    char *name = string_format("%.100s", *layer ? layer : "layer");
    for (char *c = name; *c; c++)
        if ((unsigned char)*c < ' ' || strchr("/\\:", *c) || (c == name && *c == '.'))
            *c = '_';
    while (has_name(names, name)) {
        char *numbered = string_format("%s %zu", name, names->count + 1);
        free(name);
        name = numbered;
    }
    MUST_PUSH(*names, name);
}

// The library composes only skins, so each layer in turn is made the sprite's only skin.
static bool export_layers(const ToolJob *job) {
    const uint32_t count = job->info->layer_count;
    if (count == 0)
        return log_error(job->log, "%s: --split-layers needs an Aseprite file", job->info->name);
    Strings names = {0};
    bool exported = true;
    for (uint32_t i = 0; exported && i < count; i++) {
        const wisp_layer_info *layer = wisp_get_layer(job->library, job->sprite, i);
        if (layer->is_reference)
            log_warning(job->log, "%s: the reference layer \"%s\" is left out", job->input,
                        layer->name);
        if (layer->is_group || layer->is_reference)
            continue;
        add_folder_name(&names, layer->name);
        char *skins = string_format("{\"layer\": [%u]}", i);
        char *folder = tool_path_in(job->output, names.items[names.count - 1]);
        exported = wisp_set_setting(job->library, job->sprite, "skins", skins) == WISP_OK &&
                   export_images(job, job->sprite, folder);
        free(folder);
        free(skins);
    }
    if (names.count == 0)
        exported = log_error(job->log, "%s: it has no layer to export", job->input);
    strings_free(&names);
    return exported;
}

bool tool_export_accepts(const Flags *flags) {
    return !flags->skin || !flags->split_layers ||
           usage_error("--skin and --split-layers do not go together");
}

// New images in the input's own folder would replace its frames, or be taken for more of them.
static bool check_output_folder(const ToolJob *job) {
    char *folder = services_sprite_name(job->services, job->output, DISK_FIRST);
    const bool is_input = disk_is_folder(job->output) && strcmp(folder, job->input) == 0;
    free(folder);
    if (is_input)
        return log_error(job->log, "%s: %s is made from this folder; choose another", job->output,
                         job->input);
    Strings paths = {0};
    for (uint32_t i = 0; i < job->info->image_count; i++)
        MUST_PUSH(paths, numbered_path(job->output, i));
    const bool spares = tool_check_spares_input(job, (const char *const *)paths.items, paths.count);
    strings_free(&paths);
    return spares;
}

bool tool_export(const ToolJob *job) {
    if (!check_output_folder(job))
        return false;
    if (job->info->aspect != 1)
        log_warning(job->log,
                    "%s: the images have square pixels; give them the setting \"aspect\": %g",
                    job->input, job->info->aspect);
    return job->flags->split_layers ? export_layers(job)
                                    : export_images(job, job->sprite, job->output);
}
