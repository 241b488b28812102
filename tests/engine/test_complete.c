// What Tab makes of a line.
#include "engine/console/complete.h"
#include "tests/engine/engine_fixture.h"
#include "tests/program/multi_file.h"

static const char *completed(const char *typed) {
    prompt_erase(&engine.prompt, -1, BY_LINE);
    prompt_insert(&engine.prompt, typed);
    complete_prompt(&engine.prompt, &engine.console);
    return engine.prompt.text;
}

TEST(each_command_gets_its_own_kind_of_file) {
    const char *const files[] = {"zed.gif", "zed.gif.json", "zed.cfg", "zed.txt"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char *path = text_format("user/gfx/%s", files[i]);
        save_text(path, "");
        free(path);
    }
    setenv("HOME", ".", true);
    save_text("out/shot.png", "");
    save_text("out/shot.png.json", "");
    assert_string_equal(completed("spawn gfx/z"), "spawn gfx/zed.gif ");
    assert_string_equal(completed("exec gfx/z"), "exec gfx/zed.cfg ");
    assert_string_equal(completed("screenshot o"), "screenshot out/");
    assert_string_equal(completed("screenshot ~/out/"), "screenshot ~/out/shot.png ");
}

TEST(a_sprite_is_found_under_gfx_and_wherever_the_command_takes_one) {
    save_text("user/gfx/zed sheet.json", "");
    assert_string_equal(completed("draw z z"), "draw z \"zed sheet.json\" ");
    assert_string_equal(completed("draw z"), "draw z");
    assert_string_equal(completed("stage a b z"), "stage a b \"zed sheet.json\" ");
    assert_string_equal(completed("spawn a z"), "spawn a z");
    assert_string_equal(completed("stage a // z"), "stage a // z");
}

TEST(a_pattern_and_the_sprites_of_a_mod_are_completed) {
    save_frames("user/gfx/boom_%03d.png", 3);
    save_file("user/gfx/mod.pk3", build_mod());
    assert_string_equal(completed("spawn boom_#"), "spawn boom_####.png ");
    assert_string_equal(completed("spawn gfx/boom_003"), "spawn gfx/boom_003.png ");
    assert_string_equal(completed("spawn gfx/mod"), "spawn gfx/mod.pk3 ");
    assert_string_equal(completed("spawn mod.pk3:i"), "spawn mod.pk3:IMPX ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(each_command_gets_its_own_kind_of_file),
        ENGINE_TEST(a_sprite_is_found_under_gfx_and_wherever_the_command_takes_one),
        ENGINE_TEST(a_pattern_and_the_sprites_of_a_mod_are_completed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
