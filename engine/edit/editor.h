// This folder is the editor: what the mouse, the panel and the console do to entities and settings.
//
// This header has the selection and the changes, each of which history.h records for undo.
// picking.h finds an entity, actions.h moves, turns and copies it, images.h works on the image that
// it shows, presets.h gives a sprite several settings at once, and saving.h writes it all to disk.
// mouse.h turns the pointer's events into those calls. engine/inspector draws the panel.
#ifndef ENGINE_EDIT_EDITOR_H
#define ENGINE_EDIT_EDITOR_H

#include "engine/console/console.h"
#include "engine/edit/history.h"
#include "engine/edit/pointer.h"
#include "engine/game/state.h"
#include "engine/live/known_files.h"
#include "engine/live/previews.h"
#include "engine/view/screen.h"

// The overrides that each sprite had when it was last saved. The two fields are parallel.
typedef struct SavedOverrides {
    Index by_sprite;
    ARRAY(Hash) hashes;
} SavedOverrides;

// A zeroed struct with the first six fields set is ready for use.
typedef struct Editor {
    Level *level;
    Screen *screen;
    Console *console;
    const Game *game;
    KnownFiles *known_files; // the editor adds the files that it copies, which are not arrivals
    LogLevel notice_level;   // for the messages that say what was done

    History history;
    SavedOverrides saved;
    double quiet_until; // Log.time; reloads before it follow from a save, and are no news
    Hash accepted_loss; // see editor_accept_loss
    Pointer pointer;
} Editor;

void editor_free(Editor *editor);
// For a new map: forgets the history and any drag.
void editor_reset(Editor *editor);

static inline Log *editor_log(const Editor *editor) {
    return &editor->level->services->log;
}

// The view that a frame would have now. Only its matrices, viewport and time are set.
wisp_view editor_view(const Editor *editor);

// The selected entity's index in Level.entities, or INDEX_NONE. An index lasts until the entities
// are next updated.
size_t editor_selection(const Editor *editor);
// The sprite that the selection shows, or the null handle.
wisp_sprite editor_selected_sprite(const Editor *editor);
// INDEX_NONE selects nothing. From then on, the entities that show the same sprite and stand on the
// floor keep standing when its size or origin changes.
void editor_select(Editor *editor, size_t index);
// Selects the newest of the sprites that have appeared, and makes them a step of undo. It leaves
// them for later while a step is open.
void editor_take_arrivals(Editor *editor, Previews *previews);

// All changes between these two calls are one step of undo, as those of a drag should be. The pairs
// may nest, and the outermost `label` says what the step does, as in "move hero.gif". A change
// outside any pair is a step by itself.
void editor_begin_step(Editor *editor, const char *label);
// The label is a verb and a name.
void editor_begin_step_on(Editor *editor, const char *verb, const char *name);
void editor_end_step(Editor *editor);
// These say what they did. They log an error if there is no step to take.
bool editor_undo(Editor *editor);
bool editor_redo(Editor *editor);

// These work as their namesakes in entities.h do, with undo. The first returns the new index.
size_t editor_add_entity(Editor *editor, wisp_entity entity, EntityInfo info);
void editor_remove_entities(Editor *editor, const IndexList *indexes);
// Pass a changed copy of the entity and its info. With a new scale it keeps standing, and with a
// new origin it leaves its anchor, unless that has been changed too.
void editor_change_entity(Editor *editor, size_t index, wisp_entity entity, EntityInfo info);

// Works as services_set_setting does, with undo. A null `json` takes the setting away, even if it
// is in the settings file. The library logs a value that it refuses.
wisp_status editor_set_setting(Editor *editor, wisp_sprite sprite, const char *key,
                               const char *json);

#endif
