#include "renderer/front/image_table.h"

#include "renderer/front/pose.h"

// A keyframe of one view. Its range is in 2^-32 of the cycle.
typedef struct TableKeyframe {
    uint32_t first, last;
    uint32_t cell, next_cell; // the address of the image's first TableLod, and the CELL_* bits
} TableKeyframe;

enum { CELL_LOD_COUNT_SHIFT = ADDRESS_BITS, CELL_FLIPPED_SHIFT = 31 };

// Texture coordinates = position * scale + offset.
typedef struct TableTile {
    float offset[2], scale;
    uint32_t page;
} TableTile;

// One LOD of one image. Lengths are in the image's pixels, from its origin.
typedef struct TableLod {
    TableTile first_tile;
    float x, y;      // the position of the first texel
    float tile_side; // in pixels
    uint32_t tiles;  // the address of its TableTiles, row by row
    uint32_t columns, rows;
    uint32_t surface_map;      // the address of the same LOD of the image's surface map, or 0
    float normal_strength;     // negative if it has no normals
    Box2 boxes[2][MIP_LEVELS]; // as in ImagePlacement.outlines
    uint16_t cuts[2][MIP_LEVELS][CORNERS];
} TableLod;

enum { LOD_TEXELS = sizeof(TableLod) / sizeof(Texel) };
_Static_assert(sizeof(TableLod) == 12 * sizeof(Texel) && SEQUENCE_TEXELS == 5,
               "shaders/sprite_table.glsl has these sizes");

typedef struct BlockWriter {
    const DrawState *state;
    const ImageStore *store;
    Texel *texels;                   // the whole table's
    uint32_t keyframes, lods, tiles; // the next address to write for each; `lods` stays the first
} BlockWriter;

static uint32_t tile_count(const ImagePlacement *placement) {
    return (uint32_t)(placement->atlas_image->columns * placement->atlas_image->rows);
}

static TableTile tile_of(const ImageStore *store, const ImagePlacement *placement, int32_t index) {
    const AtlasSlot slot = placement->atlas_image->tiles[index];
    const int32_t column = index % placement->atlas_image->columns;
    const int32_t row = index / placement->atlas_image->columns;
    const float left = (float)(slot.x + ATLAS_GRID - column * placement->atlas_image->tile_side);
    const float top = (float)(slot.y + ATLAS_GRID - row * placement->atlas_image->tile_side);
    const float per_texel = 1 / (float)store->pages.side;
    return (TableTile){{(left - placement->x / placement->texel) * per_texel,
                        (top - placement->y / placement->texel) * per_texel},
                       per_texel / placement->texel,
                       slot.page};
}

static void write_lod(BlockWriter *writer, uint32_t index) {
    const ImagePlacement *placement = &writer->state->resident->placements[index];
    const uint32_t address = writer->lods + index * LOD_TEXELS, tiles = tile_count(placement);
    TableLod lod = {tile_of(writer->store, placement, 0),
                    placement->x,
                    placement->y,
                    (float)placement->atlas_image->tile_side * placement->texel,
                    tiles > 1 ? writer->tiles : address,
                    (uint32_t)placement->atlas_image->columns,
                    .rows = (uint32_t)placement->atlas_image->rows};
    // The surface map's LODs follow the sprite's own, in the same order.
    const Sprite *sprite = writer->state->sprite;
    const uint32_t own_lods = writer->state->resident->first[sprite->images.count];
    lod.surface_map =
        sprite->surface_map.sprite && index < own_lods ? address + own_lods * LOD_TEXELS : 0;
    lod.normal_strength = sprite->surface_map.has_normals ? (float)sprite->normal_strength : -1;
    for (int i = 0; i < 2 * MIP_LEVELS; i++) {
        const Outline *outline = &placement->outlines[i / MIP_LEVELS][i % MIP_LEVELS];
        lod.boxes[i / MIP_LEVELS][i % MIP_LEVELS] = outline->box;
        memcpy(lod.cuts[i / MIP_LEVELS][i % MIP_LEVELS], outline->cuts, sizeof outline->cuts);
    }
    memcpy(&writer->texels[address], &lod, sizeof lod);
    for (uint32_t i = 0; tiles > 1 && i < tiles; i++) {
        const TableTile tile = tile_of(writer->store, placement, (int32_t)i);
        memcpy(&writer->texels[writer->tiles++], &tile, sizeof tile);
    }
}

static uint32_t cell_word(const BlockWriter *writer, Cell cell) {
    const ResidentSprite *resident = writer->state->resident;
    const uint32_t first = resident->first[cell.image];
    const uint32_t count = resident->first[cell.image + 1] - first;
    if (count == 0)
        return 0;
    const uint32_t flipped = cell.flipped != resident->placements[first].is_mirror;
    return (writer->lods + first * LOD_TEXELS) | count << CELL_LOD_COUNT_SHIFT |
           flipped << CELL_FLIPPED_SHIFT;
}

static void write_keyframes(BlockWriter *writer, const Sequence *sequence, uint32_t view) {
    const Cell *cells = sequence->cells + (size_t)view * sequence->info.steps;
    const Keyframe *keyframes = sequence->keyframes;
    const uint32_t count = sequence->keyframe_count;
    uint32_t first = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double end = ldexp(keyframes[i].end_ms / keyframes[count - 1].end_ms, 32);
        const TableKeyframe keyframe = {
            first, i + 1 < count ? (uint32_t)CLAMP(end, 1, UINT32_MAX) - 1 : UINT32_MAX,
            cell_word(writer, cells[keyframes[i].step]),
            cell_word(writer, cells[keyframes[(i + 1) % count].step])};
        memcpy(&writer->texels[writer->keyframes++], &keyframe, sizeof keyframe);
        first = keyframe.last + 1;
    }
}

static void write_sequence(BlockWriter *writer, SequenceHeader header, uint32_t index) {
    const Sequence *sequence = &writer->state->sprite->sequences.items[index];
    double rate = MIN(SECONDS_IN_TIME_UNIT / sequence->info.cycle, UINT32_MAX);
    for (size_t i = 0; i < COUNT_OF(header.rate); i++) {
        header.rate[i] = (uint32_t)rate;
        rate = ldexp(rate - header.rate[i], 32);
    }
    header.repeat = sequence->info.repeat;
    header.keyframes = writer->keyframes;
    header.keyframe_count = sequence->keyframe_count;
    header.rotations = sequence->info.rotations;
    header.foot = sequence->stance.foot;
    header.flags |= sequence->stance.is_wide ? SPRITE_STANDS_WIDE : 0;
    if (sequence->info.direction == WISP_PLAY_PINGPONG ||
        sequence->info.direction == WISP_PLAY_PINGPONG_REVERSE)
        header.flags |= SPRITE_ENDS_ON_FIRST;
    memcpy(&writer->texels[writer->state->block.address + index * SEQUENCE_TEXELS], &header,
           sizeof header);
    for (uint32_t view = 0; view < header.rotations; view++)
        write_keyframes(writer, sequence, view);
}

// A crossfade is divided wherever either of its images changes tile.
static PieceGrid pieces_of(const DrawState *state) {
    PieceGrid most = {1, 1};
    for (uint32_t i = 0; i < state->resident->placement_count; i++) {
        const AtlasImage *image = state->resident->placements[i].atlas_image;
        most.columns = MAX(most.columns, (uint32_t)image->columns);
        most.rows = MAX(most.rows, (uint32_t)image->rows);
    }
    return state->fades ? (PieceGrid){2 * most.columns - 1, 2 * most.rows - 1} : most;
}

static float cut_size_of(const DrawState *state) {
    float most = 0;
    for (uint32_t i = 0; i < state->resident->placement_count; i++) {
        for (int level = 0; level < MIP_LEVELS; level++) {
            const Outline *outline =
                &state->resident->placements[i].outlines[state->mode >= WISP_TEXTURE_LINEAR][level];
            const Box2 box = outline->box;
            if (outline->all_cuts)
                most = MAX(most, (box.right - box.left) + (box.bottom - box.top));
        }
    }
    return most * state->pixel_length;
}

static SequenceHeader shared_header_of(const DrawState *state) {
    return (SequenceHeader){
        .flags = state->shading | (uint32_t)state->orientation << SPRITE_ORIENTATION_SHIFT |
                 state->resident->halvings << SPRITE_HALVINGS_SHIFT |
                 (state->fades ? SPRITE_FADES : 0) | (has_mips(state->mode) ? SPRITE_HAS_MIPS : 0) |
                 (state->mode >= WISP_TEXTURE_LINEAR ? SPRITE_IS_LINEAR : 0),
        .pixel_width = state->pixel_width,
        .pixel_height = state->pixel_height,
        .radius = leaning_radius(&state->sprite->info),
        .depth_bias = (float)state->sprite->info.depth_bias,
        .lean = lean_of(&state->sprite->info),
        .feet = feet_below_origin(&state->sprite->info),
        .soft = (float)state->sprite->info.soft,
        .pieces = pieces_of(state)};
}

bool image_table_write(TexelTable *table, DrawState *state, const ImageStore *store) {
    const Sequences *sequences = &state->sprite->sequences;
    const ResidentSprite *resident = state->resident;
    size_t lods = sequences->count * SEQUENCE_TEXELS;
    for (size_t i = 0; i < sequences->count; i++)
        lods += (size_t)sequences->items[i].info.rotations * sequences->items[i].keyframe_count;
    const size_t tiles = lods + (size_t)resident->placement_count * LOD_TEXELS;
    size_t size = tiles;
    for (uint32_t i = 0; i < resident->placement_count; i++)
        size += tile_count(&resident->placements[i]) > 1 ? tile_count(&resident->placements[i]) : 0;
    if (!table_resize_block(table, &state->block, size))
        return false;

    const uint32_t address = state->block.address;
    table_change(table, address, size);
    BlockWriter writer = {state,
                          store,
                          table->texels.items,
                          address + (uint32_t)sequences->count * SEQUENCE_TEXELS,
                          address + (uint32_t)lods,
                          address + (uint32_t)tiles};
    const SequenceHeader header = shared_header_of(state);
    for (uint32_t i = 0; i < sequences->count; i++)
        write_sequence(&writer, header, i);
    for (uint32_t i = 0; i < resident->placement_count; i++)
        write_lod(&writer, i);
    state->cut_size = cut_size_of(state);
    state->radius = fmaxf(state->radius, pinned_radius(state->sprite));
    state->needs |= size > tiles ? FEATURE_TILES : 0;
    return true;
}
