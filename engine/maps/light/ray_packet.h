// Traces many rays through the map at once. Rays from neighbouring samples to one light pass
// through nearly the same nodes, so the tree is walked once for all of them, and each plane is
// tested against four rays with one vector instruction.
#ifndef ENGINE_MAPS_LIGHT_RAY_PACKET_H
#define ENGINE_MAPS_LIGHT_RAY_PACKET_H

#include "engine/maps/light/baker.h"

#include <assert.h>

enum { RAY_LANES = 4, PACKET_GROUPS = 16, PACKET_RAYS = RAY_LANES * PACKET_GROUPS };

static_assert(PACKET_RAYS <= 64, "a uint64_t has a bit for each ray");

// One number for each of four rays. The compiler turns its operators into SSE2 or NEON.
typedef float RayLanes __attribute__((vector_size(RAY_LANES * sizeof(float))));

// One number for each ray of a packet.
typedef union PacketFloats {
    float rays[PACKET_RAYS];
    RayLanes groups[PACKET_GROUPS];
} PacketFloats;

// Set `count` to 0 to start a packet; the other fields need no initial value.
typedef struct RayPacket {
    uint32_t count;
    PacketFloats from[3], to[3]; // the x, y and z of each ray's start and end
    // The results, with a bit for each ray in the last two. They mean what they do in a Trace.
    PacketFloats fraction;
    uint64_t is_sky, starts_solid;
} RayPacket;

// Returns the ray's index in the packet, which must not be full.
static inline uint32_t ray_packet_add(RayPacket *packet, vec3s from, vec3s to) {
    assert(packet->count < PACKET_RAYS);
    const uint32_t ray = packet->count++;
    packet->from[0].rays[ray] = from.x;
    packet->from[1].rays[ray] = from.y;
    packet->from[2].rays[ray] = from.z;
    packet->to[0].rays[ray] = to.x;
    packet->to[1].rays[ray] = to.y;
    packet->to[2].rays[ray] = to.z;
    return ray;
}

// Finds each ray's first hit among the models that cast shadows. The results are the same for any
// mix of rays, but coherent ones are much faster.
void ray_packet_trace(const LightBaker *baker, RayPacket *packet);

#endif
