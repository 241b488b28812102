// Lists the rehearsals that build every shader which some sprites, options and a world can need.
//
// A batch may need any mix of its sprites' features, which is too many variants to build. So the
// plan has the plain variant, and one with all the FEATURES_OPTIONAL that occur, which then
// substitutes for those between.
#ifndef RENDERER_BACK_REHEARSAL_PLAN_H
#define RENDERER_BACK_REHEARSAL_PLAN_H

#include "renderer/back/rehearsal.h"

typedef struct PlanInput {
    const DrawStates *states;
    const wisp_options *options;
    const wisp_view *view;
    const wisp_world *world; // may be null
    uint32_t flags;          // WISP_BUILD_*
    const Rehearsals *done;  // these are left out
} PlanInput;

// Appends to the plan. Returns false if memory runs out.
bool rehearsals_plan(Rehearsals *plan, const PlanInput *input);

#endif
