// Sprite sets, for entities that seldom change, such as torches, grass and crowds.
//
// A set keeps its entities on the GPU, which animates and turns them. A frame draws the sets that
// its view lists, and they look as they would in the frame's own list. A cut-out in a set costs the
// processor almost nothing. A blended sprite is still sorted in each frame, with all the others.
//
// A change to a set takes effect when a frame is next prepared with it, so it may be made at any
// time, and needs no context. A set follows its sprites as they load, reload and unload.
#ifndef WISP_SET_H
#define WISP_SET_H

#include <wisp/renderer.h>

// Names an entity in one set. A zeroed one is null. It is stale once the entity is removed.
typedef struct wisp_member {
    uint64_t id;
} wisp_member;

// Creates an empty set, which only this renderer can draw.
WISP_API wisp_status wisp_create_set(wisp_renderer *renderer, wisp_set **set);
// Frees a set, which may be null. Destroy a set before its renderer. If the prepared frame has the
// set, there is no prepared frame afterwards.
WISP_API void wisp_destroy_set(wisp_renderer *renderer, wisp_set *set);

// Adds a copy of the entity. `member` may be null, if it will never be changed or removed.
//
// At equal depth, members are drawn in the order in which they were added, and before the frame's
// own entities. Cut-outs keep to that only in a set of at most 256 of them.
WISP_API wisp_status wisp_add_member(wisp_set *set, const wisp_entity *entity, wisp_member *member);
// Replaces a member's entity, and keeps its place in the order. An equal entity costs only the
// comparison. A null or stale member gives WISP_ERROR_ARGUMENT. After any error the member is as it
// was.
WISP_API wisp_status wisp_change_member(wisp_set *set, wisp_member member,
                                        const wisp_entity *entity);
// Returns the member's entity, or null for a null or stale member. The pointer lasts until the set
// is next added to.
WISP_API const wisp_entity *wisp_get_member(const wisp_set *set, wisp_member member);
// Removes a member. A null or stale one gives WISP_ERROR_ARGUMENT.
WISP_API wisp_status wisp_remove_member(wisp_set *set, wisp_member member);
// Returns how many members the set has.
WISP_API size_t wisp_count_members(const wisp_set *set);

// A lit member asks the view for the map's light only once, when it first comes near the view after
// being added or changed. This makes all of them ask again, for a map whose light has changed in a
// way that wisp_view.light_styles cannot express.
WISP_API void wisp_relight_set(wisp_set *set);

#endif
