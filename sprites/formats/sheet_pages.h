// The pictures that a packed sheet is cut from. Most sheets have one page.
#ifndef SPRITES_FORMATS_SHEET_PAGES_H
#define SPRITES_FORMATS_SHEET_PAGES_H

#include "common/array.h"
#include "common/library_names.h"

#include <cJSON.h>

// The pointers are borrowed from the JSON that describes the page.
typedef struct SheetPage {
    const char *name;        // for messages; null if the page needs no naming
    const cJSON *frames;     // a hash or an array
    const cJSON *animations; // PixiJS's lists of frame names, or null
    size_t member;           // which of the sprite's members holds the picture
} SheetPage;

typedef ARRAY(SheetPage) SheetPages;

#endif
