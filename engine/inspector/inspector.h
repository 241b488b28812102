// This folder is the editor's panel. It changes nothing itself: each control carries a console
// command, which the engine runs, so the console can do all that the panel can.
//
// For each frame, the pages (pages.h) lay out widgets (widgets.h), which add pictures to the
// overlay and controls to a list (ui.h). pointing.c looks the mouse's events up in that list.
// marks.h draws over the map.
#ifndef ENGINE_INSPECTOR_INSPECTOR_H
#define ENGINE_INSPECTOR_INSPECTOR_H

#include "engine/inspector/pages.h"

typedef enum InspectorPage { PAGE_SPRITE, PAGE_SETTINGS, PAGE_GLOBAL, PAGE_COUNT } InspectorPage;
// It has no tab, and takes the place of the first two pages while nothing is selected.
enum { PAGE_NEAREST = PAGE_COUNT };

typedef struct InspectorRequest {
    char *command;   // owned; null if there is none
    bool is_to_type; // it goes into the console's prompt, for the user to change
} InspectorRequest;

// A zeroed struct with the editor set is ready for use.
typedef struct Inspector {
    Editor *editor;
    Ui ui;
    InspectorPage page;
    PictureTool tool;
    size_t shown; // the page that was last laid out, which may be PAGE_NEAREST
    float scroll[PAGE_COUNT + 1], most_scroll; // in units; the second is for that page

    Control pressed;    // a copy of the one that the button went down on; it has no label otherwise
    float grab;         // for the scrollbar, how far below the top of its thumb that was
    char *last_command; // owned; the last that this drag has asked for
    InspectorRequest request;
} Inspector;

void inspector_free(Inspector *inspector);
// Returns false if no page has the name.
bool inspector_show_page(Inspector *inspector, const char *name);

// Call the first for each frame, and then the others for what should show.
void inspector_begin(Inspector *inspector, bool has_question);
void inspector_add_panel(Inspector *inspector);
// `action` finishes the words "Save your changes before".
void inspector_add_question(Inspector *inspector, const char *action);

// Returns false if the event is not the panel's.
bool inspector_event(Inspector *inspector, const PointerEvent *event);
// The label of the slider or picture that is being dragged, or null.
const char *inspector_dragged_label(const Inspector *inspector);
// Gives the newest request, whose command the caller frees.
InspectorRequest inspector_take_request(Inspector *inspector);
// Prints a line for each control that can be clicked: its box in pixels, and its command.
void inspector_list_controls(const Inspector *inspector, Log *log);

#endif
