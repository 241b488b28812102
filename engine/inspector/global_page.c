// The rows come from the table of cvars.
#include "engine/inspector/pages.h"

enum { LABEL_WIDTH = 128, NARROW_LABEL_WIDTH = 88, RESET_WIDTH = 12, WIDEST_FULL_RANGE = 1000 };

// A wide range is shown from a 256th of the default to 16 times it. Any value can be typed.
static SliderRange range_of(const Cvar *cvar) {
    const double initial = strtod(cvar->initial, NULL);
    const bool is_wide = cvar->max - cvar->min > WIDEST_FULL_RANGE && initial > 0;
    return (SliderRange){is_wide ? fmax(cvar->min, initial / 256) : cvar->min,
                         is_wide ? fmin(cvar->max, initial * 16) : cvar->max, is_wide,
                         cvar->type == CVAR_WHOLE};
}

static void add_cvar(RowLayout *layout, const Cvar *cvar, const RowSpec *row, const char *text) {
    static const char *const UP_TO_TWO[] = {"0", "1", "2", NULL};
    const bool counts_from_zero = cvar->type == CVAR_WHOLE && cvar->min == 0;
    layout->label_width = cvar->type == CVAR_CHOICE ? NARROW_LABEL_WIDTH : LABEL_WIDTH;
    if (counts_from_zero && cvar->max == 1)
        switch_row(layout, row, *text == '1', *text == '1' ? "0" : "1");
    else if (counts_from_zero && cvar->max == 2)
        choice_row(layout, row, UP_TO_TWO, text);
    else if (cvar->type == CVAR_WHOLE || cvar->type == CVAR_NUMBER)
        slider_row(layout, row, range_of(cvar), strtod(text, NULL));
    else if (cvar->type == CVAR_CHOICE)
        choice_row(layout, row, cvar->choices, text);
    else
        field_row(layout, row, text);
}

void add_global_page(RowLayout *layout, const Console *console) {
    layout->reset_width = RESET_WIDTH;
    for (const Cvar *cvar = CVARS; cvar->name; cvar++) {
        if (strcmp(cvar->name, "nohud") == 0) // it would hide the switch that turns it off
            continue;
        const char *text = dictionary_get(&console->variables, cvar->name);
        char *command = string_format("%s ", cvar->name),
             *reset = string_format("reset %s", cvar->name);
        add_cvar(layout, cvar,
                 &(RowSpec){cvar->name, cvar->help, command,
                            .reset = strcmp(text, cvar->initial) != 0 ? reset : NULL},
                 text);
        free(reset);
        free(command);
    }
}
