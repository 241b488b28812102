// The ghoul's body, which ghoul.c moves. It stands at the origin and faces +X.
#ifndef TOOLS_ART_GAME_GHOUL_H
#define TOOLS_ART_GAME_GHOUL_H

#include "tools/art/kit/clay.h"

// Of a pair, the first is the right one.
typedef struct GhoulPose {
    vec3s hips;
    vec3s back, head; // pitch, yaw and roll; the head's do not follow the back's
    vec3s wrists[2], toes[2];
    float gape;  // the jaw's angle
    float dying; // 1 puts its eyes out
} GhoulPose;

void model_ghoul(Model *model, const GhoulPose *pose);

#endif
