// Reads typed values out of JSON. If a value is not what a reader expects, the reader warns, naming
// the key, leaves its output untouched and returns false.
#ifndef SPRITES_SETTINGS_VALUES_H
#define SPRITES_SETTINGS_VALUES_H

#include "sprites/data/report.h"

#include <cJSON.h>

// These bounds on a setting keep every product of settings finite as a float.
#define SMALLEST_POSITIVE_SETTING 1e-9
#define LARGEST_SETTING 1e9

// A piece of JSON, with what is needed to warn about it.
typedef struct Value {
    const cJSON *json;
    char key[96]; // its whole path, such as sequences[2].from
    Report *report;
    double number;   // for a switch, number or choice that the table of settings has checked
    bool is_default; // it comes from the layer SETTINGS_DEFAULTS
} Value;

// One key of a nested object. `target` is whatever value_fields was given.
typedef struct Field {
    const char *key;
    void (*read)(const Value *value, void *target); // null if another pass reads this key
} Field;

// The caller deletes the result. Returns null, with the line and column in the report, if the JSON
// is broken.
cJSON *json_parse(const void *data, size_t size, Report *report);

// Takes ownership of the item even if it fails, which it does if the item or the object is null.
bool json_add(cJSON *object, const char *key, cJSON *item);

Value value_member(const Value *parent, const cJSON *member);
Value value_item(const Value *parent, const cJSON *item, size_t index);

// Warns that the value "must be" what the format describes, and returns false.
bool value_reject(const Value *value, const char *expected, ...) PRINTF_LIKE(2);
// Warns, in `notes`, that a valid value has no effect. The warning names the file that the value
// came from, if it came from one. A collection's default gets no such warning.
void value_warn_unused(const Value *value, Report *notes, const char *reason);
// Warns that the object has an unknown key. `nearest` is a key to suggest, or null.
void value_warn_unknown(const Value *object, const char *key, const char *nearest);

// Reads each member of an object by its field, in any letter case, and warns of unknown keys.
bool value_fields(const Value *value, const Field *fields, size_t count, void *target);
// Reads the fields that the object has, and ignores its other keys.
void value_known_fields(const Value *value, const Field *fields, size_t count, void *target);

bool value_bool(const Value *value, bool *out);
bool value_number(const Value *value, double min, double max, double *out);
bool value_positive(const Value *value, double *out);
bool value_integer(const Value *value, double min, double max, double *out);
bool value_whole(const Value *value, uint32_t min, uint32_t max, uint32_t *out);
// Returns the word's position in a list that ends in null, or -1 if it is not there.
int value_choice(const Value *value, const char *const *names);
// Reads a list of exactly `count` numbers, at most four. `shape` describes it, as in "[x, y]".
bool value_numbers(const Value *value, const char *shape, size_t count, double *out);

bool are_whole_within(const double *numbers, size_t count, double min, double max);

#endif
