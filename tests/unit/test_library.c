#include "sprites/library/assets.h"
#include "sprites/library/image_reader.h"
#include "sprites/library/slots.h"
#include "sprites/library/validate.h"
#include "tests/support/ase_builder.h"
#include "tests/support/fixture.h"

#include <stdio.h>

static void put_art(uint32_t images, size_t bytes_missing) {
    Writer file = test_image_encode(test_image_noise(4, 4, images, 1), encode_png);
    file.size -= bytes_missing;
    put_file("art", file);
}

static wisp_sprite load_art(uint32_t flags, wisp_status expected) {
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "art", flags, &sprite), expected);
    assert_int_not_equal(sprite.id, 0);
    return sprite;
}

TEST(a_sprite_lasts_until_its_last_unload_and_its_handle_then_goes_stale) {
    put_art(1, 0);
    const wisp_sprite first = load_art(0, WISP_OK);
    assert_int_equal(load_art(0, WISP_OK).id, first.id);
    wisp_unload_sprite(library, first);
    assert_non_null(wisp_get_sprite(library, first));
    wisp_unload_sprite(library, first);
    assert_int_equal(wisp_find_sprite(library, "art").id, 0);

    const wisp_sprite second = load_art(0, WISP_OK);
    wisp_unload_sprite(library, first);
    assert_null(wisp_get_sprite(library, first));
    assert_non_null(wisp_get_sprite(library, second));
}

TEST(asking_about_what_is_not_loaded_is_an_error_of_its_own) {
    const wisp_sprite handles[] = {{0}, {12345}, load_art(0, WISP_ERROR_NOT_FOUND)};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        int32_t frame;
        assert_int_equal(wisp_find_sequence(library, handles[i], "a", &frame),
                         WISP_ERROR_NOT_LOADED);
        assert_int_equal(wisp_set_setting(library, handles[i], "fps", "1"), WISP_ERROR_NOT_LOADED);
        assert_null(wisp_get_sequence(library, handles[i], 0));
        assert_null(wisp_get_image(library, handles[i], 0));
    }
    assert_string_equal(wisp_status_name(WISP_ERROR_NOT_LOADED), "WISP_ERROR_NOT_LOADED");
    assert_string_equal(wisp_status_name(WISP_ERROR_OPENGL), "WISP_ERROR_OPENGL");
}

TEST(a_failure_is_reported_once_and_can_be_mended) {
    const wisp_sprite sprite = load_art(0, WISP_ERROR_NOT_FOUND);
    load_art(0, WISP_ERROR_NOT_FOUND);
    assert_string_equal(take_log(), "error: art: file not found\n");
    put_art(1, 0);
    assert_int_equal(load_art(0, WISP_OK).id, sprite.id);
}

TEST(skipped_settings_apply_once_a_load_wants_them) {
    put_art(1, 0);
    put_text("art.json", "{\"scale\": 3}");
    const wisp_sprite sprite = load_art(WISP_LOAD_NO_SETTINGS, WISP_OK);
    assert_near(sprite_of(sprite)->scale, 1, 0);
    load_art(0, WISP_OK);
    assert_near(sprite_of(sprite)->scale, 3, 0);
    load_art(WISP_LOAD_NO_SETTINGS, WISP_OK);
    assert_near(sprite_of(sprite)->scale, 3, 0);
}

TEST(pixels_are_kept_only_when_asked_for) {
    put_file("art", test_image_encode(test_image_solid(2, 2, GREEN), encode_png));
    const wisp_sprite sprite = load_art(0, WISP_OK);
    assert_null(image_of(sprite, 0)->pixels);
    put_text("art", "the file has since been overwritten");
    load_art(WISP_LOAD_KEEP_PIXELS, WISP_OK);
    assert_color(pixel_of(sprite, 0, 1, 1), GREEN);
}

TEST(a_damaged_file_is_good_enough_for_a_first_load_and_not_for_a_reload) {
    put_art(3, 30);
    const wisp_sprite sprite = load_art(0, WISP_OK);
    assert_int_equal(sprite_of(sprite)->image_count, 2);
    put_art(4, 0);
    assert_int_equal(wisp_reload_sprite(library, sprite), WISP_OK);
    put_art(6, 30);
    assert_int_equal(wisp_reload_sprite(library, sprite), WISP_ERROR_DAMAGED);
    put_text("art", "");
    assert_int_equal(wisp_reload_sprite(library, sprite), WISP_ERROR_FORMAT);
    assert_int_equal(sprite_of(sprite)->image_count, 4);
}

// A GIF's last byte is its trailer, so without that it looks like a longer one cut between frames.
static void put_gif(uint32_t images, bool has_trailer) {
    Writer file = test_image_encode(test_image_noise(4, 4, images, 1), encode_gif);
    file.size -= !has_trailer;
    put_file("art", file);
}

TEST(a_gif_cut_between_frames_does_not_replace_one_with_more_images) {
    put_gif(24, true);
    const wisp_sprite sprite = load_art(0, WISP_OK);
    put_gif(12, false);
    assert_int_equal(wisp_reload_sprite(library, sprite), WISP_ERROR_DAMAGED);
    assert_contains(take_log(), "art: the file is cut short: it has no trailer, and only 12 of its "
                                "24 images; keeping the version that is loaded");
    wisp_file_changed(library, "art");
    wisp_finish_loads(library);
    assert_contains(take_log(), "warning: art: the file is cut short");
    assert_int_equal(sprite_of(sprite)->image_count, 24);

    const struct {
        uint32_t images;
        bool has_trailer;
    } accepted[] = {{24, false}, {30, false}, {12, true}};
    for (size_t i = 0; i < COUNT_OF(accepted); i++) {
        put_gif(accepted[i].images, accepted[i].has_trailer);
        assert_int_equal(wisp_reload_sprite(library, sprite), WISP_OK);
        assert_int_equal(sprite_of(sprite)->image_count, accepted[i].images);
    }
}

TEST(a_gif_without_a_trailer_may_still_be_cut_into_fewer_cells) {
    put_gif(1, false);
    put_text("art.json", as_json("{'sheet': {'columns': 4}}"));
    const wisp_sprite sprite = load_art(0, WISP_OK);
    put_text("art.json", as_json("{'sheet': {'columns': 2}}"));
    assert_int_equal(wisp_reload_sprite(library, sprite), WISP_OK);
    assert_int_equal(sprite_of(sprite)->image_count, 2);
}

// A renderer looks at the slots only when the revision has risen.
TEST(every_change_to_a_slot_raises_the_revision) {
    uint64_t seen = library_revision(library);
    const wisp_sprite failed = load_art(0, WISP_ERROR_NOT_FOUND);
    assert_true(library_revision(library) > seen);
    seen = library_revision(library);
    wisp_refresh_sprite(library, failed); // from the placeholder to drawing nothing
    assert_true(library_revision(library) > seen);
    seen = library_revision(library);
    wisp_reload_sprite(library, failed); // and back
    assert_true(library_revision(library) > seen);
    seen = library_revision(library);
    wisp_unload_sprite(library, failed);
    assert_true(library_revision(library) > seen);
}

TEST(the_version_numbers_spell_the_version) {
    char *spelt =
        text_format("%d.%d.%d", WISP_VERSION_MAJOR, WISP_VERSION_MINOR, WISP_VERSION_PATCH);
    assert_string_equal(spelt, wisp_version());
    free(spelt);
}

TEST(thousands_of_names_are_found_until_they_are_unloaded) {
    enum { NAMES = 3000 };
    static wisp_sprite handles[NAMES];
    for (uint64_t round = 0, seed = 1; round < (uint64_t)5 * NAMES; round++) {
        const uint32_t number = next_random(&seed, NAMES);
        char name[16];
        snprintf(name, sizeof name, "missing%u", number);
        assert_int_equal(wisp_find_sprite(library, name).id, handles[number].id);
        const wisp_sprite known = handles[number];
        handles[number].id = 0;
        if (known.id)
            wisp_unload_sprite(library, known);
        else
            wisp_load_sprite(library, name, 0, &handles[number]);
    }
}

TEST(a_stale_handle_never_becomes_good_again) {
    wisp_sprite first, later;
    wisp_load_sprite(library, "missing", 0, &first);
    wisp_unload_sprite(library, first);
    for (int i = 0; i < 5000; i++) { // a handle has twelve bits for its generation
        wisp_load_sprite(library, "missing", 0, &later);
        assert_true(later.id != 0 && later.id != first.id);
        wisp_unload_sprite(library, later);
    }
}

// The references are counted here, and library_validate checks the rest after every call.
TEST(any_order_of_calls_leaves_the_library_consistent) {
    const char *const names[] = {"a", "b", "missing"};
    uint32_t references[COUNT_OF(names)] = {0};
    put_file("a", ase_figure());
    put_file("b", ase_figure());
    for (uint64_t round = 0, seed = 1; round < 2000; round++) {
        const uint32_t which = next_random(&seed, COUNT_OF(names)), call = next_random(&seed, 9);
        wisp_sprite sprite = wisp_find_sprite(library, names[which]);
        assert_int_equal(sprite.id != 0, references[which] > 0);
        if (call == 0) {
            wisp_load_sprite(library, names[which], next_random(&seed, 16), &sprite);
            references[which]++;
        } else if (call == 1) {
            wisp_unload_sprite(library, sprite);
            references[which] -= references[which] > 0;
        } else if (call == 2) {
            wisp_reload_sprite(library, sprite);
        } else if (call == 3) {
            put_text("a.json", as_json(round % 2 ? "{'skins': {'x': [0], 'y': [1]}}" : "{}"));
            wisp_file_changed(library, "a.json");
        } else if (call == 4) {
            wisp_set_setting(library, sprite, "skins", as_json("{'x': [0], 'y': [1], 'z': []}"));
        } else if (call == 5) {
            wisp_poll_load(library, NULL);
        } else if (call == 6) {
            wisp_refresh_sprite(library, sprite);
        } else {
            wisp_load_skin(library, sprite, (int32_t)call - 6, NULL);
        }
        library_validate(library);
    }
}

static wisp_status read_nothing(void *user, const char *name, size_t max_size, wisp_file *file) {
    (void)user, (void)name, (void)max_size, (void)file;
    return WISP_ERROR_NOT_FOUND;
}

TEST(flags_and_fields_of_a_later_version_are_refused) {
    wisp_sprite sprite = {1};
    assert_int_equal(wisp_load_sprite(library, "art", 1U << 31, &sprite), WISP_ERROR_ARGUMENT);
    assert_int_equal(sprite.id, 0);
    wisp_library *other;
    const wisp_host host = {.read_file = read_nothing, .reserved[6] = &sprite};
    assert_int_equal(wisp_create_library(&host, &other), WISP_ERROR_ARGUMENT);
}

static bool read_corner(void *corner, uint32_t index, const Image *image) {
    (void)index;
    *(Rgba *)corner = *image_pixel(image, 0, 0);
    return true;
}

TEST(sprites_past_the_backlogs_limit_give_up_their_pixels_until_their_turn) {
    enum { SIDE = 20, EACH = SIDE * SIDE * sizeof(Rgba) };
    const Rgba colors[] = {RED, GREEN, BLUE, YELLOW};
    wisp_sprite sprites[COUNT_OF(colors)];
    library->renderer_count = 1; // which has yet to upload anything
    library->backlog.limit = (uint64_t)2 * EACH;
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        const char name[] = {(char)('a' + i), '\0'};
        put_file(name, test_image_encode(test_image_solid(SIDE, SIDE, colors[i]), encode_png));
        wisp_load_sprite(library, name, i % 2 ? WISP_LOAD_ON_DEMAND : 0, &sprites[i]);
        wisp_finish_loads(library);
    }
    assert_int_equal(library->backlog.bytes, 2 * EACH);
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        Asset *asset = library_asset(library, sprites[i]);
        assert_int_equal(sprite_pixel_bytes(asset->sprite), i < 2 ? EACH : 0);
        ImageReader reader;
        assert_true(image_reader_open(&reader, library, sprites[i].id & HANDLE_INDEX_MASK));
        Rgba corner = CLEAR;
        if (i < 2)
            read_corner(&corner, 0, &reader.held->images.items[0]);
        else
            image_reader_decode(&reader, &library->host,
                                (ImageVisitor){read_corner, .user = &corner}, NULL);
        assert_color(corner, colors[i]);
        image_reader_close(&reader, library, true);
        asset_release_pixels(library, asset);
    }
    assert_int_equal(library->backlog.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_sprite_lasts_until_its_last_unload_and_its_handle_then_goes_stale),
        FIXTURE_TEST(asking_about_what_is_not_loaded_is_an_error_of_its_own),
        FIXTURE_TEST(a_failure_is_reported_once_and_can_be_mended),
        FIXTURE_TEST(skipped_settings_apply_once_a_load_wants_them),
        FIXTURE_TEST(pixels_are_kept_only_when_asked_for),
        FIXTURE_TEST(a_damaged_file_is_good_enough_for_a_first_load_and_not_for_a_reload),
        FIXTURE_TEST(a_gif_cut_between_frames_does_not_replace_one_with_more_images),
        FIXTURE_TEST(a_gif_without_a_trailer_may_still_be_cut_into_fewer_cells),
        FIXTURE_TEST(every_change_to_a_slot_raises_the_revision),
        FIXTURE_TEST(the_version_numbers_spell_the_version),
        FIXTURE_TEST(thousands_of_names_are_found_until_they_are_unloaded),
        FIXTURE_TEST(a_stale_handle_never_becomes_good_again),
        FIXTURE_TEST(any_order_of_calls_leaves_the_library_consistent),
        FIXTURE_TEST(flags_and_fields_of_a_later_version_are_refused),
        FIXTURE_TEST(sprites_past_the_backlogs_limit_give_up_their_pixels_until_their_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
