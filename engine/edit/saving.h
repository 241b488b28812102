// Saves all that has been edited: the sprites' settings, and the map's entities.
#ifndef ENGINE_EDIT_SAVING_H
#define ENGINE_EDIT_SAVING_H

#include "engine/edit/editor.h"

// Whether editor_save has a change to keep. The entities of a map that has no file do not count.
bool editor_has_unsaved_work(const Editor *editor);
// Whether there is unsaved work, unless nothing has changed since editor_accept_loss.
bool editor_would_lose_work(const Editor *editor);
void editor_accept_loss(Editor *editor);

// Writes every changed setting, and the entities if they have changed. A sprite from outside the
// search path is first copied into the user's gfx/, and its entities then show the copy. It logs
// each failure, and saves the rest. For `is_confined`, see save_settings.
bool editor_save(Editor *editor, bool is_confined);

// These save one part, as save_settings and ent_file_save do.
bool editor_save_settings(Editor *editor, wisp_sprite sprite, const char *typed, bool is_confined);
bool editor_save_entities(Editor *editor);

#endif
