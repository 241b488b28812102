// Commands that draw: screenshots, timing and figures.
#include "encoders/encoders.h"
#include "engine/commands/commands.h"
#include "engine/commands/completers.h"
#include "engine/commands/output_path.h"
#include "engine/platform/disk.h"
#include "engine/runtime/frame.h"

#include <SDL_events.h>
#include <glad/gl.h>
#include <inttypes.h>

static char *next_screenshot_path(const Services *services) {
    for (uint32_t number = 0;; number++) {
        char *path = string_format("%s/screenshots/wisp%04u.png", services->user_folder, number);
        if (!disk_exists(path))
            return path;
        free(path);
    }
}

static bool holds_no_png(const char *path) {
    static const char MAGIC[] = "\x89PNG";
    char start[sizeof MAGIC] = "";
    FILE *stream = disk_is_file(path) ? fopen(path, "rb") : NULL;
    if (!stream)
        return disk_is_file(path);
    const size_t size = fread(start, 1, strlen(MAGIC), stream);
    fclose(stream);
    return size > 0 && strcmp(start, MAGIC) != 0;
}

static bool write_picture(Engine *engine, const char *path) {
    const Display *display = &engine->screen.display;
    Rgba *pixels = read_framebuffer(display->width, display->height);
    Writer png = {.failed = !pixels};
    if (pixels)
        encode_png(&png, &(Animation){.width = display->width,
                                      .height = display->height,
                                      .count = 1,
                                      .pixels = pixels});
    const bool saved = disk_replace(path, &png, false) ||
                       console_fail(&engine->console, "%s: cannot write: %s", path, disk_error());
    if (saved)
        log_write(&engine->services.log, engine_notice_level(engine), "wrote %s", path);
    const char *extension = strrchr(text_base_name(path), '.');
    if (saved && extension && !text_equal_nocase(extension, ".png"))
        log_warning(&engine->services.log,
                    "%s: the file is a PNG despite its name, as screenshots have no other format",
                    path);
    writer_free(&png);
    free(pixels);
    return saved;
}

static bool save_picture(Engine *engine, const Args *args, FrameLayers layers) {
    char *path = args_count(args) > 0 ? output_path(engine, args_word(args, 1))
                                      : next_screenshot_path(&engine->services);
    if (!path)
        return false;
    draw_frame(engine, layers);
    const bool saved =
        holds_no_png(path)
            ? console_fail(&engine->console, "%s: not saved over, as it is no PNG", path)
            : write_picture(engine, path);
    free(path);
    return saved;
}

static bool run_screenshot(Engine *engine, const Args *args) {
    return save_picture(engine, args, DRAW_WITH_CONSOLE);
}

static bool run_cleanshot(Engine *engine, const Args *args) {
    return save_picture(engine, args, DRAW_CLEAN);
}

// Returns false if the user has closed the window meanwhile.
static bool show_frame(Engine *engine) {
    draw_frame(engine, DRAW_WITH_HUD);
    display_present(&engine->screen.display);
    return !engine->screen.display.window || !SDL_QuitRequested();
}

static bool run_timeframes(Engine *engine, const Args *args) {
    uint32_t wanted, frames = 0;
    PlayerCamera *camera = &engine->level.player.camera;
    const PlayerCamera from = *camera;
    PlayerCamera to = from;
    const bool glides = args_count(args) > 1;
    if (glides && args_count(args) != 7)
        return console_fail_usage(&engine->console, args);
    if (!console_count(&engine->console, args, 1, 1, &wanted) ||
        (glides && !(console_numbers(&engine->console, args, 2, 3, to.position.raw) &&
                     console_numbers(&engine->console, args, 5, 3, to.angles.raw))))
        return false;
    display_set_vsync(&engine->screen.display,
                      false); // the cvar is applied again after each command
    show_frame(engine);
    glFinish();
    const double start = real_seconds();
    for (bool goes_on = true; goes_on && frames < wanted; frames++) {
        engine_tick(engine);
        if (glides) {
            const float done = (float)(frames + 1) / (float)wanted;
            camera->position = glms_vec3_lerp(from.position, to.position, done);
            camera->angles = glms_vec3_lerp(from.angles, to.angles, done);
        }
        goes_on = show_frame(engine);
    }
    glFinish();
    const double seconds = real_seconds() - start;
    log_print(&engine->services.log, "%u frames %.4f seconds %.2f fps", frames, seconds,
              frames / seconds);
    return true;
}

static bool run_stats(Engine *engine, const Args *args) {
    (void)args;
    const wisp_stats *stats = wisp_get_stats(engine->screen.renderer);
    log_print(&engine->services.log,
              "{\"sprites\": %u, \"sprite_draws\": %u, \"shadow_draws\": %u, \"hud_draws\": %u, "
              "\"world_draws\": %u, \"surfaces\": %zu, \"front_end_ms\": %.4f, "
              "\"texture_bytes\": %" PRIu64 ", \"allocated_bytes\": %" PRIu64 ", \"time\": %.15g}",
              stats->sprites, stats->sprite_draws, stats->shadow_draws, stats->hud_draws,
              stats->world_draws, engine->screen.surfaces.count, engine->screen.front_end_ms,
              stats->texture_bytes, stats->allocated_bytes, clock_time(&engine->level.clock));
    return true;
}

const Command FRAME_COMMANDS[] = {
    {"screenshot", "[FILE]", 0, 1, run_screenshot, "Draws now and saves a PNG", complete_picture},
    {"cleanshot", "[FILE]", 0, 1, run_cleanshot, "Saves a PNG with no HUD, overlay or console",
     complete_picture},
    {"timeframes", "N [X Y Z PITCH YAW ROLL]", 1, 7, run_timeframes,
     .help = "Times N frames of 1/60 s, drawn flat out, while the camera glides to that place"},
    {"stats", "", 0, 0, run_stats, .help = "Prints the last frame's figures as JSON"},
    {0},
};
