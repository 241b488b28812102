#include "common/text.h"

#include "common/allocator.h"
#include "common/array.h"

#include <stdio.h>
#include <string.h>

char *text_copy(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = memory_allocate(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}

char *text_format_list(const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    const int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    char *text = length < 0 ? NULL : memory_allocate((size_t)length + 1);
    if (text)
        vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

uint32_t text_next_character(const char **text) {
    static const uint32_t min[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return bytes[0];
    const int more = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return bytes[0];
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    if (character < min[more] || character > 0x10ffff || character >> 11 == 0xd800 >> 11)
        return bytes[0];
    *text += more;
    return character;
}

static int folded(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

int text_compare_nocase(const char *a, const char *b) {
    for (; *a && folded(*a) == folded(*b); a++)
        b++;
    return folded(*a) - folded(*b);
}

bool text_equal_nocase(const char *a, const char *b) {
    return text_compare_nocase(a, b) == 0;
}

bool text_starts_with_nocase(const char *text, const char *start) {
    for (; *start && folded(*text) == folded(*start); start++)
        text++;
    return !*start;
}

bool text_ends_with_nocase(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && text_equal_nocase(text + strlen(text) - strlen(end), end);
}

bool text_contains_nocase(const char *text, const char *part) {
    while (*text && !text_starts_with_nocase(text, part))
        text++;
    return text_starts_with_nocase(text, part);
}

const char *text_base_name(const char *path) {
    const char *base = path + strlen(path);
    while (base > path && base[-1] != '/' && base[-1] != '\\')
        base--;
    return base;
}

enum { LONGEST_WORD = 40 };

// Counts the insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t changed = cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            cost[i][j] = MIN(changed, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1]))
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *known) {
    const size_t typed_length = strlen(suggestion->typed), known_length = strlen(known);
    if (typed_length > LONGEST_WORD || known_length > LONGEST_WORD)
        return;
    const bool is_cut_short = typed_length > 2 && text_starts_with_nocase(known, suggestion->typed);
    const size_t edits = edit_distance(suggestion->typed, typed_length, known, known_length);
    const size_t distance = is_cut_short ? MIN(edits, 2) : edits;
    const bool is_near = distance <= MAX(typed_length, known_length) / 2 ||
                         text_contains_nocase(suggestion->typed, known);
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}
