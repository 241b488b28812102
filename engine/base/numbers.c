#include "engine/base/numbers.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool scan_number(const char **text, double *number) {
    char *end;
    *number = strtod(*text, &end);
    const bool scanned = end != *text && fabs(*number) <= FLT_MAX;
    *text = end;
    return scanned;
}

bool parse_number(const char *text, double *number) {
    return scan_number(&text, number) && text[strspn(text, " \t")] == '\0';
}

bool parse_whole(const char *text, int32_t min, int32_t max, int32_t *whole) {
    double number;
    if (!parse_number(text, &number) || number < min || number > max || number != floor(number))
        return false;
    *whole = (int32_t)number;
    return true;
}

bool parse_floats(const char *text, size_t count, float *numbers) {
    float parsed[4];
    assert(count <= sizeof parsed / sizeof *parsed);
    for (size_t i = 0; i < count; i++) {
        double number;
        if (!scan_number(&text, &number) || (*text && !strchr(" \t,", *text)))
            return false;
        parsed[i] = (float)number;
        text += strspn(text, " \t,");
    }
    if (*text)
        return false;
    memcpy(numbers, parsed, count * sizeof *numbers);
    return true;
}
