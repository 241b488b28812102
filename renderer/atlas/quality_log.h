// Tells the host when the memory budget has changed a sprite's quality.
#ifndef RENDERER_ATLAS_QUALITY_LOG_H
#define RENDERER_ATLAS_QUALITY_LOG_H

#include "renderer/atlas/memory_budget.h"

// Logs one line, unless the sprite's planned quality is the same as `before`.
void log_quality(const wisp_library *library, const BudgetPlan *plan, uint32_t slot,
                 Quality before);

#endif
