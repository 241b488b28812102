#include "engine/tools/preview_layout.h"

#include "engine/base/numbers.h"
#include "engine/hud/font.h"

#include <math.h>

// A longer sequence, or a larger sprite, shows an even sample of its steps.
enum { MOST_STEPS = 240, MOST_CELLS = 4096 };
enum { NARROWEST_SHEET = 720, WIDEST_SHEET = 2048, CELL_GAP = 6, CELL_PADDING = 4 };
enum { NARROWEST_CELL = 14 * GLYPH_WIDTH }; // has room for a caption

// Takes ownership of the two texts.
static void add_line(ContactSheet *sheet, SheetItemKind kind, char *text, char *detail) {
    SheetItem line = {kind, .starts_row = true};
    line.text = text;
    line.detail = detail;
    MUST_PUSH(sheet->items, line);
}

static char *describe_sequence(const wisp_sequence_info *sequence, uint32_t shown) {
    Writer text = {0};
    if (shown < sequence->steps)
        write_format(&text, "%u of ", shown);
    write_format(&text, "%u step%s", sequence->steps, plural(sequence->steps));
    if (sequence->rotations > 1)
        write_format(&text, ", %u views", sequence->rotations);
    if (sequence->duration > 0)
        write_format(&text, ", %.3g s", sequence->cycle);
    if (sequence->direction != WISP_PLAY_FORWARD)
        write_format(&text, ", %s", wisp_direction_name(sequence->direction));
    if (sequence->duration > 0 && sequence->repeat > 0)
        write_format(&text, ", %u play%s", sequence->repeat, plural(sequence->repeat));
    return string_take(&text);
}

static bool is_mirrored(const wisp_sequence_info *sequence, uint32_t view) {
    return sequence->mirror &&
           (sequence->mirrors_first_half ? view > 0 && 2 * view < sequence->rotations
                                         : 2 * view > sequence->rotations);
}

// Each view has a row, unless the sequence is a still, whose views go side by side.
static void add_sequence(ContactSheet *sheet, const wisp_library *library, wisp_sprite sprite,
                         int32_t frame, uint32_t most_cells) {
    const wisp_sequence_info *sequence = wisp_get_sequence(library, sprite, frame);
    const uint32_t shown =
        MIN(sequence->steps, CLAMP(most_cells / sequence->rotations, 1, MOST_STEPS));
    add_line(sheet, SHEET_HEADING,
             string_format("frame %d%s%s", frame, *sequence->name ? ": " : "", sequence->name),
             describe_sequence(sequence, shown));
    for (uint32_t i = 0; i < shown * sequence->rotations; i++) {
        const uint32_t view = i / shown,
                       step = (uint32_t)((uint64_t)(i % shown) * sequence->steps / shown);
        SheetItem cell = {SHEET_CELL,
                          .image =
                              (uint32_t)wisp_get_sequence_image(library, sprite, frame, view, step),
                          .is_mirrored = is_mirrored(sequence, view),
                          .starts_row = i == 0 || (shown > 1 && step == 0)};
        const double ms = sequence->fps > 0
                              ? 1000 / sequence->fps
                              : wisp_get_image(library, sprite, cell.image)->duration_ms;
        cell.text = sequence->rotations > 1
                        ? string_format("view %u%s", view, cell.is_mirrored ? " mirror" : "")
                        : string_format("step %u", step);
        cell.detail = sequence->duration > 0 ? string_format("#%u  %.0f ms", cell.image, ms)
                                             : string_format("#%u", cell.image);
        MUST_PUSH(sheet->items, cell);
    }
}

static bool is_single_image(const wisp_sequence_info *sequence) {
    return sequence->steps == 1 && sequence->rotations == 1;
}

// Sequences of one image need no heading, and go side by side.
static void add_sequences(ContactSheet *sheet, const wisp_library *library, wisp_sprite sprite) {
    const uint32_t count = wisp_get_sprite(library, sprite)->sequence_count;
    uint64_t cells = 0;
    for (int32_t frame = 0; frame < (int32_t)count; frame++) {
        const wisp_sequence_info *sequence = wisp_get_sequence(library, sprite, frame);
        cells += (uint64_t)MIN(sequence->steps, MOST_STEPS) * sequence->rotations;
    }
    for (int32_t frame = 0; frame < (int32_t)count; frame++) {
        const wisp_sequence_info *sequence = wisp_get_sequence(library, sprite, frame);
        if (!is_single_image(sequence)) {
            add_sequence(sheet, library, sprite, frame,
                         cells > MOST_CELLS ? MOST_CELLS / count : UINT32_MAX);
            continue;
        }
        if (frame > 0 && !is_single_image(wisp_get_sequence(library, sprite, frame - 1)))
            add_line(sheet, SHEET_HEADING, string_copy("stills"), string_copy(""));
        const uint32_t image = (uint32_t)wisp_get_sequence_image(library, sprite, frame, 0, 0);
        MUST_PUSH(sheet->items,
                  (SheetItem){SHEET_CELL, string_format("frame %d", frame),
                              string_format("#%u  %s", image, sequence->name), image,
                              .starts_row =
                                  sheet->items.items[sheet->items.count - 1].kind != SHEET_CELL});
    }
}

// Small art is enlarged by a whole number, so that its pixels stay even.
static void size_cells(ContactSheet *sheet, const wisp_library *library, wisp_sprite sprite) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < sheet->items.count; i++) {
        const SheetItem *cell = &sheet->items.items[i];
        const wisp_image_info *image = wisp_get_image(library, sprite, cell->image);
        const double size[] = {image->width, image->height};
        for (int axis = 0; axis < 2 && cell->kind == SHEET_CELL; axis++) {
            const double start =
                axis == 0 && cell->is_mirrored ? image->origin[0] - size[0] : -image->origin[axis];
            low[axis] = fmin(low[axis], start);
            high[axis] = fmax(high[axis], start + size[axis]);
        }
    }
    const double aspect = wisp_get_sprite(library, sprite)->aspect;
    const double side = CLAMP(WIDEST_SHEET / sqrt((double)sheet->items.count + 60), 48, 256);
    const double fit = side / fmax(high[0] - low[0], (high[1] - low[1]) * aspect);
    sheet->zoom[0] = fit >= 1 ? floor(fit) : fit;
    sheet->zoom[1] = sheet->zoom[0] * aspect;
    const double width = ceil((high[0] - low[0]) * sheet->zoom[0]);
    sheet->cell_width = (int32_t)fmax(width + 2 * CELL_PADDING, NARROWEST_CELL);
    sheet->cell_height = (int32_t)ceil((high[1] - low[1]) * sheet->zoom[1]) + 2 * CELL_PADDING;
    sheet->origin[0] = floor((sheet->cell_width - width) / 2) - low[0] * sheet->zoom[0];
    sheet->origin[1] = CELL_PADDING - low[1] * sheet->zoom[1];
}

static void place_items(ContactSheet *sheet) {
    int64_t x = SHEET_MARGIN, top = SHEET_MARGIN, bottom = SHEET_MARGIN;
    sheet->width = NARROWEST_SHEET;
    for (size_t i = 0; i < sheet->items.count && bottom < INT32_MAX / 2; i++) {
        SheetItem *item = &sheet->items.items[i];
        const bool is_cell = item->kind == SHEET_CELL;
        if (item->starts_row || x + sheet->cell_width + SHEET_MARGIN > WIDEST_SHEET) {
            x = SHEET_MARGIN;
            top = bottom + (item->kind == SHEET_HEADING ? 2 * CELL_GAP : 0);
        }
        item->x = (int32_t)x;
        item->y = (int32_t)top;
        const size_t characters = count_characters(item->text) + count_characters(item->detail) + 2;
        x += is_cell ? sheet->cell_width : (int64_t)characters * HEADING_DOT * GLYPH_WIDTH;
        sheet->width = CLAMP(x + SHEET_MARGIN, sheet->width, WIDEST_SHEET);
        x += CELL_GAP;
        bottom = top + CELL_GAP +
                 (is_cell ? sheet->cell_height + CAPTION_GAP + 2 * GLYPH_HEIGHT
                          : HEADING_DOT * GLYPH_HEIGHT);
    }
    sheet->height = bottom - CELL_GAP + SHEET_MARGIN;
}

ContactSheet contact_sheet_lay_out(const wisp_library *library, wisp_sprite sprite,
                                   const char *name) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    const wisp_image_info *first = wisp_get_image(library, sprite, 0);
    ContactSheet sheet = {0};
    add_line(&sheet, SHEET_TITLE, string_copy(name),
             string_format("%s, %dx%d, %u image%s, %u sequence%s", info->format, first->width,
                           first->height, info->image_count, plural(info->image_count),
                           info->sequence_count, plural(info->sequence_count)));
    add_sequences(&sheet, library, sprite);
    size_cells(&sheet, library, sprite);
    place_items(&sheet);
    return sheet;
}

void contact_sheet_free(ContactSheet *sheet) {
    for (size_t i = 0; i < sheet->items.count; i++) {
        free(sheet->items.items[i].text);
        free(sheet->items.items[i].detail);
    }
    free(sheet->items.items);
}
