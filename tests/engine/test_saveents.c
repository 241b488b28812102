// What `saveents` writes, and what comes back when the map is opened again.
#include "engine/runtime/reload.h"
#include "engine/runtime/scripts.h"
#include "tests/engine/engine_fixture.h"
#include "tests/program/blocks.h"

#include <sys/stat.h>

static const char ENT_FILE[] = "user/maps/yard.ent", BACKUP[] = "user/maps/yard.ent.bak";

static void run(const char *commands) {
    engine_await_files(&engine);
    engine_run(&engine, commands, NULL);
}

static void open_yard(const char *entities) {
    save_yard(NULL, 0, entities);
    run("gfx_autospawn 0; map yard");
}

static size_t times_logged(const char *part) {
    size_t count = 0;
    const LogLine *line;
    for (size_t age = 0; (line = log_line(&engine.services.log, age)); age++)
        count += line->level >= LOG_WARNING && strstr(line->text, part);
    return count;
}

// Quake's parser knows no escapes, so each line must be a brace or have exactly four quotes.
static void assert_quake_can_read(const char *path) {
    char *text = read_text(path);
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
        size_t quotes = 0;
        for (const char *c = line; *c != '\n'; c++)
            quotes += *c == '"';
        require(quotes == (line[1] == '\n' ? 0 : 4), "%.60s", line);
    }
    free(text);
}

static const char *file_of(size_t index) {
    return sprite_set_name(&engine.sprites,
                           engine.level.entities.drawn.items[index].animation.sprite);
}

TEST(any_text_comes_back_as_it_was) {
    // The second is Latin-1, the third UTF-8, and the last has a byte order mark inside.
    const char *const texts[] = {"12\" sword", "\xe9p\xe9\x65", "\xc3\xa9p\xc3\xa9\x65",
                                 "100%22",     "a\tb } \"{ //", "a\xef\xbb\xbf\r"};
    open_yard("");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        char *path = string_format("user/gfx/%.8s.png", texts[i]);
        char *label = string_format("label=%s \\\"x\\", texts[i]);
        char *name = string_format("name=my/%s", texts[i]);
        save_square(path, RED);
        Writer command = {0};
        const char *words[] = {"spawn", path + strlen("user/"), label, name};
        for (size_t k = 0; k < COUNT_OF(words); k++) {
            write_word(&command, words[k]);
            write_text(&command, " ");
        }
        run(writer_text(&command));
        writer_free(&command);
        free(name);
        free(label);
        free(path);
    }
    run("saveents; map void; map yard; saveents; map void; map yard");
    assert_quake_can_read(ENT_FILE);
    assert_int_equal(engine.level.entities.info.count, COUNT_OF(texts));
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        char *file = string_format("gfx/%.8s.png", texts[i]);
        char *label = string_format("%s \\\"x\\", texts[i]);
        assert_string_equal(file_of(i), file);
        assert_string_equal(engine.level.entities.info.items[i].label, label);
        assert_string_equal(engine.level.entities.info.items[i].name + strlen("my/"), texts[i]);
        free(label);
        free(file);
    }
    run("remove \"my/12\"\" sword\"");
    assert_false(engine.command_failed || engine.file_failed);
    assert_int_equal(times_logged(""), 0);
}

TEST(a_value_that_was_edited_by_hand_wins_over_its_exact_copy) {
    open_yard("");
    save_square("user/gfx/a.png", RED);
    save_text(ENT_FILE, "{\"model\" \"a.png\" \"label\" \"6' tall\" \"_exact_label\" \"6%22 tall\"}"
                        "{\"model\" \"a.png\" \"label\" \"short\" \"_exact_label\" \"6%22 tall\"}");
    run("map yard");
    assert_string_equal(engine.level.entities.info.items[0].label, "6\" tall");
    assert_string_equal(engine.level.entities.info.items[1].label, "short");
}

// QuakeSpasm and DarkPlaces refuse a map in which any value starts with }, even inside quotes.
TEST(no_saved_value_starts_with_a_closing_brace) {
    open_yard("");
    run("spawn samples/flame.apng 0 0 0 label=}x; saveents; map void; map yard");
    assert_string_equal(engine.level.entities.info.items[0].label, "}x");
    char *text = read_text(ENT_FILE);
    assert_null(strstr(text, "\"}"));
    free(text);
}

TEST(numbers_and_a_file_with_no_known_extension_come_back_too) {
    open_yard("");
    save_square("user/gfx/picture", RED);
    run("spawn picture 1234567.125 0.1 16777.217 yaw=33.333332 framerate=0.123456789");
    run("saveents; map void; map yard");
    assert_int_equal(engine.level.entities.info.count, 1);
    assert_string_equal(file_of(0), "gfx/picture");
    const wisp_entity *entity = &engine.level.entities.drawn.items[0];
    assert_true(entity->origin[0] == 1234567.125F && entity->origin[1] == 0.1F &&
                entity->origin[2] == 16777.217F && entity->angles[1] == 33.333332F);
    assert_near(engine.level.entities.info.items[0].framerate, 0.123456789, 0);
}

TEST(each_thing_that_will_not_come_back_is_named_once) {
    save_square("gfx/here.png", RED);
    save_square("gfx/both.png", RED);
    save_square("user/gfx/both.png", RED);
    save_square("desk/out.png", RED);
    open_yard("");
    char *long_label = string_format("spawn both.png name=wordy label=%01024d", 0);
    for (int i = 0; i < 2; i++) {
        run("spawn here.png; spawn both.png; spawn tpyo.png; spawn desk/out.png;"
            "spawn both.png 2e7 0 0 name=far; spawn samples/flame.apng once=1");
        run(long_label);
    }
    free(long_label);
    log_clear(&engine.services.log);
    run("saveents");
    assert_int_equal(times_logged("gfx/here.png: saved, but it is in ./gfx"), 1);
    assert_int_equal(times_logged("tpyo.png: saved as a placeholder"), 1);
    assert_int_equal(times_logged("desk/out.png: left out"), 1);
    assert_int_equal(times_logged("far: it will come back at 0 0 0"), 1);
    assert_int_equal(times_logged("flame.apng: left out, as it has once=1"), 1);
    assert_int_equal(times_logged("wordy: its label is over 1023 bytes"), 1);
    assert_int_equal(times_logged(""), 6);
}

TEST(the_previous_file_is_kept_even_after_saving_twice) {
    open_yard("");
    run("light 0 0 64 300; saveents");
    assert_false(exists(BACKUP));
    char *scene = read_text(ENT_FILE);
    assert_int_equal(chmod(ENT_FILE, 0600), 0);
    run("remove all; saveents; saveents");
    struct stat status;
    assert_int_equal(stat(BACKUP, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    char *wiped = read_text(ENT_FILE), *backup = read_text(BACKUP);
    assert_lacks(wiped, "light_dynamic");
    assert_contains(backup, "light_dynamic");
    assert_string_equal(backup, scene);
    free(backup);
    free(wiped);
    free(scene);
}

TEST(without_a_backup_nothing_is_saved) {
    open_yard("");
    run("light 0 0 64 300; saveents");
    save_text("user/maps/yard.ent.bak/in the way", "");
    run("remove all; saveents");
    assert_int_equal(times_logged("its backup yard.ent.bak cannot be written"), 1);
    char *text = read_text(ENT_FILE);
    assert_contains(text, "light_dynamic");
    free(text);
}

// An entity may have 1,024 keys, and this edit adds one to an entity that has as many.
TEST(a_file_that_would_be_refused_is_not_written) {
    Writer entity = {0};
    write_text(&entity, "{'classname' 'light_dynamic' 'origin' '0 0 64' 'radius' '9'");
    for (int i = 3; i < 1024; i++)
        write_format(&entity, " 'key%d' '1'", i);
    write_text(&entity, "}");
    open_yard(writer_text(&entity));
    writer_free(&entity);
    run("ent light shadow=1; saveents");
    assert_int_equal(times_logged("yard.ent: not saved, as it could not be read back"), 1);
    assert_false(exists(ENT_FILE));
}

TEST(a_read_only_file_and_its_backup_are_left_alone) {
    open_yard("");
    run("saveents; light 0 0 64 300; saveents");
    assert_int_equal(chmod(ENT_FILE, 0444), 0);
    run("remove all; saveents");
    assert_int_equal(times_logged("read-only"), 1);
    char *text = read_text(ENT_FILE), *backup = read_text(BACKUP);
    assert_contains(text, "light_dynamic");
    assert_lacks(backup, "light_dynamic");
    free(backup);
    free(text);
}

TEST(a_very_large_scene_comes_back) {
    enum { COUNT = 270000 };
    open_yard("");
    const EntityInfo light = {.name = "light", .light = {.radius = 1, .color = {1, 1, 1}}};
    for (int i = 0; i < COUNT; i++)
        entities_add(&engine.level.entities, wisp_make_entity((wisp_sprite){0}, 0), light);
    run("saveents; map yard");
    assert_int_equal(times_logged(""), 0);
    assert_int_equal(engine.level.entities.info.count, COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(any_text_comes_back_as_it_was),
        ENGINE_TEST(a_value_that_was_edited_by_hand_wins_over_its_exact_copy),
        ENGINE_TEST(no_saved_value_starts_with_a_closing_brace),
        ENGINE_TEST(numbers_and_a_file_with_no_known_extension_come_back_too),
        ENGINE_TEST(each_thing_that_will_not_come_back_is_named_once),
        ENGINE_TEST(the_previous_file_is_kept_even_after_saving_twice),
        ENGINE_TEST(without_a_backup_nothing_is_saved),
        ENGINE_TEST(a_file_that_would_be_refused_is_not_written),
        ENGINE_TEST(a_read_only_file_and_its_backup_are_left_alone),
        ENGINE_TEST(a_very_large_scene_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
