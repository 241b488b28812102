#include "engine/console/config.h"

Baseline baseline_take(const Console *console) {
    return (Baseline){dictionary_copy(&console->variables), dictionary_copy(&console->aliases),
                      dictionary_copy(&console->binds)};
}

void baseline_free(Baseline *baseline) {
    dictionary_free(&baseline->variables);
    dictionary_free(&baseline->aliases);
    dictionary_free(&baseline->binds);
}

// The saved config runs unconfined, so a confined alias or bind must never be written to it.
static void write_if_changed(Writer *text, const char *verb, const DictionaryEntry *entry,
                             const Dictionary *baseline) {
    const char *before = dictionary_get(baseline, entry->name);
    if (entry->is_confined || (before && strcmp(before, entry->text) == 0))
        return;
    write_text(text, verb);
    write_word(text, entry->name);
    write_text(text, " ");
    write_word(text, entry->text);
    write_text(text, "\n");
}

static void write_removed(Writer *text, const char *verb, const Dictionary *now,
                          const Dictionary *baseline) {
    for (size_t i = 0; i < baseline->count; i++) {
        if (!dictionary_get(now, baseline->items[i].name)) {
            write_text(text, verb);
            write_word(text, baseline->items[i].name);
            write_text(text, "\n");
        }
    }
}

void config_write(Writer *text, const Console *console, const Baseline *baseline) {
    write_text(text,
               "// wisp rewrites this file as it quits. Put your own commands in autoexec.cfg.\n");
    for (size_t i = 0; i < console->variables.count; i++) {
        const DictionaryEntry *variable = &console->variables.items[i];
        const Cvar *cvar = cvar_find(variable->name);
        if (!cvar || cvar->saved)
            write_if_changed(text, cvar ? "" : "set ", variable, &baseline->variables);
    }
    for (size_t i = 0; i < console->aliases.count; i++)
        write_if_changed(text, "alias ", &console->aliases.items[i], &baseline->aliases);
    for (size_t i = 0; i < console->binds.count; i++)
        write_if_changed(text, "bind ", &console->binds.items[i], &baseline->binds);
    write_removed(text, "unalias ", &console->aliases, &baseline->aliases);
    write_removed(text, "unbind ", &console->binds, &baseline->binds);
}
