// Commands that record clips.
#include "engine/base/numbers.h"
#include "engine/commands/commands.h"
#include "engine/commands/output_path.h"
#include "engine/maps/painted/painted.h"
#include "engine/runtime/recording.h"
#include "engine/runtime/reload.h"

enum { LONGEST_SECONDS = 3600 };
// Browsers slow down a GIF whose frames are shorter than a fiftieth of a second.
enum { FASTEST_GIF = 50 };
enum { LOSSLESS_QUALITY = 100 };

typedef enum RecordKey { KEY_FPS, KEY_WIDTH, KEY_ORBIT, KEY_HUD, KEY_QUALITY, KEY_COUNT } RecordKey;

static const struct RecordKeyRule {
    const char *name;
    double initial, min, max;
    bool is_whole;
} KEYS[] = {
    [KEY_FPS] = {"fps", 25, 1, 240, false},
    [KEY_WIDTH] = {"width", 0, 16, 16383, true},
    [KEY_ORBIT] = {"orbit", 0, -100, 100, false},
    [KEY_HUD] = {"hud", 0, 0, 1, true},
    [KEY_QUALITY] = {"quality", 90, 1, LOSSLESS_QUALITY, true},
};

static const struct ClipExtension {
    const char *extension;
    EncodedFormat format;
} EXTENSIONS[] = {{".gif", ANIMATION_GIF},
                  {".webp", ANIMATION_WEBP},
                  {".apng", ANIMATION_PNG},
                  {".png", ANIMATION_PNG}};

static bool read_format(const Console *console, const char *file, EncodedFormat *format) {
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        *format = EXTENSIONS[i].format;
        if (text_ends_with_nocase(file, EXTENSIONS[i].extension))
            return true;
    }
    return console_fail(console, "record: %s: the name must end in .gif, .webp, .apng or .png",
                        file);
}

static bool read_key(const Console *console, const char *word, EncodedFormat format,
                     double *values) {
    for (size_t i = 0; i < KEY_COUNT; i++) {
        const struct RecordKeyRule *key = &KEYS[i];
        if (!text_starts_with_nocase(word, key->name) || word[strlen(key->name)] != '=')
            continue;
        if (i == KEY_QUALITY && format != ANIMATION_WEBP)
            return console_fail(console, "record: quality is only for a WebP");
        const char *text = word + strlen(key->name) + 1;
        const double max = i == KEY_FPS && format == ANIMATION_GIF ? FASTEST_GIF : key->max;
        return (parse_number(text, &values[i]) && values[i] >= key->min && values[i] <= max &&
                (!key->is_whole || values[i] == floor(values[i]))) ||
               console_fail(console, "record: %s must be a %snumber from %g to %g, not \"%s\"",
                            key->name, key->is_whole ? "whole " : "", key->min, max, text);
    }
    return console_fail(console,
                        "record: \"%s\" is not key=value with one of the keys fps, width, orbit, "
                        "hud and quality",
                        word);
}

static bool read_plan(const Engine *engine, const Args *args, AnimationPlan *plan, double *values) {
    const Console *console = &engine->console;
    const Display *display = &engine->screen.display;
    double seconds;
    *plan = (AnimationPlan){.is_video = true};
    if (!read_format(console, args_word(args, 1), &plan->format))
        return false;
    if (!parse_number(args_word(args, 2), &seconds) || seconds <= 0 || seconds > LONGEST_SECONDS)
        return console_fail(console, "record: SECONDS must be above 0 and at most %d, not \"%s\"",
                            LONGEST_SECONDS, args_word(args, 2));
    for (size_t i = 0; i < KEY_COUNT; i++)
        values[i] = i == KEY_WIDTH ? display->width : KEYS[i].initial;
    for (size_t i = 3; i <= args_count(args); i++)
        if (!read_key(console, args_word(args, i), plan->format, values))
            return false;
    plan->count = (uint32_t)fmax(round(seconds * values[KEY_FPS]), 1);
    plan->width = (int32_t)values[KEY_WIDTH];
    plan->height = (int32_t)fmax(round(values[KEY_WIDTH] * display->height / display->width), 1);
    plan->lossy_quality = values[KEY_QUALITY] < LOSSLESS_QUALITY ? (int32_t)values[KEY_QUALITY] : 0;
    if (plan->width > display->width)
        return console_fail(console, "record: width must be at most the picture's, which is %d",
                            display->width);
    return MAX(plan->width, plan->height) <= animation_largest_side(plan->format) ||
           console_fail(console, "record: that format holds at most %d pixels a side",
                        animation_largest_side(plan->format));
}

// The selection, or else the level's only entity. Logs an error and returns null if there is none.
static const wisp_entity *find_subject(Engine *engine) {
    Entities *entities = &engine->level.entities;
    entities_update(entities, clock_time(&engine->level.clock));
    const size_t index = entities->info.count == 1 ? 0 : editor_selection(&engine->editor);
    const wisp_entity *subject = index != INDEX_NONE ? &entities->drawn.items[index] : NULL;
    if (painted_solid(engine->level.map)) {
        console_fail(&engine->console, "record: a painted level is flat, so there is no orbit");
        return NULL;
    }
    if (!subject)
        console_fail(&engine->console, "record: orbit needs a selection; use select first");
    return subject;
}

// Nothing else runs meanwhile, so the frames are the same in every run.
static bool record_headless(Engine *engine) {
    const ClipFile *clip = &engine->recording.clip;
    bool succeeded = true;
    progress_begin(&engine->progress);
    while (engine_is_recording(engine)) {
        engine_show_progress(engine, "recording", (float)clip->frames / (float)clip->plan.count);
        succeeded = recording_step(engine);
    }
    return succeeded;
}

static bool run_record(Engine *engine, const Args *args) {
    Recording *recording = &engine->recording;
    if (engine_is_recording(engine))
        return console_fail(&engine->console, "record: %s is being recorded; stoprecord ends it",
                            recording->clip.path);
    AnimationPlan plan;
    double values[KEY_COUNT] = {0};
    if (!read_plan(engine, args, &plan, values))
        return false;
    engine_await_files(engine); // a window would otherwise record its sprites' arrival
    wisp_sync_sprites(engine->screen.renderer);
    const wisp_entity *subject = values[KEY_ORBIT] != 0 ? find_subject(engine) : NULL;
    char *path = values[KEY_ORBIT] == 0 || subject ? output_path(engine, args_word(args, 1)) : NULL;
    const bool opened =
        path && check_spares_sprites(engine, path) &&
        clip_file_open(&recording->clip, path, &plan, values[KEY_FPS], &engine->services.log);
    free(path);
    if (!opened)
        return false;
    recording->has_hud = values[KEY_HUD] != 0;
    if (subject)
        recording_orbit(engine, subject, values[KEY_ORBIT]);
    if (!engine->is_real_time)
        return record_headless(engine);
    script_wait(engine->console.script, plan.count);
    return true;
}

static bool run_stoprecord(Engine *engine, const Args *args) {
    (void)args;
    return engine_is_recording(engine)
               ? recording_stop(engine)
               : console_fail(&engine->console, "stoprecord: nothing is being recorded");
}

const Command RECORD_COMMANDS[] = {
    {"record", "FILE SECONDS [key=value ...]", 2, ANY_COUNT, run_record,
     .help = "Saves a clip as a GIF, WebP or APNG; orbit=1 circles the selection"},
    {"stoprecord", "", 0, 0, run_stoprecord, .help = "Ends the clip early, and saves it"},
    {0},
};
