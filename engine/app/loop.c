#include "engine/app/loop.h"

#include "common/text_file.h"
#include "engine/app/input.h"
#include "engine/app/startup.h"
#include "engine/view/draw.h"

#include <SDL_timer.h>
#include <glad/gl.h>

// A long load must not fling the eye, or skip the animations that it was for.
static const double LONGEST_FRAME_SECONDS = 0.25;
// Without a screen to wait for, this keeps an idle window from using a whole core.
static const double SHORTEST_FRAME_SECONDS = 0.004;

// Only the last frame of a wait is drawn, as nothing can see the others.
static void finish_scripts(Engine *engine) {
    while (engine->scripts.count > 0 && !engine->is_quitting) {
        live_catch_up(engine);
        engine_tick(engine);
        if (engine->scripts.items[0].waiting_frames == 1) {
            draw_frame(engine, DRAW_WITH_CONSOLE);
            display_present(&engine->display);
        }
        engine_resume_scripts(engine);
    }
}

// Null at the end. The caller frees it.
static char *read_input(const Engine *engine) {
    char *line = NULL;
    const ssize_t length = engine->is_quitting ? 0 : getline(&line, &(size_t){0}, stdin);
    char *text = length > 0 ? must(text_from_file(line, (size_t)length)) : NULL;
    free(line);
    return text;
}

// Takes the first line, if that has been read already.
static void run_standard_input(Engine *engine, char *first) {
    for (char *line = first ? first : read_input(engine); line; line = read_input(engine)) {
        live_catch_up(engine);
        engine_run(engine, line, NULL);
        finish_scripts(engine);
        free(line);
    }
}

static void run_window(Engine *engine) {
    Input input = {0};
    double last = real_seconds();
    while (!engine->is_quitting) {
        input_poll(&input, engine);
        live_update(engine);
        const double now = real_seconds();
        engine_advance(engine, fmin(now - last, LONGEST_FRAME_SECONDS));
        engine->frame_seconds = now - last;
        last = now;
        draw_frame(engine, DRAW_WITH_CONSOLE);
        display_present(&engine->display);
        engine_resume_scripts(engine);
        if (engine->display.vsync && real_seconds() - now < SHORTEST_FRAME_SECONDS)
            SDL_Delay((uint32_t)(SHORTEST_FRAME_SECONDS * 1000));
    }
    input_release_keys(&input, engine);
}

static void greet(Engine *engine) {
    Log *log = &engine->services.log;
    log_print(log, "wisp %s on %s", wisp_version(), (const char *)glGetString(GL_RENDERER));
    log_print(log, "Drop sprites on the window, or into %s/gfx or ./gfx",
              engine->services.user_folder);
    if (engine->display.window)
        log_write(log, LOG_NOTICE,
                  "F1 shows the keys. Drop a sprite on this window to see it here.");
}

static bool run_started(Engine *engine, const Flags *flags) {
    greet(engine);
    Baseline baseline = startup_run_configs(engine);
    if (flags->headless)
        finish_scripts(engine);
    const bool starts_with_input =
        flags->headless && flags->commands.count + flags->files.count == 0;
    char *first_input = starts_with_input ? read_input(engine) : NULL;
    char *commands = startup_open_files(engine, flags, first_input);
    engine_run(engine, commands, NULL);
    free(commands);

    // A slip at the console later on does not make a windowed run a failure.
    bool succeeded = !engine->file_failed;
    if (flags->headless) {
        finish_scripts(engine);
        run_standard_input(engine, first_input);
        succeeded = !engine->file_failed && !engine->command_failed;
    } else {
        run_window(engine);
        startup_save_config(engine, &baseline);
    }
    baseline_free(&baseline);
    return succeeded;
}

int run_engine(const Flags *flags) {
    Engine *engine = must(calloc(1, sizeof *engine));
    const bool succeeded = engine_start(engine, flags) && run_started(engine, flags);
    engine_stop(engine);
    free(engine);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
