// The calls of <wisp/layers.h>. They keep an Aseprite file open, so that a host can paint any
// choice of its layers.
#include "common/allocator.h"
#include "sprites/formats/aseprite.h"
#include "sprites/formats/decoders.h"

#include <wisp/layers.h>

struct wisp_layers {
    wisp_host host;
    char *name;
    wisp_layers_info info;
    Report report;
    Decoding decoding; // its sprite holds the layers' names and the slices, and no pixels
    AseFile file;
};

static wisp_status log_report(wisp_layers *layers, bool succeeded) {
    Report *report = &layers->report;
    warnings_log(&report->warnings, &layers->host);
    warnings_free(&report->warnings);
    if (!succeeded)
        host_log(&layers->host, WISP_LOG_ERROR, "%s: %s", report->file, report->cause);
    return succeeded ? WISP_OK : report->status;
}

static bool read_layers(wisp_layers *layers) {
    AseFile *file = &layers->file;
    Sprite *sprite = layers->decoding.sprite;
    if (!sprite || !layers->name)
        return report_no_memory(&layers->report);
    if (!recognize_aseprite(&layers->decoding.file))
        return report_fail(&layers->report, WISP_ERROR_FORMAT, "not an Aseprite file");
    if (!ase_read(file))
        return false;
    if (!ARRAY_PUSH(sprite->images,
                    (Image){.info = {.width = file->width, .height = file->height}}))
        return report_no_memory(&layers->report);
    for (size_t i = 0; i < file->later_chunks.count; i++) {
        const AseChunk *chunk = &file->later_chunks.items[i];
        if (chunk->type != CHUNK_TAGS && !ase_apply_chunk(file, chunk))
            return false;
    }
    layers->info = (wisp_layers_info){file->width, file->height, (uint32_t)file->layers.count,
                                      (uint32_t)sprite->regions.count};
    return true;
}

wisp_status wisp_open_layers(const wisp_host *host, const char *name, const void *data, size_t size,
                             wisp_layers **layers) {
    if (!host || !name || !layers)
        return REFUSE_ARGUMENT(host, "%s is null", name ? "layers" : "name");
    wisp_layers *opened = *layers = memory_zeroed(1, sizeof *opened);
    if (!opened)
        return WISP_ERROR_MEMORY;
    opened->host = *host;
    opened->name = text_copy(name);
    opened->report.file = opened->name ? opened->name : name;
    opened->decoding = (Decoding){
        .file = reader_over(data, size), .sprite = sprite_create(), .report = &opened->report};
    opened->file = (AseFile){.decoding = &opened->decoding, .first_frame_only = true};
    const wisp_status status = log_report(opened, read_layers(opened));
    if (status != WISP_OK) {
        wisp_close_layers(opened);
        *layers = NULL;
    }
    return status;
}

void wisp_close_layers(wisp_layers *layers) {
    if (!layers)
        return;
    ase_free(&layers->file);
    sprite_release(layers->decoding.sprite);
    memory_free(layers->name);
    memory_free(layers);
}

const wisp_layers_info *wisp_describe_layers(const wisp_layers *layers) {
    return layers ? &layers->info : NULL;
}

const wisp_layer_info *wisp_describe_layer(const wisp_layers *layers, uint32_t index,
                                           int32_t *parent) {
    if (!layers || index >= layers->info.layer_count)
        return NULL;
    if (parent)
        *parent = layers->file.layers.items[index].parent;
    return &layers->decoding.sprite->layers.items[index];
}

const wisp_region_info *wisp_describe_slice(const wisp_layers *layers, uint32_t index) {
    return layers && index < layers->info.slice_count
               ? &layers->decoding.sprite->regions.items[index]
               : NULL;
}

wisp_status wisp_paint_layers(wisp_layers *layers, const bool *shown, uint8_t *pixels) {
    if (!layers || !shown || !pixels)
        return REFUSE_ARGUMENT(layers ? &layers->host : NULL, "%s is null",
                               shown ? "pixels" : "shown");
    for (size_t i = 0; i < layers->file.layers.count; i++)
        layers->file.layers.items[i].is_shown = shown[i];
    return log_report(layers, ase_paint_frame(&layers->file, 0, (Rgba *)pixels));
}
