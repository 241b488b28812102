// Checks of the arguments of the public calls. Each returns true if they are valid. Otherwise it
// logs the name of the call and the first argument or field that is wrong, and the caller returns
// WISP_ERROR_ARGUMENT.
#ifndef RENDERER_ARGUMENTS_H
#define RENDERER_ARGUMENTS_H

#include "renderer/back/world_mesh.h"
#include "renderer/front/entity_set.h"

// The call that a message names, and the host that receives the message.
typedef struct PublicCall {
    const wisp_host *host; // null if the arguments give no way to reach one
    const char *name;
} PublicCall;

// Evaluates to the condition, and logs the printf-style message if that is false.
#define CHECK_ARGUMENT(call, condition, ...)                                                       \
    ((condition) || (refuse_argument((call).host, (call).name, __VA_ARGS__), false))
#define CHECK_NOT_NULL(call, pointer) CHECK_ARGUMENT(call, (pointer) != NULL, #pointer " is null")
#define CHECK_RANGE(call, value, low, high)                                                        \
    CHECK_ARGUMENT(call, (double)(value) >= (low) && (double)(value) <= (high),                    \
                   #value " is %.10g, but must be from %d to %d", (double)(value), low, high)
#define CHECK_ARRAY(call, items, count)                                                            \
    CHECK_ARGUMENT(call, (items) || (count) == 0, #items " is null, but " #count " is not 0")

// A host that leaves garbage in a `reserved` field is told so now, and not in the release that
// gives the field a meaning.
#define CHECK_RESERVED(call, field) CHECK_ARGUMENT(call, IS_ZERO(field), #field " is not zero")
#define IS_ZERO(field) are_zero_bytes(&(field), sizeof(field))
bool are_zero_bytes(const void *bytes, size_t size);

bool check_renderer_desc(PublicCall call, const wisp_renderer_desc *desc);
bool check_options(PublicCall call, const wisp_options *options);
bool check_viewport(PublicCall call, const int32_t *viewport);
// `name` is the name of the parameter that the view was passed as.
bool check_view(PublicCall call, const char *name, const wisp_view *view);
bool check_sets(PublicCall call, const char *name, const wisp_view *view,
                const ClusterStore *store);
bool check_entity(PublicCall call, const wisp_entity *entity);
bool check_entities(PublicCall call, const wisp_entity *entities, size_t count);
bool check_world_desc(PublicCall call, const wisp_world_desc *desc);
bool check_surface_list(PublicCall call, const wisp_world *world, const uint32_t *surfaces,
                        size_t count);

#endif
