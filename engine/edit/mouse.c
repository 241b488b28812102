#include "engine/edit/mouse.h"

#include "engine/edit/actions.h"
#include "engine/edit/picking.h"
#include "engine/hud/ui_scale.h"

static const float DRAG_THRESHOLD = 4; // in the panel's units
static const float DEGREES_PER_NOTCH = 15, FACTOR_PER_NOTCH = 1.1F;
// Notches that come sooner than this after each other are one step of undo.
static const double WHEEL_PAUSE_SECONDS = 0.6;

static void end_drag(Editor *editor) {
    if (editor->pointer.drag.is_moving)
        editor_end_step(editor);
    editor->pointer.drag = (Drag){0};
}

void editor_set_mouse_free(Editor *editor, bool is_free) {
    if (!is_free)
        end_drag(editor);
    editor->pointer.is_free = editor->level->player.is_editing = is_free;
}

static void press(Editor *editor, const PointerEvent *event) {
    end_drag(editor);
    const size_t index = editor_pick(editor, event->position);
    editor_select(editor, index);
    if (index == INDEX_NONE)
        return;
    const wisp_view view = editor_view(editor);
    vec2s grip = event->position;
    view_project(&view, editor_grip(editor, index), &grip);
    editor->pointer.drag = (Drag){.entity = editor->level->entities.selected,
                                  .last = event->position,
                                  .offset = glms_vec2_sub(grip, event->position),
                                  .lifts = event->has_shift,
                                  .copies = event->has_control};
}

// Returns the index of the entity that follows the pointer.
static size_t start_moving(Editor *editor, size_t index) {
    Drag *drag = &editor->pointer.drag;
    const char *verb = drag->copies ? "copy" : drag->lifts ? "lift" : "move";
    editor_begin_step_on(editor, verb, editor->level->entities.info.items[index].name);
    drag->is_moving = true;
    if (!drag->copies)
        return index;
    editor_duplicate(editor, index, false);
    drag->entity = editor->level->entities.selected;
    return editor_selection(editor);
}

static void follow_pointer(Editor *editor, vec2s position) {
    Drag *drag = &editor->pointer.drag;
    const Display *display = &editor->screen->display;
    size_t index = entities_index_of(&editor->level->entities, drag->entity);
    if (index == INDEX_NONE ||
        (!drag->is_moving && glms_vec2_distance(position, drag->last) <
                                 DRAG_THRESHOLD * ui_scale(display->width, display->height)))
        return;
    if (!drag->is_moving)
        index = start_moving(editor, index);
    if (drag->lifts) {
        const vec3s grip = editor_grip(editor, index);
        const vec3s from = editor_point_at(editor, drag->last, grip);
        const vec3s to = editor_point_at(editor, (vec2s){{drag->last.x, position.y}}, grip);
        editor_lift(editor, index,
                    copysignf(glms_vec3_distance(from, to), drag->last.y - position.y));
    } else {
        editor_move_to(editor, index, glms_vec2_add(position, drag->offset));
    }
    drag->last = position;
}

static void roll_wheel(Editor *editor, const PointerEvent *event) {
    const size_t index = editor_selection(editor);
    if (index == INDEX_NONE)
        return;
    const double now = editor_log(editor)->time;
    char *label = string_format("%s %s", event->has_shift ? "turn" : "resize",
                                editor->level->entities.info.items[index].name);
    if (editor->pointer.wheel_entity == editor->level->entities.selected &&
        now - editor->pointer.wheel_time < WHEEL_PAUSE_SECONDS)
        history_continue(&editor->history, label);
    else
        editor_begin_step(editor, label);
    if (event->has_shift)
        editor_turn_to(editor, index,
                       editor_turn_of(editor, index) + DEGREES_PER_NOTCH * (float)event->notches);
    else
        editor_resize(editor, index, powf(FACTOR_PER_NOTCH, (float)event->notches));
    editor_end_step(editor);
    editor->pointer.wheel_time = now;
    editor->pointer.wheel_entity = editor->level->entities.selected;
    free(label);
}

void editor_mouse_event(Editor *editor, const PointerEvent *event) {
    switch (event->kind) {
    case POINTER_MOVE:
        follow_pointer(editor, event->position);
        break;
    case POINTER_PRESS:
        press(editor, event);
        break;
    case POINTER_RELEASE:
        end_drag(editor);
        break;
    case POINTER_WHEEL:
        roll_wheel(editor, event);
        break;
    }
}
