// Turns the mouse's events over the panel into requests.
#include "engine/inspector/inspector.h"

enum { UNITS_PER_NOTCH = 3 * (ROW_HEIGHT + ROW_GAP) };

static void request(Inspector *inspector, const char *command, bool is_to_type) {
    free(inspector->request.command);
    inspector->request = (InspectorRequest){string_copy(command), is_to_type};
}

InspectorRequest inspector_take_request(Inspector *inspector) {
    const InspectorRequest taken = inspector->request;
    inspector->request = (InspectorRequest){0};
    return taken;
}

const char *inspector_dragged_label(const Inspector *inspector) {
    const Control *pressed = &inspector->pressed;
    const bool is_dragged = pressed->kind == CONTROL_SLIDER || pressed->kind == CONTROL_PICTURE;
    return is_dragged ? pressed->label + strspn(pressed->label, " ") : NULL;
}

// The caller frees the command.
static char *command_at(const Control *control, vec2s point) {
    const char *suffix = control->suffix ? control->suffix : "";
    if (control->kind == CONTROL_SLIDER)
        return string_format("%s%.6g%s", control->command, slider_value(control, point.x), suffix);
    const UiBox box = control->box, track = control->track;
    const float nudge = control->snaps_to_corners ? 0.5F : 0;
    const float x = (CLAMP(point.x, box.x, box.x + box.width) - track.x) / track.width;
    const float y = (CLAMP(point.y, box.y, box.y + box.height) - track.y) / track.height;
    return string_format("%s%.0f %.0f%s", control->command,
                         floorf(x * control->image_size.x + nudge),
                         floorf(y * control->image_size.y + nudge), suffix);
}

static void drag_value(Inspector *inspector, vec2s point) {
    char *command = command_at(&inspector->pressed, point);
    if (!inspector->last_command || strcmp(command, inspector->last_command) != 0)
        request(inspector, command, false);
    free(inspector->last_command);
    inspector->last_command = command;
}

static void scroll_to(Inspector *inspector, float scroll) {
    inspector->scroll[inspector->shown] = roundf(CLAMP(scroll, 0, inspector->most_scroll));
}

static void drag(Inspector *inspector, vec2s point) {
    const Control *pressed = &inspector->pressed;
    if (pressed->kind == CONTROL_SCROLLBAR)
        scroll_to(inspector, (point.y - inspector->grab - pressed->track.y) /
                                 pressed->track.height * inspector->most_scroll);
    else if (pressed->kind == CONTROL_SLIDER || pressed->snaps_to_corners)
        drag_value(inspector, point);
}

static void let_go(Inspector *inspector) {
    control_free(&inspector->pressed);
    free(inspector->last_command);
    inspector->last_command = NULL;
}

// A press beside the scrollbar's thumb takes the thumb by its middle.
static void press(Inspector *inspector, const Control *control, vec2s point) {
    let_go(inspector);
    inspector->pressed = control_copy(*control);
    if (control->kind == CONTROL_SCROLLBAR) {
        const float length = control->box.height - control->track.height;
        const float grab =
            point.y - control->track.y -
            control->track.height * inspector->scroll[inspector->shown] / inspector->most_scroll;
        inspector->grab = grab >= 0 && grab <= length ? grab : length / 2;
        drag(inspector, point);
    } else if (inspector_dragged_label(inspector)) {
        drag_value(inspector, point);
    }
}

// A button acts when it is let go, so that one can still slide off it.
static void release(Inspector *inspector, vec2s point) {
    const Control *pressed = &inspector->pressed;
    if (box_contains(pressed->box, point) && pressed->kind == CONTROL_TOOL)
        inspector->tool = (PictureTool)pressed->tool;
    else if (box_contains(pressed->box, point) &&
             (pressed->kind == CONTROL_BUTTON || pressed->kind == CONTROL_FIELD))
        request(inspector, pressed->command, pressed->kind == CONTROL_FIELD);
    let_go(inspector);
}

bool inspector_event(Inspector *inspector, const PointerEvent *event) {
    const vec2s point = glms_vec2_divs(event->position, fmaxf(inspector->ui.scale, 1));
    const Control *control = ui_control_at(&inspector->ui, point);
    const bool was_pressed = inspector->pressed.label != NULL;
    if (event->kind == POINTER_MOVE && was_pressed)
        drag(inspector, point);
    else if (event->kind == POINTER_RELEASE && was_pressed)
        release(inspector, point);
    else if (event->kind == POINTER_PRESS && control)
        press(inspector, control, point);
    else if (event->kind == POINTER_WHEEL && control && !was_pressed)
        scroll_to(inspector,
                  inspector->scroll[inspector->shown] - (float)(event->notches * UNITS_PER_NOTCH));
    return was_pressed || control;
}

void inspector_list_controls(const Inspector *inspector, Log *log) {
    const Ui *ui = &inspector->ui;
    for (size_t i = 0; i < ui->controls.count; i++) {
        const Control *control = &ui->controls.items[i];
        const UiBox box = control->box;
        const vec2s middle = {{box.x + box.width / 2, box.y + box.height / 2}};
        if (control->kind == CONTROL_AREA || ui_control_at(ui, middle) != control)
            continue;
        const char *value = control->kind == CONTROL_SLIDER    ? "N"
                            : control->kind == CONTROL_PICTURE ? "X Y"
                                                               : "";
        log_print(log, "%4.0f %4.0f %4.0f %4.0f  %s%s%s%s", box.x * ui->scale, box.y * ui->scale,
                  box.width * ui->scale, box.height * ui->scale,
                  control->kind == CONTROL_FIELD ? "type: "
                  : control->command             ? ""
                                                 : "pick: ",
                  control->command ? control->command : control->label, value,
                  control->suffix ? control->suffix : "");
    }
}
