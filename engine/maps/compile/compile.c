#include "engine/maps/compile/compile.h"

#include "engine/maps/compile/brush_text.h"
#include "engine/maps/compile/brushes.h"
#include "engine/maps/compile/collision.h"
#include "engine/maps/compile/face_polygons.h"
#include "engine/maps/compile/faces.h"
#include "engine/maps/compile/tree.h"
#include "engine/maps/textures/texture_files.h"

// Whether the entity is in a TrenchBroom layer that is omitted from export. Layers and groups are
// entities too, and each is saved before its members, so one pass finds them all.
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

// Gives each brush its model's number, as qbsp does, and drops the entities that only grouped
// brushes or are omitted. Returns the number of models.
static int32_t assign_models(MapCompiler *compiler) {
    EntityList *entities = &compiler->load->map->entities;
    Dictionary omitted_ids = {0};
    int32_t models = 1;
    size_t kept = 0, next = 0;
    for (size_t i = 0; i < entities->count; i++) {
        Dictionary *entity = &entities->items[i];
        const char *class = entity_text(entity, "classname");
        const bool is_world = text_equal_nocase(class, "worldspawn"),
                   is_merged = is_part_of_world(class);
        int32_t model = is_omitted(entity, &omitted_ids) ? -1 : 0;
        if (model == 0 && !is_world && !is_merged && next < compiler->brushes.count &&
            compiler->brushes.items[next].entity == i) {
            model = models++;
            char *name = string_format("*%d", model);
            dictionary_set(entity, "model", name);
            dictionary_set(entity, "origin", NULL); // its brushes are already in world space
            free(name);
        }
        for (; next < compiler->brushes.count && compiler->brushes.items[next].entity == i; next++)
            if (compiler->brushes.items[next].model == 0)
                compiler->brushes.items[next].model = model;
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
    const MapBrush *a = first, *b = second;
    return a->model != b->model ? a->model - b->model : (int)a->sides.first - (int)b->sides.first;
}

static void build_model(MapCompiler *compiler, const MapBrush *brushes, size_t count) {
    BspModel model = {.extent =
                          count > 0 ? EMPTY_EXTENT : (Extent){GLMS_VEC3_ZERO, GLMS_VEC3_ZERO}};
    for (size_t i = 0; i < count; i++)
        model.extent = extent_union(model.extent, brushes[i].extent);
    MUST_PUSH(compiler->load->bsp->models, model);
    collision_add_brushes(compiler, brushes, count);
    tree_build(compiler, brushes, count);
    face_polygons_make(compiler);
    if (!compiler->has_failed)
        faces_add(compiler);
}

static bool build_models(MapCompiler *compiler) {
    const int32_t models = assign_models(compiler);
    map_read_ent_file(compiler->load->map, compiler->load->request);
    // This sentinel ends the brushes of the last model.
    MUST_PUSH(compiler->brushes, (MapBrush){.model = models});
    qsort(compiler->brushes.items, compiler->brushes.count, sizeof(MapBrush), compare_brushes);
    const MapBrush *brushes = compiler->brushes.items;
    while (brushes->model < 0)
        brushes++;
    for (int32_t model = 0; model < models && !compiler->has_failed; model++) {
        size_t count = 0;
        while (brushes[count].model == model)
            count++;
        build_model(compiler, brushes, count);
        brushes += count;
    }
    return !compiler->has_failed;
}

bool compile_source(BspLoad *load, Reader file) {
    MapCompiler compiler = {.load = load};
    load->bsp->format = BSP_SOURCE;
    const bool is_built = brush_text_parse(&compiler, file) && textures_load_files(load) &&
                          brushes_shape(&compiler) && build_models(&compiler);
    compiler_free(&compiler);
    return is_built;
}
