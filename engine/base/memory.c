#include "engine/base/memory.h"

#include <stdio.h>

void out_of_memory(void) {
    fputs("wisp: out of memory\n", stderr);
    _Exit(EXIT_FAILURE);
}

char *string_copy(const char *text) {
    return must(text_copy(text));
}

char *string_prefix(const char *text, size_t length) {
    const char *end = memchr(text, '\0', length);
    length = end ? (size_t)(end - text) : length;
    char *prefix = memcpy(must(malloc(length + 1)), text, length);
    prefix[length] = '\0';
    return prefix;
}

char *string_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return must(text);
}

char *string_take(Writer *writer) {
    write_text(writer, "");
    char *text = must(writer->failed ? NULL : writer->data);
    *writer = (Writer){0};
    return text;
}

void strings_free(Strings *strings) {
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (Strings){0};
}

void strings_drop_hidden(Strings *names) {
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i][0] == '.')
            free(names->items[i]);
        else
            names->items[kept++] = names->items[i];
    }
    names->count = kept;
}

static int compare_exactly(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(Strings *strings) {
    if (strings->count > 0)
        qsort(strings->items, strings->count, sizeof(char *), compare_exactly);
}

static int compare_nocase(const void *a, const void *b) {
    return text_compare_nocase(*(char *const *)a, *(char *const *)b);
}

static int compare_nocase_then_exactly(const void *a, const void *b) {
    const int order = compare_nocase(a, b);
    return order != 0 ? order : compare_exactly(a, b);
}

void strings_sort_nocase(Strings *strings) {
    if (strings->count > 0)
        qsort(strings->items, strings->count, sizeof(char *), compare_nocase_then_exactly);
}

void strings_sort_unique(Strings *strings) {
    if (strings->count == 0)
        return;
    qsort(strings->items, strings->count, sizeof(char *), compare_nocase);
    size_t kept = 1;
    for (size_t i = 1; i < strings->count; i++) {
        if (text_equal_nocase(strings->items[i], strings->items[kept - 1]))
            free(strings->items[i]);
        else
            strings->items[kept++] = strings->items[i];
    }
    strings->count = kept;
}

const char *strings_find_sorted(const Strings *strings, const char *name) {
    if (strings->count == 0)
        return NULL;
    char *const *found =
        bsearch(&name, strings->items, strings->count, sizeof(char *), compare_nocase);
    return found ? *found : NULL;
}
