#include "tests/engine/editor_fixture.h"

#include "engine/app/app.h"
#include "engine/runtime/frame.h"
#include "engine/runtime/reload.h"
#include "engine/runtime/scripts.h"

Engine editing;
static Writer lines;
static char *setting;

int editor_set_up(void **state) {
    const Flags flags = {.userdir = "user", .width = 960, .height = 540, .headless = true};
    editing = (Engine){.services.log.is_silent = true};
    if (folder_set_up(state) != 0 || !engine_start(&editing, &flags))
        return -1;
    engine_run(&editing, "gfx_autospawn 0; r_shadows 0", NULL);
    return 0;
}

int editor_tear_down(void **state) {
    engine_stop(&editing);
    writer_free(&lines);
    free(setting);
    setting = NULL;
    return folder_tear_down(state);
}

bool try_commands(const char *commands) {
    editing.command_failed = false;
    engine_await_files(&editing);
    engine_run(&editing, commands, NULL);
    while (editing.scripts.count > 0) {
        engine_tick(&editing);
        entities_update(&editing.level.entities, clock_time(&editing.level.clock));
        engine_resume_scripts(&editing);
    }
    return !editing.command_failed;
}

const char *take_lines(void) {
    Log *log = &editing.services.log;
    writer_free(&lines);
    size_t count = 0;
    while (log_line(log, count))
        count++;
    while (count > 0)
        write_format(&lines, "%s\n", log_line(log, --count)->text);
    log_clear(log);
    return writer_text(&lines);
}

void open_yard(const Block *blocks, size_t count, const char *entities) {
    save_yard(blocks, count, entities);
    run("map yard; setpos 0 0 46 0 0 0");
    take_lines();
}

void save_sprite(const char *path, int32_t width, int32_t height) {
    save_file(path, test_image_encode(test_image_solid(width, height, RED), encode_png));
}

size_t count_entities(void) {
    entities_update(&editing.level.entities, clock_time(&editing.level.clock));
    return editing.level.entities.info.count;
}

const wisp_entity *selected_entity(void) {
    count_entities();
    const size_t index = editor_selection(&editing.editor);
    require(index != INDEX_NONE, "nothing is selected:\n%s", take_lines());
    return &editing.level.entities.drawn.items[index];
}

const wisp_sprite_info *selected_sprite(void) {
    return wisp_get_sprite(editing.services.library, selected_entity()->animation.sprite);
}

wisp_quad drawn_quad(const wisp_entity *entity) {
    const wisp_entity copy = *entity;
    wisp_sync_sprites(editing.screen.renderer);
    draw_frame(&editing, DRAW_CLEAN);
    wisp_quad quad;
    assert_int_equal(wisp_get_entity_quad(editing.screen.renderer, &copy, &quad), WISP_OK);
    return quad;
}

vec3s drawn_foot(const wisp_entity *entity) {
    const wisp_quad quad = drawn_quad(entity);
    return glms_vec3_center(vector_of(quad.visible[2]), vector_of(quad.visible[3]));
}

const char *selected_setting(const char *key) {
    const wisp_sprite sprite = selected_entity()->animation.sprite;
    free(setting);
    setting = setting_value(editing.services.library, sprite, key);
    return setting;
}
