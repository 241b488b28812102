// The models that wisp draws for a game, by the names that the game knows them by.
#ifndef RENDERER_QUAKE_MODELS_H
#define RENDERER_QUAKE_MODELS_H

#include "common/index.h"
#include "renderer/quake/replacements.h"

#include <wisp/quake.h>

typedef struct QuakeModel {
    char *name;         // owned
    wisp_sprite sprite; // a reference; null if sprites.json hides the model
    ModelReplacement replacement;
    wisp_status status; // of its last load
    bool is_precached;  // since the map began
} QuakeModel;

typedef struct QuakeModels {
    const wisp_host *host;
    wisp_library *library; // owned
    cJSON *replacements;   // owned; may be null
    ARRAY(QuakeModel) all;
    Index by_name;
} QuakeModels;

// Free the models even if this fails.
wisp_status models_create(QuakeModels *models, const wisp_host *host);
void models_free(QuakeModels *models);

// Loads the model if it is new. Returns null if memory runs out. The pointer lasts until the next
// model is loaded.
QuakeModel *models_find(QuakeModels *models, const char *name);
// Unloads those that are not precached, and clears that mark on the others.
void models_drop_unused(QuakeModels *models);
// Reads sprites.json and every sprite's files again. A file that is now broken changes nothing.
void models_reload(QuakeModels *models);

#endif
