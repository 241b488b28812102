// The materials that several models share.
#ifndef TOOLS_ART_KIT_MATERIALS_H
#define TOOLS_ART_KIT_MATERIALS_H

#include "tools/art/kit/sdf.h"

SdfMaterial bone_material, iron_material, gold_material, wood_material, leather_material;
// Nearly black, for the inside of an eye socket or a nostril.
SdfMaterial hollow_material;

#endif
