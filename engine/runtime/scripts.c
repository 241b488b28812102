#include "engine/runtime/scripts.h"

#include "common/text_file.h"
#include "engine/base/numbers.h"
#include "engine/runtime/options.h"
#include "engine/runtime/reload.h"

#include <assert.h>

enum { MAX_CONFIG_BYTES = 64 << 20 };

void engine_apply_cvars(Engine *engine) {
    const Cvars *cvars = &engine->console.cvars, before = engine->applied;
    Services *services = &engine->services;
    engine->applied = *cvars;
    engine_apply_render_options(engine);
    if (cvars->cache_size != before.cache_size)
        cache_set_limit(services->cache, bytes_from_mebibytes(cvars->cache_size));

    const bool has_new_language = strcmp(cvars->language, before.language) != 0;
    if (has_new_language)
        services_set_language(services, cvars->language);
    if (has_new_language || cvars->r_wateralpha != before.r_wateralpha) {
        engine_reload_map(engine);
        if (!engine->is_real_time)
            engine_await_files(engine);
    }
}

// Returns true if the script is waiting, and so has more to run. Otherwise it frees the script.
static bool run_script(Engine *engine, Script *script) {
    Args args;
    Question *question = &engine->question;
    engine->console.script = script;
    while (script->waiting_frames == 0 && !engine->is_quitting && question->asker != script &&
           script_next(script, &args)) {
        map_open_doors(engine->level.map, engine->level.player.camera.position);
        engine->command_failed |= !console_execute(&engine->console, &args);
        args_free(&args);
        engine_apply_cvars(engine);
    }
    engine->console.script = NULL;
    if (question->asker == script) {
        script_free(&question->waiting);
        *question = (Question){question->action, .waiting = *script};
        return false;
    }
    if (script->waiting_frames == 0)
        script_free(script);
    return script->waiting_frames > 0;
}

void engine_run(Engine *engine, const char *text, const char *origin) {
    engine_run_as(engine, text, origin, false);
}

static void start_script(Engine *engine, Script script, const char *text, const char *origin,
                         bool is_confined) {
    script_push(&script, text, origin, is_confined);
    if (run_script(engine, &script))
        MUST_PUSH(engine->scripts, script);
}

void engine_run_as(Engine *engine, const char *text, const char *origin, bool is_confined) {
    start_script(engine, (Script){0}, text, origin, is_confined);
}

void engine_run_input(Engine *engine, const char *text, bool is_confined) {
    start_script(engine, (Script){.is_from_user = true}, text, NULL, is_confined);
}

// It resumes after the next frame, because the script that answers is still running.
void engine_end_question(Engine *engine, bool goes_on) {
    Script *waiting = &engine->question.waiting;
    waiting->waiting_frames = 1;
    if (goes_on)
        MUST_PUSH(engine->scripts, *waiting);
    else
        script_free(waiting);
    engine->question = (Question){0};
}

void engine_resume_scripts(Engine *engine) {
    for (size_t i = 0; i < engine->scripts.count;) {
        Script script = engine->scripts.items[i]; // a copy, as an answer may add to the list
        assert(script.waiting_frames > 0);
        if (--script.waiting_frames > 0 || run_script(engine, &script))
            engine->scripts.items[i++] = script;
        else
            ARRAY_REMOVE(engine->scripts, i);
    }
}

char *engine_read_config(Engine *engine, const char *name) {
    wisp_file file;
    char *text = NULL;
    if (search_path_load(&engine->services.files, name, MAX_CONFIG_BYTES, &file,
                         &engine->services.log))
        text = must(text_from_file(file.data, file.size));
    free((void *)file.data);
    engine->file_failed |= !text;
    return text;
}
