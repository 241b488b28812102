// The engine's own small allocations cannot usefully fail, so these end the program with a message.
// Memory whose size a file decides is asked for with plain calloc, and refused with an error.
#ifndef ENGINE_BASE_MEMORY_H
#define ENGINE_BASE_MEMORY_H

#include "common/array.h"
#include "common/writer.h"

#include <stdlib.h>
#include <string.h>

_Noreturn void out_of_memory(void);

static inline void *must(void *allocated) {
    if (!allocated)
        out_of_memory();
    return allocated;
}

// MUST wraps a call that gives false only when memory runs out.
#define MUST(succeeded) ((succeeded) ? (void)0 : out_of_memory())
#define MUST_PUSH(array, ...) MUST(ARRAY_PUSH(array, __VA_ARGS__))

// The caller frees the strings that these four functions return.
char *string_copy(const char *text);
// Copies at most `length` bytes, and stops early at a zero byte.
char *string_prefix(const char *text, size_t length);
char *string_format(const char *format, ...) PRINTF_LIKE(1);
// Takes over the writer's text, and leaves the writer empty.
char *string_take(Writer *writer);

// A list that owns its strings.
typedef ARRAY(char *) Strings;

void strings_free(Strings *strings);
// Removes the file names that begin with a dot.
void strings_drop_hidden(Strings *names);
// Sorts in the order of strcmp.
void strings_sort(Strings *strings);
// Sorts without regard to letter case. Strings that differ only in case are in the order of strcmp.
void strings_sort_nocase(Strings *strings);
// Sorts without regard to letter case, and keeps one of each group that differs only in case.
void strings_sort_unique(Strings *strings);
// Searches a list that one of the last two has sorted, in any letter case. Gives the list's own
// string, or null.
const char *strings_find_sorted(const Strings *strings, const char *name);

#endif
