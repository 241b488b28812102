// Decodes a loaded sprite's images again, one at a time and on any thread. Only the image in hand
// is in memory, so this is how a renderer gets the pixels of a sprite that does not hold them.
#ifndef SPRITES_LOAD_IMAGE_STREAM_H
#define SPRITES_LOAD_IMAGE_STREAM_H

#include "sprites/load/source.h"

// All that the images of one skin depend on. It never changes, and it stays valid whatever becomes
// of the sprite, its source or its settings.
typedef struct ImageStream ImageStream;

// Call it on the thread that owns the source. It shares the files' bytes, so it takes little time.
// Returns null if memory runs out.
ImageStream *image_stream_create(const SpriteSource *source, uint32_t skin);
// Any thread may call it. It accepts null.
void image_stream_destroy(ImageStream *stream);

// Gives each image to the visitor once. Any number of threads may run one stream, each as often as
// it likes. `host` is used only for its cache and its run_jobs. `cancel` may be null.
// Returns false if the visitor or the flag has stopped it, or with the cause in the report if it
// has failed. The report gets no warnings, as the load has logged them.
bool image_stream_run(const ImageStream *stream, const wisp_host *host, ImageVisitor visitor,
                      const CancelFlag *cancel, Report *report);

#endif
