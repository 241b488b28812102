#include "renderer/back/rehearsal_plan.h"

#include <wisp/shaders.h>

// What the loaded sprites need, taken together.
typedef struct SpriteNeeds {
    BatchNeeds all, casters, of_bucket[BUCKET_BLENDED];
} SpriteNeeds;

typedef struct Planner {
    const PlanInput *input;
    Rehearsals *plan;
    SpriteNeeds needs;
    Features lighting; // the FEATURES_LIGHTING that a frame can have
    Features sets;     // FEATURE_SETS or 0
    bool has_failed;
} Planner;

static bool is_listed(const Rehearsals *list, const Rehearsal *wanted) {
    for (size_t i = 0; i < list->count; i++) {
        const Rehearsal *item = &list->items[i];
        if (item->pass == wanted->pass && item->features == wanted->features &&
            item->lighting == wanted->lighting && item->filter == wanted->filter &&
            item->texture_mode == wanted->texture_mode && item->has_world == wanted->has_world)
            return true;
    }
    return false;
}

static void add(Planner *planner, Rehearsal rehearsal) {
    rehearsal.texture_mode = planner->input->options->texture_mode;
    if (!is_listed(planner->input->done, &rehearsal) && !is_listed(planner->plan, &rehearsal))
        planner->has_failed |= !ARRAY_PUSH(*planner->plan, rehearsal);
}

static SpriteNeeds needs_of_sprites(const DrawStates *states, const wisp_options *options) {
    SpriteNeeds needs = {0};
    for (const DrawState *state = states->items; state < states->items + states->count; state++) {
        if (!state->sprite || state == &states->items[BLOB_SLOT])
            continue;
        needs.all |= state->needs;
        needs.casters |= state->sprite->info.shadow ? state->needs : 0;
        needs.casters |= state->sprite->info.contact_shadow ? states->items[BLOB_SLOT].needs : 0;
        needs.of_bucket[state->bucket] |= state->is_cutout ? state->needs : 0;
    }
    if (needs.casters && options->shadow_contact)
        needs.casters |= states->items[BLOB_SLOT].needs;
    needs.casters &= ~(BatchNeeds)(FEATURES_SHADING);
    return needs;
}

// Whether a frame can have exactly these FEATURES_LIGHTING.
static bool is_possible(const Planner *planner, Features lighting) {
    return !(lighting & ~planner->lighting) &&
           (lighting & FEATURE_LIGHTS || !(lighting & FEATURE_CUBE_SHADOWS));
}

static Rehearsal rehearsal_for(RehearsedPass pass, BatchNeeds needs, Features lighting) {
    const Features features = features_of(needs);
    return (Rehearsal){pass, features, lighting,
                       .filter =
                           features & FEATURE_FILTERS ? WISP_FILTER_DEFAULT : filter_of(needs)};
}

// A sprite that receives shadows has a variant for each kind of them, and one for none.
static void add_sprites(Planner *planner, BatchNeeds needs) {
    enum { CUBES = FEATURE_LIGHTS | FEATURE_CUBE_SHADOWS };
    static const Features SHADOWS[] = {FEATURE_SUN_SHADOW, CUBES, FEATURE_SUN_SHADOW | CUBES};
    const wisp_view *view = planner->input->view;
    needs |= planner->sets | (planner->needs.all & FEATURE_LIT_SPRITES) | fog_feature(view) |
             multisampling_features(view, planner->input->options, needs & FEATURE_CUTOUT);
    if (needs & FEATURE_SURFACE_MAP) // too slow a substitute for a batch without any
        add_sprites(planner, needs & ~FEATURE_SURFACE_MAP);
    add(planner, rehearsal_for(REHEARSE_SPRITES, needs & ~(BatchNeeds)FEATURE_RECEIVE, 0));
    for (size_t i = 0; needs & FEATURE_RECEIVE && i < COUNT_OF(SHADOWS); i++)
        if (is_possible(planner, SHADOWS[i]))
            add(planner, rehearsal_for(REHEARSE_SPRITES, needs, SHADOWS[i]));
}

static void plan_cutouts(Planner *planner) {
    const BatchNeeds *needs = planner->needs.of_bucket;
    for (uint32_t bucket = 0; bucket < BUCKET_BLENDED; bucket++) {
        if (!needs[bucket])
            continue;
        add_sprites(planner, (needs[bucket] & ~(BatchNeeds)(FEATURE_TILES | FEATURE_COMPRESSED)) |
                                 FEATURE_CUTOUT);
        add_sprites(planner, needs[bucket] | FEATURE_CUTOUT);
        // In a frame without shadows, two buckets are one.
        add_sprites(planner, ((needs[bucket] | needs[bucket ^ BUCKET_RECEIVES]) &
                              ~(BatchNeeds)FEATURE_RECEIVE) |
                                 FEATURE_CUTOUT);
    }
}

// Any sprite is blended if its entity's alpha is under 1. `of_pass` is the feature that the pass
// adds.
static void plan_blended(Planner *planner, Features of_pass) {
    const BatchNeeds all = planner->needs.all;
    for (wisp_filter filter = 0; filter <= WISP_FILTER_LINEAR; filter++)
        if (all & need_of_filter(filter))
            add_sprites(planner, need_of_filter(filter) | of_pass);
    add_sprites(planner, (all & ~(BatchNeeds)FEATURE_SOFT) | of_pass);
    add_sprites(planner, all | of_pass);
    if (planner->input->flags & WISP_BUILD_FLARES)
        add_sprites(planner, all | FEATURES_OF_FLARE | of_pass);
}

static void plan_shadows(Planner *planner) {
    const BatchNeeds casters = planner->needs.casters ? planner->needs.casters | planner->sets : 0;
    Rehearsal sun = rehearsal_for(REHEARSE_SHADOWS, casters | FEATURE_INTO_SUN, 0);
    Rehearsal cubes = rehearsal_for(
        REHEARSE_SHADOWS, casters ? (casters & ~(BatchNeeds)FEATURE_SETS) | FEATURE_INTO_CUBES : 0,
        FEATURE_LIGHTS | FEATURE_CUBE_SHADOWS);
    sun.has_world = cubes.has_world = planner->input->world != NULL;
    if (planner->lighting & FEATURE_SUN_SHADOW)
        add(planner, sun);
    if (planner->lighting & FEATURE_CUBE_SHADOWS)
        add(planner, cubes);
    if (casters && planner->input->flags & WISP_BUILD_CASTERS)
        add(planner, rehearsal_for(REHEARSE_SPRITES, casters | FEATURE_INTO_HOST, 0));
    for (Features lighting = 0;
         planner->input->flags & WISP_BUILD_DARKENING && lighting <= FEATURES_LIGHTING;
         lighting += FEATURE_LIGHTS)
        if (is_possible(planner, lighting) && lighting & ~(Features)FEATURE_LIGHTS)
            add(planner, (Rehearsal){REHEARSE_DARKENING, .lighting = lighting});
}

static void plan_surface(Planner *planner, const WorldMaterial *material, uint32_t surface) {
    const bool is_picture = material->kind == WISP_MATERIAL_PICTURE;
    Rehearsal rehearsal = {
        material->opacity < 1 || is_picture ? REHEARSE_TRANSLUCENT : REHEARSE_WORLD,
        (Features)FEATURE_LIT << material->kind | fog_feature(planner->input->view),
        .surface = surface};
    const Features last = material->kind <= WISP_MATERIAL_FENCE ? FEATURES_LIGHTING : 0;
    for (; rehearsal.lighting <= last; rehearsal.lighting += FEATURE_LIGHTS)
        if (is_possible(planner, rehearsal.lighting))
            add(planner, rehearsal);
    if (is_picture && planner->input->world->has_clear_materials)
        add(planner, (Rehearsal){rehearsal.pass, rehearsal.features | FEATURE_DEPTH_SPLIT,
                                 .surface = surface});
}

static void plan_world(Planner *planner, const wisp_world *world) {
    bool is_planned[WISP_MATERIAL_SKY_BOX + 1][2] = {{0}};
    for (uint32_t i = 0; i < world->surface_count; i++) {
        const WorldMaterial *material = &world->materials[world->surfaces[i].material];
        bool *is_done = &is_planned[material->kind][material->opacity < 1];
        if (!*is_done && world->surfaces[i].index_count > 0) {
            plan_surface(planner, material, i);
            *is_done = true;
        }
    }
}

static void plan_sprites(Planner *planner) {
    const PlanInput *input = planner->input;
    const BatchNeeds in_2d = planner->needs.all & ~(BatchNeeds)(FEATURES_SHADING | FEATURE_TILES);
    add(planner, rehearsal_for(REHEARSE_2D, need_of_filter(WISP_FILTER_NEAREST), 0));
    add(planner, rehearsal_for(REHEARSE_2D, FEATURE_FILTERS, 0));
    add(planner, rehearsal_for(REHEARSE_2D, in_2d | FEATURE_FILTERS, 0));
    plan_cutouts(planner);
    plan_blended(planner, 0);
    if (input->world && input->world->has_clear_materials)
        plan_blended(planner, FEATURE_DEPTH_SPLIT);
    if (input->flags & WISP_BUILD_UNORDERED)
        plan_blended(planner, FEATURE_UNORDERED);
    plan_shadows(planner);
}

static void allow_for_compression(SpriteNeeds *needs) {
    needs->all |= FEATURE_COMPRESSED;
    needs->casters |= needs->casters ? FEATURE_COMPRESSED : 0;
    for (uint32_t bucket = 0; bucket < BUCKET_BLENDED; bucket++)
        needs->of_bucket[bucket] |= needs->of_bucket[bucket] ? FEATURE_COMPRESSED : 0;
}

bool rehearsals_plan(Rehearsals *plan, const PlanInput *input) {
    const wisp_options *options = input->options;
    Planner planner = {input, plan, needs_of_sprites(input->states, options),
                       .sets = input->view->set_count > 0 ? FEATURE_SETS : 0};
    const bool has_sun = planner.needs.casters && options->shadows && options->shadow_darkness > 0;
    planner.lighting = FEATURE_LIGHTS | (has_sun ? FEATURE_SUN_SHADOW : 0) |
                       (options->shadow_lights > 0 ? FEATURE_CUBE_SHADOWS : 0);
    plan_sprites(&planner);
    // A later load, or a lower cap, may compress sprites that are not compressed yet.
    if (options->sprite_compression != WISP_COMPRESS_NEVER) {
        allow_for_compression(&planner.needs);
        plan_sprites(&planner);
    }
    if (input->world)
        plan_world(&planner, input->world);
    return !planner.has_failed;
}
