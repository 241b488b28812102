#include "engine/maps/bsp/doors.h"

// In units from the eye. Quake's doors open at 76, but take a moment to move.
static const float OPENING_DISTANCE = 96;
static const float TOUCHING_DISTANCE = 1;

static Extent placed_extent(const BspModel *model) {
    return (Extent){glms_vec3_add(model->extent.min, model->offset),
                    glms_vec3_add(model->extent.max, model->offset)};
}

// As in Quake, doors that touch are the leaves of one door, and open together.
void bsp_open_doors(Map *map, vec3s eye) {
    Bsp *bsp = map->data;
    Extent opened = EMPTY_EXTENT;
    for (size_t i = 1; i < bsp->models.count; i++) {
        const BspModel *model = &bsp->models.items[i];
        if (model->is_door &&
            extents_overlap(placed_extent(model), (Extent){eye, eye}, OPENING_DISTANCE))
            opened = extent_union(opened, placed_extent(model));
    }
    for (size_t i = 1; i < bsp->models.count; i++) {
        BspModel *model = &bsp->models.items[i];
        model->is_open =
            model->is_door && extents_overlap(placed_extent(model), opened, TOUCHING_DISTANCE);
    }
}
