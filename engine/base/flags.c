#include "engine/base/flags.h"

#include "engine/base/numbers.h"

#include <ctype.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, LARGEST_SIDE = 16384 };

#ifdef _WIN32
#define USUAL_USER_FOLDER "%APPDATA%\\wisp"
#else
#define USUAL_USER_FOLDER "~/.local/share/wisp"
#endif

typedef enum FlagKind { FLAG_SETS, FLAG_CLEARS, FLAG_TEXT, FLAG_LIST, FLAG_PIXELS } FlagKind;

static const struct Flag {
    const char *name, *argument;
    FlagKind kind;
    size_t offset;
    const char *help;
} FLAGS[] = {
    {"basedir", "DIR", FLAG_TEXT, offsetof(Flags, basedir), "Search DIR/id1 over the bundled data"},
    {"game", "NAME", FLAG_LIST, offsetof(Flags, games), "Search DIR/NAME too; the last one wins"},
    {"userdir", "DIR", FLAG_TEXT, offsetof(Flags, userdir),
     "Keep the config, screenshots and gfx/ here"},
    {"width", "PIXELS", FLAG_PIXELS, offsetof(Flags, width),
     "Of the window or headless picture (1280)"},
    {"height", "PIXELS", FLAG_PIXELS, offsetof(Flags, height), "Likewise (720)"},
    {"window", NULL, FLAG_CLEARS, offsetof(Flags, fullscreen), "Open a window (the default)"},
    {"fullscreen", NULL, FLAG_SETS, offsetof(Flags, fullscreen), "Fill the screen"},
    {"headless", NULL, FLAG_SETS, offsetof(Flags, headless),
     "No display: run the +commands, then standard input"},
    {"json", NULL, FLAG_SETS, offsetof(Flags, json), "Make `wisp info` print JSON"},
    {"skin", "NAME", FLAG_TEXT, offsetof(Flags, skin), "Export or convert that skin"},
    {"split-layers", NULL, FLAG_SETS, offsetof(Flags, split_layers),
     "Export a folder for each Aseprite layer"},
    {"rgba", NULL, FLAG_SETS, offsetof(Flags, rgba), "Convert to DarkPlaces' full-colour .spr"},
    {"half-life", NULL, FLAG_SETS, offsetof(Flags, half_life),
     "Convert to Half-Life's .spr, with its own palette"},
    {"frames", NULL, FLAG_SETS, offsetof(Flags, frames),
     "Convert to a .spr with a frame for each image"},
    {"bake", NULL, FLAG_SETS, offsetof(Flags, bake),
     "Convert with the scale and additive blend in the pixels"},
    {"header", "FILE", FLAG_TEXT, offsetof(Flags, header),
     "Make `wisp pack` write C constants for its names"},
    {"selftest", NULL, FLAG_SETS, offsetof(Flags, selftest),
     "Check and time the graphics driver, for a bug report"},
    {"help", NULL, FLAG_SETS, offsetof(Flags, help), "Print this"},
    {"version", NULL, FLAG_SETS, offsetof(Flags, version), "Print the version"},
};

bool usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = must(text_format_list(format, arguments));
    va_end(arguments);
    fprintf(stderr, "wisp: %s\nTry wisp -help for the usage.\n", message);
    free(message);
    return false;
}

void flags_print_help(FILE *stream) {
    fputs("Usage: wisp [flags] [+command args ...] [FILE ...]\n"
          "       wisp info [--json] FILE    what wisp makes of a sprite and its settings\n"
          "       wisp preview FILE OUT.png  a contact sheet of its sequences and views\n"
          "       wisp export FILE DIR/      every image as a PNG\n"
          "       wisp convert FILE OUT      to .apng, .png, .webp, .gif or .spr, with settings\n"
          "       wisp pack DIR OUT.pk3      checks the sprites and packs the folder\n\n"
          "FILE is a map, or sprites to line up on a stage: GIF, PNG, APNG, WebP, Aseprite, .spr,\n"
          ".sp2, JPEG, TGA, BMP, PCX, .lmp, an atlas's JSON, a folder of numbered frames, a\n"
          "pattern such as boom_####.png, or a Doom sprite: doom2.wad:TROO, mod.pk3:TROO.\n"
          "Flags take one dash or two.\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        fprintf(stream, "  -%s %-*s %s\n", FLAGS[i].name, 14 - (int)strlen(FLAGS[i].name),
                FLAGS[i].argument ? FLAGS[i].argument : "", FLAGS[i].help);
    fputs("\nDrop sprites into gfx/ in the current folder or in the user directory\n"
          "(" USUAL_USER_FOLDER "), and show one with the console command: spawn gfx/NAME\n"
          "The ` key opens the console; cmdlist and cvarlist list what it knows.\n",
          stream);
}

static const struct Flag *find_flag(const char *word, Suggestion *nearest) {
    const char *name = word + (word[1] == '-' ? 2 : 1);
    *nearest = (Suggestion){.typed = name};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        if (strcmp(name, FLAGS[i].name) == 0 ||
            (strcmp(name, "h") == 0 && !strcmp(FLAGS[i].name, "help")))
            return &FLAGS[i];
        suggestion_offer(nearest, FLAGS[i].name);
    }
    return NULL;
}

static bool apply_flag(Flags *flags, const struct Flag *flag, const char *value) {
    void *field = (char *)flags + flag->offset;
    switch (flag->kind) {
    case FLAG_SETS:
    case FLAG_CLEARS:
        *(bool *)field = flag->kind == FLAG_SETS;
        break;
    case FLAG_TEXT:
        *(const char **)field = value;
        break;
    case FLAG_LIST:
        MUST_PUSH(*(BorrowedStrings *)field, value);
        break;
    case FLAG_PIXELS:
        if (!parse_whole(value, 1, LARGEST_SIDE, field))
            return usage_error("-%s must be a whole number from 1 to %d, not \"%s\"", flag->name,
                               LARGEST_SIDE, value);
        break;
    }
    return true;
}

// Parses the flag at argv[*at]. If it takes a value, `*at` moves on to that.
static bool parse_flag(Flags *flags, char *const *argv, int *at) {
    const char *word = argv[*at];
    Suggestion nearest;
    const struct Flag *flag = find_flag(word, &nearest);
    if (!flag && nearest.best)
        return usage_error("unknown flag %s (did you mean -%s?)", word, nearest.best);
    if (!flag)
        return usage_error("unknown flag %s", word);
    const char *value = flag->argument ? argv[++*at] : "";
    if (!value)
        return usage_error("%s needs a value: %s %s", word, word, flag->argument);
    return apply_flag(flags, flag, value);
}

// True for a word such as -game or +map, and false for a signed number.
static bool has_sign_and_word(const char *word, char sign) {
    return word[0] == sign && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

// In `+bind w +forward`, the last word is not a command of its own.
static bool awaits_command(const PlusCommand *command) {
    return command && command->count == 2 &&
           (text_equal_nocase(command->words[0], "+bind") ||
            text_equal_nocase(command->words[0], "+alias"));
}

bool flags_parse(Flags *flags, int argc, char *const *argv) {
    *flags = (Flags){.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    PlusCommand *open = NULL;
    bool only_files = false;
    for (int i = 1; i < argc; i++) {
        if (!only_files && strcmp(argv[i], "--") == 0) {
            only_files = true;
            open = NULL;
        } else if (!only_files && has_sign_and_word(argv[i], '-')) {
            open = NULL;
            if (!parse_flag(flags, argv, &i))
                return false;
        } else if (!only_files && has_sign_and_word(argv[i], '+') && !awaits_command(open)) {
            MUST_PUSH(flags->commands, (PlusCommand){&argv[i], 1});
            open = &flags->commands.items[flags->commands.count - 1];
        } else if (open) {
            open->count++;
        } else {
            MUST_PUSH(flags->files, argv[i]);
        }
    }
    return true;
}

void flags_free(Flags *flags) {
    free(flags->games.items);
    free(flags->commands.items);
    free(flags->files.items);
}
