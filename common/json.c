#include "common/json.h"

#include "common/allocator.h"
#include "common/text.h"
#include "common/text_file.h"

#include <errno.h>
#include <string.h>

static char *end_of_string(char *quote) {
    char *next = quote + 1;
    while (*next && *next != '"')
        next += next[0] == '\\' && next[1] ? 2 : 1;
    return *next ? next + 1 : next;
}

// Returns null if no comment starts here. It does so too for a comment that is never closed, so
// that the parser reports the error at its start.
static char *end_of_comment(char *start) {
    if (start[0] == '/' && start[1] == '/')
        return start + strcspn(start, "\n");
    char *close = start[0] == '/' && start[1] == '*' ? strstr(start + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

void json_blank_comments(char *text) {
    char *open_comma = NULL;
    while (*text) {
        const char *comment_end = end_of_comment(text);
        if (comment_end) {
            for (; text < comment_end; text++)
                *text = *text == '\n' ? '\n' : ' ';
        } else if (*text == '/') {
            return;
        } else if ((unsigned char)*text <= ' ') {
            text++;
        } else if (strncmp(text, "\xc2\xa0", 2) == 0) { // a no-break space, pasted from a web page
            memset(text, ' ', 2);
        } else {
            if (open_comma && (*text == '}' || *text == ']'))
                *open_comma = ' ';
            open_comma = *text == ',' ? text : NULL;
            text = *text == '"' ? end_of_string(text) : text + 1;
        }
    }
}

static TextPlace place_of(const char *text, const char *fault) {
    TextPlace place = {1, 1};
    for (const char *next = text; next < fault && *next;)
        place = text_next_character(&next) == '\n' ? (TextPlace){place.line + 1, 1}
                                                   : (TextPlace){place.line, place.column + 1};
    return place;
}

cJSON *json_from_file(const void *data, size_t size, TextPlace *fault) {
    *fault = (TextPlace){0};
    char *text = text_from_file(data, size);
    if (!text)
        return NULL;
    json_blank_comments(text);
    const bool is_blank = text[strspn(text, " \t\n")] == '\0';
    const char *end = text;
    errno = 0; // cJSON itself does not tell a lack of memory from a fault in the text
    cJSON *json = cJSON_ParseWithOpts(is_blank ? "{}" : text, &end, true);
    if (!json && errno != ENOMEM)
        *fault = place_of(text, end);
    memory_free(text);
    return json;
}
