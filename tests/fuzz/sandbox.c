#include "tests/fuzz/sandbox.h"

#include "engine/app/app.h"
#include "engine/platform/disk.h"
#include "engine/runtime/frame.h"
#include "engine/runtime/scripts.h"
#include "tests/fuzz/fake_gl.h"
#include "tests/fuzz/targets.h"

#include <ftw.h>
#include <glad/gl.h>
#include <stdatomic.h>

enum { MOST_COMMANDS = 48 };

static char *folder; // null while no sandbox is open
static atomic_size_t escapes;

bool real_disk_replace(const char *path, const Writer *bytes,
                       bool durable) __asm__("__real_disk_replace");
wisp_status real_disk_read(const char *path, size_t max_size,
                           wisp_file *file) __asm__("__real_disk_read");
bool confined_disk_replace(const char *path, const Writer *bytes,
                           bool durable) __asm__("__wrap_disk_replace");
bool confined_disk_write_backup(const char *path, const Writer *bytes,
                                const char *original) __asm__("__wrap_disk_write_backup");
wisp_status confined_disk_read(const char *path, size_t max_size,
                               wisp_file *file) __asm__("__wrap_disk_read");
bool fake_display_open(Display *display, const Flags *flags,
                       Log *log) __asm__("__wrap_display_open");

static bool is_allowed(const char *path) {
    const bool is_inside = !folder || (strncmp(path, folder, strlen(folder)) == 0 &&
                                       path[strlen(folder)] == '/' && !strstr(path, "/../"));
    escapes += !is_inside;
    return is_inside;
}

bool confined_disk_replace(const char *path, const Writer *bytes, bool durable) {
    (void)durable;
    return is_allowed(path) && real_disk_replace(path, bytes, false);
}

bool confined_disk_write_backup(const char *path, const Writer *bytes, const char *original) {
    (void)original;
    return confined_disk_replace(path, bytes, false);
}

wisp_status confined_disk_read(const char *path, size_t max_size, wisp_file *file) {
    return is_allowed(path) ? real_disk_read(path, max_size, file) : WISP_ERROR_NOT_FOUND;
}

bool fake_display_open(Display *display, const Flags *flags, Log *log) {
    (void)log;
    *display = (Display){.width = flags->width, .height = flags->height, .load_gl = fake_gl_load};
    return gladLoadGLUserPtr(fake_gl_load, NULL);
}

static void put(const char *name, const void *data, size_t size) {
    char *path = string_format("%s/%s", folder, name);
    fuzz_require(disk_replace(path, &(Writer){.data = (uint8_t *)data, .size = size}, false));
    free(path);
}

void sandbox_put(const char *name, Writer bytes) {
    put(name, bytes.data, bytes.size);
    writer_free(&bytes);
}

static void write_initial_files(const FuzzInput *input) {
    static const char *const PICTURES[] = {
        FONT_FILE,           "textures/wall.png", "gfx/env/boxrt.png", "gfx/env/boxlf.png",
        "gfx/env/boxft.png", "gfx/env/boxbk.png", "gfx/env/boxup.png", "gfx/env/boxdn.png"};
    static Writer picture, figure;
    if (!picture.data) {
        picture = test_image_encode(test_image_solid(16, 16, WHITE), encode_png);
        figure = ase_everything(32);
    }
    for (size_t i = 0; i < COUNT_OF(PICTURES); i++)
        put(PICTURES[i], picture.data, picture.size);
    put("gfx/a.ase", figure.data, figure.size);
    for (size_t i = 0; i < input->count; i++)
        if (input->files[i].size > 0)
            put(input->names[i], input->files[i].data, input->files[i].size);
}

char *scratch_pattern(void) {
    return string_format("%s/wisp-fuzz-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
}

Engine *sandbox_open(const FuzzInput *input) {
    char *pattern = scratch_pattern();
    fuzz_require(mkdtemp(pattern));
    folder = must(realpath(pattern, NULL));
    free(pattern);
    write_initial_files(input);
    Engine *engine = must(calloc(1, sizeof *engine));
    engine->services.log.is_silent = !getenv("WISP_FUZZ_LOG");
    fuzz_require(engine_start(
        engine, &(Flags){.userdir = folder, .width = 64, .height = 48, .headless = true}));
    SearchPath *files = &engine->services.files; // The bundled maps are slow, so they are left out.
    search_path_free(files);
    *files = (SearchPath){0};
    search_path_add(files, folder, "", &engine->services.log);
    escapes = 0;
    return engine;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

size_t sandbox_close(Engine *engine) {
    engine_stop(engine);
    free(engine);
    fuzz_require(fake_gl.objects == 0);
    fuzz_require(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0);
    free(folder);
    folder = NULL;
    return escapes;
}

bool sandbox_has_logged(const Engine *engine, const char *part) {
    const LogLine *line;
    for (size_t age = 0; (line = log_line(&engine->services.log, age)); age++)
        if (strstr(line->text, part))
            return true;
    return false;
}

bool sandbox_run(Engine *engine, const char *text) {
    Script script = {0};
    script_push(&script, text, NULL, true);
    engine->console.script = &script;
    bool succeeded = true;
    Args args;
    for (int i = 0; i < MOST_COMMANDS && script_next(&script, &args); i++) {
        if (!text_equal_nocase(args_word(&args, 0),
                               "timeframes")) // This command can run for any length of time.
            succeeded &= console_execute(&engine->console, &args);
        args_free(&args);
        engine_apply_cvars(engine);
        if (script.waiting_frames > 0) {
            script.waiting_frames = 0;
            engine_tick(engine);
            draw_frame(engine, DRAW_WITH_CONSOLE);
        }
    }
    engine->console.script = NULL;
    script_free(&script);
    return succeeded;
}
