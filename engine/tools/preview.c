#include "engine/tools/preview.h"

#include "encoders/encoders.h"
#include "engine/base/resample.h"
#include "engine/hud/font.h"
#include "engine/platform/disk.h"
#include "engine/tools/preview_layout.h"

#include <math.h>

enum { TALLEST_SHEET = 32767, CHECK_SIDE = 8, ORIGIN_ARM = 3 }; // in pixels

static const Rgba BACKGROUND = {17, 19, 26, 255}, CHECKS[] = {{58, 62, 74, 255}, {68, 72, 85, 255}};
static const Rgba BRIGHT = {240, 242, 247, 255}, DIM = {153, 166, 191, 255};
static const Rgba ACCENT = {128, 217, 255, 255}, ORIGIN = {255, 196, 64, 255};

typedef struct SheetCanvas {
    ResampleImage picture;
    const wisp_image_info *font;
} SheetCanvas;

static uint8_t mix(int under, int over, int alpha, bool adds) {
    return (uint8_t)MIN((under * (adds ? 255 : 255 - alpha) + over * alpha + 127) / 255, 255);
}

static void paint(const SheetCanvas *canvas, int32_t x, int32_t y, Rgba color, bool adds) {
    if (x < 0 || y < 0 || x >= canvas->picture.width || y >= canvas->picture.height)
        return;
    Rgba *pixel = &canvas->picture.pixels[(size_t)y * canvas->picture.width + x];
    *pixel = (Rgba){mix(pixel->r, color.r, color.a, adds), mix(pixel->g, color.g, color.a, adds),
                    mix(pixel->b, color.b, color.a, adds), 255};
}

// Shortens the text to fit the line, whose height decides its size. Returns where it ends.
static int32_t draw_text(const SheetCanvas *canvas, wisp_rect line, const char *text, Rgba color) {
    const wisp_image_info *font = canvas->font;
    const int32_t dot = line.height / GLYPH_HEIGHT, advance = dot * GLYPH_WIDTH;
    char *shown = shorten_text(text, (size_t)MAX(line.width / advance, 0));
    for (const char *next = shown; *next; line.x += advance) {
        const wisp_rect glyph = font_glyph(text_next_character(&next));
        for (int32_t i = 0; i < advance * line.height; i++) {
            const int32_t x = glyph.x + i % advance / dot, y = glyph.y + i / advance / dot;
            color.a = x < font->width && y < font->height
                          ? ((const Rgba *)font->pixels)[y * font->width + x].a
                          : 0;
            paint(canvas, line.x + i % advance, line.y + i / advance, color, false);
        }
    }
    free(shown);
    return line.x;
}

static void draw_line(const SheetCanvas *canvas, const SheetItem *item) {
    const int32_t right = canvas->picture.width - SHEET_MARGIN;
    wisp_rect line = {item->x, item->y, right - item->x, HEADING_DOT * GLYPH_HEIGHT};
    line.x = draw_text(canvas, line, item->text, item->kind == SHEET_TITLE ? BRIGHT : ACCENT) +
             2 * HEADING_DOT * GLYPH_WIDTH;
    line.width = right - line.x;
    draw_text(canvas, line, item->detail, DIM);
}

static void draw_image(const SheetCanvas *canvas, const ContactSheet *sheet, const SheetItem *cell,
                       const wisp_image_info *image, bool adds) {
    ResampleImage scaled = {(int32_t)fmax(round(image->width * sheet->zoom[0]), 1),
                            (int32_t)fmax(round(image->height * sheet->zoom[1]), 1), NULL};
    scaled.pixels = must(calloc((size_t)scaled.width * scaled.height, sizeof(Rgba)));
    resample(scaled, (ResampleImage){image->width, image->height, (Rgba *)image->pixels}, false);
    const double origin_x = cell->is_mirrored ? image->width - image->origin[0] : image->origin[0];
    const int32_t left = cell->x + (int32_t)lround(sheet->origin[0] - origin_x * sheet->zoom[0]);
    const int32_t top =
        cell->y + (int32_t)lround(sheet->origin[1] - image->origin[1] * sheet->zoom[1]);
    for (int32_t y = 0; y < scaled.height; y++)
        for (int32_t x = 0; x < scaled.width; x++)
            paint(canvas, left + (cell->is_mirrored ? scaled.width - 1 - x : x), top + y,
                  scaled.pixels[(size_t)y * scaled.width + x], adds);
    free(scaled.pixels);
}

static void draw_cell(const SheetCanvas *canvas, const ContactSheet *sheet, const SheetItem *cell,
                      const wisp_image_info *image, bool adds) {
    for (int32_t y = 0; y < sheet->cell_height; y++)
        for (int32_t x = 0; x < sheet->cell_width; x++)
            paint(canvas, cell->x + x, cell->y + y,
                  adds ? (Rgba){0, 0, 0, 255} : CHECKS[(x / CHECK_SIDE + y / CHECK_SIDE) % 2],
                  false);
    draw_image(canvas, sheet, cell, image, adds);
    const double *origin = sheet->origin;
    if (origin[0] >= 0 && origin[0] < sheet->cell_width && origin[1] >= 0 &&
        origin[1] < sheet->cell_height) {
        const int32_t x = cell->x + (int32_t)origin[0], y = cell->y + (int32_t)origin[1];
        for (int32_t i = -ORIGIN_ARM; i <= ORIGIN_ARM; i++) {
            paint(canvas, x + i, y, ORIGIN, false);
            paint(canvas, x, y + i, ORIGIN, false);
        }
    }
    wisp_rect line = {cell->x, cell->y + sheet->cell_height + CAPTION_GAP, sheet->cell_width,
                      GLYPH_HEIGHT};
    draw_text(canvas, line, cell->text, BRIGHT);
    line.y += GLYPH_HEIGHT;
    draw_text(canvas, line, cell->detail, DIM);
}

typedef struct CellPainter {
    const SheetCanvas *canvas;
    const ContactSheet *sheet;
    bool adds;
} CellPainter;

static bool draw_cells_of_image(void *user, uint32_t index, const wisp_image_info *image) {
    const CellPainter *painter = user;
    const ContactSheet *sheet = painter->sheet;
    for (size_t i = 0; i < sheet->items.count; i++)
        if (sheet->items.items[i].kind == SHEET_CELL && sheet->items.items[i].image == index)
            draw_cell(painter->canvas, sheet, &sheet->items.items[i], image, painter->adds);
    return true;
}

static bool save_sheet(const ToolJob *job, const ContactSheet *sheet, const wisp_image_info *font) {
    const size_t count = (size_t)(sheet->width * sheet->height);
    const SheetCanvas canvas = {
        {(int32_t)sheet->width, (int32_t)sheet->height, malloc(count * sizeof(Rgba))}, font};
    if (!canvas.picture.pixels)
        return log_error(job->log, "%s: out of memory", job->input);
    for (size_t i = 0; i < count; i++)
        canvas.picture.pixels[i] = BACKGROUND;
    for (size_t i = 0; i < sheet->items.count; i++)
        if (sheet->items.items[i].kind != SHEET_CELL)
            draw_line(&canvas, &sheet->items.items[i]);
    CellPainter painter = {&canvas, sheet, job->info->blend == WISP_BLEND_ADDITIVE};
    const wisp_status status =
        wisp_read_images(job->library, job->sprite, draw_cells_of_image, &painter);
    Writer png = {0};
    encode_png(&png, &(Animation){canvas.picture.width, canvas.picture.height, 1,
                                  .pixels = canvas.picture.pixels});
    const bool saved = status == WISP_OK && tool_save(job, job->output, &png);
    if (saved)
        log_print(job->log, "%s: wrote a sheet of %dx%d to %s", job->input, canvas.picture.width,
                  canvas.picture.height, job->output);
    writer_free(&png);
    free(canvas.picture.pixels);
    return saved;
}

bool tool_preview_accepts(const Flags *flags) {
    return text_ends_with_nocase(flags->files.items[2], ".png") ||
           usage_error("%s: the name of a contact sheet must end in .png", flags->files.items[2]);
}

// Unlike a conversion, a sheet cannot stand in for the file that it shows.
static bool check_output(const ToolJob *job) {
    char *input = search_path_on_disk(&job->services->files, job->input);
    const bool is_input = disk_is_same(input, job->output);
    free(input);
    if (is_input)
        return log_error(job->log, "%s: this is the sprite itself; choose another name",
                         job->output);
    return tool_check_spares_input(job, &job->output, 1);
}

bool tool_preview(const ToolJob *job) {
    wisp_sprite font;
    if (!check_output(job) ||
        wisp_load_sprite(job->library, FONT_FILE, WISP_LOAD_KEEP_PIXELS, &font) != WISP_OK)
        return false;
    ContactSheet sheet =
        contact_sheet_lay_out(job->library, job->sprite, text_base_name(job->input));
    const bool saved =
        sheet.height <= TALLEST_SHEET
            ? save_sheet(job, &sheet, wisp_get_image(job->library, font, 0))
            : log_error(job->log,
                        "%s: its %u sequences need a sheet higher than the limit of %d pixels",
                        job->input, job->info->sequence_count, TALLEST_SHEET);
    contact_sheet_free(&sheet);
    return saved;
}
