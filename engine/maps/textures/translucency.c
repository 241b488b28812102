#include "engine/maps/textures/translucency.h"

#include "engine/maps/bsp/visibility.h"
#include "engine/maps/textures/textures.h"

// `key` starts with an underscore, which the map may leave out.
static float alpha_or(const Dictionary *world, const char *key, float otherwise) {
    const double alpha = entity_number(world, entity_key(world, key + 1, key));
    return alpha > 0 ? (float)fmin(alpha, 1) : otherwise;
}

// Returns whether any liquid is translucent.
static bool apply_to_liquids(const BspLoad *load) {
    const Dictionary *world = entity_list_world(&load->map->entities);
    const float chosen = load->request->water_alpha;
    const float water = alpha_or(world, "_wateralpha", chosen > 0 ? chosen : 1);
    // Lava and teleporters hide what is behind them, unless the map says otherwise.
    const float alphas[ROLE_TELEPORT + 1] = {[ROLE_WATER] = water,
                                             [ROLE_SLIME] = alpha_or(world, "_slimealpha", water),
                                             [ROLE_LAVA] = alpha_or(world, "_lavaalpha", 1),
                                             [ROLE_TELEPORT] = alpha_or(world, "_telealpha", 1)};
    wisp_material *materials = load->map->mesh.materials.items;
    bool is_any_clear = false;
    for (uint32_t i = 0; i < load->bsp->textures.count; i++) {
        if (materials[i].kind != WISP_MATERIAL_LIQUID)
            continue;
        const float clearness = 1 - alphas[load->bsp->textures.items[i].role];
        is_any_clear |= clearness > 0;
        // The frames of an animated liquid form a loop that leads back to this material.
        uint32_t next = 1 + i;
        do
            materials[next - 1].clearness = clearness;
        while ((next = materials[next - 1].next_frame) > 1 + i);
    }
    return is_any_clear;
}

// Replaces `*material` with a copy that has this clearness and is not animated. Logs a failure.
static bool use_translucent_copy(BspLoad *load, uint32_t *material, float clearness) {
    Mesh *mesh = &load->map->mesh;
    wisp_material copy = mesh->materials.items[*material];
    if (*material >= load->bsp->textures.count || copy.kind == WISP_MATERIAL_SKY)
        return true;
    BspTexture *texture = &load->bsp->textures.items[*material];
    if (texture->translucent_copy == 0 ||
        mesh->materials.items[texture->translucent_copy].clearness != clearness) {
        Rgba *texels =
            textures_allocate(load, texture, (uint32_t)copy.width, (uint32_t)copy.height);
        if (!texels)
            return false;
        copy.pixels =
            memcpy(texels, copy.pixels, (size_t)copy.width * copy.height * sizeof *texels);
        copy.clearness = clearness;
        copy.next_frame = 0;
        texture->translucent_copy = (uint32_t)mesh->materials.count;
        MUST_PUSH(mesh->materials, copy);
    }
    *material = texture->translucent_copy;
    return true;
}

// A translucent entity needs copies of its materials, as opaque faces may share the originals.
static bool apply_to_brush_entities(BspLoad *load) {
    Mesh *mesh = &load->map->mesh;
    for (size_t i = 1; i < load->bsp->models.count; i++) {
        const BspModel *model = &load->bsp->models.items[i];
        for (uint32_t k = 0; model->is_shown && model->clearness > 0 && k < model->faces.count; k++)
            if (!use_translucent_copy(load, &mesh->surfaces.items[model->faces.first + k].material,
                                      model->clearness))
                return false;
    }
    return true;
}

bool translucency_apply(BspLoad *load) {
    if (apply_to_liquids(load))
        bsp_find_visibility_blockers(load->map);
    return apply_to_brush_entities(load);
}
