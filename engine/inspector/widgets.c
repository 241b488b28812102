#include "engine/inspector/widgets.h"

enum { CORNER = 3, PADDING = 5, KNOB_RADIUS = 5, NUMBER_WIDTH = 38, MOST_CHOICE_CHARACTERS = 140 };

static vec2s center_of(UiBox box) {
    return (vec2s){{box.x + box.width / 2, box.y + box.height / 2}};
}

static void add_button_back(Ui *ui, Control control, ButtonStyle style) {
    const bool is_hovered = style != BUTTON_DISABLED && ui_is_hovered(ui, control.box);
    const vec4s chosen = is_hovered ? glms_vec4_lerp(UI_ACCENT, UI_TEXT, 0.4F) : UI_ACCENT;
    ui_rounded(ui, control.box, CORNER,
               style == BUTTON_CHOSEN ? chosen
               : is_hovered           ? UI_HOVERED
                                      : UI_CONTROL);
    if (style == BUTTON_DISABLED)
        control = (Control){CONTROL_AREA, control.box, control.label, .help = control.help};
    ui_add_control(ui, control);
}

void add_button(Ui *ui, Control control, ButtonStyle style) {
    add_button_back(ui, control, style);
    ui_text(ui, control.box, ALIGN_CENTER, control.label,
            style == BUTTON_CHOSEN     ? UI_BACKGROUND
            : style == BUTTON_DISABLED ? UI_DISABLED
                                       : UI_TEXT);
}

void add_arrow(Ui *ui, Control control, bool points_left) {
    add_button_back(ui, control, BUTTON_PLAIN);
    ui_triangle(ui, center_of(control.box), 4, points_left, UI_TEXT);
}

static double fraction_of(SliderRange range, double value) {
    const double fraction = range.is_logarithmic
                                ? log(value / range.least) / log(range.most / range.least)
                                : (value - range.least) / (range.most - range.least);
    return fraction > 0 ? fmin(fraction, 1) : 0;
}

// A logarithmic slider keeps two digits, and a linear one has from 50 to 500 stops.
double slider_value(const Control *slider, float x) {
    const SliderRange range = slider->range;
    const double fraction = glm_clamp_zo((x - slider->track.x) / slider->track.width);
    const double value = range.is_logarithmic
                             ? range.least * pow(range.most / range.least, fraction)
                             : range.least + (range.most - range.least) * fraction;
    double step =
        pow(10, floor(log10(range.is_logarithmic ? value / 10 : (range.most - range.least) / 50)));
    step = range.is_whole ? fmax(step, 1) : step;
    return CLAMP(round(value / step) * step, range.least, range.most) + 0.0; // never -0
}

void add_slider(Ui *ui, Control control, double value, bool is_unset) {
    const UiBox box = control.box;
    control.kind = CONTROL_SLIDER;
    control.track =
        (UiBox){box.x + KNOB_RADIUS, center_of(box).y - 2, box.width - 2 * KNOB_RADIUS, 4};
    UiBox filled = control.track;
    filled.width *= (float)fraction_of(control.range, value);
    ui_rounded(ui, control.track, 2, UI_CONTROL);
    ui_rounded(ui, filled, 2, is_unset ? UI_HOVERED : UI_ACCENT);
    ui_disc(ui, (vec2s){{filled.x + filled.width, center_of(box).y}},
            KNOB_RADIUS + (ui_is_hovered(ui, box) ? 1 : 0), is_unset ? UI_DISABLED : UI_TEXT);
    ui_add_control(ui, control);
}

UiBox take_row(RowLayout *layout, float height) {
    const UiBox row = {layout->x, layout->y, layout->width, height};
    layout->y += height + ROW_GAP;
    return row;
}

UiBox split_row(UiBox row, size_t index, size_t count) {
    const float pitch = (row.width + ROW_GAP) / (float)count;
    return (UiBox){row.x + pitch * (float)index, row.y, pitch - ROW_GAP, row.height};
}

void add_heading(RowLayout *layout, const char *text) {
    layout->y += ROW_GAP;
    const UiBox row = take_row(layout, GLYPH_HEIGHT + 2);
    const float taken = ui_text_width(text) + PADDING;
    ui_text(layout->ui, row, ALIGN_LEFT, text, UI_DIM);
    ui_fill(layout->ui, (UiBox){row.x + taken, center_of(row).y - 1, row.width - taken, 1},
            UI_CONTROL);
}

void add_note(RowLayout *layout, const char *text, vec4s color) {
    take_row(layout, ui_paragraph(layout->ui, (UiBox){layout->x, layout->y, layout->width, 0}, text,
                                  color));
}

UiBox begin_row(RowLayout *layout, const RowSpec *row) {
    Ui *ui = layout->ui;
    const UiBox box = take_row(layout, ROW_HEIGHT);
    ui_add_control(ui, (Control){CONTROL_AREA, box, row->label, .help = row->help});
    ui_text(ui, (UiBox){box.x, box.y, layout->label_width - 2, box.height}, ALIGN_LEFT, row->label,
            row->reset || layout->reset_width == 0 ? UI_TEXT : UI_DIM);
    const float right = box.x + box.width - layout->reset_width;
    if (row->reset) {
        const UiBox reset = {right + 2, box.y, layout->reset_width - 2, box.height};
        ui_text(ui, reset, ALIGN_CENTER, "x", ui_is_hovered(ui, reset) ? UI_WARNING : UI_DIM);
        ui_add_control(ui, (Control){CONTROL_BUTTON, reset, row->label, "Goes back to the default",
                                     .command = row->reset});
    }
    return (UiBox){box.x + layout->label_width, box.y, right - box.x - layout->label_width,
                   box.height};
}

// The caller frees the control's command.
static Control value_control(ControlKind kind, UiBox box, const RowSpec *row, const char *value) {
    return (Control){
        kind, box, row->label, row->help,
        .command = string_format("%s%s%s", row->command, value, row->suffix ? row->suffix : "")};
}

static void add_and_free(Ui *ui, Control control) {
    ui_add_control(ui, control);
    free((char *)control.command);
}

void switch_row(RowLayout *layout, const RowSpec *row, bool is_on, const char *other) {
    Ui *ui = layout->ui;
    const UiBox value = begin_row(layout, row);
    const UiBox whole = {layout->x, value.y, layout->width - layout->reset_width, value.height};
    const UiBox track = {value.x, value.y + 2, 26, 14};
    ui_rounded(ui, track, 7,
               is_on                      ? UI_ACCENT
               : ui_is_hovered(ui, whole) ? UI_HOVERED
                                          : UI_CONTROL);
    ui_disc(ui, (vec2s){{track.x + (is_on ? 19.0F : 7.0F), center_of(track).y}}, KNOB_RADIUS,
            is_on ? UI_BACKGROUND : UI_DIM);
    add_and_free(ui, value_control(CONTROL_BUTTON, whole, row, other));
}

void stepper_row(RowLayout *layout, const RowSpec *row, const char *shown, const char *before,
                 const char *after) {
    const UiBox box = begin_row(layout, row);
    for (int i = 0; i < 2; i++) {
        const UiBox arrow = {box.x + (float)i * (box.width - ROW_HEIGHT), box.y, ROW_HEIGHT,
                             box.height};
        const Control control = value_control(CONTROL_BUTTON, arrow, row, i ? after : before);
        add_arrow(layout->ui, control, i == 0);
        free((char *)control.command);
    }
    ui_text(layout->ui, (UiBox){box.x + ROW_HEIGHT, box.y, box.width - 2 * ROW_HEIGHT, box.height},
            ALIGN_CENTER, shown, UI_TEXT);
}

void choice_row(RowLayout *layout, const RowSpec *row, const char *const *words,
                const char *chosen) {
    size_t count = 0, index = 0, characters = 0;
    for (; words[count]; count++) {
        characters += count_characters(words[count]);
        index = text_equal_nocase(words[count], chosen) ? count : index;
    }
    if (count > 0 && characters > MOST_CHOICE_CHARACTERS) {
        stepper_row(layout, row, chosen, words[(index + count - 1) % count],
                    words[(index + 1) % count]);
        return;
    }
    const UiBox value = begin_row(layout, row);
    const float right = value.x + value.width;
    // Words that would take more than two rows beside the label use the panel's whole width.
    const float left = (float)(characters * GLYPH_WIDTH + count * 2 * PADDING) > 1.7F * value.width
                           ? layout->x + 2 * PADDING
                           : value.x;
    UiBox box = value;
    for (size_t i = 0; i < count; i++) {
        box.width = ui_text_width(words[i]) + 2 * PADDING - 2;
        if (box.x + box.width > right && box.x > left) {
            box.x = left;
            box.y = take_row(layout, ROW_HEIGHT).y;
        }
        Control control = value_control(CONTROL_BUTTON, box, row, words[i]);
        control.label = words[i];
        add_button(layout->ui, control,
                   text_equal_nocase(words[i], chosen) ? BUTTON_CHOSEN : BUTTON_PLAIN);
        free((char *)control.command);
        box.x += box.width + 2;
    }
}

void slider_row(RowLayout *layout, const RowSpec *row, SliderRange range, double value) {
    Ui *ui = layout->ui;
    UiBox box = begin_row(layout, row);
    box.width -= NUMBER_WIDTH;
    add_slider(ui,
               (Control){CONTROL_SLIDER, box, row->label, row->help, row->command, row->suffix,
                         .range = range},
               value, row->is_unset);
    const UiBox field = {box.x + box.width + 2, box.y, NUMBER_WIDTH - 2, box.height};
    char *shown = isnan(value) ? string_copy("-")
                               : string_format(fabs(value) < 1000 ? "%.3g" : "%.0f", value);
    char *exact = isnan(value) ? string_copy("") : string_format("%.7g", value);
    if (ui_is_hovered(ui, field))
        ui_rounded(ui, field, CORNER, UI_CONTROL);
    ui_text(ui, field, ALIGN_CENTER, shown, row->is_unset ? UI_DIM : UI_TEXT);
    add_and_free(ui, value_control(CONTROL_FIELD, field, row, exact));
    free(exact);
    free(shown);
}

void field_row(RowLayout *layout, const RowSpec *row, const char *value) {
    Ui *ui = layout->ui;
    const UiBox box = begin_row(layout, row);
    ui_rounded(ui, box, CORNER, ui_is_hovered(ui, box) ? UI_CONTROL : UI_HEADER);
    ui_text(ui, (UiBox){box.x + PADDING, box.y, box.width - 2 * PADDING, box.height}, ALIGN_LEFT,
            *value ? value : "click to type", *value ? UI_TEXT : UI_DISABLED);
    add_and_free(ui, value_control(CONTROL_FIELD, box, row, value));
}

void color_rows(RowLayout *layout, const RowSpec *row, const float color[3], float most) {
    static const char *const LABELS[] = {"  red", "  green", "  blue"};
    for (int i = 0; i < 3; i++) {
        Writer before = {0}, after = {0};
        write_text(&before, row->command);
        for (int k = 0; k < 3; k++)
            if (k != i)
                write_format(k < i ? &before : &after, k < i ? "%g," : ",%g", color[k]);
        write_text(&after, row->suffix ? row->suffix : "");
        slider_row(
            layout,
            &(RowSpec){LABELS[i], row->help, writer_text(&before), .suffix = writer_text(&after)},
            (SliderRange){.most = most}, color[i]);
        writer_free(&before);
        writer_free(&after);
    }
}
