#include "renderer/front/gather.h"

#include "renderer/front/map_light.h"

// Entities go through each step in blocks. Each loop is then short enough for the processor to
// overlap the arithmetic of many sprites.
enum { BLOCK_SIZE = 64 };
// Gathering fewer sprites than this takes no longer than waking a thread.
enum { MIN_SPRITES_PER_JOB = 8192, MAX_JOBS = 16 };

typedef struct SeenEntity {
    const wisp_entity *entity;
    const DrawState *state;
} SeenEntity;

// The work of one job. It has room for all of its entities in each of its three outputs.
typedef struct GatherPart {
    const SceneInput *input;
    bool has_shadows;
    size_t first, end; // of its entities
    uint32_t address;  // of its first instance
    size_t cutout_count, blended_count;
    SortItem *cutouts, *blended;
    BatchNeeds needs[BUCKET_COUNT];
} GatherPart;

// A branch on visibility would often be mispredicted, so an entity is always written, and is kept
// only if it is visible.
static size_t cull_block(SeenEntity *restrict seen, const SceneInput *input, size_t first,
                         size_t end) {
    size_t count = 0;
    for (const wisp_entity *entity = input->entities + first; entity < input->entities + end;
         entity++) {
        const DrawState *state = draw_state_of(input, entity);
        if (!state)
            continue;
        seen[count] = (SeenEntity){entity, state};
        count += camera_sees(input->camera, vec3_of(entity->origin), radius_of(entity, state));
    }
    return count;
}

static void find_map_lights(Float4 *restrict lights, const wisp_view *view, const SeenEntity *seen,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        const wisp_entity *entity = seen[i].entity;
        lights[i] = !seen[i].state->is_lit                  ? FULL_MAP_LIGHT
                    : entity->flags & WISP_ENTITY_OWN_LIGHT ? float4_of(entity->light, 1)
                                                            : map_light_of(view, entity->origin);
    }
}

// A shadow dims only a part of the light, and a normal map takes each light from its own side. For
// such a sprite the shader adds the dynamic lights.
static bool is_lit_by_shader(const GatherPart *part, const DrawState *state) {
    return (state->is_lit & state->receives & part->has_shadows) | state->has_normals;
}

static void add_dynamic_lights(Float4 *restrict lights, const GatherPart *part,
                               const SeenEntity *seen, size_t count) {
    const FrameLights *dynamic = part->input->lights;
    for (size_t i = 0; dynamic->all.count > 0 && i < count; i++)
        if (seen[i].state->is_lit && !is_lit_by_shader(part, seen[i].state))
            lights[i] = float4_add(lights[i], lights_at(dynamic, seen[i].entity->origin));
}

static void add_sort_items(GatherPart *restrict part, const SeenEntity *seen, size_t count,
                           uint32_t address) {
    const Camera camera = *part->input->camera;
    const uint32_t bucket_mask = bucket_mask_of(part->has_shadows);
    SortItem *restrict cutout = part->cutouts + part->cutout_count;
    SortItem *restrict blended = part->blended + part->blended_count;
    for (size_t i = 0; i < count; i++, address += INSTANCE_TEXELS) {
        const wisp_entity *entity = seen[i].entity;
        const DrawState *state = seen[i].state;
        const float depth = camera_depth(&camera, vec3_of(entity->origin));
        const uint32_t bucket = bucket_of(entity, state) & bucket_mask;
        const SortItem item = {sprite_sort_key(bucket, depth),
                               address << REFERENCE_SHIFT |
                                   quad_flags_of(&camera, state, entity->scale, depth) |
                                   is_lit_by_shader(part, state) * REFERENCE_ADDS_LIGHTS};
        *(bucket == BUCKET_BLENDED ? blended++ : cutout++) = item;
        part->needs[bucket] |=
            state->needs | (entity->flags & WISP_ENTITY_FLARE ? FEATURES_OF_FLARE : 0);
    }
    part->cutout_count = (size_t)(cutout - part->cutouts);
    part->blended_count = (size_t)(blended - part->blended);
}

static void gather_part(void *parts, uint32_t index) {
    // The job works on a copy, so that it shares no cache line with another job.
    GatherPart part = ((GatherPart *)parts)[index];
    const SceneInput *input = part.input;
    uint32_t address = part.address;
    for (size_t first = part.first; first < part.end; first += BLOCK_SIZE) {
        SeenEntity seen[BLOCK_SIZE];
        Float4 lights[BLOCK_SIZE];
        const size_t count = cull_block(seen, input, first, MIN(first + BLOCK_SIZE, part.end));
        find_map_lights(lights, input->view, seen, count);
        add_dynamic_lights(lights, &part, seen, count);
        Instance *restrict instances = (Instance *)&input->frame->texels.items[address];
        for (size_t i = 0; i < count; i++)
            instances[i] = make_instance(seen[i].entity, seen[i].state, pack_light(lights[i]));
        add_sort_items(&part, seen, count, address);
        address += (uint32_t)count * INSTANCE_TEXELS;
    }
    ((GatherPart *)parts)[index] = part;
}

// The instances that the items refer to have moved `shift` texels toward the start.
static void append_items(SortList *list, const SortItem *items, size_t count, uint32_t shift) {
    SortItem *to = list->items + list->count;
    for (size_t i = 0; (to != items || shift > 0) && i < count; i++)
        to[i] = (SortItem){items[i].key, items[i].index - (shift << REFERENCE_SHIFT)};
    list->count += count;
}

// The entities out of view leave a gap after each job's instances. It is closed only if uploading
// it would cost more.
static void join_part(GatheredSprites *gathered, Texels *texels, const GatherPart *part) {
    const size_t size = (part->cutout_count + part->blended_count) * INSTANCE_TEXELS;
    const uint32_t gap = part->address - (uint32_t)texels->count, shift = gap > size ? gap : 0;
    if (shift > 0)
        memmove(texels->items + texels->count, texels->items + part->address, size * sizeof(Texel));
    texels->count = part->address - shift + size;
    append_items(&gathered->cutouts, part->cutouts, part->cutout_count, shift);
    append_items(&gathered->blended, part->blended, part->blended_count, shift);
    for (int i = 0; i < BUCKET_COUNT; i++)
        gathered->needs[i] |= part->needs[i];
}

bool gather_entities(GatheredSprites *gathered, const SceneInput *input, bool has_shadows) {
    const size_t count = input->entity_count;
    if (count == 0)
        return true;
    if (!ARRAY_RESERVE(gathered->cutouts, gathered->cutouts.count + count) ||
        !ARRAY_RESERVE(gathered->blended, gathered->blended.count + count) ||
        !frame_texels_reserve(input->frame, count * INSTANCE_TEXELS))
        return false;
    const wisp_host *host = library_host(input->atlas->library);
    const uint32_t part_count = input->view->use_jobs && host->run_jobs
                                    ? (uint32_t)CLAMP(count / MIN_SPRITES_PER_JOB, 1, MAX_JOBS)
                                    : 1;
    GatherPart parts[MAX_JOBS];
    for (uint32_t i = 0; i < part_count; i++) {
        const size_t first = count * i / part_count;
        parts[i] =
            (GatherPart){input,
                         has_shadows,
                         first,
                         count * (i + 1) / part_count,
                         (uint32_t)(input->frame->texels.count + first * INSTANCE_TEXELS),
                         .cutouts = gathered->cutouts.items + gathered->cutouts.count + first,
                         .blended = gathered->blended.items + gathered->blended.count + first};
    }
    if (part_count > 1)
        host->run_jobs(host->user, gather_part, parts, part_count);
    else
        gather_part(parts, 0);
    for (uint32_t i = 0; i < part_count; i++)
        join_part(gathered, &input->frame->texels, &parts[i]);
    return true;
}
