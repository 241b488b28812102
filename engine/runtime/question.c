#include "engine/runtime/question.h"

#include "engine/edit/saving.h"

bool engine_asks_first(Engine *engine, const Args *args, const char *action) {
    Script *script = engine->console.script;
    if (!script->is_from_user || !editor_would_lose_work(&engine->editor))
        return false;
    script_push(script, args->line, NULL, false);
    engine->question.asker = script;
    engine->question.action = action;
    engine->prompt.is_open = false;
    return true;
}
