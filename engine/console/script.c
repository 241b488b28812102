#include "engine/console/script.h"

enum { DEEPEST_CALL = 64 };

bool script_push(Script *script, const char *text, const char *origin, bool is_confined) {
    if (script->stack.count == DEEPEST_CALL)
        return false;
    char *copy = string_copy(text);
    is_confined |= script_is_confined(script);
    MUST_PUSH(script->stack,
              (ScriptFrame){copy, copy, origin ? string_copy(origin) : NULL, 1, 1, is_confined});
    return true;
}

static void drop_frame(Script *script, size_t index) {
    free(script->stack.items[index].text);
    free(script->stack.items[index].origin);
    ARRAY_REMOVE(script->stack, index);
}

bool script_next(Script *script, Args *args) {
    while (script->stack.count > 0) {
        ScriptFrame *frame = &script->stack.items[script->stack.count - 1];
        if (!*frame->next) {
            drop_frame(script, script->stack.count - 1);
            continue;
        }
        *args = args_take(&frame->next);
        frame->line = frame->next_line;
        frame->next_line += frame->next[-1] == '\n';
        if (args->words.count > 0)
            return true;
        args_free(args);
    }
    return false;
}

void script_unwind(Script *script) {
    while (script->stack.count > 1)
        drop_frame(script, script->stack.count - 1);
}

// A wait drops the stack frames that have nothing left to run, even those below the top. An alias
// that waits and then calls itself can therefore loop for ever, whereas one that never waits runs
// into the depth limit and cannot hang the engine.
void script_wait(Script *script, uint32_t frames) {
    script->waiting_frames = frames;
    for (size_t i = script->stack.count; frames > 0 && i-- > 0;) {
        const char *rest = script->stack.items[i].next;
        if (!rest[strspn(rest, " \t\n;")])
            drop_frame(script, i);
    }
}

void script_free(Script *script) {
    while (script->stack.count > 0)
        drop_frame(script, script->stack.count - 1);
    free(script->stack.items);
}

bool script_is_confined(const Script *script) {
    return script->stack.count > 0 && script->stack.items[script->stack.count - 1].is_confined;
}

const ScriptFrame *script_innermost_file(const Script *script) {
    for (size_t i = script->stack.count; i-- > 0;)
        if (script->stack.items[i].origin)
            return &script->stack.items[i];
    return NULL;
}
