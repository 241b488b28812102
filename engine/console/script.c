#include "engine/console/script.h"

enum { DEEPEST_CALL = 64 };

bool script_push(Script *script, const char *text, const char *origin, bool is_confined) {
    if (script->passages.count == DEEPEST_CALL)
        return false;
    char *copy = string_copy(text);
    is_confined |= script_is_confined(script);
    MUST_PUSH(script->passages,
              (ScriptFrame){copy, copy, origin ? string_copy(origin) : NULL, 1, 1, is_confined});
    return true;
}

static void drop_passage(Script *script, size_t index) {
    free(script->passages.items[index].text);
    free(script->passages.items[index].origin);
    ARRAY_REMOVE(script->passages, index);
}

bool script_next(Script *script, Args *args) {
    while (script->passages.count > 0) {
        ScriptFrame *passage = &script->passages.items[script->passages.count - 1];
        if (!*passage->next) {
            drop_passage(script, script->passages.count - 1);
            continue;
        }
        *args = args_take(&passage->next);
        passage->line = passage->next_line;
        passage->next_line += passage->next[-1] == '\n';
        if (args->words.count > 0)
            return true;
        args_free(args);
    }
    return false;
}

void script_unwind(Script *script) {
    while (script->passages.count > 1)
        drop_passage(script, script->passages.count - 1);
}

// Finished passages are dropped only here. So an alias that waits and calls itself can loop for
// ever, and one that never waits runs into the depth limit and cannot hang the engine.
void script_wait(Script *script, uint32_t frames) {
    script->waiting_frames = frames;
    for (size_t i = script->passages.count; frames > 0 && i-- > 0;) {
        const char *rest = script->passages.items[i].next;
        if (!rest[strspn(rest, " \t\n;")])
            drop_passage(script, i);
    }
}

void script_free(Script *script) {
    while (script->passages.count > 0)
        drop_passage(script, script->passages.count - 1);
    free(script->passages.items);
}

bool script_is_confined(const Script *script) {
    return script->passages.count > 0 &&
           script->passages.items[script->passages.count - 1].is_confined;
}

const ScriptFrame *script_innermost_file(const Script *script) {
    for (size_t i = script->passages.count; i-- > 0;)
        if (script->passages.items[i].origin)
            return &script->passages.items[i];
    return NULL;
}
