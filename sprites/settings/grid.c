#include "sprites/settings/grid.h"

typedef struct GridDraft {
    SheetGrid grid;
    bool is_rejected;
} GridDraft;

static void read_columns(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->is_rejected |= !value_whole(value, 1, MAX_IMAGES, &draft->grid.columns);
}

static void read_rows(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->is_rejected |= !value_whole(value, 1, MAX_IMAGES, &draft->grid.rows);
}

static void read_frames(const Value *value, void *target) {
    GridDraft *draft = target;
    draft->grid.has_frames = true;
    draft->is_rejected |= !value_whole(value, 0, MAX_IMAGES, &draft->grid.frames);
}

static void read_width(const Value *value, void *draft) {
    value_whole(value, 0, MAX_SIDE, &((GridDraft *)draft)->grid.width);
}

static void read_duration(const Value *value, void *draft) {
    value_positive(value, &((GridDraft *)draft)->grid.duration_ms);
}

static const Field FIELDS[] = {{"columns", read_columns},
                               {"rows", read_rows},
                               {"frames", read_frames},
                               {"width", read_width},
                               {"duration", read_duration}};

void settings_read_grid(const Value *value, Settings *settings) {
    GridDraft draft = {.grid.duration_ms = DEFAULT_DURATION_MS};
    settings->has_grid =
        value_fields(value, FIELDS, COUNT_OF(FIELDS), &draft) && !draft.is_rejected;
    settings->grid = draft.grid;
}

bool grid_read_description(const cJSON *json, SheetGrid *grid, Report *report) {
    const cJSON *nested = cJSON_GetObjectItem(json, "animation");
    const Value value = {cJSON_IsObject(nested) ? nested : json, "sheet", .report = report};
    GridDraft draft = {.grid.duration_ms = DEFAULT_DURATION_MS};
    value_known_fields(&value, FIELDS, COUNT_OF(FIELDS), &draft);
    *grid = draft.grid;
    return !draft.is_rejected;
}
