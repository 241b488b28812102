#include "sprites/formats/frame_names.h"

#include <stdlib.h>

static const char DIGITS[] = "0123456789";

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static uint8_t lower_case(char character) {
    return (uint8_t)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

// Returns the length that the first `length` characters have without those of `set` at their end.
static size_t length_without(const char *text, size_t length, const char *set) {
    while (length > 0 && strchr(set, lower_case(text[length - 1])))
        length--;
    return length;
}

// An extension has letters only, so that "walk.001" keeps its number.
static size_t length_without_extension(const char *text) {
    const size_t length = strlen(text);
    const size_t letters = length_without(text, length, "abcdefghijklmnopqrstuvwxyz");
    return letters > 1 && letters < length && text[letters - 1] == '.' ? letters - 1 : length;
}

// Art for dense screens is marked with an ending such as "@2x", which is not the frame's number.
static size_t length_without_density(const char *text, size_t length) {
    if (length == 0 || text[length - 1] != 'x')
        return length;
    const size_t start = length_without(text, length - 1, "0123456789.");
    return start > 0 && text[start - 1] == '@' ? start - 1 : length;
}

FrameName frame_name_split(const char *text, uint32_t image) {
    const size_t length = length_without_extension(text);
    FrameName name = {text, .stem_length = length, .extension = text + length, .image = image};
    const size_t end = length_without(text, length_without_density(text, length), ")] ");
    const size_t start = length_without(text, end, DIGITS);
    if (start < end) {
        name.has_number = true;
        name.number = strtoull(text + start, NULL, 10);
        name.stem_length = length_without(text, start, " _-.:#/\\([");
    }
    return name;
}

bool frame_names_split(const Sprite *sprite, FrameNames *names, Report *report) {
    for (uint32_t i = 0; i < sprite->images.count; i++) {
        const char *text = sprite->images.items[i].name;
        if (!ARRAY_PUSH(*names, frame_name_split(text ? text : "", i)))
            return report_no_memory(report);
    }
    return true;
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

// Steps over one character or one run of digits, and returns its rank in the order of stems.
static uint64_t next_rank(const FrameName *name, size_t *position) {
    enum { CHARACTER_SHIFT = 56 };
    const char *text = name->text;
    if (!is_digit(text[*position]))
        return (uint64_t)lower_case(text[(*position)++]) << CHARACTER_SHIFT;
    uint64_t number = 0;
    for (; *position < name->stem_length && is_digit(text[*position]); ++*position)
        number = MIN(10 * number + (uint64_t)(text[*position] - '0'), 1ULL << CHARACTER_SHIFT);
    return ((uint64_t)'0' << CHARACTER_SHIFT) + number;
}

static int compare_stems(const FrameName *a, const FrameName *b) {
    size_t in_a = 0, in_b = 0;
    int order = 0;
    while (order == 0 && in_a < a->stem_length && in_b < b->stem_length)
        order = compare_numbers(next_rank(a, &in_a), next_rank(b, &in_b));
    return order ? order : compare_numbers(a->stem_length - in_a, b->stem_length - in_b);
}

static int compare_names(const void *first, const void *second) {
    const FrameName *a = first, *b = second;
    int order = compare_stems(a, b);
    order = order ? order : compare_numbers(a->has_number, b->has_number);
    order = order ? order : compare_numbers(a->number, b->number);
    return order ? order : compare_numbers(a->image, b->image);
}

void frame_names_sort(FrameNames *names) {
    qsort(names->items, names->count, sizeof *names->items, compare_names);
}

size_t frame_names_count_stem(const FrameNames *names, size_t start) {
    size_t end = start + 1;
    while (end < names->count && compare_stems(&names->items[start], &names->items[end]) == 0)
        end++;
    return end - start;
}
