// The ghoul's model, which ghoul.c animates. It stands at the origin and faces +X.
#ifndef TOOLS_ART_GAME_GHOUL_BODY_H
#define TOOLS_ART_GAME_GHOUL_BODY_H

#include "tools/art/kit/sdf.h"

// In each pair, the first is the right limb. Angles are in degrees.
typedef struct GhoulPose {
    vec3s hips;
    vec3s back, head; // pitch, yaw and roll; the head's are not relative to the back's
    vec3s wrists[2], toes[2];
    float jaw_angle;
    float dying; // from 0 to 1: the blood spreads, and at 1 the eyes go dark
} GhoulPose;

// Replaces what the model holds.
void model_ghoul(SdfModel *model, const GhoulPose *pose);

#endif
