#include "engine/hud/font.h"

enum { GLYPHS_PER_ROW = 16, UNKNOWN_GLYPH = 127 };

wisp_rect font_glyph(uint32_t character) {
    const int32_t glyph = (character > 255 ? UNKNOWN_GLYPH : MAX((int32_t)character, ' ')) - ' ';
    return (wisp_rect){glyph % GLYPHS_PER_ROW * GLYPH_WIDTH, glyph / GLYPHS_PER_ROW * GLYPH_HEIGHT,
                       GLYPH_WIDTH, GLYPH_HEIGHT};
}

size_t count_characters(const char *text) {
    size_t count = 0;
    for (; *text; count++)
        text_next_character(&text);
    return count;
}

const char *skip_characters(const char *text, size_t count) {
    for (; *text && count > 0; count--)
        text_next_character(&text);
    return text;
}

char *shorten_text(const char *text, size_t limit) {
    const size_t length = count_characters(text), kept = MAX(limit, 2) - 2;
    if (length <= limit)
        return string_copy(text);
    const char *cut = skip_characters(text, (kept + 1) / 2);
    return string_format("%.*s..%s", (int)(cut - text), text,
                         skip_characters(text, length - kept / 2));
}
