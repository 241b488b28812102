#include "tests/support/named_sprites.h"

wisp_sprite load_named(const char *name) {
    wisp_sprite sprite;
    require(wisp_load_sprite(library, name, WISP_LOAD_KEEP_PIXELS, &sprite) == WISP_OK, "%s",
            take_log());
    return sprite;
}

void assert_load_fails(const char *name, wisp_status status, const char *message) {
    wisp_sprite sprite;
    const wisp_status result = wisp_load_sprite(library, name, 0, &sprite);
    const char *log = take_log();
    assert_contains(log, message);
    assert_int_equal(result, status);
}

void put_solid_png(const char *name, int32_t width, int32_t height, Rgba color) {
    put_file(name, test_image_encode(test_image_solid(width, height, color), encode_png));
}

void announce_change(const char *name) {
    wisp_file_changed(library, name);
    wisp_finish_loads(library);
}

const char *sequences_of(wisp_sprite sprite) {
    static Writer text;
    writer_free(&text);
    for (int32_t i = 0; i < (int32_t)sprite_of(sprite)->sequence_count; i++) {
        const wisp_sequence_info *sequence = sequence_of(sprite, i);
        write_format(&text, "%s[%s]", i ? " " : "", sequence->name);
        for (uint32_t step = 0; step < sequence->steps; step++)
            write_format(&text, "%s%d", step ? "," : "",
                         wisp_get_sequence_image(library, sprite, i, 0, step));
    }
    return writer_text(&text);
}
