#include "engine/app/startup.h"

#include "engine/commands/entities.h"
#include "engine/level/file_groups.h"
#include "engine/level/sprite_names.h"
#include "engine/maps/painted/painted.h"
#include "engine/platform/disk.h"
#include "engine/runtime/maps.h"
#include "engine/runtime/scripts.h"
#include "engine/services/sprite_lookup.h"

enum { FEWEST_JOINED_FRAMES = 3 }; // two are more likely there to be compared

// Quake's own default.cfg comes with its game data. It would unbind wisp's keys and bind commands
// that only Quake's game code has, of which `impulse` is the surest sign.
static bool is_for_quake_itself(const char *text) {
    return text_contains_nocase(text, "\"impulse ");
}

// Returns null if the config does not exist or cannot be read.
static char *read_from_search_path(Engine *engine, const char *name) {
    char *found = search_path_find(&engine->services.files, name);
    char *text = found ? engine_read_config(engine, found) : NULL;
    free(found);
    return text;
}

static void run_from_search_path(Engine *engine, const char *text, const char *name) {
    engine_run_as(engine, text, name, services_may_be_download(&engine->services, name));
}

// Runs a config and returns its text, for the caller to free. The text is empty if there is no such
// file, and null if the file cannot be read.
static char *run_in_folder(Engine *engine, const char *folder, const char *name) {
    char *real = folder ? path_real(folder) : NULL;
    char *path = real ? string_format("%s/%s", real, name) : NULL;
    char *text = path && disk_exists(path) ? engine_read_config(engine, path) : string_copy("");
    if (text)
        engine_run(engine, text, path);
    free(path);
    free(real);
    return text;
}

// A game's default.cfg amends the bundled one.
static void run_defaults(Engine *engine) {
    char *bundled = run_in_folder(engine, engine->services.assets_folder, "default.cfg");
    char *games = read_from_search_path(engine, "default.cfg");
    if (games && !(bundled && strcmp(games, bundled) == 0) && !is_for_quake_itself(games))
        run_from_search_path(engine, games, "default.cfg");
    free(games);
    free(bundled);
}

Baseline startup_run_configs(Engine *engine) {
    run_defaults(engine);
    const Baseline baseline = baseline_take(&engine->console);
    char *saved = engine->is_real_time
                      ? run_in_folder(engine, engine->services.user_folder, "config.cfg")
                      : NULL;
    engine->has_run_saved_config = saved && !engine->is_quitting;
    free(saved);
    char *autoexec = read_from_search_path(engine, "autoexec.cfg");
    if (autoexec)
        run_from_search_path(engine, autoexec, "autoexec.cfg");
    free(autoexec);
    return baseline;
}

void startup_save_config(Engine *engine, const Baseline *baseline) {
    if (!engine->has_run_saved_config)
        return;
    Writer text = {0};
    config_write(&text, &engine->console, baseline);
    char *path = string_format("%s/config.cfg", engine->services.user_folder);
    if (!disk_replace(path, &text, true))
        log_warning(&engine->services.log, "%s: cannot save: %s", path, disk_error());
    free(path);
    writer_free(&text);
}

static bool may_be_file(const char *word) {
    return disk_exists(word) || wisp_inner_name(word) ||
           (is_frame_pattern(word) && is_sprite_file(word));
}

// Returns how many words belong to a +command. In `+wait 5 hero.gif` the last does not: `wait`
// takes one argument, so hero.gif is a file to open.
static size_t own_words(const Console *console, PlusCommand plus) {
    const Command *command = console_find_command(console, plus.words[0] + 1);
    const size_t max = command ? command->most_args : cvar_find(plus.words[0] + 1) ? 1 : ANY_COUNT;
    size_t count = plus.count;
    while (count - 1 > max && may_be_file(plus.words[count - 1]))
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

// The shell turns walk/*.png into the name of each frame, and this turns those back into one
// sprite. Frees `names`, and leaves them as they are unless all are files on disk.
static Strings join_frames(Engine *engine, Strings names) {
    Strings paths = {0}, joined = {0};
    for (size_t i = 0; i < names.count && disk_is_file(names.items[i]); i++)
        MUST_PUSH(paths, must(typed_to_absolute(names.items[i])));
    FileGroups groups = file_groups_create(&engine->services);
    if (paths.count == names.count)
        file_groups_add_picked(&groups, &paths, FEWEST_JOINED_FRAMES);
    bool has_joined = false;
    for (size_t i = 0; i < groups.list.count; i++) {
        const FileGroup *group = &groups.list.items[i];
        MUST_PUSH(joined, string_copy(group->sprite));
        if (group->file_count < FEWEST_JOINED_FRAMES)
            continue;
        has_joined = true;
        log_print(&engine->services.log,
                  "%zu files are shown as %s; +stage in front of them shows each by itself",
                  group->file_count, group->sprite);
    }
    file_groups_free(&groups);
    strings_free(&paths);
    strings_free(has_joined ? &names : &joined);
    return has_joined ? joined : names;
}

static void spawn_in_map(Engine *engine, const Strings *typed) {
    Strings names = {0};
    for (size_t i = 0; i < typed->count; i++)
        sprites_add_named(&engine->services, typed->items[i], DISK_FIRST, &names);
    for (size_t i = 0; i < names.count; i++)
        spawn_ahead_of_camera(engine, names.items[i],
                              path_is_absolute(names.items[i]) ? DISK_FIRST : SEARCH_PATH_ONLY);
    strings_free(&names);
}

// A headless run shows the very files that it is given, as a script may count on that.
static void open_files(Engine *engine, const BorrowedStrings *files) {
    Strings sprites = {0};
    const char *map = NULL;
    for (size_t i = 0; i < files->count; i++) {
        if (opens_as_map(files->items[i]))
            map = files->items[i];
        else
            MUST_PUSH(sprites, string_copy(files->items[i]));
    }
    if (engine->is_real_time)
        sprites = join_frames(engine, sprites);
    if (!map)
        engine_open_stage(engine, (const char *const *)sprites.items, sprites.count, DISK_FIRST);
    else if (engine_load_map(engine, map, DISK_FIRST))
        spawn_in_map(engine, &sprites);
    strings_free(&sprites);
}

// Whether any of the first `commands` commands in the text opens a map.
static bool opens_map(const char *text, size_t commands) {
    bool opens = false;
    while (*text && commands > 0 && !opens) {
        Args args = args_take(&text);
        const char *name = args_word(&args, 0);
        opens = args.words.count > 1 &&
                (text_equal_nocase(name, "map") || text_equal_nocase(name, "stage"));
        commands -= args.words.count > 0;
        args_free(&args);
    }
    return opens;
}

char *startup_open_files(Engine *engine, const Flags *flags, const char *first_input) {
    BorrowedStrings files = {0};
    for (size_t i = 0; i < flags->files.count; i++)
        MUST_PUSH(files, flags->files.items[i]);
    Writer script = {0};
    for (size_t i = 0; i < flags->commands.count; i++) {
        const PlusCommand plus = flags->commands.items[i];
        const size_t count = own_words(&engine->console, plus);
        write_command(&script, plus, count);
        for (size_t k = count; k < plus.count; k++)
            MUST_PUSH(files, plus.words[k]);
    }
    const bool has_map = engine->maps_entered > 1 || // a config has opened one
                         opens_map(writer_text(&script), SIZE_MAX) ||
                         (first_input && opens_map(first_input, 1));
    if (files.count > 0)
        open_files(engine, &files);
    else if (!has_map && engine->services.assets_folder)
        engine_load_map(engine, "maps/showcase.map", SEARCH_PATH_ONLY);
    free(files.items);
    return string_take(&script);
}
