// The console's font, and measuring text for it.
#ifndef ENGINE_HUD_FONT_H
#define ENGINE_HUD_FONT_H

#include "engine/base/memory.h"

#include <wisp/sprite.h>

// It holds Latin-1 from the space on, sixteen glyphs to a row.
#define FONT_FILE "ui/font.png"

enum { GLYPH_WIDTH = 6, GLYPH_HEIGHT = 12 };

// Where a character is in the font's picture. All those past Latin-1 share one glyph.
wisp_rect font_glyph(uint32_t character);

size_t count_characters(const char *text);
// Returns the text after `count` characters, or its end.
const char *skip_characters(const char *text, size_t count);
// Replaces the middle of a text of more than `limit` characters with two dots. The caller frees the
// result.
char *shorten_text(const char *text, size_t limit);

#endif
