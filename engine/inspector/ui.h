// Drawing for the panel, and the list of what can be clicked. Places and sizes are in the units of
// ui_scale.h, from the top left, and are rounded to whole pixels when they are drawn.
#ifndef ENGINE_INSPECTOR_UI_H
#define ENGINE_INSPECTOR_UI_H

#include "engine/hud/overlay.h"
#include "engine/hud/ui_scale.h"

static const vec4s UI_BACKGROUND = {{0.055F, 0.065F, 0.095F, 1}},
                   UI_HEADER = {{0.085F, 0.1F, 0.145F, 1}};
static const vec4s UI_CONTROL = {{0.15F, 0.175F, 0.245F, 1}},
                   UI_HOVERED = {{0.23F, 0.27F, 0.37F, 1}};
static const vec4s UI_ACCENT = {{0.42F, 0.8F, 1, 1}}, UI_WARNING = {{1, 0.78F, 0.35F, 1}};
static const vec4s UI_TEXT = {{0.9F, 0.92F, 0.96F, 1}}, UI_DIM = {{0.58F, 0.63F, 0.74F, 1}};
static const vec4s UI_DISABLED = {{0.36F, 0.4F, 0.5F, 1}};

typedef struct UiBox {
    float x, y, width, height;
} UiBox;

static inline bool box_contains(UiBox box, vec2s point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

typedef struct SliderRange {
    double least, most;
    bool is_logarithmic, is_whole;
} SliderRange;

typedef enum ControlKind {
    CONTROL_AREA,    // only keeps a click from what is behind it, and may have help
    CONTROL_BUTTON,  // runs its command
    CONTROL_FIELD,   // opens the console with its command, for the user to change
    CONTROL_SLIDER,  // runs its command, a number and its suffix
    CONTROL_PICTURE, // runs its command, the x and y of a pixel, and its suffix
    CONTROL_TOOL,    // chooses what a click on the picture does
    CONTROL_SCROLLBAR,
} ControlKind;

// In a Ui, it owns its strings. All but the label may be null.
typedef struct Control {
    ControlKind kind;
    UiBox box;
    const char *label, *help, *command, *suffix;
    // For a slider, the part of the box that its range spans. For a picture, the whole image, with
    // a negative width if it is mirrored.
    UiBox track;
    SliderRange range;
    vec2s image_size;      // of a picture, in its pixels
    bool snaps_to_corners; // a picture gives the nearest corner of a pixel, and can be dragged over
    int32_t tool;
} Control;

Control control_copy(Control control);
void control_free(Control *control);

// A zeroed one is ready for ui_begin.
typedef struct Ui {
    Overlay *overlay;
    wisp_sprite font, shapes;
    int32_t glyph_pixels; // the width of a glyph in the font's picture
    float scale, width, height;
    vec2s pointer;
    float top;               // nothing above this is under the pointer, as the header covers it
    bool ignores_pointer;    // a drag or a question has it
    ARRAY(Control) controls; // a later one lies over an earlier one
} Ui;

// Forgets the controls. `pointer` is in pixels.
void ui_begin(Ui *ui, Overlay *overlay, int32_t width, int32_t height, vec2s pointer);
// Loads the font for the present scale, and the shapes. The library keeps them until it ends.
void ui_load_art(Ui *ui, wisp_library *library);
void ui_free(Ui *ui);

// Copies the control's strings.
void ui_add_control(Ui *ui, Control control);
// The topmost control at a point, or null. It lasts until the next one is added.
const Control *ui_control_at(const Ui *ui, vec2s point);
bool ui_is_hovered(const Ui *ui, UiBox box);

void ui_fill(Ui *ui, UiBox box, vec4s color);
void ui_rounded(Ui *ui, UiBox box, float radius, vec4s color);
void ui_disc(Ui *ui, vec2s center, float radius, vec4s color);
void ui_triangle(Ui *ui, vec2s center, float radius, bool points_left, vec4s color);
// Sets the picture's place and adds it.
void ui_picture(Ui *ui, UiBox box, wisp_picture picture);

typedef enum TextAlignment { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } TextAlignment;

static inline float ui_text_width(const char *text) {
    return (float)(GLYPH_WIDTH * count_characters(text));
}

// Adds one line, halfway down the box. A text that is too long loses its middle.
void ui_text(Ui *ui, UiBox box, TextAlignment alignment, const char *text, vec4s color);
// Adds lines that break between words, and returns their height. The box's own height is not used.
// With a clear colour it only measures.
float ui_paragraph(Ui *ui, UiBox box, const char *text, vec4s color);

#endif
