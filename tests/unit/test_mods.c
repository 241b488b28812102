// Doom sprites in a pk3 or a folder, and the defaults of a collection. To the library, a pk3 is a
// folder that the host lists.
#include "tests/support/fixture.h"
#include "tests/support/wad_builder.h"

static void put_png(const char *name, uint8_t red) {
    put_file(name, test_image_encode(test_image_solid(8, 10, RGB(red, 0, 0)), encode_png));
}

// A WAD of one lump holds just that lump's bytes.
static void put_patch(const char *name, uint8_t index) {
    WadPlan wad = {0};
    wad_patch(&wad, "", index);
    put_file(name, wad.lumps);
    writer_free(&wad.directory);
}

static void put_palette(const char *name) {
    WadPlan wad = {0};
    wad_palette(&wad);
    put_file(name, wad.lumps);
    writer_free(&wad.directory);
}

static wisp_sprite load(const char *name) {
    wisp_sprite sprite;
    require(wisp_load_sprite(library, name, WISP_LOAD_KEEP_PIXELS, &sprite) == WISP_OK, "%s",
            take_log());
    return sprite;
}

static wisp_status status_of(const char *name) {
    return wisp_load_sprite(library, name, 0, &(wisp_sprite){0});
}

static void announce(const char *name) {
    wisp_file_changed(library, name);
    wisp_finish_loads(library);
}

static void note_name(void *text, const char *name) {
    write_format(text, "%s ", name);
}

static void assert_lists(const char *collection, const char *expected) {
    Writer text = {0};
    assert_int_equal(wisp_list_collection(library, collection, note_name, &text), WISP_OK);
    assert_string_equal(writer_text(&text), expected);
    writer_free(&text);
}

TEST(lumps_are_pngs_or_patches_in_any_subfolder_and_letter_case) {
    put_palette("mod.pk3/playpal.lmp");
    put_png("mod.pk3/Sprites/TROOA0.png", 1);
    put_patch("mod.pk3/Sprites/monsters/imp/troob0.lmp", 2);
    put_patch("mod.pk3/Sprites/monsters/TROOC0", 3);
    put_png("mod.pk3/Sprites/x/troo^0.PNG", 4);
    const wisp_sprite sprite = load("mod.pk3:TROO");
    const char *const letters[] = {"A", "B", "C", "\\"};
    assert_int_equal(sprite_of(sprite)->sequence_count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_string_equal(sequence_of(sprite, (int32_t)i)->name, letters[i]);
        assert_int_equal(pixel_of(sprite, i, 4, 6).r, i + 1);
    }
    assert_color(pixel_of(sprite, 1, 4, 6), wad_color(2));
    assert_true(sprite_of(sprite)->orientation == WISP_ORIENT_PARALLEL_UPRIGHT);
    assert_string_equal(take_log(), "");
}

TEST(mirrored_pairs_fill_eight_views) {
    const char *const files[] = {"m/TROOA1.png", "m/TROOA2A8.png", "m/TROOA3A7.png",
                                 "m/TROOA4A6.png", "m/TROOA5.png"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        put_png(files[i], (uint8_t)(i + 1));
    const wisp_sprite sprite = load("m:troo");
    const int rotations[] = {1, 2, 3, 4, 5, 4, 3, 2};
    for (uint32_t view = 0; view < 8; view++)
        assert_int_equal(pixel_of(sprite, view, 4, 6).r, rotations[view]);
    assert_string_equal(take_log(), "");
}

TEST(other_files_with_the_names_of_lumps_are_not_sprites) {
    put_png("a/sprites/TROOA0.png", 1);
    put_png("b/top/sprites/TROOA0.png", 1);
    put_png("b/top/zzz/TROOA0.png", 9);
    const char *const others[] = {"a/brightmaps/TROOA0.png",
                                  "a/graphics/M_DOA0.png",
                                  "a/sprites/TROOA0.psd",
                                  "a/sprites/._TROOB0.png",
                                  "a/DECORATE",
                                  "a/README",
                                  "b/top/hires/TROOB0.png",
                                  "b/top/DECORATE"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        put_text(others[i], "?");
    assert_lists("a", "TROO ");
    assert_lists("b/", "TROO ");
    assert_int_equal(sprite_of(load("a:TROO"))->image_count, 1);
    assert_int_equal(pixel_of(load("b:TROO"), 0, 4, 6).r, 1);
}

TEST(a_mod_without_a_palette_takes_one_from_its_defaults) {
    put_patch("mod.pk3/sprites/TROOA0", 2);
    const wisp_sprite sprite = load("mod.pk3:TROO");
    assert_contains(take_log(), "has no PLAYPAL and no \"palette\" is set, so it is grey");
    put_file("doom2.wad", wad_monster());
    put_text("mod.pk3.json", as_json("{'palette': 'doom2.wad'}"));
    announce("mod.pk3.json");
    assert_color(pixel_of(sprite, 0, 4, 6), wad_color(2));
}

TEST(failures_name_the_lump_or_say_what_to_type) {
    put_text("mod.pk3", "PK\3\4");
    put_text("mod.pk3/sprites/TROOA0.png", "broken");
    put_png("mod.pk3/sprites/SARGA0.png", 1);
    assert_int_not_equal(status_of("mod.pk3:TROO"), WISP_OK);
    assert_contains(take_log(), "mod.pk3:TROO: lump TROOA0: ");
    assert_int_equal(status_of("mod.pk3:NONE"), WISP_ERROR_NOT_FOUND);
    assert_contains(take_log(), "the mod has no sprite \"NONE\"");
    assert_int_equal(status_of("mod.pk3"), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "holds many sprites; name one, as in mod.pk3:TROO");
    assert_int_equal(status_of("none.pk3:TROO"), WISP_ERROR_NOT_FOUND);
    assert_string_equal(take_log(), "error: none.pk3:TROO: file not found\n");
    put_text("mod.pk3/PLAYPAL", "short");
    assert_int_equal(status_of("mod.pk3:SARG"), WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "lump PLAYPAL: it has 5 bytes, and a palette has at least 768");
}

TEST(a_new_lump_or_a_saved_archive_shows_live) {
    put_png("mod.pk3/sprites/TROOA0.png", 1);
    const wisp_sprite sprite = load("mod.pk3:TROO");
    wisp_file_changed(library, "mod.pk3/sprites/SARGA0.png");
    assert_int_equal(wisp_count_pending_loads(library), 0);
    put_png("mod.pk3/sprites/new/TROOB0.png", 2);
    announce("mod.pk3/sprites/new/TROOB0.png");
    assert_int_equal(sprite_of(sprite)->sequence_count, 2);
    put_png("mod.pk3/sprites/TROOC0.png", 3);
    announce("mod.pk3");
    assert_int_equal(sprite_of(sprite)->sequence_count, 3);
}

TEST(defaults_lie_under_a_sprites_own_settings) {
    put_file("a.wad", wad_monster());
    put_png("mod/MONSA0.png", 1);
    put_text("a.wad.json", as_json("{'lit': true, 'scale': 2, 'columnShift': 1, 'fps': 5}"));
    put_text("a.wad.MONS.json", as_json("{'scale': 3}"));
    put_text("mod.json", as_json("{'scale': 4}"));
    const wisp_sprite sprite = load("a.wad:MONS");
    assert_true(sprite_of(sprite)->lit && sprite_of(sprite)->scale == 3);
    assert_string_equal(sprite_of(sprite)->settings_file, "a.wad.MONS.json");
    assert_near(sprite_of(load("mod:MONS"))->scale, 4, 0);
    assert_near(sprite_of(load("mod/:MONS"))->scale, 4, 0);
    assert_string_equal(take_log(), "");
    wisp_sprite bare;
    assert_int_equal(wisp_load_sprite(library, "mod:mons", WISP_LOAD_NO_SETTINGS, &bare), WISP_OK);
    assert_near(sprite_of(bare)->scale, 1, 0);
}

TEST(bad_defaults_are_named_and_half_saved_ones_replace_nothing) {
    put_file("a.wad", wad_monster());
    put_text("a.wad.json", as_json("{'lit': true, 'scale': 'big'}"));
    const wisp_sprite sprite = load("a.wad:MONS");
    assert_contains(take_log(), "warning: a.wad.json: \"scale\"");
    put_text("a.wad.json", as_json("{'lit': fa"));
    announce("a.wad.json");
    assert_contains(take_log(), "a.wad:MONS: in a.wad.json: ");
    assert_true(sprite_of(sprite)->lit);
    load("a.wad:mons");
    assert_contains(take_log(), "; loading without settings");
}

TEST(the_table_of_classes_is_not_the_defaults_of_the_sprites_folder) {
    put_png("sprites/TROOA0.png", 1);
    put_text("sprites.json", as_json("{'monster_imp': 'sprites:TROO'}"));
    load("sprites:TROO");
    assert_string_equal(take_log(), "");
}

TEST(names_of_mods_are_told_by_their_form) {
    assert_string_equal(wisp_inner_name("gfx/Mod.PK3:TROO"), "TROO");
    assert_string_equal(wisp_inner_name("/home/a/mod:TROO"), "TROO");
    assert_null(wisp_inner_name("C:\\abc"));
    assert_null(wisp_inner_name("a:b.png"));
    assert_int_equal(wisp_classify_name("mod.pk3"), WISP_NAME_COLLECTION);
    assert_int_equal(wisp_classify_name("mod:TROO"), WISP_NAME_SPRITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(lumps_are_pngs_or_patches_in_any_subfolder_and_letter_case),
        FIXTURE_TEST(mirrored_pairs_fill_eight_views),
        FIXTURE_TEST(other_files_with_the_names_of_lumps_are_not_sprites),
        FIXTURE_TEST(a_mod_without_a_palette_takes_one_from_its_defaults),
        FIXTURE_TEST(failures_name_the_lump_or_say_what_to_type),
        FIXTURE_TEST(a_new_lump_or_a_saved_archive_shows_live),
        FIXTURE_TEST(defaults_lie_under_a_sprites_own_settings),
        FIXTURE_TEST(bad_defaults_are_named_and_half_saved_ones_replace_nothing),
        FIXTURE_TEST(the_table_of_classes_is_not_the_defaults_of_the_sprites_folder),
        FIXTURE_TEST(names_of_mods_are_told_by_their_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
