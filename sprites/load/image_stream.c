#include "sprites/load/image_stream.h"

#include "sprites/load/build.h"

#include <stdlib.h>

struct ImageStream {
    SpriteSource *shared; // a reference, which keeps alive what `source` points to
    SpriteSource source;  // a shallow copy; only its overrides are owned
    uint32_t skin;
};

ImageStream *image_stream_create(const SpriteSource *source, uint32_t skin) {
    ImageStream *stream = malloc(sizeof *stream);
    cJSON *overrides = cJSON_Duplicate(source->overrides, true);
    if (!stream || (source->overrides && !overrides)) {
        cJSON_Delete(overrides);
        free(stream);
        return NULL;
    }
    *stream = (ImageStream){source_retain(source), *source, skin};
    stream->source.overrides = overrides;
    stream->source.needs_whole_images = false;
    return stream;
}

void image_stream_destroy(ImageStream *stream) {
    if (!stream)
        return;
    cJSON_Delete(stream->source.overrides);
    source_destroy(stream->shared);
    free(stream);
}

bool image_stream_run(const ImageStream *stream, const wisp_host *host, ImageVisitor visitor,
                      const CancelFlag *cancel, Report *report) {
    return source_visit_images(&stream->source, (BuildOptions){stream->skin, .cancel = cancel},
                               host, visitor, report);
}
