#ifndef ENGINE_LIVE_SAVED_SETTINGS_H
#define ENGINE_LIVE_SAVED_SETTINGS_H

#include "engine/services/services.h"

// Puts what `setting` has laid on the sprite into its settings file, whose other keys, comments and
// layout stay. The file goes to the user directory for a sprite that is bundled or in an archive,
// and for a confined script. Logs a failure.
bool save_settings(Services *services, wisp_sprite sprite, const char *typed, bool is_confined);

#endif
