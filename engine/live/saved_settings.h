// The work of the `savesettings` command.
#ifndef ENGINE_LIVE_SAVED_SETTINGS_H
#define ENGINE_LIVE_SAVED_SETTINGS_H

#include "engine/services/services.h"

// Writes the values that `setting` has given the sprite into its settings file, and keeps that
// file's other keys, comments and layout. The file goes to the user directory if the sprite is
// bundled or in an archive, or if the script is confined. Logs a failure.
bool save_settings(Services *services, wisp_sprite sprite, const char *typed, bool is_confined);

#endif
