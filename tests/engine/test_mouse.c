// The free mouse, in the map and on the panel. tests/window/editor.sh does this with real events.
#include "engine/runtime/frame.h"
#include "engine/runtime/pointer.h"
#include "tests/engine/editor_fixture.h"

typedef enum Modifier { PLAIN, SHIFT, CONTROL } Modifier;

static void send(PointerEventKind kind, float x, float y, int32_t notches, Modifier held) {
    engine_pointer_event(&editing,
                         &(PointerEvent){kind, {{x, y}}, notches, held == SHIFT, held == CONTROL});
    engine_run_inspector_commands(&editing);
}

static void drag(float x, float y, float to_x, float to_y, Modifier held) {
    send(POINTER_PRESS, x, y, 0, held);
    send(POINTER_MOVE, (x + to_x) / 2, (y + to_y) / 2, 0, held);
    send(POINTER_MOVE, to_x, to_y, 0, held);
    send(POINTER_RELEASE, to_x, to_y, 0, held);
}

static void click(float x, float y) {
    drag(x, y, x, y, PLAIN);
}

// Scrolls to the first control whose command begins so, or the first such slider. It lasts until
// the next event.
static const Control *find_among(const char *command, bool only_sliders) {
    const Ui *ui = &editing.inspector.ui;
    send(POINTER_WHEEL, 900, 300, 100, PLAIN);
    for (int notch = 0; notch < 30; notch++) {
        engine_lay_out_inspector(&editing);
        for (size_t i = 0; i < ui->controls.count; i++) {
            const Control *control = &ui->controls.items[i];
            const vec2s middle = {{control->box.x + control->box.width / 2,
                                   control->box.y + control->box.height / 2}};
            if (text_starts_with_nocase(control->command ? control->command : control->label,
                                        command) &&
                (only_sliders ? control->kind == CONTROL_SLIDER : control->kind != CONTROL_AREA) &&
                middle.y < 540 && ui_control_at(ui, middle) == control)
                return control;
        }
        send(POINTER_WHEEL, 900, 300, -1, PLAIN);
    }
    require(false, "the panel has no \"%s\"", command);
}

static const Control *find_control(const char *command) {
    return find_among(command, false);
}

static void click_control(const char *command) {
    const UiBox box = find_control(command)->box;
    click(box.x + box.width / 2, box.y + box.height / 2);
}

// Drags a slider from its middle to that fraction of its length.
static void slide(const char *command, float fraction) {
    const UiBox track = find_among(command, true)->track;
    drag(track.x + track.width / 2, track.y, track.x + track.width * fraction, track.y + 50, PLAIN);
}

// A square of 40 units with a hole in its middle stands at (120, 0), and a wall at x = 360. The
// square covers the pixels from (420, 288) to (540, 408).
static void open_scene(void) {
    TestImage picture = test_image_quarters(40);
    test_image_fill(&picture, 0, RECT(15, 15, 10, 10), CLEAR);
    save_file("user/gfx/a.png", test_image_encode(picture, encode_png));
    open_yard(&(Block){{360, -512, 0}, {376, 512, 256}, .rise = 0}, 1, "");
    run("spawn a.png 120 0 20; edit 1");
}

TEST(a_click_selects_a_visible_pixel_and_moves_nothing) {
    open_scene();
    drag(430, 300, 432, 301, PLAIN);
    assert_at(vector_of(selected_entity()->origin), 120, 0, 20, 0);
    click(480, 348);
    assert_int_equal(editor_selection(&editing.editor), INDEX_NONE);
    run("light 120 40 46 100");
    click(362, 272);
    assert_near(selected_entity()->origin[1], 40, 0);
    click(800, 530); // the panel keeps a click from the map
    assert_near(selected_entity()->origin[1], 40, 0);
}

TEST(a_drag_follows_the_floor_goes_up_a_wall_and_is_one_step) {
    open_scene();
    drag(430, 300, 310, 254,
         PLAIN); // its foot goes from (480, 408) to (360, 362), which is (180, 60)
    assert_at(drawn_foot(selected_entity()), 180, 60, 0, 0.5);
    drag(340, 300, 440, 154, PLAIN); // and on to (460, 216), which is (360, 20, 100) on the wall
    assert_at(drawn_foot(selected_entity()), 360 - 20, 20, 100, 0.5);
    run("tofloor");
    assert_at(drawn_foot(selected_entity()), 340, 20, 0, 0.5);
    run("undo; undo; undo");
    assert_at(vector_of(selected_entity()->origin), 120, 0, 20, 0);
}

TEST(a_decal_lies_on_the_floor_and_on_the_wall) {
    open_scene();
    run("select a.png; preset selected decal; moveto 480 216");
    wisp_quad quad = drawn_quad(selected_entity());
    assert_at(vector_of(quad.corners[0]), 359.75F, 20, 120, 0.2);
    assert_at(vector_of(quad.corners[2]), 359.75F, -20, 80, 0.2);
    run("moveto 480 362; turn 90");
    quad = drawn_quad(selected_entity());
    assert_at(glms_vec3_center(vector_of(quad.corners[0]), vector_of(quad.corners[2])), 180, 0,
              0.25F, 0.3);
    assert_near(fabsf(quad.corners[0][0] - quad.corners[1][0]), 40, 0.01);
}

TEST(shift_lifts_control_copies_and_the_wheel_sizes_and_turns) {
    open_scene();
    drag(430, 300, 500, 270, SHIFT); // 30 pixels are 10 units
    assert_at(vector_of(selected_entity()->origin), 120, 0, 30, 0.1);
    run("undo");
    drag(430, 300, 310, 254, CONTROL);
    assert_int_equal(count_entities(), 2);
    assert_at(vector_of(editing.level.entities.drawn.items[0].origin), 120, 0, 20, 0);
    assert_at(drawn_foot(selected_entity()), 180, 60, 0, 0.5);
    for (int i = 0; i < 4; i++)
        send(POINTER_WHEEL, 100, 100, 1, i < 2 ? PLAIN : SHIFT);
    assert_near(selected_entity()->scale, 1.21, 1e-5);
    assert_near(selected_entity()->angles[1], 30, 1e-5);
    assert_near(drawn_foot(selected_entity()).z, 0, 0.1);
    run("undo; undo; undo");
    assert_int_equal(count_entities(), 1);
}

TEST(a_drag_survives_its_entity_and_its_map) {
    open_scene();
    static const char *const INTERRUPTIONS[] = {"remove all", "map yard", "edit 0; edit 1"};
    for (size_t i = 0; i < COUNT_OF(INTERRUPTIONS); i++) {
        send(POINTER_PRESS, 430, 300, 0, PLAIN);
        send(POINTER_MOVE, 400, 300, 0, PLAIN);
        assert_false(try_commands("undo"));
        run(INTERRUPTIONS[i]);
        send(POINTER_MOVE, 300, 300, 0, PLAIN);
        send(POINTER_RELEASE, 300, 300, 0, PLAIN);
        run("spawn a.png 120 0 20; undo; redo");
    }
}

TEST(every_setting_and_cvar_has_a_control_with_its_help) {
    open_scene();
    run("select a.png; panel settings");
    const wisp_setting_info *setting;
    for (uint32_t i = 0; (setting = wisp_get_setting_info(i)); i++) {
        char *command = string_format("setting selected %s ", setting->key);
        assert_string_equal(find_control(command)->help, setting->help);
        free(command);
    }
    click_control("panel global");
    for (const Cvar *cvar = CVARS; cvar->name; cvar++) {
        char *command = string_format("%s ", cvar->name);
        if (strcmp(cvar->name, "nohud") != 0)
            assert_string_equal(find_control(command)->help, cvar->help);
        free(command);
    }
    click_control("r_interpolation 2");
    slide("r_sprite_memory ", 0);
    assert_true(editing.console.cvars.r_interpolation == 2 &&
                editing.applied.r_sprite_memory == 0.25);
}

TEST(no_end_of_a_slider_and_no_choice_is_refused) {
    open_scene();
    run("select a.png; setting selected light {}; setkeycolor 1 1; panel settings");
    const wisp_setting_info *setting;
    for (uint32_t i = 0; (setting = wisp_get_setting_info(i)); i++) {
        char *command = string_format("setting selected %s ", setting->key);
        for (int end = 0; end < 2 && find_control(command)->kind == CONTROL_SLIDER; end++)
            slide(command, end ? 2 : -1);
        for (size_t k = 0; setting->choices && setting->choices[k]; k++) {
            char *choice = string_format("%s%s", command, setting->choices[k]);
            click_control(choice);
            assert_contains(selected_setting(setting->key), setting->choices[k]);
            free(choice);
        }
        require(!editing.command_failed, "%s", take_lines());
        free(command);
    }
}

TEST(controls_act_at_once_and_a_drag_is_one_step) {
    open_scene();
    click(430, 300);
    click_control("panel settings");
    click_control("setting selected lit true");
    assert_true(selected_sprite()->lit);
    const UiBox track = find_control("setting selected height ")->track;
    send(POINTER_PRESS, track.x, track.y, 0, PLAIN);
    assert_string_equal(selected_setting("height"), "4");
    send(POINTER_MOVE, 2000, 0, 0, PLAIN);
    send(POINTER_RELEASE, 2000, 0, 0, PLAIN);
    assert_near(drawn_quad(selected_entity()).corners[0][2], 512, 5);
    click_control("undo");
    assert_true(selected_sprite()->lit && selected_sprite()->scale == 1);
    click_control("setting selected lit null");
    assert_false(selected_sprite()->lit);

    click_control("setting selected light ");
    slide("setting selected light {\"radius\": 200, \"shadow\": false, \"color\": [1,", 0.25F);
    assert_string_equal(selected_setting("light"),
                        "{\"color\":[1,0.5,1],\"radius\":200,\"shadow\":false}");
    const UiBox button = find_control("setting selected shadow true")->box;
    drag(button.x + 2, button.y + 2, 100, 100, PLAIN); // let go elsewhere
    assert_false(selected_sprite()->shadow);
    click_control("setting selected sheet ");
    assert_true(editing.prompt.is_open &&
                strcmp(editing.prompt.text, "setting selected sheet ") == 0);
}

// The picture is found on the screen by its colours: red and green above blue and yellow.
TEST(a_click_on_the_picture_sets_the_origin_or_the_key_colour) {
    open_scene();
    run("select a.png; setting selected filter nearest; setpos 0 0 46 0 180; screenshot panel.png");
    const wisp_rect blue = test_image_find(open_picture("panel.png"), BLUE);
    assert_true(blue.x > 680 && blue.width > 40);
    click((float)blue.x + (float)blue.width / 2, (float)(blue.y + blue.height));
    assert_string_equal(selected_setting("origin"), "[10,40]");
    assert_near(drawn_foot(selected_entity()).z, 0, 0.1);
    click_control("key colour");
    click((float)blue.x + 4, (float)(blue.y + blue.height) - 4);
    assert_string_equal(selected_setting("colorKey"), "{\"color\":\"#0000ff\",\"tolerance\":0}");
    run("screenshot panel.png");
    assert_int_equal(test_image_count(open_picture("panel.png"), BLUE), 0);
}

TEST(the_panel_steps_through_sequences_views_and_images) {
    // The second sequence has images 4 to 11, as four views of two steps.
    save_file("user/gfx/a.png", test_image_encode(test_image_noise(16, 16, 12, 1), encode_png));
    save_quoted("user/gfx/a.png.json",
                "{'sequences': [{'from': 0, 'to': 3}, {'from': 4, 'to': 11, 'rotations': 4}]}");
    run("drop a.png; edit 1");
    click_control("ent selected framerate=0 frame=1");
    click_control("showview 3");
    click_control("scrub +1");
    run("wait 9");
    assert_string_equal(find_control("setorigin")->suffix, " 11");
    click_control("scrub -1");
    assert_string_equal(find_control("setorigin")->suffix, " 10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(a_click_selects_a_visible_pixel_and_moves_nothing),
        EDITOR_TEST(a_drag_follows_the_floor_goes_up_a_wall_and_is_one_step),
        EDITOR_TEST(a_decal_lies_on_the_floor_and_on_the_wall),
        EDITOR_TEST(shift_lifts_control_copies_and_the_wheel_sizes_and_turns),
        EDITOR_TEST(a_drag_survives_its_entity_and_its_map),
        EDITOR_TEST(every_setting_and_cvar_has_a_control_with_its_help),
        EDITOR_TEST(no_end_of_a_slider_and_no_choice_is_refused),
        EDITOR_TEST(controls_act_at_once_and_a_drag_is_one_step),
        EDITOR_TEST(a_click_on_the_picture_sets_the_origin_or_the_key_colour),
        EDITOR_TEST(the_panel_steps_through_sequences_views_and_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
