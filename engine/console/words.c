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

static bool is_plain(const char *word) {
    const char *c = word;
    while (!ends_word(*c) && *c != '"')
        c++;
    return *word && !*c && strncmp(word, "//", 2) != 0;
}

void write_word(Writer *text, const char *word) {
    if (is_plain(word)) {
        write_text(text, word);
        return;
    }
    write_text(text, "\"");
    for (const char *c = word; *c; c++) {
        const size_t slashes = strspn(c, "\\");
        if (slashes > 0 && c[slashes] == '"') // close the quotes, or \" would be an escape
            write_format(text, "\"%.*s\"", (int)slashes, c);
        else
            write_bytes(text, *c == '\n' ? " " : c, MAX(slashes, 1));
        write_text(text, *c == '"' ? "\"" : "");
        c += MAX(slashes, 1) - 1;
    }
    write_text(text, "\"");
}

char *release_commands(const char *pressed) {
    Writer released = {0};
    while (*pressed) {
        Args args = args_take(&pressed);
        const char *typed = args.words.count > 0 ? args.line + args.offsets.items[0] : "";
        if (*typed == '+')
            write_format(&released, "-%s\n", typed + 1);
        args_free(&args);
    }
    return string_take(&released);
}
