// Tells when a valid setting has no effect on a sprite, so that the user can be told. Each function
// serves one row of the table, and returns the reason or null.
#ifndef SPRITES_SETTINGS_UNUSED_H
#define SPRITES_SETTINGS_UNUSED_H

#include "sprites/settings/state.h"

const char *why_scale_unused(const Settings *settings);
const char *why_height_unused(const Settings *settings);
const char *why_origin_unused(const Settings *settings);
const char *why_fps_unused(const Settings *settings);
const char *why_durations_unused(const Settings *settings);
const char *why_repeat_unused(const Settings *settings);
const char *why_phase_unused(const Settings *settings);
const char *why_interpolate_unused(const Settings *settings);
const char *why_shadow_unused(const Settings *settings);
const char *why_soft_unused(const Settings *settings);
const char *why_lean_unused(const Settings *settings);
const char *why_palette_unused(const Settings *settings);
const char *why_column_shift_unused(const Settings *settings);

#endif
