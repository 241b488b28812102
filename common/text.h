// Strings. Those returned as `char *` are the caller's to free, and null when memory runs out.
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include "common/common_names.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __GNUC__
// With MinGW, "printf" would mean Microsoft's older formats, which lack %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(position) __attribute__((format(gnu_printf, position, (position) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define PRINTF_LIKE(position)
#endif
#else
#define PRINTF_LIKE(position)
#endif

char *text_copy(const char *text);
char *text_format(const char *format, ...) PRINTF_LIKE(1);
char *text_format_list(const char *format, va_list arguments);

// Steps over one character and returns its code point. A byte that is not valid UTF-8 is read as
// Latin-1.
uint32_t text_next_character(const char **text);

// These ignore the case of ASCII letters, whatever the locale.
int text_compare_nocase(const char *a, const char *b);
bool text_equal_nocase(const char *a, const char *b);
bool text_starts_with_nocase(const char *text, const char *start);
bool text_ends_with_nocase(const char *text, const char *end);
bool text_contains_nocase(const char *text, const char *part);

// Returns the part of the path that follows its last slash or backslash.
const char *text_base_name(const char *path);

// Finds the known word that is nearest to a typo. Set `typed`, offer each known word, and then read
// `best`.
typedef struct Suggestion {
    const char *typed;
    const char *best; // borrowed; null until a word is near enough
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *known);

#endif
