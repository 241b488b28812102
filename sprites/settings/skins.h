// The `skins` setting. A skin is a list of layers, as in {"guard": ["body", "helmet"]}, or an
// object that may also swap colours, as in {"blue": {"hue": 120}}. Skins are numbered in the
// setting's order. Where none lists layers, the sprite as it is drawn comes before them.
#ifndef SPRITES_SETTINGS_SKINS_H
#define SPRITES_SETTINGS_SKINS_H

#include "sprites/settings/state.h"

// Composing a skin compares each of its entries with each layer, so both lists need a limit.
enum { MAX_SKIN_ENTRIES = 4096 };

// Returns the first skin in the setting's value, or null. Each links to the next.
const cJSON *skins_first(const cJSON *skins);
// Returns the name of the skin's palette file, or null.
const char *skin_palette_name(const cJSON *skin);

// Finds the layers and the colours of the skin that is being built.
void settings_pick_skin(const Value *value, Settings *settings);
// Checks the skins against the decoded file's layers, and gives the sprite their names.
void settings_read_skins(const Value *value, Settings *settings);

#endif
