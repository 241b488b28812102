// What a contact sheet shows, and where.
#ifndef ENGINE_TOOLS_PREVIEW_LAYOUT_H
#define ENGINE_TOOLS_PREVIEW_LAYOUT_H

#include "engine/base/memory.h"

#include <wisp/sprite.h>

enum { SHEET_MARGIN = 16, HEADING_DOT = 2, CAPTION_GAP = 2 }; // in pixels

typedef enum SheetItemKind { SHEET_TITLE, SHEET_HEADING, SHEET_CELL } SheetItemKind;

// A line of two texts, or an image with two lines under it.
typedef struct SheetItem {
    SheetItemKind kind;
    char *text, *detail; // owned
    uint32_t image;
    bool is_mirrored, starts_row;
    int32_t x, y; // its top left
} SheetItem;

// All cells have one size and scale, and the sprite's origin is at the same place in each.
typedef struct ContactSheet {
    ARRAY(SheetItem) items;
    int64_t width, height;
    int32_t cell_width, cell_height;
    double zoom[2];   // the sheet's pixels for each of an image's, across and down
    double origin[2]; // in the sheet's pixels from a cell's top left
} ContactSheet;

// `name` is for the title.
ContactSheet contact_sheet_lay_out(const wisp_library *library, wisp_sprite sprite,
                                   const char *name);
void contact_sheet_free(ContactSheet *sheet);

#endif
