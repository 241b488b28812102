#include "engine/commands/output_path.h"

#include "engine/platform/disk.h"

char *output_path(const Engine *engine, const char *typed) {
    const char *user_folder = engine->services.user_folder;
    if (!script_is_confined(engine->console.script))
        return path_from_user(typed);
    char *name = *typed == '~' ? NULL : search_name_clean(typed);
    char *path = name && *name ? string_format("%s/screenshots/%s", user_folder, name) : NULL;
    if (!path)
        console_fail(&engine->console,
                     "%s: not saved, as a game's config may write only inside %s/screenshots",
                     typed, user_folder);
    free(name);
    return path;
}

static bool was_read_from(const Services *services, wisp_sprite sprite, const char *path) {
    bool is_same = false;
    const char *file;
    for (uint32_t i = 0; !is_same && (file = wisp_get_file(services->library, sprite, i)); i++) {
        char *source = search_path_on_disk(&services->files, file);
        is_same = disk_is_same(source, path);
        free(source);
    }
    return is_same;
}

bool check_spares_sprites(const Engine *engine, const char *path) {
    const SpriteSet *sprites = &engine->sprites;
    for (size_t i = 0; i < sprites->held.count && disk_exists(path); i++)
        if (was_read_from(&engine->services, sprites->held.items[i].sprite, path))
            return console_fail(&engine->console,
                                "%s: not saved over, as the sprite %s is made from it", path,
                                sprites->held.items[i].name);
    return true;
}
