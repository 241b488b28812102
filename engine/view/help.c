// The help screen. It lists the keys as they are bound now.
#include "engine/view/panels.h"

enum { KEY_COLUMNS = 14, TEXT_COLUMNS = 62, MOST_COMMANDS = 4 };

static const struct HelpRow {
    const char *commands[MOST_COMMANDS]; // how the binds begin
    const char *text;
    const char *cvar; // whose value is shown too
} ROWS[] = {
    {{"+forward", "+moveleft", "+back", "+moveright"}, .text = "Move; the mouse looks"},
    {{"+jump", "+movedown"}, .text = "Jump or rise, and sink"},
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

// The first key for each of its commands, to free.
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

typedef struct Pen {
    Overlay *overlay;
    float x, y;
} Pen;

static void write_line(Pen *pen, const char *text, vec4s color) {
    do {
        overlay_text(pen->overlay, pen->x, pen->y, text, TEXT_COLUMNS, color);
        text = skip_characters(text, TEXT_COLUMNS);
        pen->y += pen->overlay->line_height;
    } while (*text);
}

static void write_row(Pen *pen, const char *keys, const char *text, const char *value) {
    const float column = pen->overlay->glyph_width;
    overlay_text(pen->overlay, pen->x + KEY_COLUMNS * column, pen->y, text, SIZE_MAX, TEXT_BRIGHT);
    overlay_text(pen->overlay, pen->x + (float)(TEXT_COLUMNS - count_characters(value)) * column,
                 pen->y, value, SIZE_MAX, TEXT_DIM);
    write_line(pen, keys, TEXT_ACCENT);
}

static void write_keys(Pen *pen, const Console *console) {
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const struct HelpRow *row = &ROWS[i];
        char *keys = keys_of(&console->binds, row);
        char *value = row->cvar ? string_format("%s %s", row->cvar,
                                                dictionary_get(&console->variables, row->cvar))
                                : string_copy("");
        if (*keys)
            write_row(pen, keys, row->text, value);
        free(value);
        free(keys);
    }
    write_row(pen, "` ESCAPE", "The console, which frees the mouse", "");
}

void panel_help(Engine *engine) {
    Overlay *overlay = &engine->overlay;
    char *folder = string_format("%s/gfx", engine->services.user_folder);
    const size_t lines = COUNT_OF(ROWS) + 8 + count_characters(folder) / TEXT_COLUMNS;
    const float width = TEXT_COLUMNS * overlay->glyph_width,
                height = (float)lines * overlay->line_height;
    Pen pen = {overlay, (overlay->width - width) / 2, (overlay->height - height) / 2};
    const float edge = overlay->line_height;
    overlay_box(overlay, pen.x - edge, pen.y - edge, width + 2 * edge, height + 2 * edge,
                PANEL_COLOR);
    write_line(&pen, "wisp stands animated sprites in a map, lit and with shadows.", TEXT_BRIGHT);
    write_line(&pen, "", TEXT_BRIGHT);
    write_keys(&pen, &engine->console);
    write_line(&pen, "", TEXT_BRIGHT);
    write_line(&pen, "To see your own GIF, APNG, WebP, Aseprite or .spr file, drop", TEXT_BRIGHT);
    write_line(&pen, "it on this window, or save it in", TEXT_BRIGHT);
    write_line(&pen, folder, TEXT_ACCENT);
    write_line(&pen, "Each time you save it, it changes here. So does a map.", TEXT_BRIGHT);
    free(folder);
}
