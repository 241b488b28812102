// Binds, and the config that a run in a window saves.
#include "engine/app/input.h"
#include "engine/app/startup.h"
#include "engine/runtime/scripts.h"
#include "tests/engine/engine_fixture.h"

#include <SDL.h>
#include <unistd.h>

static void run_session(const char *commands) {
    engine.is_real_time = true;
    Baseline baseline = startup_run_configs(&engine);
    engine_run(&engine, commands, NULL);
    startup_save_config(&engine, &baseline);
    baseline_free(&baseline);
}

TEST(it_holds_what_differs_from_the_defaults) {
    save_text("user/default.cfg", "alias gone echo");
    save_text("user/config.cfg", "fov 100");
    run_session("unalias gone; unbind w; bind q \"echo a; echo b\"; nohud 1");
    char *text = read_text("user/config.cfg");
    assert_string_equal(strchr(text, '\n'),
                        "\nfov 100\nbind Q \"echo a; echo b\"\nunalias gone\nunbind W\n");
    free(text);
}

TEST(what_a_games_config_binds_is_confined_and_not_saved) {
    save_text("game/autoexec.cfg", "alias theirs echo; bind e \"echo mine\"; fov 100\n"
                                   "bind q \"cleanshot down.png; +mine\"");
    save_text("user/config.cfg", "bind e \"echo mine\"");
    search_path_add(&engine.services.files, "game", "", &engine.services.log);
    run_session("");
    char *text = read_text("user/config.cfg");
    assert_string_equal(strchr(text, '\n'), "\nfov 100\nbind E \"echo mine\"\n");
    free(text);

    engine_run(&engine, "alias +mine echo; alias -mine cleanshot up.png", NULL);
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_EVENTS), 0);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_Q}});
    Input input = {.holds_mouse = true};
    input_poll(&input, &engine);
    input_release_keys(&input, &engine);
    SDL_Quit();
    assert_true(exists("user/screenshots/down.png") && exists("user/screenshots/up.png"));
}

TEST(one_that_never_ran_is_not_saved_over) {
    save_text("user/default.cfg", "quit");
    save_text("user/config.cfg", "fov 100");
    run_session("");
    char *text = read_text("user/config.cfg");
    assert_string_equal(text, "fov 100");
    free(text);
}

TEST(one_that_cannot_be_read_is_not_saved_over) {
    save_text("user/config.cfg", "");
    assert_int_equal(truncate("user/config.cfg", 65 << 20), 0); // over the limit
    run_session("");
    assert_int_equal(truncate("user/config.cfg", 1), 0);
    char *text = read_text("user/config.cfg");
    assert_string_equal(text, "");
    free(text);
}

TEST(every_short_word_is_read_back_as_it_was_written) {
    static const char letters[] = "a\\\" ;/\f";
    for (int number = 0; number < 7 * 7 * 7 * 7 * 7; number++) {
        char word[6] = "";
        for (int i = 0, rest = number; rest > 0; i++, rest /= 7)
            word[i] = letters[rest % 7];
        Writer line = {0};
        write_word(&line, word);
        write_text(&line, " end");
        const char *text = writer_text(&line);
        Args args = args_take(&text);
        assert_string_equal(args_word(&args, 0), word);
        assert_string_equal(args_word(&args, 1), "end");
        args_free(&args);
        writer_free(&line);
    }
}

TEST(a_key_lets_go_of_all_that_it_holds) {
    char *released = release_commands("fov 60; +forward;+speed // slowly; +jump");
    assert_string_equal(released, "-forward\n-speed\n");
    free(released);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(it_holds_what_differs_from_the_defaults),
        ENGINE_TEST(what_a_games_config_binds_is_confined_and_not_saved),
        ENGINE_TEST(one_that_never_ran_is_not_saved_over),
        ENGINE_TEST(one_that_cannot_be_read_is_not_saved_over),
        cmocka_unit_test(every_short_word_is_read_back_as_it_was_written),
        cmocka_unit_test(a_key_lets_go_of_all_that_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
