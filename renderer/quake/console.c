// The console commands of <wisp/quake.h>.
#include "common/allocator.h"
#include "renderer/quake/state.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

typedef struct CommandLine {
    wisp_quake *quake;
    const char *const *words;
    uint32_t count;
} CommandLine;

static bool read_origin(const char *const *words, float origin[3]) {
    bool is_valid = true;
    for (int i = 0; i < 3; i++) {
        char *end;
        origin[i] = strtof(words[i], &end);
        is_valid &= end != words[i] && !*end && isfinite(origin[i]);
    }
    return is_valid;
}

// Puts the middle of what is visible on the line of sight, far enough away to see it whole.
static void place_before_eye(const wisp_quake *quake, const wisp_bounds *visible, float origin[3]) {
    const float NEAREST = 64;
    const float size = MAX(visible->up + visible->down, visible->left + visible->right);
    for (int i = 0; i < 3; i++)
        origin[i] = quake->eye[i] + quake->forward[i] * MAX(NEAREST, 1.5F * size);
    origin[2] -= (visible->up - visible->down) / 2;
}

// A sprite is looked for as it is named, and then under gfx/.
static const QuakeModel *find_typed(QuakeModels *models, const char *typed) {
    char *in_gfx = text_format("gfx/%s", typed);
    const bool uses_gfx = in_gfx && wisp_inspect_name(models->library, typed) == WISP_NAME_OTHER &&
                          wisp_inspect_name(models->library, in_gfx) != WISP_NAME_OTHER;
    const char *name = uses_gfx ? in_gfx : typed;
    const bool is_known = index_find(&models->by_name, name_key(name)) != INDEX_NONE;
    QuakeModel *model = models_find(models, name);
    if (model && is_known && model->status != WISP_OK) // It may have been mended since.
        model->status = wisp_reload_sprite(models->library, model->sprite);
    memory_free(in_gfx);
    return model;
}

// Adding 0 turns -0 into 0.
static double rounded(double value) {
    return round(value) + 0.0;
}

static wisp_status spawn(CommandLine line) {
    wisp_quake *quake = line.quake;
    wisp_quake_entity entity = {.start = NAN};
    if (line.count != 2 && !(line.count == 5 && read_origin(line.words + 2, entity.origin))) {
        host_log(&quake->host, WISP_LOG_ERROR, "usage: wisp_spawn FILE [X Y Z]");
        return WISP_ERROR_ARGUMENT;
    }
    const QuakeModel *model = find_typed(&quake->models, line.words[1]);
    const wisp_sprite_info *info =
        model ? wisp_get_sprite(quake->models.library, model->sprite) : NULL;
    if (!info)
        return model ? model->status : WISP_ERROR_MEMORY;
    if (line.count == 2)
        place_before_eye(quake, &info->visible, entity.origin);
    entity.model = model->name;
    entity.angles[1] =
        glm_deg(atan2f(quake->eye[1] - entity.origin[1], quake->eye[0] - entity.origin[0]));
    if (!quake_add_static(&quake->entities, &quake->models, (StaticEntity){entity, true}))
        return WISP_ERROR_MEMORY;
    host_log(&quake->host, WISP_LOG_INFO, "%s is at %.0f %.0f %.0f", info->name,
             rounded(entity.origin[0]), rounded(entity.origin[1]), rounded(entity.origin[2]));
    return WISP_OK;
}

static wisp_status clear(CommandLine line) {
    quake_remove_statics(&line.quake->entities, line.quake->renderer, false, true);
    return WISP_OK;
}

static wisp_status reload(CommandLine line) {
    models_reload(&line.quake->models);
    quake_drop_set(&line.quake->entities, line.quake->renderer);
    return WISP_OK;
}

static wisp_status list(CommandLine line) {
    const wisp_quake *quake = line.quake;
    for (size_t i = 0; i < quake->models.all.count; i++) {
        const QuakeModel *model = &quake->models.all.items[i];
        wisp_sprite_memory memory = {0};
        if (quake->renderer && model->sprite.id)
            wisp_get_sprite_memory(quake->renderer, model->sprite, &memory);
        const char *sprite = *model->replacement.sprite ? model->replacement.sprite : "nothing";
        const bool is_replaced = strcmp(sprite, model->name) != 0;
        host_log(&quake->host, WISP_LOG_INFO, "%8.2f MiB, halved %u times%s: %s%s%s",
                 (double)memory.bytes / (1 << 20), memory.halvings,
                 memory.compressed ? ", compressed" : "", sprite, is_replaced ? " for " : "",
                 is_replaced ? model->name : "");
    }
    host_log(&quake->host, WISP_LOG_INFO, "models: %zu; sprites in the last frame: %u",
             quake->models.all.count,
             quake->renderer ? wisp_get_stats(quake->renderer)->sprites : 0);
    return WISP_OK;
}

static const struct {
    wisp_quake_command_info info;
    wisp_status (*run)(CommandLine line);
} COMMANDS[] = {
    {{"wisp_spawn", "wisp_spawn FILE [X Y Z] puts a sprite there, or in front of the eye"}, spawn},
    {{"wisp_clear", "Removes the sprites of wisp_spawn"}, clear},
    {{"wisp_reload", "Reads sprites.json and the sprites' files again"}, reload},
    {{"wisp_list", "Lists the sprites, with the memory that each takes"}, list},
};

const wisp_quake_command_info *wisp_quake_get_command(uint32_t index) {
    return index < COUNT_OF(COMMANDS) ? &COMMANDS[index].info : NULL;
}

wisp_status wisp_quake_run_command(wisp_quake *quake, const char *const *words, uint32_t count) {
    if (!words || count == 0)
        return REFUSE_ARGUMENT(&quake->host, "there are no words");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (!text_equal_nocase(words[0], COMMANDS[i].info.name))
            continue;
        quake->has_frame = false;
        if (count > 1 && COMMANDS[i].run != spawn)
            host_log(&quake->host, WISP_LOG_WARNING, "%s takes no arguments",
                     COMMANDS[i].info.name);
        return COMMANDS[i].run((CommandLine){quake, words, count});
    }
    return REFUSE_ARGUMENT(&quake->host, "%s is not one of wisp's commands", words[0]);
}
