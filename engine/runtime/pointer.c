#include "engine/runtime/pointer.h"

#include "engine/edit/mouse.h"
#include "engine/runtime/frame.h"
#include "engine/runtime/scripts.h"

bool engine_has_pointer(const Engine *engine) {
    return (engine->editor.pointer.is_free || engine->question.action) && !engine->prompt.is_open;
}

static void offer_to_type(Engine *engine, const char *text) {
    Prompt *prompt = &engine->prompt;
    prompt_move(prompt, 1, BY_LINE);
    prompt_erase(prompt, -1, BY_LINE);
    prompt_insert(prompt, text);
    prompt->is_open = engine->closes_prompt = true;
}

void engine_run_inspector_commands(Engine *engine) {
    InspectorRequest request = inspector_take_request(&engine->inspector);
    if (request.command && request.is_to_type)
        offer_to_type(engine, request.command);
    else if (request.command)
        engine_run_input(engine, request.command, false);
    free(request.command);
}

// A drag of a slider is one step of undo.
void engine_pointer_event(Engine *engine, const PointerEvent *event) {
    Editor *editor = &engine->editor;
    Inspector *inspector = &engine->inspector;
    const bool was_sliding = inspector_dragged_label(inspector) != NULL;
    if (event->kind != POINTER_MOVE) { // the last click may have changed what is there
        engine_run_inspector_commands(engine);
        engine_lay_out_inspector(engine);
    }
    editor->pointer.position = event->position;
    if (editor->pointer.drag.entity || !inspector_event(inspector, event))
        editor_mouse_event(editor, event);
    const char *label = inspector_dragged_label(inspector);
    if (label && !was_sliding)
        editor_begin_step_on(editor, "set", label);
    if (event->kind != POINTER_MOVE)
        engine_run_inspector_commands(engine);
    if (was_sliding && !label)
        editor_end_step(editor);
}
