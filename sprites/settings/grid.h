// The `sheet` setting, and the JSON files that describe a grid with the same keys.
#ifndef SPRITES_SETTINGS_GRID_H
#define SPRITES_SETTINGS_GRID_H

#include "sprites/settings/state.h"

void settings_read_grid(const Value *value, Settings *settings);

// Reads a grid's own JSON file, whose other keys belong to other programs and are ignored. Returns
// false, after a warning, if one of the grid's counts is bad.
bool grid_read_description(const cJSON *json, SheetGrid *grid, Report *report);

#endif
