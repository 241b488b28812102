#include "engine/inspector/pages.h"

enum { MOST_LISTED = 60 };

typedef struct EntityDistance {
    float distance;
    size_t index;
} EntityDistance;

static int compare_distances(const void *first, const void *second) {
    const EntityDistance *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void add_nearest_page(RowLayout *layout, const Editor *editor) {
    const Entities *entities = &editor->level->entities;
    ARRAY(EntityDistance) nearest = {0};
    for (size_t i = 0; i < entities->info.count; i++)
        if (entities->info.items[i].name)
            MUST_PUSH(nearest, (EntityDistance){
                                   glms_vec3_distance(vector_of(entities->drawn.items[i].origin),
                                                      editor->level->player.camera.position),
                                   i});
    add_note(layout, "Click a sprite in the map, or drop a file on this window.", UI_TEXT);
    if (nearest.count > 0) {
        qsort(nearest.items, nearest.count, sizeof *nearest.items, compare_distances);
        add_heading(layout, "Nearest");
    }
    for (size_t i = 0; i < MIN(nearest.count, MOST_LISTED); i++) {
        const EntityInfo *info = &entities->info.items[nearest.items[i].index];
        const UiBox row = take_row(layout, ROW_HEIGHT);
        char *command = string_format("select #%u", info->id);
        char *distance = string_format("%.0f", nearest.items[i].distance);
        ui_rounded(layout->ui, row, 3, ui_is_hovered(layout->ui, row) ? UI_HOVERED : UI_HEADER);
        ui_text(layout->ui, (UiBox){row.x + 6, row.y, row.width - 52, row.height}, ALIGN_LEFT,
                info->name, UI_TEXT);
        ui_text(layout->ui, (UiBox){row.x, row.y, row.width - 6, row.height}, ALIGN_RIGHT, distance,
                UI_DIM);
        ui_add_control(layout->ui, (Control){CONTROL_BUTTON, row, info->name, .command = command});
        free(distance);
        free(command);
    }
    free(nearest.items);
}
