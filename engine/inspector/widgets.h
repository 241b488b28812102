// The panel's buttons, switches, choices and sliders. Each draws itself and lists its controls,
// which carry console commands. None keeps any state.
#ifndef ENGINE_INSPECTOR_WIDGETS_H
#define ENGINE_INSPECTOR_WIDGETS_H

#include "engine/inspector/ui.h"

enum { ROW_HEIGHT = 18, ROW_GAP = 3 };

// Rows go down the panel, one under the other.
typedef struct RowLayout {
    Ui *ui;
    float x, y, width;
    float label_width;
    float reset_width; // 0 if the rows have no button to reset them
} RowLayout;

// What all kinds of row have. The strings are borrowed, and all but the first three may be null.
typedef struct RowSpec {
    const char *label, *help;
    const char *command, *suffix; // a value goes between the two
    const char *reset;            // the command that takes the value away, if it has one
    bool is_unset;                // the value shown is only what holds without one
} RowSpec;

typedef enum ButtonStyle { BUTTON_PLAIN, BUTTON_CHOSEN, BUTTON_DISABLED } ButtonStyle;

// The control gives the box and the text. A disabled one only has its help.
void add_button(Ui *ui, Control control, ButtonStyle style);
void add_arrow(Ui *ui, Control control, bool points_left);
// The control gives the box and the range.
void add_slider(Ui *ui, Control control, double value, bool is_unset);
// The value at an x, rounded to what a user would type.
double slider_value(const Control *slider, float x);

// Returns the box of the next row, and moves down.
UiBox take_row(RowLayout *layout, float height);
// Returns one of `count` equal parts of a row.
UiBox split_row(UiBox row, size_t index, size_t count);
void add_heading(RowLayout *layout, const char *text);
void add_note(RowLayout *layout, const char *text, vec4s color);

// Adds the label, the help and the reset button. Returns the box that is left for the value.
UiBox begin_row(RowLayout *layout, const RowSpec *row);
// `other` is the value that a click gives.
void switch_row(RowLayout *layout, const RowSpec *row, bool is_on, const char *other);
// `words` ends in null, and `chosen` may be none of them. If they are few, all show at once.
void choice_row(RowLayout *layout, const RowSpec *row, const char *const *words,
                const char *chosen);
// Shows one of several values, between arrows that give the one before and the one after.
void stepper_row(RowLayout *layout, const RowSpec *row, const char *shown, const char *before,
                 const char *after);
// A click on the number lets the user type one. NAN shows no number.
void slider_row(RowLayout *layout, const RowSpec *row, SliderRange range, double value);
// Shows a value that has to be typed. It may be empty.
void field_row(RowLayout *layout, const RowSpec *row, const char *value);
// Three sliders, for a command that takes a colour's numbers with commas between.
void color_rows(RowLayout *layout, const RowSpec *row, const float color[3], float most);

#endif
