#include "engine/inspector/inspector.h"

#include "engine/base/numbers.h"
#include "engine/edit/saving.h"
#include "engine/inspector/marks.h"

enum { MARGIN = 10, HEADER_HEIGHT = 88, TAB_HEIGHT = 22, TIP_WIDTH = 264, TIP_PADDING = 7 };
enum { QUESTION_WIDTH = 340, QUESTION_HEIGHT = 104, SHORTEST_THUMB = 24 };

static const struct {
    const char *name, *help;
} PAGES[PAGE_COUNT] = {
    [PAGE_SPRITE] = {"Sprite", NULL},
    [PAGE_SETTINGS] = {"Settings", "The sprite's settings, which all of its entities share"},
    [PAGE_GLOBAL] = {"Global", "The cvars, which hold for all sprites and maps"},
};

void inspector_free(Inspector *inspector) {
    ui_free(&inspector->ui);
    control_free(&inspector->pressed);
    free(inspector->last_command);
    free(inspector->request.command);
}

bool inspector_show_page(Inspector *inspector, const char *name) {
    for (InspectorPage page = 0; page < PAGE_COUNT; page++) {
        if (text_equal_nocase(name, PAGES[page].name)) {
            inspector->page = page;
            return true;
        }
    }
    return false;
}

void inspector_begin(Inspector *inspector, bool has_question) {
    const Editor *editor = inspector->editor;
    Screen *screen = editor->screen;
    Ui *ui = &inspector->ui;
    ui_begin(ui, &screen->overlay, screen->display.width, screen->display.height,
             editor->pointer.position);
    ui->ignores_pointer = has_question || inspector->pressed.label || editor->pointer.drag.entity;
    if (editor->pointer.is_free || has_question)
        ui_load_art(ui, editor->level->services->library);
}

// The caller frees the text.
static char *describe_selection(const Editor *editor, vec4s *color) {
    const wisp_library *library = editor->level->services->library;
    const wisp_sprite sprite = editor_selected_sprite(editor);
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    const bool has_failed = wisp_get_state(library, sprite) == WISP_STATE_FAILED;
    wisp_sprite_memory memory = {0};
    wisp_get_sprite_memory(editor->screen->renderer, sprite, &memory);
    *color = has_failed || memory.halvings > 0 ? UI_WARNING : UI_DIM;
    if (editor_selection(editor) == INDEX_NONE)
        return string_copy(editor->level->map->name);
    if (!info)
        return string_copy(has_failed  ? "It failed to load; the console says why"
                           : sprite.id ? "Loading"
                                       : "A dynamic light");
    const wisp_image_info *image = wisp_get_image(library, sprite, 0);
    Writer text = {0};
    write_format(&text, "%dx%d, %u image%s, ", image->width, image->height, info->image_count,
                 plural(info->image_count));
    if (memory.bytes < 1 << 20)
        write_format(&text, "%.0f KiB", ceil((double)memory.bytes / 1024));
    else
        write_format(&text, "%.1f MiB", mebibytes(memory.bytes));
    write_text(&text, memory.compressed ? " BC3" : "");
    if (memory.halvings > 0)
        write_format(&text, " at 1/%u", 1U << memory.halvings);
    return string_take(&text);
}

static void add_title(RowLayout *layout, const Editor *editor) {
    const size_t index = editor_selection(editor);
    const wisp_sprite_info *info =
        wisp_get_sprite(editor->level->services->library, editor_selected_sprite(editor));
    UiBox row = take_row(layout, GLYPH_HEIGHT);
    if (info && info->warning_count > 0) {
        char *count =
            string_format("%u warning%s", info->warning_count, plural(info->warning_count));
        ui_text(layout->ui, row, ALIGN_RIGHT, count, UI_WARNING);
        ui_add_control(layout->ui, (Control){CONTROL_AREA, row, count, .help = info->warnings[0]});
        row.width -= ui_text_width(count) + GLYPH_WIDTH;
        free(count);
    }
    ui_text(layout->ui, row, ALIGN_LEFT,
            index == INDEX_NONE ? "Nothing is selected"
                                : editor->level->entities.info.items[index].name,
            UI_ACCENT);
    vec4s color;
    char *facts = describe_selection(editor, &color);
    row = take_row(layout, GLYPH_HEIGHT);
    ui_text(layout->ui, row, ALIGN_LEFT, facts, color);
    if (info)
        ui_add_control(
            layout->ui,
            (Control){
                CONTROL_AREA, row, info->name,
                .help =
                    "Its size in pixels, and its texture memory. BC3 is compressed, and a fraction "
                    "tells how far r_sprite_memory has reduced it"});
    free(facts);
}

static void add_history_buttons(RowLayout *layout, const Editor *editor) {
    const History *history = &editor->history;
    const bool can_undo = history->done > 0, can_redo = history->done < history->steps.count;
    const UiBox row = take_row(layout, ROW_HEIGHT);
    add_button(layout->ui,
               (Control){CONTROL_BUTTON, split_row(row, 0, 3), "Undo",
                         can_undo ? history->steps.items[history->done - 1].label : NULL,
                         .command = "undo"},
               can_undo ? BUTTON_PLAIN : BUTTON_DISABLED);
    add_button(layout->ui,
               (Control){CONTROL_BUTTON, split_row(row, 1, 3), "Redo",
                         can_redo ? history->steps.items[history->done].label : NULL,
                         .command = "redo"},
               can_redo ? BUTTON_PLAIN : BUTTON_DISABLED);
    add_button(layout->ui,
               (Control){CONTROL_BUTTON, split_row(row, 2, 3), "Save",
                         "Saves the settings and the scene, and copies a sprite from outside into "
                         "your gfx folder",
                         .command = "saveall"},
               editor_has_unsaved_work(editor) ? BUTTON_CHOSEN : BUTTON_PLAIN);
}

static void add_tabs(Inspector *inspector, UiBox row) {
    Ui *ui = &inspector->ui;
    for (InspectorPage page = 0; page < PAGE_COUNT; page++) {
        const UiBox tab = split_row(row, page, PAGE_COUNT);
        const bool is_shown = page == inspector->page;
        char *command = string_format("panel %s", PAGES[page].name);
        ui_text(ui, tab, ALIGN_CENTER, PAGES[page].name,
                is_shown || ui_is_hovered(ui, tab) ? UI_TEXT : UI_DIM);
        if (is_shown)
            ui_fill(ui, (UiBox){tab.x, tab.y + tab.height - 2, tab.width, 2}, UI_ACCENT);
        ui_add_control(ui, (Control){CONTROL_BUTTON, tab, PAGES[page].name, PAGES[page].help,
                                     .command = command});
        free(command);
    }
}

// It is opaque and comes after the page, which so scrolls away under it.
static void add_header(Inspector *inspector, UiBox panel) {
    Ui *ui = &inspector->ui;
    const UiBox header = {panel.x, 0, panel.width, HEADER_HEIGHT};
    ui->top = 0;
    ui_fill(ui, header, UI_HEADER);
    ui_fill(ui, (UiBox){panel.x, HEADER_HEIGHT - 1, panel.width, 1}, UI_CONTROL);
    ui_add_control(ui, (Control){CONTROL_AREA, header, .label = ""});
    RowLayout layout = {ui, panel.x + MARGIN, MARGIN - 1, .width = panel.width - 2 * MARGIN};
    add_title(&layout, inspector->editor);
    layout.y += ROW_GAP;
    add_history_buttons(&layout, inspector->editor);
    add_tabs(inspector, (UiBox){layout.x, HEADER_HEIGHT - TAB_HEIGHT, layout.width, TAB_HEIGHT});
}

static void add_scrollbar(Inspector *inspector, UiBox panel) {
    Ui *ui = &inspector->ui;
    const UiBox bar = {panel.x + panel.width - MARGIN + 1, HEADER_HEIGHT + 2, MARGIN - 1,
                       panel.height - HEADER_HEIGHT - 4};
    const float length =
        fmaxf(bar.height * bar.height / (bar.height + inspector->most_scroll), SHORTEST_THUMB);
    const UiBox travel = {bar.x, bar.y, bar.width, bar.height - length};
    const float top =
        bar.y + travel.height * inspector->scroll[inspector->shown] / inspector->most_scroll;
    ui_rounded(ui, (UiBox){bar.x + 3, top, 4, length}, 2,
               ui_is_hovered(ui, bar) ? UI_DIM : UI_HOVERED);
    ui_add_control(ui, (Control){CONTROL_SCROLLBAR, bar, "scrollbar", .track = travel});
}

// A light has no settings, so it shows its own page under both tabs.
static size_t page_to_show(const Inspector *inspector) {
    const Editor *editor = inspector->editor;
    if (inspector->page == PAGE_GLOBAL)
        return PAGE_GLOBAL;
    if (editor_selection(editor) == INDEX_NONE)
        return PAGE_NEAREST;
    const bool has_settings =
        wisp_get_sprite(editor->level->services->library, editor_selected_sprite(editor));
    return has_settings ? inspector->page : PAGE_SPRITE;
}

// Returns the page's height.
static float add_page(Inspector *inspector, UiBox panel) {
    const Editor *editor = inspector->editor;
    inspector->shown = page_to_show(inspector);
    const float top = HEADER_HEIGHT + MARGIN - inspector->scroll[inspector->shown];
    RowLayout layout = {&inspector->ui, panel.x + MARGIN, top, .width = panel.width - 2 * MARGIN};
    inspector->ui.top = HEADER_HEIGHT;
    if (inspector->shown == PAGE_GLOBAL)
        add_global_page(&layout, editor->console);
    else if (inspector->shown == PAGE_SETTINGS)
        add_settings_page(&layout, editor);
    else if (inspector->shown == PAGE_SPRITE)
        add_sprite_page(&layout, editor, inspector->tool);
    else
        add_nearest_page(&layout, editor);
    return layout.y - top + 2 * MARGIN - ROW_GAP;
}

// Returns the height. With `shows` false it only measures.
static float add_tip_text(Ui *ui, const Control *control, UiBox box, bool shows) {
    const vec4s clear = {{0, 0, 0, 0}};
    const float top = box.y;
    box.y += ui_paragraph(ui, box, control->label + strspn(control->label, " "),
                          shows ? UI_ACCENT : clear) +
             2;
    box.y += ui_paragraph(ui, box, control->help, shows ? UI_TEXT : clear);
    if (control->command) {
        const char *value = control->kind == CONTROL_SLIDER    ? "N"
                            : control->kind == CONTROL_PICTURE ? "X Y"
                                                               : "";
        char *line = string_format("] %.160s%s%s", control->command, value,
                                   control->suffix ? control->suffix : "");
        box.y += 2;
        box.y += ui_paragraph(ui, box, line, shows ? UI_DIM : clear);
        free(line);
    }
    return box.y - top;
}

// The help stands beside the panel, with the command that the control runs and its key.
static void add_tip(Ui *ui, UiBox panel, const Console *console) {
    const Control *control = ui->ignores_pointer ? NULL : ui_control_at(ui, ui->pointer);
    if (!control || !control->help)
        return;
    UiBox text = {fmaxf(panel.x - TIP_WIDTH - 2 * TIP_PADDING, TIP_PADDING), 0, TIP_WIDTH, 0};
    text.height = add_tip_text(ui, control, text, false);
    text.y = fmaxf(fminf(control->box.y + ROW_GAP, ui->height - text.height - 2 * TIP_PADDING),
                   2 * TIP_PADDING);
    for (int i = 1; i >= 0; i--) {
        const float edge = (float)(TIP_PADDING + i);
        ui_rounded(ui,
                   (UiBox){text.x - edge, text.y - edge, text.width + 2 * edge,
                           text.height + 2 * edge - 2},
                   (float)(4 + i), i ? UI_HOVERED : UI_HEADER);
    }
    add_tip_text(ui, control, text, true);
    const char *key = control->command ? key_bound_to(console, control->command) : NULL;
    char *hint = key ? string_format("key %s", key) : string_copy("");
    ui_text(ui, (UiBox){text.x, text.y, text.width, GLYPH_HEIGHT}, ALIGN_RIGHT, hint, UI_DIM);
    free(hint);
}

void inspector_add_panel(Inspector *inspector) {
    Ui *ui = &inspector->ui;
    const UiBox panel = {ui->width - PANEL_UNITS, 0, PANEL_UNITS, ui->height};
    ui_fill(ui, panel, UI_BACKGROUND);
    ui_add_control(ui, (Control){CONTROL_AREA, panel, .label = ""});
    inspector->most_scroll = fmaxf(add_page(inspector, panel) - (panel.height - HEADER_HEIGHT), 0);
    float *scroll = &inspector->scroll[inspector->shown];
    *scroll = fminf(*scroll, inspector->most_scroll);
    if (inspector->most_scroll > 0)
        add_scrollbar(inspector, panel);
    add_header(inspector, panel);
    ui_fill(ui, (UiBox){panel.x, 0, 1, panel.height}, UI_CONTROL);
    add_tip(ui, panel, inspector->editor->console);
}

void inspector_add_question(Inspector *inspector, const char *action) {
    static const Control ANSWERS[] = {
        {CONTROL_BUTTON, .label = "Save (Enter)", .command = "answer save"},
        {CONTROL_BUTTON, .label = "Discard (D)", .command = "answer discard"},
        {CONTROL_BUTTON, .label = "Cancel (Esc)", .command = "answer cancel"},
    };
    Ui *ui = &inspector->ui;
    const UiBox whole = {0, 0, ui->width, ui->height};
    const UiBox box = {(ui->width - QUESTION_WIDTH) / 2, (ui->height - QUESTION_HEIGHT) / 2,
                       QUESTION_WIDTH, QUESTION_HEIGHT};
    ui->ignores_pointer = false;
    ui_fill(ui, whole, (vec4s){{0, 0, 0, 0.55F}});
    ui_add_control(ui, (Control){CONTROL_AREA, whole, .label = ""});
    ui_rounded(ui, (UiBox){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, 7, UI_HOVERED);
    ui_rounded(ui, box, 6, UI_HEADER);
    RowLayout layout = {ui, box.x + 16, box.y + 16, .width = box.width - 32};
    char *question = string_format("Save your changes before %s?", action);
    ui_text(ui, take_row(&layout, GLYPH_HEIGHT + 2), ALIGN_LEFT, question, UI_TEXT);
    ui_text(ui, take_row(&layout, GLYPH_HEIGHT + 2), ALIGN_LEFT,
            "Some settings or entities are not saved yet.", UI_DIM);
    free(question);
    const UiBox row = {layout.x, box.y + box.height - 16 - TAB_HEIGHT, layout.width, TAB_HEIGHT};
    for (size_t i = 0; i < COUNT_OF(ANSWERS); i++) {
        Control answer = ANSWERS[i];
        answer.box = split_row(row, i, COUNT_OF(ANSWERS));
        add_button(ui, answer, i == 0 ? BUTTON_CHOSEN : BUTTON_PLAIN);
    }
}
