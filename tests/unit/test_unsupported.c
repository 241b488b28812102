// Files that wisp does not read are named for what they are.
#include "tests/support/fixture.h"

// Returns the error. Each ~ in `content` stands for a zero byte.
static const char *refusal_of(const char *name, const char *content) {
    Writer file = {0};
    for (; *content; content++)
        write_u8(&file, *content == '~' ? 0 : (uint8_t)*content);
    put_file(name, file);
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, name, 0, &sprite), WISP_ERROR_FORMAT);
    wisp_unload_sprite(library, sprite);
    return take_log();
}

static const char MP4[] = "~~~\x18"
                          "ftypisom";

TEST(each_kind_is_known_by_its_content_and_by_its_name) {
    static const struct {
        const char *name, *content, *title, *advice;
    } cases[] = {
        {"a.mp4", MP4, "a video", "ffmpeg -i"},
        {"a.WEBM", "\x1a\x45\xdf\xa3\1", "a video", "ffmpeg -i"},
        {"a.avi", "RIFF1234AVI LIST", "a video", "ffmpeg -i"},
        {"a.avif",
         "~~~\x1c"
         "ftypavif",
         "AVIF", "PNG"},
        {"a.psd", "8BPS~\1", "Photoshop", "PNG"},
        {"a.kra", "PK\3\4~~~~mimetypeapplication/x-krita", "Krita", "PNG"},
        {"a.ora", "PK\3\4~~~~mimetypeimage/openraster", "OpenRaster", "PNG"},
        {"a.xcf", "gimp xcf v011~", "GIMP", "PNG"},
        {"a.dds", "DDS |~~~", "DDS", "PNG"},
        {"a.tiff", "II*~\x08~~~", "TIFF", "PNG"},
        {"a.blend", "BLENDER-v304", "Blender", "numbered PNG frames"},
        {"a.svg", "<?xml version=\"1.0\"?>\n<svg width=\"8\"/>", "SVG", "PNG"},
        {"a.xml", "\xef\xbb\xbf<?xml?>\r\n<TextureAtlas imagePath=\"a.png\">", "XML", "JSON"},
        {"a.plist", "<?xml?>\n<!DOCTYPE plist>\n<plist version=\"1.0\">", "plist", "JSON"},
        {"a.atlas", "\r\nhero.png\r\nsize: 64,64\r\n", "Spine", "JSON"},
        {"a.tres", "[gd_resource type=\"SpriteFrames\" format=3]", "Godot", "JSON"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(wisp_classify_name(cases[i].name), WISP_NAME_UNSUPPORTED);
        for (int by_name = 0; by_name <= 1; by_name++) {
            const char *error = by_name ? refusal_of(cases[i].name, "something else")
                                        : refusal_of("misnamed.gif", cases[i].content);
            assert_contains(error, cases[i].title);
            assert_contains(error, cases[i].advice);
        }
    }
    assert_int_equal(wisp_classify_name("notes.txt"), WISP_NAME_OTHER);
}

TEST(a_readable_file_loads_whatever_its_name) {
    put_file("a.psd", test_image_encode(test_image_solid(1, 1, RED), encode_png));
    assert_int_equal(wisp_load_sprite(library, "a.psd", 0, &(wisp_sprite){0}), WISP_OK);
}

TEST(a_lmp_file_that_is_no_picture_says_so) {
    assert_contains(refusal_of("a.lmp", "\2~~~\2~~~123"), "cut short or holds no Quake picture");
}

TEST(a_spine_skeleton_in_json_is_named) {
    assert_contains(refusal_of("a.json", "{\"skeleton\": {}, \"bones\": []}"), "a Spine skeleton");
}

static wisp_status refuse_as_too_large(void *user, const char *name, size_t max_size,
                                       wisp_file *file) {
    (void)user, (void)name, (void)max_size, (void)file;
    return WISP_ERROR_LIMIT;
}

TEST(a_video_that_is_too_large_to_read_still_gets_its_command) {
    wisp_host host = fixture_host();
    host.read_file = refuse_as_too_large;
    wisp_library *strict;
    assert_int_equal(wisp_create_library(&host, &strict), WISP_OK);
    assert_int_equal(wisp_load_sprite(strict, "a.mov", 0, &(wisp_sprite){0}), WISP_ERROR_FORMAT);
    assert_contains(take_log(), "ffmpeg -i a.mov");
    assert_int_equal(wisp_load_sprite(strict, "a.gif", 0, &(wisp_sprite){0}), WISP_ERROR_LIMIT);
    wisp_destroy_library(strict);
}

TEST(the_ffmpeg_command_takes_any_name_as_one_file) {
    static const struct {
        const char *name, *input, *output;
    } cases[] = {
        {"gfx/boom.v2.mp4", "-i gfx/boom.v2.mp4 -t", " gfx/boom.v2.apng\n"},
        {"a $(b).mp4", "-i 'a $(b).mp4' -t", " 'a $(b).apng'\n"},
        {"it's.mov", "-i 'it'\\''s.mov' -t", " 'it'\\''s.apng'\n"},
        {"-y.mp4", "-i file:-y.mp4 -t", " file:-y.apng\n"},
        {"12:30.mp4", "-i file:12:30.mp4 -t", " file:12:30.apng\n"},
        {"video.apng", "-i video.apng -t", " video-new.apng\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *error = refusal_of(cases[i].name, MP4);
        assert_contains(error, cases[i].input);
        assert_contains(error, cases[i].output);
    }
    char long_name[250] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    assert_contains(refusal_of(long_name, MP4), "-plays 0 VIDEO.apng\n");
}

TEST(a_webm_with_alpha_gets_the_decoder_that_keeps_it) {
    assert_contains(refusal_of("a.webm", "\x1a\x45\xdf\xa3~V_VP9~\x53\xc0\x81\x01"),
                    "ffmpeg -c:v libvpx-vp9 -i a.webm");
    assert_contains(refusal_of("a.webm", "\x1a\x45\xdf\xa3~V_VP9~"), "ffmpeg -i a.webm");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_kind_is_known_by_its_content_and_by_its_name),
        FIXTURE_TEST(a_readable_file_loads_whatever_its_name),
        FIXTURE_TEST(a_lmp_file_that_is_no_picture_says_so),
        FIXTURE_TEST(a_spine_skeleton_in_json_is_named),
        FIXTURE_TEST(a_video_that_is_too_large_to_read_still_gets_its_command),
        FIXTURE_TEST(the_ffmpeg_command_takes_any_name_as_one_file),
        FIXTURE_TEST(a_webm_with_alpha_gets_the_decoder_that_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
