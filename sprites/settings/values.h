// Reading typed values out of settings. Each reader warns, naming the key, and returns false if
// the value is not of its kind; the output is then untouched.
#ifndef SPRITES_SETTINGS_VALUES_H
#define SPRITES_SETTINGS_VALUES_H

#include "sprites/data/report.h"

#include <cJSON.h>

typedef struct Value {
    const cJSON *json;
    char key[96]; // its whole path, for warnings: sequences[2].from
    Report *report;
} Value;

// One key of an object. `target` is whatever value_fields was given.
typedef struct Field {
    const char *key;
    void (*read)(const Value *value, void *target);
    const char *help;
} Field;

// The caller deletes the result. Null, with the line and column in the report, if it is broken.
cJSON *json_parse(const void *data, size_t size, Report *report);

Value value_member(const Value *parent, const cJSON *member);
Value value_item(const Value *parent, const cJSON *item, size_t index);

// Warns that the value must be something else.
bool value_reject(const Value *value, const char *expected, ...) PRINTF_LIKE(2);

// Reads each member by its field, in any letter case. An unknown key suggests the nearest.
bool value_fields(const Value *value, const Field *fields, size_t count, void *target);

// The same, but passes over other keys in silence.
void value_known_fields(const Value *value, const Field *fields, size_t count, void *target);
// For a field that is known, but has had its turn before the others.
void value_read_earlier(const Value *value, void *target);

bool value_bool(const Value *value, bool *out);
bool value_number(const Value *value, double least, double most, double *out);
bool value_positive(const Value *value, double *out);
bool value_whole(const Value *value, uint32_t least, uint32_t most, uint32_t *out);
// The index in a list that ends in null; -1 if it is none of them.
int value_choice(const Value *value, const char *const *names);
// A list of exactly `count` numbers, at most four. `shape` describes it: "[x, y]".
bool value_numbers(const Value *value, const char *shape, size_t count, double *out);

bool are_whole_within(const double *numbers, size_t count, double least, double most);

#endif
