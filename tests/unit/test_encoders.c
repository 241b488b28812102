// Video that is encoded one frame at a time, read back by the library's decoders.
#include "encoders/animation.h"
#include "tests/support/fixture.h"

enum { WIDTH = 96, HEIGHT = 64, FRAMES = 4, PIXELS = WIDTH * HEIGHT };

// A gradient of 6,144 colours. A red square crosses it at odd positions, and rests in the last
// frame.
static TestImage make_video(void) {
    TestImage video = test_image_blank(WIDTH, HEIGHT, FRAMES);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (int32_t i = 0; i < PIXELS; i++)
            test_image_fill(&video, frame, RECT(i % WIDTH, i / WIDTH, 1, 1),
                            RGB((uint8_t)(2 * (i % WIDTH)), (uint8_t)(3 * (i / WIDTH)), 90));
        test_image_fill(&video, frame, RECT(7 + 22 * (int32_t)MIN(frame, 2), 21, 16, 16), RED);
    }
    return video;
}

// Takes the bytes out after each frame, as a writer to disk does. The plan promises more frames
// than come.
static Writer encode_video(const TestImage *video, EncodedFormat format, int32_t quality,
                           size_t sizes[FRAMES]) {
    Writer file = {0}, part = {0}, header = {0};
    AnimationEncoder *encoder = animation_begin(
        &part, &(AnimationPlan){format, WIDTH, HEIGHT, 100, .is_video = true, quality});
    for (uint32_t i = 0; i < FRAMES; i++) {
        animation_add(encoder, animation_image(video, i), 40);
        write_bytes(&file, part.data, sizes[i] = part.size);
        part.size = 0;
    }
    animation_end(encoder, &header);
    write_bytes(&file, part.data, part.size);
    require(!part.failed && file.data && header.data, "the encoder failed");
    memcpy(file.data, header.data, header.size);
    writer_free(&part);
    writer_free(&header);
    return file;
}

// The mean error of a channel, after each square of that side is averaged as the eye does.
static double mean_error(const uint8_t *got, const uint8_t *expected, int side) {
    double total = 0;
    for (int i = 0; i < PIXELS / side / side * 3; i++) {
        const int left = i / 3 % (WIDTH / side) * side, top = i / 3 / (WIDTH / side) * side;
        int sum = 0;
        for (int k = 0; k < side * side; k++) {
            const int at = 4 * ((top + k / side) * WIDTH + left + k % side) + i % 3;
            sum += got[at] - expected[at];
        }
        total += abs(sum);
    }
    return total / PIXELS / 3;
}

static void check_video(EncodedFormat format, int32_t quality, int side, double most_error) {
    TestImage video = make_video();
    size_t sizes[FRAMES];
    wisp_sprite sprite;
    put_file("video", encode_video(&video, format, quality, sizes));
    assert_int_equal(wisp_load_sprite(library, "video", WISP_LOAD_KEEP_PIXELS, &sprite), WISP_OK);
    assert_int_equal(wisp_get_sprite(library, sprite)->image_count, FRAMES);
    for (uint32_t i = 0; i < FRAMES; i++) {
        const wisp_image_info *image = wisp_get_image(library, sprite, i);
        assert_near(image->duration_ms, 40, 0);
        assert_near(mean_error(image->pixels, (const uint8_t *)animation_image(&video, i), side), 0,
                    most_error);
        for (int k = 0; k < PIXELS; k++)
            assert_int_equal(image->pixels[4 * k + 3], 255);
    }
    assert_in_range(sizes[FRAMES - 1], 1, 160); // nothing moves, so it is one pixel with headers
    test_image_free(&video);
}

TEST(an_apng_and_a_lossless_webp_are_exact) {
    check_video(ANIMATION_PNG, 0, 1, 0);
    check_video(ANIMATION_WEBP, 0, 1, 0);
}

TEST(a_lossy_webp_is_close) {
    check_video(ANIMATION_WEBP, 90, 1, 4);
}

// 255 colours over 192 x 192 levels of red and green are 12 levels apart. The nearest one is 3
// levels off in each of the two, which is 2 over the three channels, and about 1.5 after averaging.
TEST(a_gif_is_dithered) {
    check_video(ANIMATION_GIF, 0, 4, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_apng_and_a_lossless_webp_are_exact),
        FIXTURE_TEST(a_lossy_webp_is_close),
        FIXTURE_TEST(a_gif_is_dithered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
