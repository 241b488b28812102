// wisp_find_owners and wisp_inspect_name, which tell what files and names stand for.
#include "tests/support/fixture.h"

#include <stdio.h>

#define PUT_PICTURES(...) put_pictures((const char *const[]){__VA_ARGS__, NULL})
#define assert_owner(file, expected) assert_string_equal(owner_within("gfx/", file), expected)

static void put_sized(const char *name, int32_t side) {
    put_file(name, test_image_encode(test_image_solid(side, side, RED), encode_png));
}

static void put_pictures(const char *const *names) {
    for (; *names; names++)
        put_sized(*names, 4);
}

static void put_animation(const char *name, Encoder *encode) {
    put_file(name, test_image_encode(test_image_colors(2, 2, (Rgba[]){BLUE, RED}), encode));
}

static char owner[64];

static void keep_owner(void *user, uint32_t index, const char *sprite) {
    (void)user, (void)index;
    snprintf(owner, sizeof owner, "%s", sprite);
}

// It is empty for a file that stands alone.
static const char *owner_within(const char *root, const char *file) {
    owner[0] = '\0';
    assert_int_equal(wisp_find_owners(library, root, &file, 1, keep_owner, NULL), WISP_OK);
    return owner;
}

TEST(frames_in_the_root_or_among_other_art_belong_to_a_pattern) {
    PUT_PICTURES("gfx/boom_0001.png", "gfx/fx/f1.png", "gfx/fx/f2.png", "gfx/fx/tree.png");
    assert_owner("gfx/boom_0001.png", "");
    put_text("gfx/boom_0002.png", "");
    assert_owner("gfx/boom_0001.png", "gfx/boom_####.png");
    assert_owner("gfx/fx/f2.png", "gfx/fx/f####.png");
    assert_owner("gfx/fx/tree.png", "");
    put_text("gfx/boom_%04d.png.json", "{}");
    assert_owner("gfx/boom_0002.png", "gfx/boom_%04d.png");
    assert_owner("gfx/boom_%04d.png.json", "gfx/boom_%04d.png");
    assert_string_equal(take_log(), "");
}

TEST(frames_belong_to_the_outermost_folder_that_holds_nothing_else) {
    PUT_PICTURES("gfx/hero/walk/1.png", "gfx/hero/walk/2.png", "gfx/hero/die/1.png");
    put_text("gfx/hero/readme.txt", "");
    put_text("gfx/hero/hero.aseprite", "");
    assert_owner("gfx/hero/walk/2.png", "gfx/hero");
    assert_owner("gfx/hero/die/1.png", "gfx/hero");
    assert_string_equal(owner_within("gfx/hero", "gfx/hero/walk/2.png"), "gfx/hero/walk");
    assert_string_equal(owner_within("gfx/hero/walk/", "gfx/hero/walk/2.png"),
                        "gfx/hero/walk/####.png");
    PUT_PICTURES("gfx/hero/portrait.png");
    assert_owner("gfx/hero/walk/2.png", "gfx/hero/walk");
}

TEST(a_folder_with_a_settings_file_is_a_sprite_whatever_else_it_holds) {
    PUT_PICTURES("gfx/a/b/1.png", "gfx/a/b/preview.png");
    put_text("gfx/a/b.json", "{}");
    assert_owner("gfx/a/b/1.png", "gfx/a/b");
    assert_owner("gfx/a/b.json", "gfx/a/b");
    assert_owner("gfx/a/b/preview.png", "");
}

TEST(numbered_files_that_are_separate_pictures_stand_alone) {
    put_animation("gfx/test1.gif", encode_gif);
    put_animation("gfx/test2.gif", encode_gif);
    put_animation("gfx/spin01.png", encode_png);
    put_animation("gfx/spin02.png", encode_png);
    put_sized("gfx/trees/tree1.png", 4);
    put_sized("gfx/trees/tree2.png", 5);
    PUT_PICTURES("gfx/IMG_1234.png", "gfx/IMG_2201.png", "gfx/npc1.png", "gfx/npc2.png");
    put_text("gfx/npc1.png.json", "{}");
    const char *const files[] = {"gfx/test1.gif",     "gfx/spin02.png",   "gfx/trees/tree1.png",
                                 "gfx/IMG_1234.png",  "gfx/npc1.png",     "gfx/npc2.png",
                                 "gfx/npc1.png.json", "gfx/missing/1.png"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_owner(files[i], "");
}

TEST(padded_frames_may_differ_in_size) {
    put_sized("gfx/puff01.png", 4);
    put_sized("gfx/puff02.png", 5);
    assert_owner("gfx/puff01.png", "gfx/puff####.png");
}

TEST(lumps_belong_to_their_doom_sprite_but_chance_names_do_not) {
    PUT_PICTURES("gfx/mod/sprites/imp/TROOE1.png", "gfx/loose/sarga1.png", "gfx/loose/sarga2a8.png",
                 "gfx/smoke1.png", "gfx/smoke2.png", "gfx/walkL1.png", "gfx/walkL2.png",
                 "gfx/FLORA9.png", "gfx/FLORA8.png", "gfx/FLORA10.png", "gfx/POSSA1.png",
                 "sprites/TROOA1.png");
    assert_owner("gfx/mod/sprites/imp/TROOE1.png", "gfx/mod:TROO");
    assert_owner("gfx/loose/sarga1.png", "gfx/loose:SARG");
    assert_owner("sprites/TROOA1.png", "sprites:TROO");
    assert_owner("gfx/smoke1.png", "gfx/smoke####.png");
    assert_owner("gfx/walkL1.png", "gfx/walkL####.png");
    assert_owner("gfx/FLORA9.png", "gfx/FLORA####.png");
    assert_owner("gfx/POSSA1.png", "");
}

TEST(pages_belong_to_their_atlas) {
    PUT_PICTURES("gfx/p0.png", "gfx/p1.png", "gfx/pack0.png", "gfx/pack1.png", "gfx/one.png");
    put_text("gfx/all.json", as_json("{'textures': [{'image': 'p0.png', 'frames': []}, "
                                     "{'image': 'p1.png', 'frames': []}]}"));
    put_text("gfx/pack0.json", as_json("{'frames': {}, 'meta': {'image': 'pack0.png', "
                                       "'related_multi_packs': ['pack1.json']}}"));
    put_text("gfx/pack1.json", as_json("{'frames': {}, 'meta': {'image': 'pack1.png', "
                                       "'related_multi_packs': ['pack0.json']}}"));
    put_text("gfx/one.json", as_json("{'frames': {}, 'meta': {'image': 'one.png'}}"));
    assert_owner("gfx/p1.png", "gfx/all.json");
    assert_owner("gfx/pack1.png", "gfx/pack0.json");
    assert_owner("gfx/pack1.json", "gfx/pack0.json");
    assert_owner("gfx/pack0.json", "");
    assert_owner("gfx/one.png", "");
}

TEST(pictures_belong_to_the_quake_sprite_that_shows_them) {
    PUT_PICTURES("gfx/e.spr_0.png", "gfx/e.spr_1_0.png", "gfx/s_0.png", "gfx/s_1.png");
    put_text("gfx/e.spr", "IDSP");
    Writer sp2 = {0};
    write_text(&sp2, "IDS2");
    const uint32_t fields[] = {2, 1, 4, 4, 2, 2}; // version, frames, then one's size and origin
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        write_u32(&sp2, fields[i]);
    write_bytes(&sp2, (const char[64]){"sprites/s_0.pcx"}, 64);
    put_file("gfx/s.sp2", sp2);
    assert_owner("gfx/e.spr_0.png", "gfx/e.spr");
    assert_owner("gfx/e.spr_1_0.png", "gfx/e.spr");
    assert_owner("gfx/s_0.png", "gfx/s.sp2");
    assert_owner("gfx/s_1.png", "");
}

static uint32_t listings;

static wisp_status count_listings(void *user, const char *folder, wisp_add_entry *add,
                                  void *listing) {
    listings++;
    return fixture_list_folder(user, folder, add, listing);
}

static void count_owned(void *count, uint32_t index, const char *sprite) {
    assert_int_equal(index, (*(uint32_t *)count)++);
    assert_string_equal(sprite, "gfx/f####.png");
}

TEST(a_batch_lists_its_folder_once) {
    fixture_restart((wisp_host){.list_folder = count_listings});
    const char *const files[] = {"gfx/f1.png", "gfx/f2.png", "gfx/f3.png", NULL};
    put_pictures(files);
    uint32_t count = 0;
    assert_int_equal(wisp_find_owners(library, "gfx/", files, 3, count_owned, &count), WISP_OK);
    assert_true(count == 3 && listings == 1);
    assert_int_equal(wisp_find_owners(library, "", files, 4, count_owned, &count),
                     WISP_ERROR_ARGUMENT);
    assert_contains(take_log(), "wisp_find_owners: files[3] is null");
}

TEST(inspecting_a_name_looks_at_what_is_there) {
    PUT_PICTURES("a/b/1.png", "mod/sprites/TROOA1.png", "stills/tree.png", "bare");
    put_text("patches/sprites/TROOA1", "");
    put_text("film.mp4", "");
    const char *const sprites[] = {"a", "a/", "a/b/#.png", "a/b/1.png", "mod:troo", "bare"};
    const char *const others[] = {"b", "a/#.png", "stills", "mod:NONE", "none.pk3", "none.png"};
    for (size_t i = 0; i < COUNT_OF(sprites); i++) {
        assert_int_equal(wisp_inspect_name(library, sprites[i]), WISP_NAME_SPRITE);
        assert_int_equal(wisp_inspect_name(library, others[i]), WISP_NAME_OTHER);
    }
    assert_int_equal(wisp_inspect_name(library, "mod"), WISP_NAME_COLLECTION);
    assert_int_equal(wisp_inspect_name(library, "patches"), WISP_NAME_COLLECTION);
    assert_int_equal(wisp_inspect_name(library, "film.mp4"), WISP_NAME_UNSUPPORTED);
    assert_string_equal(take_log(), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(frames_in_the_root_or_among_other_art_belong_to_a_pattern),
        FIXTURE_TEST(frames_belong_to_the_outermost_folder_that_holds_nothing_else),
        FIXTURE_TEST(a_folder_with_a_settings_file_is_a_sprite_whatever_else_it_holds),
        FIXTURE_TEST(numbered_files_that_are_separate_pictures_stand_alone),
        FIXTURE_TEST(padded_frames_may_differ_in_size),
        FIXTURE_TEST(lumps_belong_to_their_doom_sprite_but_chance_names_do_not),
        FIXTURE_TEST(pages_belong_to_their_atlas),
        FIXTURE_TEST(pictures_belong_to_the_quake_sprite_that_shows_them),
        FIXTURE_TEST(a_batch_lists_its_folder_once),
        FIXTURE_TEST(inspecting_a_name_looks_at_what_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
