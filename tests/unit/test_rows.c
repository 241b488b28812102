// The work on rows of pixels, against its definitions, at lengths that leave every remainder.
#include "sprites/data/rows.h"
#include "tests/support/images.h"

enum { LONGEST = 14 };

TEST(premultiplying_rounds_every_level_at_every_alpha) {
    for (int alpha = 0; alpha < 256; alpha++) {
        Rgba pixels[256], got[256];
        for (int i = 0; i < 256; i++)
            pixels[i] =
                RGBA((uint8_t)i, (uint8_t)(255 - i), (uint8_t)(i * 7), (uint8_t)(alpha + i));
        premultiply_row(pixels, 255 - alpha % 4, got);
        for (int i = 0; i < 255 - alpha % 4; i++) {
            const double share = pixels[i].a / 255.0;
            const Rgba expected = {(uint8_t)lround(pixels[i].r * share),
                                   (uint8_t)lround(pixels[i].g * share),
                                   (uint8_t)lround(pixels[i].b * share), pixels[i].a};
            assert_int_equal(color_difference(got[i], expected), 0);
        }
    }
}

TEST(averaging_rounds_the_mean_of_four) {
    uint64_t seed = 1;
    for (int32_t round = 0; round < 500; round++) {
        uint8_t rows[2][2 * LONGEST][4], got[LONGEST][4];
        for (uint8_t *byte = (uint8_t *)rows; byte < (uint8_t *)rows + sizeof rows; byte++)
            *byte = (uint8_t)(round == LONGEST - 1 ? 255 : next_random(&seed, 256));
        const size_t count = 1 + round % LONGEST;
        average_rows((Rgba *)rows[0], (Rgba *)rows[1], (int32_t)count, (Rgba *)got);
        for (size_t x = 0; x < count; x++)
            for (int c = 0; c < 4; c++)
                assert_int_equal(got[x][c], lround((rows[0][2 * x][c] + rows[0][2 * x + 1][c] +
                                                    rows[1][2 * x][c] + rows[1][2 * x + 1][c]) /
                                                   4.0));
    }
}

TEST(only_clear_pixels_lose_their_colour_in_a_copy) {
    Rgba pixels[LONGEST], got[LONGEST];
    for (int32_t count = 1; count <= LONGEST; count++) {
        for (int32_t x = 0; x < count; x++)
            pixels[x] = RGBA(9, 0, 255, (uint8_t)((x + count) % 3));
        copy_visible_pixels(pixels, count, got);
        for (int32_t x = 0; x < count; x++)
            assert_memory_equal(&got[x], pixels[x].a ? &pixels[x] : &(Rgba){0}, sizeof(Rgba));
    }
}

TEST(a_span_is_found_by_alpha_alone) {
    for (int32_t first = 0; first < LONGEST; first++) {
        for (int32_t last = first; last < LONGEST; last++) {
            Rgba pixels[LONGEST];
            for (int i = 0; i < LONGEST; i++)
                pixels[i] = RGBA(255, 255, 255, 0);
            const VisibleSpan none = find_visible_span(pixels, last);
            assert_int_equal(none.first, none.end);
            pixels[first] = pixels[last] = RGBA(0, 0, 0, 1);
            const VisibleSpan span = find_visible_span(pixels, LONGEST);
            assert_int_equal(span.first, first);
            assert_int_equal(span.end, last + 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(premultiplying_rounds_every_level_at_every_alpha),
        cmocka_unit_test(averaging_rounds_the_mean_of_four),
        cmocka_unit_test(only_clear_pixels_lose_their_colour_in_a_copy),
        cmocka_unit_test(a_span_is_found_by_alpha_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
