#include "engine/app/startup.h"

#include "engine/commands/commands.h"
#include "engine/entities/stage.h"
#include "engine/files/disk.h"

#include <errno.h>

// Quake's own default.cfg comes with its game data. It would unbind wisp's keys and bind commands
// that only Quake's game code has, of which `impulse` is the surest sign.
static bool is_for_quake_itself(const char *text) {
    return text_contains(text, "\"impulse ");
}

static void run_config(Engine *engine, const char *name) {
    char *text = read_config(engine, name);
    if (text && !(text_equal(name, "default.cfg") && is_for_quake_itself(text)))
        engine_run(engine, text, name);
    free(text);
}

// The path is null where it cannot be told, and is the caller's to free.
static char *absolute_in(const char *folder, const char *name) {
    char *real = folder ? realpath(folder, NULL) : NULL;
    char *path = real ? string_format("%s/%s", real, name) : NULL;
    free(real);
    return path;
}

static void run_if_present(Engine *engine, const char *folder, const char *name) {
    char *path = absolute_in(folder, name);
    if (path && disk_exists(path))
        run_config(engine, path);
    free(path);
}

static void run_from_search_path(Engine *engine, const char *name) {
    char *found = search_path_find(&engine->services.files, name);
    if (found)
        run_config(engine, found);
    free(found);
}

Baseline startup_run_configs(Engine *engine) {
    // A game's default.cfg amends the bundled one. Where it has none, that runs twice, to no harm.
    run_if_present(engine, engine->services.assets_folder, "default.cfg");
    run_from_search_path(engine, "default.cfg");
    const Baseline baseline = baseline_take(&engine->console);
    if (engine->display.window)
        run_if_present(engine, engine->services.user_folder, "config.cfg");
    run_from_search_path(engine, "autoexec.cfg");
    return baseline;
}

void startup_save_config(Engine *engine, const Baseline *baseline) {
    Writer text = {0};
    config_write(&text, &engine->console, baseline);
    char *path = string_format("%s/config.cfg", engine->services.user_folder);
    if (!disk_replace(path, &text, true))
        log_warning(&engine->services.log, "%s: cannot save: %s", path, strerror(errno));
    free(path);
    writer_free(&text);
}

// In `+wait 5 hero.gif` the file is not the command's: it has all the words that it can take.
static size_t own_words(const Console *console, PlusCommand plus) {
    const Command *command = console_find_command(console, plus.words[0] + 1);
    const size_t most = command ? command->most_args : cvar_find(plus.words[0] + 1) ? 1 : ANY_COUNT;
    size_t count = plus.count;
    while (count - 1 > most &&
           (disk_is_file(plus.words[count - 1]) || text_wad_sprite(plus.words[count - 1])))
        count--;
    return count;
}

// The first word goes in as it is, so that +"echo a; echo b" is two commands.
static void write_command(Writer *script, PlusCommand plus, size_t count) {
    write_text(script, plus.words[0] + 1);
    for (size_t i = 1; i < count; i++) {
        write_text(script, " ");
        write_word(script, plus.words[i]);
    }
    write_text(script, "\n");
}

static void open_files(Engine *engine, const Words *files) {
    Words sprites = {0};
    const char *map = NULL;
    for (size_t i = 0; i < files->count; i++) {
        if (is_map_file(files->items[i]))
            map = files->items[i];
        else
            MUST_PUSH(sprites, files->items[i]);
    }
    if (!map)
        stage_open(engine, sprites.items, sprites.count, DISK_FIRST);
    else if (engine_load_map(engine, map, DISK_FIRST))
        for (size_t i = 0; i < sprites.count; i++)
            spawn_before_eye(engine, sprites.items[i], DISK_FIRST);
    free(sprites.items);
}

char *startup_open_files(Engine *engine, const Flags *flags) {
    Words files = {0};
    for (size_t i = 0; i < flags->files.count; i++)
        MUST_PUSH(files, flags->files.items[i]);
    Writer script = {0};
    bool has_map = engine->maps_entered > 1; // a config has opened one
    for (size_t i = 0; i < flags->commands.count; i++) {
        const PlusCommand plus = flags->commands.items[i];
        const size_t count = own_words(&engine->console, plus);
        write_command(&script, plus, count);
        for (size_t k = count; k < plus.count; k++)
            MUST_PUSH(files, plus.words[k]);
        has_map |= text_equal(plus.words[0], "+map") || text_equal(plus.words[0], "+stage");
    }
    if (files.count > 0)
        open_files(engine, &files);
    else if (!has_map && engine->services.assets_folder)
        engine_load_map(engine, "maps/showcase.map", SEARCH_PATH_ONLY);
    free(files.items);
    return string_take(&script);
}
