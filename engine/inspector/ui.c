#include "engine/inspector/ui.h"

enum { SHAPE_SIDE = 32, LINE_UNITS = 13, MOST_LINES = 24 };

static const struct {
    int32_t glyph_pixels;
    const char *file;
} FONTS[] = {{GLYPH_WIDTH, FONT_FILE},
             {9, "ui/font-9.png"},
             {12, "ui/font-12.png"},
             {18, "ui/font-18.png"},
             {24, "ui/font-24.png"}};

Control control_copy(Control control) {
    const char **strings[] = {&control.label, &control.help, &control.command, &control.suffix};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = *strings[i] ? string_copy(*strings[i]) : NULL;
    return control;
}

void control_free(Control *control) {
    free((char *)control->label);
    free((char *)control->help);
    free((char *)control->command);
    free((char *)control->suffix);
    *control = (Control){0};
}

static void forget_controls(Ui *ui) {
    while (ui->controls.count > 0)
        control_free(&ui->controls.items[--ui->controls.count]);
}

void ui_begin(Ui *ui, Overlay *overlay, int32_t width, int32_t height, vec2s pointer) {
    forget_controls(ui);
    ui->overlay = overlay;
    ui->scale = ui_scale(width, height);
    ui->width = (float)width / ui->scale;
    ui->height = (float)height / ui->scale;
    ui->pointer = glms_vec2_divs(pointer, ui->scale);
    ui->top = 0;
}

static wisp_sprite load_once(wisp_library *library, const char *name) {
    wisp_sprite sprite = wisp_find_sprite(library, name);
    if (!sprite.id)
        wisp_load_sprite(library, name, WISP_LOAD_FULL_SIZE, &sprite);
    return sprite;
}

void ui_load_art(Ui *ui, wisp_library *library) {
    size_t font = 0;
    while (font + 1 < COUNT_OF(FONTS) && (float)FONTS[font].glyph_pixels < GLYPH_WIDTH * ui->scale)
        font++;
    ui->glyph_pixels = FONTS[font].glyph_pixels;
    ui->font = load_once(library, FONTS[font].file);
    ui->shapes = load_once(library, "ui/shapes.png");
}

void ui_free(Ui *ui) {
    forget_controls(ui);
    free(ui->controls.items);
}

void ui_add_control(Ui *ui, Control control) {
    if (control.box.y + control.box.height > ui->top && control.box.y < ui->height)
        MUST_PUSH(ui->controls, control_copy(control));
}

const Control *ui_control_at(const Ui *ui, vec2s point) {
    for (size_t i = ui->controls.count; i-- > 0;)
        if (box_contains(ui->controls.items[i].box, point))
            return &ui->controls.items[i];
    return NULL;
}

bool ui_is_hovered(const Ui *ui, UiBox box) {
    return !ui->ignores_pointer && ui->pointer.y >= ui->top && box_contains(box, ui->pointer);
}

// Each edge is rounded by itself, so that boxes which touch leave no gap.
static UiBox in_pixels(const Ui *ui, UiBox box) {
    const float x = roundf(box.x * ui->scale), y = roundf(box.y * ui->scale);
    return (UiBox){x, y, roundf((box.x + box.width) * ui->scale) - x,
                   roundf((box.y + box.height) * ui->scale) - y};
}

static void add_picture(Ui *ui, UiBox pixels, wisp_picture picture) {
    picture.x = pixels.x;
    picture.y = pixels.y;
    picture.width = pixels.width;
    picture.height = pixels.height;
    if (pixels.width > 0 && pixels.height > 0 && pixels.y + pixels.height > 0 &&
        pixels.y < ui->height * ui->scale)
        MUST_PUSH(ui->overlay->pictures, picture);
}

static wisp_picture tinted(wisp_sprite sprite, wisp_rect source, vec4s color) {
    return (wisp_picture){sprite, .source = source, .color = {color.x, color.y, color.z, color.w}};
}

static void fill_pixels(Ui *ui, UiBox pixels, vec4s color) {
    add_picture(ui, pixels, tinted((wisp_sprite){0}, (wisp_rect){0}, color));
}

void ui_picture(Ui *ui, UiBox box, wisp_picture picture) {
    add_picture(ui, in_pixels(ui, box), picture);
}

void ui_fill(Ui *ui, UiBox box, vec4s color) {
    fill_pixels(ui, in_pixels(ui, box), color);
}

void ui_rounded(Ui *ui, UiBox box, float radius, vec4s color) {
    enum { HALF = SHAPE_SIDE / 2 };
    const UiBox all = in_pixels(ui, box);
    const float corner =
        fminf(roundf(radius * ui->scale), floorf(fminf(all.width, all.height) / 2));
    for (int32_t i = 0; i < 4; i++) {
        const int32_t column = i % 2, row = i / 2;
        add_picture(ui,
                    (UiBox){all.x + (float)column * (all.width - corner),
                            all.y + (float)row * (all.height - corner), corner, corner},
                    tinted(ui->shapes, (wisp_rect){column * HALF, row * HALF, HALF, HALF}, color));
    }
    fill_pixels(ui, (UiBox){all.x + corner, all.y, all.width - 2 * corner, all.height}, color);
    for (int i = 0; i < 2; i++)
        fill_pixels(ui,
                    (UiBox){all.x + (float)i * (all.width - corner), all.y + corner, corner,
                            all.height - 2 * corner},
                    color);
}

static UiBox square_pixels(const Ui *ui, vec2s center, float radius) {
    const float side = roundf(2 * radius * ui->scale);
    return (UiBox){roundf(center.x * ui->scale - side / 2), roundf(center.y * ui->scale - side / 2),
                   side, side};
}

void ui_disc(Ui *ui, vec2s center, float radius, vec4s color) {
    add_picture(ui, square_pixels(ui, center, radius),
                tinted(ui->shapes, (wisp_rect){0, 0, SHAPE_SIDE, SHAPE_SIDE}, color));
}

void ui_triangle(Ui *ui, vec2s center, float radius, bool points_left, vec4s color) {
    wisp_picture picture =
        tinted(ui->shapes, (wisp_rect){SHAPE_SIDE, 0, SHAPE_SIDE, SHAPE_SIDE}, color);
    picture.mirrored = points_left;
    add_picture(ui, square_pixels(ui, center, radius), picture);
}

static void add_glyphs(Ui *ui, vec2s at, const char *text, const char *end, vec4s color) {
    UiBox pixels = {roundf(at.x * ui->scale), roundf(at.y * ui->scale), GLYPH_WIDTH * ui->scale,
                    GLYPH_HEIGHT * ui->scale};
    const int32_t side = ui->glyph_pixels;
    while (text < end && color.w > 0) {
        const uint32_t character = text_next_character(&text);
        const wisp_rect cell = font_glyph(character);
        const wisp_rect source = {cell.x / GLYPH_WIDTH * side, cell.y / GLYPH_WIDTH * side, side,
                                  2 * side};
        if (character > ' ')
            add_picture(ui, pixels, tinted(ui->font, source, color));
        pixels.x += pixels.width;
    }
}

void ui_text(Ui *ui, UiBox box, TextAlignment alignment, const char *text, vec4s color) {
    char *shown = shorten_text(text, (size_t)fmaxf(box.width / GLYPH_WIDTH + 0.01F, 0));
    const float spare = box.width - ui_text_width(shown);
    const vec2s at = {
        {box.x + (float)alignment * spare / 2, box.y + (box.height - GLYPH_HEIGHT) / 2}};
    add_glyphs(ui, at, shown, shown + strlen(shown), color);
    free(shown);
}

float ui_paragraph(Ui *ui, UiBox box, const char *text, vec4s color) {
    const size_t columns = (size_t)fmaxf(box.width / GLYPH_WIDTH, 1);
    float height = 0;
    for (int line = 0; *text && line < MOST_LINES; line++) {
        const char *end = skip_characters(text, columns), *space = end;
        while (*end && space > text && *space != ' ')
            space--;
        end = space > text ? space : end;
        add_glyphs(ui, (vec2s){{box.x, box.y + height}}, text, end, color);
        height += LINE_UNITS;
        text = end + strspn(end, " ");
    }
    return height;
}
