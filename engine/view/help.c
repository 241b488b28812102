#include "engine/view/help.h"

enum { KEY_COLUMNS = 14, TEXT_COLUMNS = 62, MOST_COMMANDS = 4 };

static const struct HelpRow {
    const char *commands[MOST_COMMANDS]; // a bind matches if it begins with one of these
    const char *text;
    const char *cvar; // whose value is shown too
} ROWS[] = {
    {{"+forward", "+moveleft", "+back", "+moveright"}, .text = "Move; the mouse looks"},
    {{"+jump", "+movedown"}, .text = "Jump or rise, and sink"},
    {{"edit"}, .text = "Free the mouse to edit sprites, or play"},
    {{"saveall"}, .text = "Save the settings and the scene"},
    {{"+attack"}, .text = "Shoot"},
    {{"noclip"}, .text = "Walk, or fly through walls"},
    {{"restart"}, .text = "Start again"},
    {{"prevsequence", "nextsequence"}, .text = "Step through sequences on the stage"},
    {{"cycle r_interpolation"}, "Crossfades", "r_interpolation"},
    {{"toggle r_shadows"}, "Top-down shadows", "r_shadows"},
    {{"toggle r_showatlas"}, "The texture pages", "r_showatlas"},
    {{"cycle r_sprite_memory"}, "MiB for each sprite", "r_sprite_memory"},
    {{"toggle r_showbounds"}, "Quads and origins", "r_showbounds"},
    {{"toggle r_speeds"}, "Frame time and draw calls", "r_speeds"},
    {{"pause", "screenshot"}, .text = "Pause, and take a screenshot"},
    {{"togglehelp"}, .text = "Close this"},
};

// Returns the first key that is bound to each of the row's commands. The caller frees the text.
static char *keys_of(const Dictionary *binds, const struct HelpRow *row) {
    Writer keys = {0};
    for (size_t i = 0; i < MOST_COMMANDS && row->commands[i]; i++) {
        size_t bind = 0;
        while (bind < binds->count &&
               !text_starts_with_nocase(binds->items[bind].text, row->commands[i]))
            bind++;
        if (bind < binds->count)
            write_format(&keys, "%s ", binds->items[bind].name);
    }
    return string_take(&keys);
}

typedef struct TextCursor {
    Overlay *overlay;
    float x, y;
} TextCursor;

static void write_line(TextCursor *cursor, const char *text, vec4s color) {
    do {
        overlay_text(cursor->overlay, cursor->x, cursor->y, text, TEXT_COLUMNS, color);
        text = skip_characters(text, TEXT_COLUMNS);
        cursor->y += cursor->overlay->line_height;
    } while (*text);
}

static void write_row(TextCursor *cursor, const char *keys, const char *text, const char *value) {
    const float column = cursor->overlay->glyph_width;
    overlay_text(cursor->overlay, cursor->x + KEY_COLUMNS * column, cursor->y, text, SIZE_MAX,
                 TEXT_BRIGHT);
    overlay_text(cursor->overlay,
                 cursor->x + (float)(TEXT_COLUMNS - count_characters(value)) * column, cursor->y,
                 value, SIZE_MAX, TEXT_DIM);
    write_line(cursor, keys, TEXT_ACCENT);
}

static void write_keys(TextCursor *cursor, const Console *console) {
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const struct HelpRow *row = &ROWS[i];
        char *keys = keys_of(&console->binds, row);
        char *value = row->cvar ? string_format("%s %s", row->cvar,
                                                dictionary_get(&console->variables, row->cvar))
                                : string_copy("");
        if (*keys)
            write_row(cursor, keys, row->text, value);
        free(value);
        free(keys);
    }
    write_row(cursor, "` ESCAPE", "The console, which frees the mouse", "");
}

void panel_help(Overlay *overlay, const Console *console, const char *user_folder) {
    char *folder = string_format("%s/gfx", user_folder);
    const size_t lines = COUNT_OF(ROWS) + 8 + count_characters(folder) / TEXT_COLUMNS;
    const float width = TEXT_COLUMNS * overlay->glyph_width,
                height = (float)lines * overlay->line_height;
    TextCursor cursor = {overlay, (overlay->width - width) / 2, (overlay->height - height) / 2};
    const float edge = overlay->line_height;
    overlay_box(overlay, cursor.x - edge, cursor.y - edge, width + 2 * edge, height + 2 * edge,
                PANEL_COLOR);
    write_line(&cursor, "wisp stands animated sprites in a map, lit and with shadows.",
               TEXT_BRIGHT);
    write_line(&cursor, "", TEXT_BRIGHT);
    write_keys(&cursor, console);
    write_line(&cursor, "", TEXT_BRIGHT);
    write_line(&cursor, "To see your own GIF, APNG, WebP, Aseprite or .spr file, drop",
               TEXT_BRIGHT);
    write_line(&cursor, "it on this window, or save it in", TEXT_BRIGHT);
    write_line(&cursor, folder, TEXT_ACCENT);
    write_line(&cursor, "Each time you save it, it changes here. So does a map.", TEXT_BRIGHT);
    free(folder);
}
