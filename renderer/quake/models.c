#include "renderer/quake/models.h"

#include "common/allocator.h"

wisp_status models_create(QuakeModels *models, const wisp_host *host) {
    *models = (QuakeModels){.host = host};
    const wisp_status status = wisp_create_library(host, &models->library);
    if (status == WISP_OK)
        models->replacements = replacements_read(host, &(bool){false});
    return status;
}

void models_free(QuakeModels *models) {
    for (size_t i = 0; i < models->all.count; i++)
        memory_free(models->all.items[i].name);
    memory_free(models->all.items);
    index_free(&models->by_name);
    cJSON_Delete(models->replacements);
    wisp_destroy_library(models->library);
}

// The old reference is dropped last, so that a sprite which stays is not decoded again.
static void load(const QuakeModels *models, QuakeModel *model) {
    const wisp_sprite old = model->sprite;
    model->replacement = replacement_for(models->replacements, model->name);
    model->sprite = (wisp_sprite){0};
    model->status =
        *model->replacement.sprite
            ? wisp_load_sprite(models->library, model->replacement.sprite, 0, &model->sprite)
            : WISP_OK;
    wisp_unload_sprite(models->library, old);
}

QuakeModel *models_find(QuakeModels *models, const char *name) {
    const Hash key = name_key(name);
    const size_t place = index_find(&models->by_name, key);
    if (place != INDEX_NONE)
        return &models->all.items[place];
    char *copy = text_copy(name);
    if (!copy || !ARRAY_RESERVE(models->all, models->all.count + 1) ||
        !index_push(&models->by_name, key)) {
        memory_free(copy);
        return NULL;
    }
    QuakeModel *model = &models->all.items[models->all.count++];
    *model = (QuakeModel){.name = copy};
    load(models, model);
    return model;
}

void models_drop_unused(QuakeModels *models) {
    for (size_t i = models->all.count; i-- > 0;) {
        QuakeModel *model = &models->all.items[i];
        if (model->is_precached) {
            model->is_precached = false;
            continue;
        }
        wisp_unload_sprite(models->library, model->sprite);
        memory_free(model->name);
        *model = models->all.items[--models->all.count];
        index_remove(&models->by_name, i);
    }
}

void models_reload(QuakeModels *models) {
    bool is_broken;
    cJSON *read = replacements_read(models->host, &is_broken);
    if (!is_broken) {
        cJSON_Delete(models->replacements);
        models->replacements = read;
    }
    wisp_file_changed(models->library, NULL);
    wisp_finish_loads(models->library);
    for (size_t i = 0; i < models->all.count; i++)
        load(models, &models->all.items[i]);
}
