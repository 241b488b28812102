// The steps of loading a .map, and which brushes make which model.
#include "engine/maps/source/source.h"

#include "engine/maps/textures.h"

enum { MOST_PIECES = 3000000 };                 // leaves and seams, which bounds the memory
static const uint64_t MOST_EFFORT = 2000000000; // some ten seconds
static const double USUAL_EFFORT = 8000;        // for each brush; the whole is not known beforehand
static const uint64_t EFFORT_BETWEEN_REPORTS = 1 << 22;

bool source_spend(Source *source, size_t steps) {
    if (source->has_failed)
        return false;
    const uint64_t before = source->effort;
    source->effort += MIN(steps, MOST_EFFORT);
    if (source->effort >= MOST_EFFORT || source->seams.count + source->cells.count > MOST_PIECES)
        source->has_failed =
            !bsp_fail(&source->load, "its brushes cut each other into too many pieces");
    else if (source->effort / EFFORT_BETWEEN_REPORTS != before / EFFORT_BETWEEN_REPORTS)
        source->has_failed = !bsp_report(&source->load, "brushes",
                                         (float)(1 - exp(-(double)source->effort / USUAL_EFFORT /
                                                         (double)source->brushes.count)));
    return !source->has_failed;
}

// TrenchBroom's layers and groups are entities, each saved before those that name it as theirs.
static bool is_omitted(const Dictionary *entity, Dictionary *omitted_ids) {
    const bool omitted = entity_number(entity, "_tb_layer_omit_from_export") != 0 ||
                         dictionary_get(omitted_ids, entity_text(entity, "_tb_layer")) ||
                         dictionary_get(omitted_ids, entity_text(entity, "_tb_group"));
    if (omitted && *entity_text(entity, "_tb_id"))
        dictionary_set(omitted_ids, entity_text(entity, "_tb_id"), "");
    return omitted;
}

static bool is_part_of_world(const char *class) {
    return text_equal_nocase(class, "func_group") || text_equal_nocase(class, "func_detail") ||
           text_equal_nocase(class, "func_detail_wall");
}

// Numbers the models as a compiler does, and drops the entities that only held brushes.
static int32_t assign_models(Source *source) {
    EntityList *entities = &source->load.map->entities;
    Dictionary omitted_ids = {0};
    int32_t models = 1;
    size_t kept = 0, next = 0;
    for (size_t i = 0; i < entities->count; i++) {
        Dictionary *entity = &entities->items[i];
        const char *class = entity_text(entity, "classname");
        const bool is_world = text_equal_nocase(class, "worldspawn"),
                   is_merged = is_part_of_world(class);
        int32_t model = is_omitted(entity, &omitted_ids) ? -1 : 0;
        if (model == 0 && !is_world && !is_merged && next < source->brushes.count &&
            source->brushes.items[next].entity == i) {
            model = models++;
            char *name = string_format("*%d", model);
            dictionary_set(entity, "model", name);
            dictionary_set(entity, "origin", NULL); // its brushes are where they belong already
            free(name);
        }
        for (; next < source->brushes.count && source->brushes.items[next].entity == i; next++)
            if (source->brushes.items[next].model == 0)
                source->brushes.items[next].model = model;
        if (is_world || (model >= 0 && !is_merged))
            entities->items[kept++] = *entity;
        else
            dictionary_free(entity);
    }
    entities->count = kept;
    dictionary_free(&omitted_ids);
    return models;
}

static int compare_brushes(const void *first, const void *second) {
    const Brush *a = first, *b = second;
    return a->model != b->model ? a->model - b->model : (int)a->sides.first - (int)b->sides.first;
}

static void build_model(Source *source, const Brush *brushes, size_t count) {
    BspModel model = {.extent = count > 0 ? NO_EXTENT : (Extent){GLMS_VEC3_ZERO, GLMS_VEC3_ZERO}};
    for (size_t i = 0; i < count; i++)
        model.extent = extent_join(model.extent, brushes[i].extent);
    MUST_PUSH(source->load.bsp->models, model);
    source_add_solids(source, brushes, count);
    source_grow_tree(source, brushes, count);
    source_make_facings(source);
    if (!source->has_failed)
        source_add_faces(source);
}

static bool build_models(Source *source) {
    const int32_t models = assign_models(source);
    map_read_ent_file(source->load.map, source->load.request);
    MUST_PUSH(source->brushes, (Brush){.model = models}); // ends the last model's
    qsort(source->brushes.items, source->brushes.count, sizeof(Brush), compare_brushes);
    const Brush *brushes = source->brushes.items;
    while (brushes->model < 0)
        brushes++;
    for (int32_t model = 0; model < models && !source->has_failed; model++) {
        size_t count = 0;
        while (brushes[count].model == model)
            count++;
        build_model(source, brushes, count);
        brushes += count;
    }
    return !source->has_failed;
}

bool source_load(Map *map, Reader file, const MapRequest *request) {
    Source source = {.load = bsp_begin(map, request)};
    source.load.bsp->format = BSP_SOURCE;
    const bool is_built = source_parse(&source, file) && textures_find(&source.load) &&
                          source_shape_brushes(&source) && build_models(&source);
    for (size_t i = 0; i < source.sides.count; i++)
        polygon_free(&source.sides.items[i].polygon);
    for (size_t i = 0; i < source.facings.count; i++)
        polygon_free(&source.facings.items[i].polygon);
    free(source.sides.items);
    free(source.brushes.items);
    free(source.planes.items);
    free(source.cells.items);
    free(source.seams.items);
    free(source.facings.items);
    return is_built && source_bake(&source.load) && bsp_finish(&source.load);
}
