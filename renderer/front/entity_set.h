// A set holds the host's entities, and keeps their instances in the table in step with them and
// with their sprites. The host's changes only queue work, which set_update does before a frame, so
// they never disturb a frame that is already prepared.
#ifndef RENDERER_FRONT_ENTITY_SET_H
#define RENDERER_FRONT_ENTITY_SET_H

#include "common/index.h"
#include "renderer/front/cluster_tree.h"

// A member's tree is chosen by its group and by how it casts, so that all of a cluster goes into
// the same batches. A group is a bucket, or else holds the sprites that take a quad for each tile.
enum { GROUP_TILED = BUCKET_COUNT, GROUP_COUNT };
typedef enum Casting {
    CASTING_NONE,
    CASTING_UPRIGHT,
    CASTING_OTHER,
    CASTING_CONTACT, // it has a contact shadow of its own, and may cast its shape too
    CASTING_COUNT
} Casting;

// Members and kinds are numbered by their index. Lists of them end in this.
#define NO_INDEX UINT32_MAX

typedef struct SetMember {
    wisp_entity entity;
    uint32_t kind;           // NO_INDEX once it is removed
    uint32_t previous, next; // among the members of its kind; `next` also links the free ones
    uint32_t generation;     // how often the index has been removed
    uint32_t order;
    bool is_queued;
} SetMember;

// The members that show one skin of one sprite. When a sprite changes, only its own members cost
// anything.
typedef struct MemberKind {
    wisp_sprite sprite;
    int32_t skin;
    uint32_t first; // NO_INDEX if the kind is free
    uint32_t next_free;
    // What its instances were made from. `state` is NO_INDEX while it draws nothing.
    uint32_t state;
    uint64_t revision;
} MemberKind;

struct wisp_set {
    const wisp_host *host;
    ARRAY(SetMember) members;
    size_t count;
    ARRAY(MemberKind) kinds;
    Index kind_index; // parallel to `kinds`
    uint32_t first_free_member, first_free_kind;
    ARRAY(uint32_t) queue; // the members to update; it has room for all
    bool has_new_kinds;
    uint64_t revision; // of the sprites, at the last update
    ClusterForest forest;
    uint32_t roots[GROUP_COUNT][CASTING_COUNT];
    size_t cutout_count;            // at the last update
    ARRAY(TexelBlock) light_blocks; // the members' light parts, allocated as they are needed
    bool needs_relight;
    uint64_t frame; // the number of the last frame that was prepared with it
};

wisp_set set_create(ClusterStore *store, const wisp_host *host);
void set_free(wisp_set *set);

// The functions that return a bool return false if memory runs out.
bool set_add(wisp_set *set, const wisp_entity *entity, uint32_t *index);
bool set_change(wisp_set *set, uint32_t index, const wisp_entity *entity);
void set_remove(wisp_set *set, uint32_t index);

// Applies the host's changes, and those to the draw states. After a failure the set draws nothing,
// and the next call tries all of it again.
bool set_update(wisp_set *set, const Atlas *atlas);
// Asks the view for the map's light, for those of a cluster's instances that lack it.
bool set_light_cluster(wisp_set *set, ClusterNode *cluster, const wisp_view *view);

// Up to this many cut-outs or casters are handled one by one, exactly as the frame's own are.
enum { MAX_SMALL_SET = 256 };

#endif
