#include "renderer/front/entity_set.h"

#include "common/allocator.h"
#include "renderer/front/map_light.h"

// A member's light parts take two texels.
enum { PART_TEXELS = 2, MEMBERS_IN_LIGHT_BLOCK = 64, PART_COUNT_SHIFT = ADDRESS_BITS };

wisp_set set_create(ClusterStore *store, const wisp_host *host) {
    return (wisp_set){.host = host,
                      .first_free_member = NO_INDEX,
                      .first_free_kind = NO_INDEX,
                      .forest.store = store};
}

void set_free(wisp_set *set) {
    cluster_forest_clear(&set->forest);
    for (size_t i = 0; i < set->light_blocks.count; i++)
        table_free_block(set->forest.store->table, &set->light_blocks.items[i]);
    memory_free(set->light_blocks.items);
    memory_free(set->forest.nodes.items);
    memory_free(set->forest.places.items);
    memory_free(set->forest.listings.items);
    memory_free(set->forest.listed.items);
    memory_free(set->members.items);
    memory_free(set->kinds.items);
    memory_free(set->queue.items);
    index_free(&set->kind_index);
}

static void queue_member(wisp_set *set, uint32_t index) {
    if (!set->members.items[index].is_queued)
        set->queue.items[set->queue.count++] = index;
    set->members.items[index].is_queued = true;
}

// Returns the entity's kind, which may be new and still empty, or NO_INDEX if memory runs out.
static uint32_t find_kind(wisp_set *set, const wisp_entity *entity) {
    const int32_t skin = MAX(entity->skin, 0);
    const Hash key = number_key((uint64_t)skin << 32 | entity->animation.sprite.id);
    size_t kind = index_find(&set->kind_index, key);
    if (kind != INDEX_NONE)
        return (uint32_t)kind;
    if (set->first_free_kind != NO_INDEX) {
        kind = set->first_free_kind;
        set->first_free_kind = set->kinds.items[kind].next_free;
        index_change(&set->kind_index, kind, key);
    } else if (ARRAY_RESERVE(set->kinds, set->kinds.count + 1) &&
               index_push(&set->kind_index, key)) {
        kind = set->kinds.count++;
    } else {
        return NO_INDEX;
    }
    set->kinds.items[kind] =
        (MemberKind){entity->animation.sprite, skin, NO_INDEX, .state = NO_INDEX};
    set->has_new_kinds = true;
    return (uint32_t)kind;
}

static void join_kind(wisp_set *set, uint32_t index, uint32_t number) {
    MemberKind *kind = &set->kinds.items[number];
    SetMember *member = &set->members.items[index];
    member->kind = number;
    member->previous = NO_INDEX;
    member->next = kind->first;
    if (kind->first != NO_INDEX)
        set->members.items[kind->first].previous = index;
    kind->first = index;
}

static void leave_kind(wisp_set *set, uint32_t index) {
    SetMember *members = set->members.items, *member = &members[index];
    MemberKind *kind = &set->kinds.items[member->kind];
    *(member->previous != NO_INDEX ? &members[member->previous].next : &kind->first) = member->next;
    if (member->next != NO_INDEX)
        members[member->next].previous = member->previous;
    if (kind->first == NO_INDEX) {
        kind->next_free = set->first_free_kind;
        set->first_free_kind = member->kind;
        index_change(&set->kind_index, member->kind, (Hash){0});
    }
    member->kind = NO_INDEX;
}

static bool add_free_member(wisp_set *set) {
    const size_t count = set->members.count + 1;
    if (count > MAX_ADDRESS / INSTANCE_TEXELS || !ARRAY_RESERVE(set->members, count) ||
        !ARRAY_RESERVE(set->queue, count) || !ARRAY_PUSH(set->forest.places, 0))
        return false;
    set->first_free_member = (uint32_t)set->members.count++;
    set->members.items[set->first_free_member] = (SetMember){.kind = NO_INDEX, .next = NO_INDEX};
    return true;
}

bool set_add(wisp_set *set, const wisp_entity *entity, uint32_t *index) {
    const wisp_entity copy = *entity; // it may be a member's, which would move
    if (set->first_free_member == NO_INDEX && !add_free_member(set))
        return false;
    const uint32_t kind = find_kind(set, &copy);
    if (kind == NO_INDEX)
        return false;
    *index = set->first_free_member;
    SetMember *member = &set->members.items[*index];
    set->first_free_member = member->next;
    member->entity = copy;
    member->order = set->forest.store->next_order++;
    join_kind(set, *index, kind);
    queue_member(set, *index);
    set->count++;
    return true;
}

bool set_change(wisp_set *set, uint32_t index, const wisp_entity *entity) {
    if (memcmp((const void *)entity, (const void *)&set->members.items[index].entity,
               sizeof *entity) == 0)
        return true;
    const uint32_t kind = find_kind(set, entity);
    if (kind == NO_INDEX)
        return false;
    if (kind != set->members.items[index].kind) {
        leave_kind(set, index);
        join_kind(set, index, kind);
    }
    set->members.items[index].entity = *entity;
    queue_member(set, index);
    return true;
}

void set_remove(wisp_set *set, uint32_t index) {
    SetMember *member = &set->members.items[index];
    leave_kind(set, index);
    queue_member(set, index);
    member->generation++;
    member->next = set->first_free_member;
    set->first_free_member = index;
    set->count--;
}

static void update_kind(wisp_set *set, MemberKind *kind, const Atlas *atlas) {
    const DrawStates *states = set->forest.store->states;
    const DrawState *state = find_draw_state(
        states, atlas, &(wisp_entity){.animation.sprite = kind->sprite, .skin = kind->skin});
    const uint32_t index = state ? (uint32_t)(state - states->items) : NO_INDEX;
    if (index == kind->state && (!state || state->revision == kind->revision))
        return;
    kind->state = index;
    kind->revision = state ? state->revision : 0;
    for (uint32_t at = kind->first; at != NO_INDEX; at = set->members.items[at].next)
        queue_member(set, at);
}

// Returns the member's draw state, or null if it draws nothing. A sprite that reaches absurdly far
// counts as that, because it would overflow the boxes that hold its neighbours.
static const DrawState *state_of(const wisp_set *set, const SetMember *member) {
    const float MAX_REACH = 1e18F;
    if (member->kind == NO_INDEX || set->kinds.items[member->kind].state == NO_INDEX ||
        !has_substance(&member->entity))
        return NULL;
    const DrawState *state =
        &set->forest.store->states->items[set->kinds.items[member->kind].state];
    const float reach =
        glms_vec3_norm(vec3_of(member->entity.origin)) + radius_of(&member->entity, state);
    return reach < MAX_REACH ? state : NULL;
}

// Returns the index of a tree in wisp_set.roots, taken as one row.
static uint32_t tree_of(const wisp_entity *entity, const DrawState *state) {
    const uint32_t group = state->needs & FEATURE_TILES ? GROUP_TILED : bucket_of(entity, state);
    const Casting casting = has_own_contact_shadow(entity, state->sprite) ? CASTING_CONTACT
                            : !casts_shadow(entity, state->sprite)        ? CASTING_NONE
                            : is_upright(state->orientation)              ? CASTING_UPRIGHT
                                                                          : CASTING_OTHER;
    return group * CASTING_COUNT + casting;
}

static bool asks_for_light(const wisp_entity *entity, const DrawState *state) {
    return state->is_lit && !(entity->flags & WISP_ENTITY_OWN_LIGHT);
}

static ClusterItem item_of(const wisp_set *set, uint32_t index, const DrawState *state) {
    const SetMember *member = &set->members.items[index];
    const wisp_entity *entity = &member->entity;
    const Float4 light = state->is_lit ? float4_of(entity->light, 1) : FULL_MAP_LIGHT;
    return (ClusterItem){make_instance(entity, state, pack_light(light)),
                         {index, member->order, set->kinds.items[member->kind].state,
                          (uint8_t)bucket_of(entity, state), asks_for_light(entity, state)}};
}

// Takes the queued members out of their trees, and puts back those that draw something.
static bool place_queued(wisp_set *set) {
    enum { TREE_COUNT = GROUP_COUNT * CASTING_COUNT };
    ClusterItems arrivals[TREE_COUNT] = {{0}};
    bool is_placed = true;
    for (size_t i = 0; is_placed && i < set->queue.count; i++) {
        const uint32_t index = set->queue.items[i];
        SetMember *member = &set->members.items[index];
        const DrawState *state = state_of(set, member);
        member->is_queued = false;
        cluster_forest_remove(&set->forest, index);
        if (state) {
            ClusterItems *items = &arrivals[tree_of(&member->entity, state)];
            is_placed = ARRAY_PUSH(*items, item_of(set, index, state));
        }
    }
    set->queue.count = set->cutout_count = 0;
    for (uint32_t i = 0; i < TREE_COUNT; i++) {
        uint32_t *root = &set->roots[i / CASTING_COUNT][i % CASTING_COUNT];
        is_placed =
            is_placed &&
            (arrivals[i].count == 0 ||
             cluster_tree_insert(&set->forest, root, arrivals[i].items, arrivals[i].count)) &&
            cluster_tree_settle(&set->forest, root);
        if (is_placed && *root && i / CASTING_COUNT < BUCKET_BLENDED)
            set->cutout_count += set->forest.nodes.items[*root].count;
        memory_free(arrivals[i].items);
    }
    return is_placed;
}

static void start_over(wisp_set *set) {
    cluster_forest_clear(&set->forest);
    memset(set->roots, 0, sizeof set->roots);
    for (uint32_t i = 0; i < set->members.count; i++) {
        set->members.items[i].is_queued = false;
        queue_member(set, i);
    }
}

static void forget_light(wisp_set *set) {
    const ClusterStore *store = set->forest.store;
    cluster_forest_forget_listings(&set->forest); // a cluster is lit as it is listed
    for (size_t number = 1; number < set->forest.nodes.count; number++) {
        ClusterNode *node = &set->forest.nodes.items[number];
        for (uint32_t i = 0; node->is_leaf && node->count > i; i++) {
            ClusterSlot *slot = slot_at(store, node->block.address + i * INSTANCE_TEXELS);
            slot->lacks_light = asks_for_light(&set->members.items[slot->member].entity,
                                               &store->states->items[slot->state]);
            node->lacks_light |= slot->lacks_light;
        }
    }
}

bool set_update(wisp_set *set, const Atlas *atlas) {
    // Both only ever rise. The library's tells which sprite a skin's number stands for.
    const uint64_t revision =
        set->forest.store->states->revision + library_revision(atlas->library);
    for (size_t i = 0; (set->has_new_kinds || revision != set->revision) && i < set->kinds.count;
         i++)
        if (set->kinds.items[i].first != NO_INDEX)
            update_kind(set, &set->kinds.items[i], atlas);
    set->has_new_kinds = false;
    set->revision = revision;
    if (set->queue.count > 0 && !place_queued(set)) {
        start_over(set);
        return false;
    }
    if (set->needs_relight)
        forget_light(set);
    set->needs_relight = false;
    return true;
}

// Writes a member's parts into the table, and gives the value of its Instance.light.
static bool store_parts(wisp_set *set, uint32_t member, const LightParts *parts, uint32_t *light) {
    TexelTable *table = set->forest.store->table;
    while (set->light_blocks.count <= member / MEMBERS_IN_LIGHT_BLOCK)
        if (!ARRAY_PUSH(set->light_blocks, (TexelBlock){0}))
            return false;
    TexelBlock *block = &set->light_blocks.items[member / MEMBERS_IN_LIGHT_BLOCK];
    if (!table_resize_block(table, block, (size_t)MEMBERS_IN_LIGHT_BLOCK * PART_TEXELS))
        return false;
    const uint32_t address = block->address + member % MEMBERS_IN_LIGHT_BLOCK * PART_TEXELS;
    Texel *texels = table_change(table, address, PART_TEXELS);
    for (uint32_t i = 0; i < parts->count; i++) {
        uint32_t *words = &texels[i / 2].words[i % 2 ? 2 : 0];
        words[0] = pack_light(float4_of(parts->items[i].color, 0));
        words[1] = parts->items[i].style;
    }
    *light = address | parts->count << PART_COUNT_SHIFT;
    return true;
}

bool set_light_cluster(wisp_set *set, ClusterNode *cluster, const wisp_view *view) {
    ClusterStore *store = set->forest.store;
    for (uint32_t i = 0; i < cluster->count; i++) {
        const uint32_t address = cluster->block.address + i * INSTANCE_TEXELS;
        ClusterSlot *slot = slot_at(store, address);
        if (!slot->lacks_light)
            continue;
        Instance instance = *instance_at(store, address);
        instance.yaw_and_flags &= ~(uint32_t)INSTANCE_STYLED;
        if (view->styled_light) {
            const LightParts parts = light_parts_at(view, instance.origin);
            instance.yaw_and_flags |= INSTANCE_STYLED;
            if (!store_parts(set, slot->member, &parts, &instance.light))
                return false;
        } else {
            instance.light = pack_light(map_light_of(view, instance.origin));
        }
        memcpy(table_change(store->table, address, INSTANCE_TEXELS), &instance, sizeof instance);
        slot->lacks_light = false;
    }
    cluster->lacks_light = false;
    return true;
}
