#include "engine/console/words.h"

static bool ends_word(char c) {
    return (unsigned char)c <= ' ' || c == ';';
}

// "C:\art\" ends in a backslash, so \" is a quote only where more of the word follows.
static bool is_escaped_quote(const char *c) {
    return c[0] && c[1] == '"' && (c[0] == '"' || (c[0] == '\\' && !ends_word(c[2])));
}

static char *take_word(const char **text) {
    Writer word = {0};
    const char *c = *text;
    for (bool quoted = false; *c && *c != '\n' && (quoted || !ends_word(*c)); c++) {
        if (quoted && is_escaped_quote(c))
            write_bytes(&word, ++c, 1);
        else if (*c == '"')
            quoted = !quoted;
        else
            write_bytes(&word, c, 1);
    }
    *text = c;
    return string_take(&word);
}

Args args_take(const char **text) {
    Args args = {0};
    const char *start = *text, *end = start, *c = start;
    while (*c && *c != '\n' && *c != ';') {
        if (ends_word(*c)) {
            c++;
        } else if ((c[0] == '/' && c[1] == '/') || (*c == '#' && args.words.count == 0)) {
            c += strcspn(c, "\n");
        } else {
            MUST_PUSH(args.offsets, (size_t)(c - start));
            char *word = take_word(&c);
            MUST_PUSH(args.words, word);
            end = c;
        }
    }
    args.line = string_prefix(start, (size_t)(end - start));
    *text = *c ? c + 1 : c;
    return args;
}

void args_free(Args *args) {
    strings_free(&args->words);
    free(args->line);
    free(args->offsets.items);
}

const char *args_word(const Args *args, size_t index) {
    return index < args->words.count ? args->words.items[index] : "";
}

const char *args_rest(const Args *args, size_t index) {
    return index + 1 < args->words.count ? args->line + args->offsets.items[index]
                                         : args_word(args, index);
}

void write_word(Writer *text, const char *word) {
    const bool is_plain = *word && !strpbrk(word, " \t\r\n;\"") && strncmp(word, "//", 2) != 0;
    write_text(text, is_plain ? "" : "\"");
    for (const char *c = word; *c; c++) {
        write_bytes(text, *c == '\n' ? " " : c, 1);
        write_text(text, *c == '"' ? "\"" : "");
    }
    write_text(text, is_plain ? "" : "\"");
}
