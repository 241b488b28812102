#include "renderer/front/casters.h"

#include "common/allocator.h"
#include "renderer/front/entity_set.h"
#include "renderer/front/pose.h"

// The radius of the contact shadow under an upright caster, as a fraction of the caster's width.
static const float CONTACT_RADIUS = 0.6F;
static const float CONTACT_GROWTH = 2.5F; // a caster's radius times this holds that shadow's disc
// Shadows are blurred, so a caster counts as this much larger when culled.
static const float BLUR_UNITS = 16;

void casters_free(CasterLists *casters) {
    memory_free(casters->items.items);
    memory_free(casters->runs.items);
}

// One light's search of the entities and the sets for its casters.
typedef struct CasterSearch CasterSearch;
struct CasterSearch {
    CasterLists *casters;
    const SceneInput *input;
    Camera culling;
    float reach;  // from the culling camera's eye
    float growth; // by which a caster's radius may have to be multiplied
    uint32_t light;
    bool (*add_entity)(const CasterSearch *search, const wisp_entity *entity,
                       const DrawState *state);
    // Takes a whole cluster that casts in one of the ways in `cluster_castings`, a bit for each.
    bool (*add_cluster)(const CasterSearch *search, const ClusterNode *cluster);
    uint32_t cluster_castings;
    bool skips_upright;
    bool takes_contact; // entities that have only a contact shadow count too
};

// A caster as a light sees it.
typedef struct PosedCaster {
    VisibleSprite visible;
    QuadPlane plane;
} PosedCaster;

static PosedCaster pose_caster(const SceneInput *input, const Camera *light,
                               const wisp_entity *entity, const DrawState *state) {
    QuadPlane plane = plane_of(light, entity, state);
    const Camera *picker = pin_to_feet(&plane, light, input->camera, entity, state->sprite);
    return (PosedCaster){make_visible_sprite(picker, input->view->time, entity, state), plane};
}

static bool try_entity(const CasterSearch *search, const wisp_entity *entity) {
    const DrawState *state = draw_state_of(search->input, entity);
    if (state && search->takes_contact && has_own_contact_shadow(entity, state->sprite))
        return search->add_entity(search, entity, state);
    if (!state || !casts_shadow(entity, state->sprite))
        return true;
    if (!search->skips_upright || !is_upright(state->orientation))
        return search->add_entity(search, entity, state);
    if (!search->casters->edge_on &&
        camera_sees(search->input->camera, vec3_of(entity->origin), radius_of(entity, state)))
        search->casters->edge_on = state->sprite;
    return true;
}

static bool search_tree(const CasterSearch *search, const wisp_set *set, uint32_t group,
                        Casting casting) {
    const uint32_t root = set->roots[group][casting];
    if (!root)
        return true;
    const bool is_skipped = search->skips_upright && casting == CASTING_UPRIGHT;
    const bool takes_clusters = !is_skipped && search->cluster_castings >> casting & 1 &&
                                group != GROUP_TILED &&
                                set->forest.nodes.items[root].count > MAX_SMALL_SET;
    ClusterWalk walk;
    cluster_walk_begin(&walk, &set->forest, root, &search->culling, search->reach,
                       casting == CASTING_CONTACT && search->takes_contact ? CONTACT_GROWTH
                                                                           : search->growth);
    bool added = true;
    for (const ClusterNode *cluster; added && (cluster = cluster_walk_next(&walk));) {
        added = !takes_clusters || search->add_cluster(search, cluster);
        for (uint32_t i = 0; added && !takes_clusters && i < cluster->count; i++) {
            const ClusterSlot *slot =
                slot_at(set->forest.store, cluster->block.address + i * INSTANCE_TEXELS);
            added = try_entity(search, &set->members.items[slot->member].entity);
        }
        if (is_skipped) // one cluster is enough to find a sprite for `edge_on`
            break;
    }
    return added;
}

static bool search_casters(const CasterSearch *search) {
    const SceneInput *input = search->input;
    bool added = true;
    for (uint32_t i = 0; i < input->view->set_count; i++)
        for (uint32_t group = 0; group < GROUP_COUNT; group++)
            for (Casting casting = CASTING_UPRIGHT; added && casting < CASTING_COUNT; casting++)
                added = search_tree(search, input->view->sets[i], group, casting);
    for (size_t i = 0; added && i < input->entity_count; i++)
        added = try_entity(search, &input->entities[i]);
    return added;
}

static bool add_caster(CasterLists *casters, const SceneInput *input, const Camera *camera,
                       const wisp_entity *entity, const DrawState *state, uint32_t tile) {
    Texels *texels = &input->frame->texels;
    const uint32_t reference =
        (uint32_t)texels->count << REFERENCE_SHIFT |
        quad_flags_of(camera, state, entity->scale, camera_depth(camera, vec3_of(entity->origin)));
    if (!frame_texels_reserve(input->frame, INSTANCE_TEXELS))
        return false;
    *(Instance *)&texels->items[texels->count] = make_instance(entity, state, 0);
    texels->count += INSTANCE_TEXELS;
    casters->needs |= state->needs;
    return ARRAY_PUSH(casters->items, (SortItem){tile, reference});
}

static bool add_run(CasterLists *casters, const ClusterNode *cluster, uint32_t tile) {
    casters->needs |= cluster->needs | FEATURE_SETS;
    return ARRAY_PUSH(casters->runs, make_run(cluster->block.address, cluster->count, 0, tile));
}

static void forget_casters(CasterLists *casters) {
    casters->items.count = casters->runs.count = casters->needs = 0;
}

// Makes the casters that were added the list's one batch, if there are any.
static bool finish_list(CasterLists *casters, BatchList *list, Feature target) {
    if (casters->needs == 0)
        return true;
    const BatchNeeds needs = (casters->needs & ~(BatchNeeds)FEATURES_SHADING) | target;
    EntryRun *runs = batch_list_add_batch(list, needs, casters->items.items, casters->items.count)
                         ? batch_list_begin_runs(list, casters->runs.count)
                         : NULL;
    for (size_t i = 0; runs && i < casters->runs.count; i++)
        runs[i] = casters->runs.items[i];
    if (runs)
        batch_list_end_runs(list, runs + casters->runs.count);
    forget_casters(casters);
    return runs != NULL;
}

static bool add_to_cascade(CasterLists *casters, const SceneInput *input, const PosedCaster *caster,
                           uint32_t cascade) {
    const VisibleSprite *visible = &caster->visible;
    const Camera *camera = &casters->sun.cascades[cascade].camera;
    const Box2 box = visible_sprite_box(camera, visible);
    if (box_is_empty(box))
        return true;
    sun_mark_cells(&casters->sun, cascade, &caster->plane, box);
    return add_caster(casters, input, camera, visible->entity, visible->state, cascade);
}

static bool has_contact_shadow(const SceneInput *input, const Sprite *sprite) {
    return sprite->info.contact_shadow ||
           (input->options->shadow_contact && is_upright(sprite->info.orientation));
}

// Returns how far toward a slanted light a disc on the floor must be moved. Any less, and the
// filter's outer taps would find it behind the floor, which stripes the shadow.
static float floor_clearance(const SunShadow *sun, uint32_t cascade) {
    const float FILTER_REACH = 2.2F, STEEPEST = 12; // as in shaders/lighting.glsl
    const float slope =
        hypotf(sun->direction.x, sun->direction.y) / fmaxf(-sun->direction.z, 1 / STEEPEST);
    return FILTER_REACH * slope / sun->cascades[cascade].camera.pixels_per_unit;
}

// A contact shadow is cast by a horizontal disc at the bottom of the visible pixels. The disc is
// moved toward the light, up to the height of the origin. That leaves its shadow in place, but
// keeps the disc above a floor that the sprite's feet sink into.
static bool add_contact_shadow(CasterLists *casters, const SceneInput *input,
                               const VisibleSprite *visible, uint32_t tile) {
    const DrawState *blob = &input->draw_states->items[BLOB_SLOT];
    const Sprite *sprite = visible->state->sprite;
    const Image *image = &sprite->images.items[visible->cell.image];
    if (!blob->sprite || image->trim.width == 0)
        return true;
    const float pixel_width = (float)sprite->info.scale * visible->entity->scale;
    const float pixel_height = pixel_width * (float)sprite->info.aspect;
    const float down =
        (float)(image->trim.y + image->trim.height - image->info.origin[1]) * pixel_height;
    // A raised disc would shadow a sprite that receives shadows.
    const float lift = sprite->info.receive_shadow ? 0 : fmaxf(down, 0);
    const float texel =
        CONTACT_RADIUS * (float)image->trim.width * pixel_width / blob->sprite->info.bounds.left;
    const vec3s direction = casters->sun.direction;
    vec3s center = vec3_of(visible->entity->origin);
    center.z -= down;
    const QuadPlane seen = plane_of(input->camera, visible->entity, visible->state);
    const float foot = stance_foot(visible->entity, sprite);
    center = glms_vec3_muladds(seen.right, foot, center);
    const float clearance = floor_clearance(&casters->sun, sprite->info.receive_shadow ? 0 : tile);
    center = glms_vec3_muladds(direction, lift / fminf(direction.z, -0.5F) - clearance, center);

    const wisp_entity disc = {
        .origin = {center.x, center.y, center.z}, .angles = {90, 90, 0}, .scale = texel};
    const PosedCaster caster = {{&disc, .state = blob},
                                plane_of(&casters->sun.cascades[tile].camera, &disc, blob)};
    return add_to_cascade(casters, input, &caster, tile);
}

static bool is_straight_down(const SunShadow *sun) {
    return sun->direction.x == 0 && sun->direction.y == 0;
}

static bool add_sun_caster(const CasterSearch *search, const wisp_entity *entity,
                           const DrawState *state) {
    CasterLists *casters = search->casters;
    const SceneInput *input = search->input;
    const vec3s origin = vec3_of(entity->origin);
    const bool has_contact = has_contact_shadow(input, state->sprite);
    const float radius = radius_of(entity, state) * (has_contact ? CONTACT_GROWTH : 1);
    if (!camera_sees(&search->culling, origin, radius))
        return true;
    const uint32_t cascades = sun_assign_cascades(&casters->sun, origin, radius);
    const PosedCaster caster = pose_caster(input, &casters->sun.cascades[0].camera, entity, state);
    const bool has_shape = casts_shadow(entity, state->sprite);
    if (is_straight_down(&casters->sun) && !has_contact &&
        state->orientation == WISP_ORIENT_ORIENTED && entity->angles[0] == 0)
        casters->edge_on = state->sprite;
    bool added = true;
    for (uint32_t i = 0; added && i < CASCADES; i++)
        if (cascades >> i & 1)
            added = (!has_shape || add_to_cascade(casters, input, &caster, i)) &&
                    (!has_contact || add_contact_shadow(casters, input, &caster.visible, i));
    return added;
}

static bool add_sun_cluster(const CasterSearch *search, const ClusterNode *cluster) {
    SunShadow *sun = &search->casters->sun;
    const uint32_t cascades =
        sun_assign_cascades(sun, cluster->center, glms_vec3_norm(cluster->half_size));
    for (uint32_t i = 0; i < CASCADES; i++) {
        if (!(cascades >> i & 1))
            continue;
        sun_mark_box(sun, i, cluster->center, cluster->half_size);
        if (!add_run(search->casters, cluster, i))
            return false;
    }
    return true;
}

// A contact shadow depends on its caster's image, so such casters are taken one by one. Without
// one, an upright caster is edge-on to a light from straight above.
static bool build_sun(CasterLists *casters, const SceneInput *input) {
    const wisp_options *options = input->options;
    sun_fit_cascades(&casters->sun, options, input->camera->eye);
    casters->into_sun.camera = casters->sun.cascades[0].camera;
    const vec3s direction = casters->sun.direction;
    const CasterSearch search = {
        casters,
        input,
        camera_swept(input->camera, glms_vec3_scale(direction, options->shadow_max_depth),
                     BLUR_UNITS),
        .reach = INFINITY,
        .growth = options->shadow_contact ? CONTACT_GROWTH : 1,
        .add_entity = add_sun_caster,
        .add_cluster = add_sun_cluster,
        .cluster_castings =
            1U << CASTING_OTHER | (options->shadow_contact ? 0 : 1U << CASTING_UPRIGHT),
        .skips_upright = is_straight_down(&casters->sun) && !options->shadow_contact,
        .takes_contact = true};
    if (!search_casters(&search) || !finish_list(casters, &casters->into_sun, FEATURE_INTO_SUN))
        return false;
    Texels *texels = &input->frame->texels;
    const size_t first = texels->count;
    const bool is_listed =
        casters->into_sun.batch_count == 0 || sun_list_patches(&casters->sun, texels);
    casters->sun_patches = (TexelBlock){(uint32_t)first, (uint32_t)(texels->count - first)};
    return is_listed && texels->count <= MAX_ADDRESS;
}

// Returns a hash of all that a caster's shadow depends on.
static uint64_t look_of(const PosedCaster *caster) {
    const VisibleSprite *visible = &caster->visible;
    const struct {
        QuadPlane plane;
        float fade;
        uint32_t cells[2];
        uint64_t version;
    } look = {caster->plane,
              visible->fade,
              {2U * visible->cell.image + visible->cell.flipped,
               visible->fade > 0 ? 2U * visible->next_cell.image + visible->next_cell.flipped : 0},
              visible->state->version};
    return hash_bytes((Hash){0}, &look, sizeof look).low;
}

static bool add_cube_caster(const CasterSearch *search, const wisp_entity *entity,
                            const DrawState *state) {
    const Camera *camera = &search->culling;
    const vec3s offset = glms_vec3_sub(vec3_of(entity->origin), camera->eye);
    const float radius = radius_of(entity, state);
    if (!(glms_vec3_norm(offset) < search->reach + radius))
        return true;
    const PosedCaster caster = pose_caster(search->input, camera, entity, state);
    const uint32_t faces =
        cubes_add_caster(&search->casters->cubes, search->light, offset, radius, look_of(&caster));
    bool added = true;
    for (uint32_t face = 0; added && face < CUBE_FACES; face++)
        if (faces >> face & 1)
            added = add_caster(search->casters, search->input, camera, entity, state,
                               search->light * CUBE_FACES + face);
    return added;
}

static bool build_cubes(CasterLists *casters, const SceneInput *input) {
    if (input->lights->cube_count == 0)
        return true;
    cubes_begin(&casters->cubes, input->lights, cube_side(input->options));
    bool built = true;
    for (uint32_t i = 0; built && input->atlas->has_casters && i < input->lights->cube_count; i++) {
        const wisp_light *light = &input->lights->all.items[i];
        const CasterSearch search = {
            casters,
            input,
            camera_at_point(vec3_of(light->origin), (float)cube_side(input->options) / 2),
            .reach = light->radius,
            .growth = 1,
            .light = i,
            .add_entity = add_cube_caster};
        casters->into_cubes.camera = search.culling; // the shader takes each light's own position
        built = search_casters(&search);
    }
    return built && finish_list(casters, &casters->into_cubes, FEATURE_INTO_CUBES) &&
           cubes_finish(&casters->cubes, input->lights->cube_count, input->frame);
}

bool casters_build(CasterLists *casters, const SceneInput *input) {
    casters->into_sun = casters->into_cubes =
        (BatchList){.frame = input->frame, .viewer = input->camera};
    casters->edge_on = NULL;
    forget_casters(casters);
    const bool has_sun =
        input->atlas->has_casters && input->options->shadows && input->options->shadow_darkness > 0;
    return (!has_sun || build_sun(casters, input)) && build_cubes(casters, input);
}

static bool add_host_caster(const CasterSearch *search, const wisp_entity *entity,
                            const DrawState *state) {
    return !camera_sees(&search->culling, vec3_of(entity->origin), radius_of(entity, state)) ||
           add_caster(search->casters, search->input, &search->culling, entity, state, 0);
}

static bool add_host_cluster(const CasterSearch *search, const ClusterNode *cluster) {
    return add_run(search->casters, cluster, 0);
}

bool casters_build_for_host(CasterLists *casters, const SceneInput *input, const Camera *viewer) {
    const CasterSearch search = {casters,
                                 input,
                                 *input->camera,
                                 .reach = INFINITY,
                                 .growth = 1,
                                 .add_entity = add_host_caster,
                                 .add_cluster = add_host_cluster,
                                 .cluster_castings = ~(1U << CASTING_CONTACT)};
    casters->into_host = (BatchList){input->frame, .camera = *input->camera, .viewer = viewer};
    forget_casters(casters);
    return search_casters(&search) && finish_list(casters, &casters->into_host, FEATURE_INTO_HOST);
}
