// The panel's pages. Each adds its rows to the layout.
#ifndef ENGINE_INSPECTOR_PAGES_H
#define ENGINE_INSPECTOR_PAGES_H

#include "engine/edit/editor.h"
#include "engine/inspector/widgets.h"

// What a click on the picture sets.
typedef enum PictureTool { TOOL_ORIGIN, TOOL_KEY_COLOR, TOOL_COUNT } PictureTool;

// The selection's picture, animation, presets and place. Something must be selected.
void add_sprite_page(RowLayout *layout, const Editor *editor, PictureTool tool);
// A list of the nearest entities, to select one from.
void add_nearest_page(RowLayout *layout, const Editor *editor);
// One row for each of the library's settings. A sprite that has loaded must be selected.
void add_settings_page(RowLayout *layout, const Editor *editor);
// One row for each cvar.
void add_global_page(RowLayout *layout, const Console *console);

#endif
