#include "engine/app/loop.h"

#include "common/text_file.h"
#include "engine/app/app.h"
#include "engine/app/input.h"
#include "engine/app/startup.h"
#include "engine/edit/saving.h"
#include "engine/platform/system.h"
#include "engine/runtime/frame.h"
#include "engine/runtime/recording.h"
#include "engine/runtime/reload.h"
#include "engine/runtime/scripts.h"

#include <SDL_messagebox.h>
#include <SDL_timer.h>
#include <glad/gl.h>

// A slower frame counts as this long, so that a blocking load neither throws the player across the
// map nor skips the start of the animations.
static const double LONGEST_FRAME_SECONDS = 0.25;

// Only the last frame of a wait is drawn, as nothing can see the others.
static void finish_scripts(Engine *engine) {
    while (engine->scripts.count > 0 && !engine->is_quitting) {
        engine_await_files(engine);
        engine_tick(engine);
        if (engine->scripts.items[0].waiting_frames == 1) {
            draw_frame(engine, DRAW_WITH_CONSOLE);
            display_present(&engine->screen.display);
        }
        engine_resume_scripts(engine);
    }
}

// Returns the next line of standard input for the caller to free, or null at the end.
static char *read_input(const Engine *engine) {
    size_t length = 0;
    char *line = engine->is_quitting ? NULL : system_read_line(&length);
    char *text = line ? must(text_from_file(line, length)) : NULL;
    free(line);
    return text;
}

// `first` is the first line if that has been read already, and otherwise null. This frees it.
static void run_standard_input(Engine *engine, char *first) {
    for (char *line = first ? first : read_input(engine); line; line = read_input(engine)) {
        engine_await_files(engine);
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
        engine_poll_files(engine);
        const double now = real_seconds();
        const double step = engine_is_recording(engine) ? 1 / engine->recording.clip.fps : 0;
        if (step > 0)
            recording_step(engine);
        else
            engine_advance(engine, fmin(now - last, LONGEST_FRAME_SECONDS));
        engine->screen.frame_seconds = now - last;
        last = now;
        draw_frame(engine, DRAW_WITH_CONSOLE);
        display_present(&engine->screen.display);
        engine_resume_scripts(engine);
        display_idle(&engine->screen.display, real_seconds() - now);
        // A recording never runs faster than real time, so that one can play while it lasts.
        const double spare = step - (real_seconds() - now);
        if (spare > 0)
            SDL_Delay((uint32_t)(spare * 1000));
    }
    recording_stop(engine);
    input_release_keys(&input, engine);
}

static void greet(Engine *engine) {
    Log *log = &engine->services.log;
    log_print(log, "wisp %s on %s", wisp_version(), (const char *)glGetString(GL_RENDERER));
    log_print(log, "Drop sprites on the window, or into %s/gfx or ./gfx",
              engine->services.user_folder);
    if (engine->screen.display.window)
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

    // In a window only a failure at the start sets the exit status, and a later typo does not.
    bool succeeded = !engine->file_failed;
    if (flags->headless) {
        finish_scripts(engine);
        run_standard_input(engine, first_input);
        succeeded = !engine->file_failed && !engine->command_failed;
    } else {
        editor_accept_loss(&engine->editor); // the command line can make all of that again
        run_window(engine);
        startup_save_config(engine, &baseline);
    }
    baseline_free(&baseline);
    return succeeded;
}

// After a double click on Windows, nothing that was printed can be seen.
static void show_errors(const Log *log) {
    Writer text = {0};
    for (size_t age = LOG_LINES; age-- > 0;)
        if (log_line(log, age) && log_line(log, age)->level == LOG_ERROR)
            write_format(&text, "%s\n", log_line(log, age)->text);
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "wisp", writer_text(&text), NULL);
    writer_free(&text);
}

int run_engine(const Flags *flags) {
    Engine *engine = must(calloc(1, sizeof *engine));
    const bool has_started = engine_start(engine, flags);
    if (!has_started && !flags->headless && !system_has_output())
        show_errors(&engine->services.log);
    const bool succeeded = has_started && run_started(engine, flags);
    engine_stop(engine);
    free(engine);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
