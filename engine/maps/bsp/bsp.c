#include "engine/maps/bsp/bsp.h"

#include "engine/base/numbers.h"

Bsp *bsp_create(void) {
    Bsp *bsp = must(calloc(1, sizeof *bsp));
    bsp->marked_leaf = -1;
    return bsp;
}

void bsp_destroy(Bsp *bsp) {
    free(bsp->planes.items);
    free(bsp->vertices.items);
    free(bsp->nodes.items);
    free(bsp->clip_nodes.items);
    free(bsp->collision_brushes.items);
    for (size_t i = 0; i < bsp->textures.count; i++)
        free(bsp->textures.items[i].name);
    free(bsp->textures.items);
    index_free(&bsp->texture_names);
    free(bsp->texinfos.items);
    free(bsp->faces.items);
    free(bsp->leaves.items);
    free(bsp->leaf_faces.items);
    free(bsp->edges.items);
    free(bsp->face_edges.items);
    free(bsp->models.items);
    writer_free(&bsp->lighting);
    writer_free(&bsp->visibility);
    free(bsp);
}

const BspLeaf *bsp_leaf_in(const Bsp *bsp, const BspModel *model, vec3s point) {
    int32_t index = model->head_node;
    while (index >= 0) {
        const BspNode *node = &bsp->nodes.items[index];
        index = node->children[bsp_plane_distance(bsp, node->plane, point) < 0];
    }
    return &bsp->leaves.items[-1 - index];
}

BspModel *bsp_model_of(const Bsp *bsp, const Dictionary *entity) {
    const char *model = entity_text(entity, "model");
    int32_t number;
    return *model == '*' && parse_whole(model + 1, 1, (int32_t)bsp->models.count - 1, &number)
               ? &bsp->models.items[number]
               : NULL;
}
