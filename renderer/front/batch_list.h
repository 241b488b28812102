// The front end's output for 3D sprites: batches that are one draw call each.
//
// The vertex shader fetches all of its input from two arrays of texels. The table holds what lasts:
// the sprites' descriptions and the sets. The frame's texels hold the rest, for all of its passes:
// the lights, the light styles, the instances of the host's list, and each batch's entries and
// runs. An entry is one quad of an instance. A run stands for a cluster of a set, with one quad
// each.
#ifndef RENDERER_FRONT_BATCH_LIST_H
#define RENDERER_FRONT_BATCH_LIST_H

#include "renderer/front/frame_lights.h"
#include "renderer/front/instance.h"

// One instance of the draw call covers this many quads, so a run has at most so many entries.
enum { RUN_QUADS = 32 };

typedef struct QuadEntry {
    uint32_t reference; // see REFERENCE_SHIFT
    uint32_t detail;    // the cell of the PieceGrid, and above it the band and the tag
} QuadEntry;

// An octagon is drawn as three quads, which are bands 1 to 3. Band 0 is a whole rectangle. The tag
// is a caster's tile of the shadow map, or else the result of lights_near.
enum { ENTRY_BAND_SHIFT = 18, ENTRY_TAG_SHIFT = 20, ENTRIES_IN_TEXEL = 2 };
_Static_assert(ENTRY_TAG_SHIFT + LIGHT_MASK_BITS == 32, "a tag holds a mask of lights");

typedef struct EntryRun {
    uint32_t reference; // to the first of its instances, which lie side by side
    uint32_t detail;    // their number, and above it the band and the tag of each
} EntryRun;

static inline EntryRun make_run(uint32_t address, uint32_t count, uint32_t band, uint32_t tag) {
    assert(count > 0 && count <= RUN_QUADS);
    return (EntryRun){address << REFERENCE_SHIFT | REFERENCE_IN_TABLE,
                      count | band << ENTRY_BAND_SHIFT | tag << ENTRY_TAG_SHIFT};
}

typedef struct FrameTexels {
    Texels texels;
    TexelTable *table;
    const ImageStore *store;
    const FrameLights *lights; // null for wisp_draw_casters
    int64_t time;              // in ticks
    uint32_t style_count;
    bool is_uploaded;
} FrameTexels;

// A batch draws its entries and then its runs. Both are counted from the start of the frame's
// texels.
typedef struct SpriteBatch {
    Features features;
    wisp_filter filter; // the filter of every quad, unless FEATURE_FILTERS is set
    uint32_t first_entry, entry_count, first_run, run_count;
} SpriteBatch;

typedef struct BatchList {
    FrameTexels *frame;
    Camera camera;        // which the quads turn to
    const Camera *viewer; // for casters, the camera that sees their shadows; may be null
    SpriteBatch batches[BUCKET_COUNT];
    uint32_t batch_count;
} BatchList;

// Empties the texels, and then adds the lights and the view's light styles. This function and the
// others below that return a bool return false if memory runs out.
bool frame_texels_begin(FrameTexels *frame, const wisp_view *view, const FrameLights *lights);
// Makes room for more texels, without counting them.
bool frame_texels_reserve(FrameTexels *frame, size_t more);

// Adds a batch of the instances whose references are the items' indexes. For casters, each key is a
// tile. A batch may have no items if it is given runs.
bool batch_list_add_batch(BatchList *list, BatchNeeds needs, const SortItem *items, size_t count);
// Returns room for `count` more runs of the last batch, or null if memory runs out. Nothing else
// may have been added to the frame since that batch.
EntryRun *batch_list_begin_runs(BatchList *list, size_t count);
// Counts the runs that were written there, up to `end`.
void batch_list_end_runs(BatchList *list, const EntryRun *end);
// Takes the last batch away again if it draws nothing.
void batch_list_drop_empty(BatchList *list);

const Instance *frame_instance(const FrameTexels *frame, uint32_t reference);

static inline const QuadEntry *frame_entry(const FrameTexels *frame, uint32_t index) {
    return (const QuadEntry *)frame->texels.items + index;
}

#endif
