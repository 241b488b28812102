#include "sprites/settings/values.h"

#include "common/json.h"
#include "common/writer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

cJSON *json_parse(const void *data, size_t size, Report *report) {
    TextPlace fault;
    cJSON *json = json_from_file(data, size, &fault);
    if (!json && fault.line == 0)
        report_no_memory(report);
    else if (!json)
        report_fail(report, WISP_ERROR_DAMAGED, "broken JSON at line %zu, column %zu", fault.line,
                    fault.column);
    return json;
}

bool json_add(cJSON *object, const char *key, cJSON *item) {
    if (cJSON_AddItemToObject(object, key, item))
        return true;
    cJSON_Delete(item);
    return false;
}

Value value_member(const Value *parent, const cJSON *member) {
    Value value = {.json = member, .report = parent->report, .is_default = parent->is_default};
    snprintf(value.key, sizeof value.key, "%.40s%s%.50s", parent->key, *parent->key ? "." : "",
             member->string);
    return value;
}

Value value_item(const Value *parent, const cJSON *item, size_t index) {
    Value value = {.json = item, .report = parent->report, .is_default = parent->is_default};
    snprintf(value.key, sizeof value.key, "%.60s[%zu]", parent->key, index);
    return value;
}

bool value_reject(const Value *value, const char *expected, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, expected);
    vsnprintf(text, sizeof text, expected, arguments);
    va_end(arguments);
    report_warn(value->report, "\"%s\" must be %s", value->key, text);
    return false;
}

void value_warn_unused(const Value *value, Report *notes, const char *reason) {
    if (value->is_default)
        return;
    const char *sprite = notes->file;
    if (*value->report->file)
        notes->file = value->report->file;
    report_warn(notes, "\"%s\" has no effect: %s", value->key, reason);
    notes->file = sprite;
}

void value_warn_unknown(const Value *object, const char *key, const char *nearest) {
    const char *in = *object->key ? " in " : "";
    if (nearest)
        report_warn(object->report, "unknown setting \"%.50s\"%s%s (did you mean \"%s\"?)", key, in,
                    object->key, nearest);
    else
        report_warn(object->report, "unknown setting \"%.50s\"%s%s", key, in, object->key);
}

static void read_member(const Value *parent, const cJSON *member, const Field *fields, size_t count,
                        void *target) {
    const Value value = value_member(parent, member);
    for (size_t i = 0; i < count; i++) {
        if (!text_equal_nocase(member->string, fields[i].key))
            continue;
        if (fields[i].read)
            fields[i].read(&value, target);
        return;
    }
    Suggestion nearest = {.typed = member->string};
    for (size_t i = 0; i < count; i++)
        suggestion_offer(&nearest, fields[i].key);
    value_warn_unknown(parent, member->string, nearest.best);
}

bool value_fields(const Value *value, const Field *fields, size_t count, void *target) {
    if (!cJSON_IsObject(value->json))
        return value_reject(value, "an object, such as {\"%s\": ...}", fields[0].key);
    const cJSON *member;
    cJSON_ArrayForEach (member, value->json)
        read_member(value, member, fields, count, target);
    return true;
}

void value_known_fields(const Value *value, const Field *fields, size_t count, void *target) {
    for (size_t i = 0; i < count; i++) {
        const cJSON *member = cJSON_GetObjectItem(value->json, fields[i].key);
        if (member)
            read_member(value, member, fields, count, target);
    }
}

bool value_bool(const Value *value, bool *out) {
    if (!cJSON_IsBool(value->json))
        return value_reject(value, "true or false");
    *out = cJSON_IsTrue(value->json);
    return true;
}

bool value_number(const Value *value, double min, double max, double *out) {
    const double number = cJSON_GetNumberValue(value->json);
    if (!(number >= min && number <= max))
        return value_reject(value, "a number from %.15g to %.15g", min, max);
    *out = number;
    return true;
}

bool value_positive(const Value *value, double *out) {
    const double number = cJSON_GetNumberValue(value->json); // NaN for anything else
    if (!(number > 0))
        return value_reject(value, "a number above 0");
    if (number < SMALLEST_POSITIVE_SETTING || number > LARGEST_SETTING)
        return value_reject(value, "between %g and %g", SMALLEST_POSITIVE_SETTING, LARGEST_SETTING);
    *out = number;
    return true;
}

bool value_integer(const Value *value, double min, double max, double *out) {
    const double number = cJSON_GetNumberValue(value->json);
    if (!are_whole_within(&number, 1, min, max))
        return value_reject(value, "a whole number from %.0f to %.0f", min, max);
    *out = number;
    return true;
}

bool value_whole(const Value *value, uint32_t min, uint32_t max, uint32_t *out) {
    double number = 0;
    if (!value_integer(value, min, max, &number))
        return false;
    *out = (uint32_t)number;
    return true;
}

int value_choice(const Value *value, const char *const *names) {
    const char *word = cJSON_GetStringValue(value->json);
    for (int i = 0; word && names[i]; i++)
        if (text_equal_nocase(word, names[i]))
            return i;
    Writer choices = {0};
    for (int i = 0; names[i]; i++)
        write_format(&choices, "%s\"%s\"", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    if (word)
        write_format(&choices, ", not \"%.40s\"", word);
    value_reject(value, "%s", writer_text(&choices));
    writer_free(&choices);
    return -1;
}

bool value_numbers(const Value *value, const char *shape, size_t count, double *out) {
    double numbers[4];
    const cJSON *item = cJSON_IsArray(value->json) ? value->json->child : NULL;
    for (size_t i = 0; i < count; i++, item = item->next) {
        numbers[i] = cJSON_GetNumberValue(item);
        if (!item || !(fabs(numbers[i]) <= LARGEST_SETTING))
            return value_reject(value, "%s", shape);
    }
    if (item)
        return value_reject(value, "%s", shape);
    memcpy(out, numbers, count * sizeof *out);
    return true;
}

bool are_whole_within(const double *numbers, size_t count, double min, double max) {
    for (size_t i = 0; i < count; i++)
        if (numbers[i] < min || numbers[i] > max || numbers[i] != floor(numbers[i]))
            return false;
    return true;
}
