#include "engine/console/prompt.h"

#include <stdio.h>

enum { HISTORY_LINES = 256 };

void prompt_free(Prompt *prompt) {
    strings_free(&prompt->history);
}

void prompt_insert(Prompt *prompt, const char *text) {
    Writer clean = {0};
    for (; *text; text++) {
        const bool is_last = !text[strspn(text, "\r\n")];
        if (*text != '\r' && !is_last)
            write_bytes(&clean, *text == '\n' ? ";" : *text == '\t' ? " " : text, 1);
    }
    char *at = prompt->text + prompt->cursor;
    if (strlen(prompt->text) + clean.size < sizeof prompt->text) {
        memmove(at + clean.size, at, strlen(at) + 1);
        memcpy(at, writer_text(&clean), clean.size);
        prompt->cursor += clean.size;
    }
    writer_free(&clean);
}

// Returns the position one character, word or line away from the cursor.
static size_t position_after(const Prompt *prompt, int direction, EditUnit unit) {
    const char *text = prompt->text;
    const size_t end = direction < 0 ? 0 : strlen(text);
    bool passed_word = false;
    size_t at = prompt->cursor;
    while (at != end) {
        const bool is_space = text[direction < 0 ? at - 1 : at] == ' ';
        if (unit == BY_WORD && is_space && passed_word)
            break;
        passed_word |= !is_space;
        at = direction < 0 ? at - 1 : at + 1;
        if (unit == BY_CHARACTER && (text[at] & 0xc0) != 0x80)
            break;
    }
    return at;
}

void prompt_move(Prompt *prompt, int direction, EditUnit unit) {
    prompt->cursor = position_after(prompt, direction, unit);
}

static void erase_between(Prompt *prompt, size_t a, size_t b) {
    const char *kept = prompt->text + MAX(a, b);
    prompt->cursor = MIN(a, b);
    memmove(prompt->text + prompt->cursor, kept, strlen(kept) + 1);
}

void prompt_erase(Prompt *prompt, int direction, EditUnit unit) {
    erase_between(prompt, prompt->cursor, position_after(prompt, direction, unit));
}

void prompt_replace(Prompt *prompt, size_t start, const char *text) {
    erase_between(prompt, start, prompt->cursor);
    prompt_insert(prompt, text);
}

void prompt_recall(Prompt *prompt, int direction) {
    const Strings *history = &prompt->history;
    if (prompt->recalled == (direction < 0 ? history->count : 0))
        return;
    if (prompt->recalled == 0)
        memcpy(prompt->draft, prompt->text, sizeof prompt->draft);
    prompt->recalled = direction < 0 ? prompt->recalled + 1 : prompt->recalled - 1;
    snprintf(prompt->text, sizeof prompt->text, "%s",
             prompt->recalled ? history->items[history->count - prompt->recalled] : prompt->draft);
    prompt->cursor = strlen(prompt->text);
}

char *prompt_submit(Prompt *prompt) {
    Strings *history = &prompt->history;
    char *line = string_copy(prompt->text);
    if (*line && (history->count == 0 || strcmp(history->items[history->count - 1], line) != 0))
        MUST_PUSH(*history, string_copy(line));
    if (history->count > HISTORY_LINES) {
        free(history->items[0]);
        ARRAY_REMOVE(*history, 0);
    }
    prompt->text[0] = '\0';
    prompt->cursor = prompt->scroll = prompt->recalled = 0;
    return line;
}
