// The public calls for sprite sets.
#include "common/allocator.h"
#include "renderer/renderer.h"

#include <wisp/set.h>

// A null set gives no way to reach a host, so that error cannot be logged.
#define SET_CALL(set) ((PublicCall){(set) ? (set)->host : NULL, __func__})

wisp_status wisp_create_set(wisp_renderer *renderer, wisp_set **set) {
    if (!CHECK_NOT_NULL(THIS_CALL(renderer), set))
        return WISP_ERROR_ARGUMENT;
    *set = memory_allocate(sizeof **set);
    if (!*set)
        return WISP_ERROR_MEMORY;
    **set = set_create(&renderer->clusters, renderer_host(renderer));
    return WISP_OK;
}

void wisp_destroy_set(wisp_renderer *renderer, wisp_set *set) {
    if (!set)
        return;
    if (set->frame == renderer->frame_number)
        renderer->has_frame = renderer->is_mid_frame = false;
    set_free(set);
    memory_free(set);
}

// A handle holds the member's generation above its index plus 1.
static uint32_t index_of(wisp_member member) {
    return (uint32_t)member.id - 1;
}

const wisp_entity *wisp_get_member(const wisp_set *set, wisp_member member) {
    const SetMember *found =
        set && index_of(member) < set->members.count ? &set->members.items[index_of(member)] : NULL;
    return found && found->kind != NO_INDEX && found->generation == member.id >> 32 ? &found->entity
                                                                                    : NULL;
}

static bool check_member(PublicCall call, const wisp_set *set, wisp_member member) {
    return CHECK_NOT_NULL(call, set) &&
           CHECK_ARGUMENT(call, wisp_get_member(set, member), "member is null, or not in the set");
}

wisp_status wisp_add_member(wisp_set *set, const wisp_entity *entity, wisp_member *member) {
    uint32_t index;
    if (member)
        *member = (wisp_member){0};
    if (!CHECK_NOT_NULL(SET_CALL(set), set) || !check_entity(SET_CALL(set), entity))
        return WISP_ERROR_ARGUMENT;
    if (!set_add(set, entity, &index))
        return WISP_ERROR_MEMORY;
    if (member)
        member->id = (uint64_t)set->members.items[index].generation << 32 | (index + 1);
    return WISP_OK;
}

wisp_status wisp_change_member(wisp_set *set, wisp_member member, const wisp_entity *entity) {
    if (!check_member(SET_CALL(set), set, member) || !check_entity(SET_CALL(set), entity))
        return WISP_ERROR_ARGUMENT;
    return set_change(set, index_of(member), entity) ? WISP_OK : WISP_ERROR_MEMORY;
}

wisp_status wisp_remove_member(wisp_set *set, wisp_member member) {
    if (!check_member(SET_CALL(set), set, member))
        return WISP_ERROR_ARGUMENT;
    set_remove(set, index_of(member));
    return WISP_OK;
}

size_t wisp_count_members(const wisp_set *set) {
    return set ? set->count : 0;
}

void wisp_relight_set(wisp_set *set) {
    if (set)
        set->needs_relight = true;
}
