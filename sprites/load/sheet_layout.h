// Reads the further files of a packed sheet that has several pages. Phaser 3's layout lists all
// pages in one JSON file. PixiJS's has a JSON file for each page, and they name one another in
// `meta.related_multi_packs`.
#ifndef SPRITES_LOAD_SHEET_LAYOUT_H
#define SPRITES_LOAD_SHEET_LAYOUT_H

#include "sprites/formats/sheet_pages.h"
#include "sprites/load/json_file.h"

// A zeroed one is empty.
typedef struct SheetLayout {
    SheetPages pages;
    ARRAY(JsonFile) packs; // the related packs, into which their pages point
    Hash packs_hash;
} SheetLayout;

// The name that a packed sheet gives for its first page, or null.
const char *sheet_first_page(const cJSON *json);
// Whether the JSON has Phaser 3's layout, and one of its pages has this file's name.
bool sheet_lists_page(const cJSON *json, const char *file);

// Reads a picture that a packed sheet names. If this succeeds, call fetch_release.
bool fetch_sheet_page(const Fetcher *fetcher, const char *sheet, const char *name, wisp_file *file,
                      Report *report);

// Lists the sheet's pages, and adds to the members each that is not member 0 already. That member
// is the page with the name report->file, or else the first page. A related pack that cannot be
// read is no failure: the cause is added to `skipped`.
bool sheet_layout_read(SheetLayout *layout, const JsonFile *sheet, const Fetcher *fetcher,
                       Members *members, Report *skipped, Report *report);
void sheet_layout_free(SheetLayout *layout);

#endif
