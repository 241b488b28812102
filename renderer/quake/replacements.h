// sprites.json, which gives sprites to show in place of a game's models.
#ifndef RENDERER_QUAKE_REPLACEMENTS_H
#define RENDERER_QUAKE_REPLACEMENTS_H

#include "sprites/data/report.h"

#include <cJSON.h>

// The sprite for a model, and how it differs from the entity that has the model.
typedef struct ModelReplacement {
    const char *sprite; // borrowed; empty to hide the model
    float scale, alpha; // multiply the entity's
    float offset[3];
    int32_t frame, skin; // -1 keeps the entity's
} ModelReplacement;

// Returns the valid entries, or null if there is no file. It logs whatever is wrong, and sets
// *is_broken if none of the file could be used. The caller deletes the result.
cJSON *replacements_read(const wisp_host *host, bool *is_broken);

bool replacements_have(const cJSON *table, const char *model);
// A model that the table lacks stands for itself, unchanged. The table may be null.
ModelReplacement replacement_for(const cJSON *table, const char *model);

#endif
