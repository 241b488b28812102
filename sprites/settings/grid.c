#include "sprites/settings/grid.h"

typedef struct GridDraft {
    SheetGrid grid;
    bool has_bad_count;  // in `columns`, `rows` or `frames`
    bool has_bad_layout; // in `cell`, `margin`, `spacing` or `order`
} GridDraft;

static void read_columns(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->has_bad_count |= !value_whole(value, 1, MAX_IMAGES, &draft->grid.across.count);
}

static void read_rows(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->has_bad_count |= !value_whole(value, 1, MAX_IMAGES, &draft->grid.down.count);
}

static void read_frames(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->grid.has_frames = true;
    draft->has_bad_count |= !value_whole(value, 0, MAX_IMAGES, &draft->grid.frames);
}

static void read_width(const Value *value, void *draft) {
    value_whole(value, 0, MAX_SIDE, &((GridDraft *)draft)->grid.width);
}

static void read_duration(const Value *value, void *draft) {
    value_positive(value, &((GridDraft *)draft)->grid.duration_ms);
}

// Reads whole pixels across and down, from a list of two or from one number that serves for both.
static bool read_lengths(const Value *value, uint32_t min, uint32_t *across, uint32_t *down) {
    const cJSON *json = value->json;
    const bool is_pair = cJSON_IsArray(json) && cJSON_GetArraySize(json) == 2;
    const double lengths[] = {cJSON_GetNumberValue(is_pair ? json->child : json),
                              cJSON_GetNumberValue(is_pair ? json->child->next : json)};
    if (!are_whole_within(lengths, 2, min, MAX_SIDE))
        return value_reject(value,
                            "[across, down] or one number for both, in whole pixels from %u to %d",
                            min, MAX_SIDE);
    *across = (uint32_t)lengths[0];
    *down = (uint32_t)lengths[1];
    return true;
}

static void read_cell(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->has_bad_layout |=
        !read_lengths(value, 1, &draft->grid.across.cell, &draft->grid.down.cell);
}

static void read_margin(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->has_bad_layout |=
        !read_lengths(value, 0, &draft->grid.across.margin, &draft->grid.down.margin);
}

static void read_spacing(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->has_bad_layout |=
        !read_lengths(value, 0, &draft->grid.across.spacing, &draft->grid.down.spacing);
}

static void read_order(const Value *value, void *target) {
    GridDraft *draft = target;
    const int choice = value_choice(value, (const char *const[]){"rows", "columns", NULL});
    draft->has_bad_layout |= choice < 0;
    draft->grid.is_by_columns = choice == 1;
}

static const Field FIELDS[] = {
    {"columns", read_columns}, {"rows", read_rows},       {"cell", read_cell},
    {"margin", read_margin},   {"spacing", read_spacing}, {"order", read_order},
    {"frames", read_frames},   {"width", read_width},     {"duration", read_duration}};

void settings_read_grid(const Value *value, Settings *settings) {
    GridDraft draft = {.grid.duration_ms = DEFAULT_DURATION_MS};
    settings->has_grid = value_fields(value, FIELDS, COUNT_OF(FIELDS), &draft) &&
                         !draft.has_bad_count && !draft.has_bad_layout;
    settings->grid = draft.grid;
}

bool grid_read_description(const cJSON *json, SheetGrid *grid, Report *report) {
    const cJSON *nested = cJSON_GetObjectItem(json, "animation");
    const Value value = {cJSON_IsObject(nested) ? nested : json, "sheet", .report = report};
    GridDraft draft = {.grid.duration_ms = DEFAULT_DURATION_MS};
    value_known_fields(&value, FIELDS, COUNT_OF(FIELDS), &draft);
    *grid = draft.grid;
    // Another program may mean something else by a word such as `order`, so that is only left out.
    return !draft.has_bad_count;
}
