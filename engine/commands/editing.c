// The commands that do what the editor's mouse and panel do.
#include "engine/base/numbers.h"
#include "engine/commands/commands.h"
#include "engine/commands/completers.h"
#include "engine/commands/entities.h"
#include "engine/edit/actions.h"
#include "engine/edit/images.h"
#include "engine/edit/mouse.h"
#include "engine/edit/picking.h"
#include "engine/edit/saving.h"
#include "engine/runtime/frame.h"
#include "engine/runtime/scripts.h"

// Logs an error and returns INDEX_NONE if nothing is selected.
static size_t need_selection(Engine *engine, const Args *args) {
    const size_t index = editor_selection(&engine->editor);
    if (index == INDEX_NONE)
        console_fail(&engine->console, "%s: nothing is selected", args_word(args, 0));
    return index;
}

static bool need_pose(Engine *engine, const Args *args, wisp_pose *pose) {
    return need_selection(engine, args) != INDEX_NONE &&
           (editor_selection_pose(&engine->editor, pose) ||
            console_fail(&engine->console, "%s: the selection has no images", args_word(args, 0)));
}

// With no arguments, it gives the pixel under the crosshair.
static bool read_pixel(const Engine *engine, const Args *args, vec2s *pixel) {
    *pixel = editor_middle_pixel(&engine->editor);
    return args_count(args) == 0 || console_numbers(&engine->console, args, 1, 2, pixel->raw);
}

static bool run_edit(Engine *engine, const Args *args) {
    int32_t is_free = !engine->editor.pointer.is_free;
    if (args_count(args) > 0 && !parse_whole(args_word(args, 1), 0, 1, &is_free))
        return console_fail_usage(&engine->console, args);
    editor_set_mouse_free(&engine->editor, is_free);
    return true;
}

// Of several namesakes, it takes the first one that is newer than the selection.
static size_t next_namesake(Engine *engine, const IndexList *found, size_t *rank) {
    const size_t selected = editor_selection(&engine->editor);
    bool has_selected = false;
    for (size_t i = 0; i < found->count; i++)
        has_selected |= found->items[i] == selected;
    size_t first = INDEX_NONE, next = INDEX_NONE;
    *rank = 1;
    for (size_t i = 0; i < found->count; i++) {
        const size_t index = found->items[i];
        first = MIN(first, index);
        next = has_selected && index > selected ? MIN(next, index) : next;
        *rank += has_selected && index <= selected;
    }
    *rank = next == INDEX_NONE ? 1 : *rank;
    return next == INDEX_NONE ? first : next;
}

static bool run_select(Engine *engine, const Args *args) {
    size_t index = INDEX_NONE, rank = 1, count = 1;
    vec2s pixel;
    if (args_count(args) == 1) {
        const IndexList found = named_entities(engine, args);
        index = next_namesake(engine, &found, &rank);
        count = found.count;
        free(found.items);
    } else if (read_pixel(engine, args, &pixel)) {
        index = editor_pick(&engine->editor, pixel);
        if (index == INDEX_NONE)
            console_fail(&engine->console, "select: no sprite is %s",
                         args_count(args) ? "at that pixel" : "under the crosshair");
    }
    if (index == INDEX_NONE)
        return false;
    editor_select(&engine->editor, index);
    const EntityInfo *info = &engine->level.entities.info.items[index];
    if (count > 1)
        log_print(&engine->services.log, "selected #%u %s, %zu of %zu with that name", info->id,
                  info->name, rank, count);
    else
        log_print(&engine->services.log, "selected #%u %s", info->id, info->name);
    return true;
}

static bool run_deselect(Engine *engine, const Args *args) {
    (void)args;
    editor_select(&engine->editor, INDEX_NONE);
    return true;
}

static bool run_moveto(Engine *engine, const Args *args) {
    const size_t index = need_selection(engine, args);
    vec2s pixel;
    if (index == INDEX_NONE || !read_pixel(engine, args, &pixel))
        return false;
    editor_move_to(&engine->editor, index, pixel);
    return true;
}

static bool run_lift(Engine *engine, const Args *args) {
    const size_t index = need_selection(engine, args);
    float units;
    if (index == INDEX_NONE || !console_numbers(&engine->console, args, 1, 1, &units))
        return false;
    editor_lift(&engine->editor, index, units);
    return true;
}

static bool run_tofloor(Engine *engine, const Args *args) {
    const size_t index = need_selection(engine, args);
    return index != INDEX_NONE && editor_drop_to_floor(&engine->editor, index);
}

static bool run_turn(Engine *engine, const Args *args) {
    const bool is_absolute = args_count(args) == 2;
    if (is_absolute && !text_equal_nocase(args_word(args, 1), "to"))
        return console_fail_usage(&engine->console, args);
    const size_t index = need_selection(engine, args);
    float degrees;
    if (index == INDEX_NONE ||
        !console_numbers(&engine->console, args, args_count(args), 1, &degrees))
        return false;
    editor_turn_to(&engine->editor, index,
                   degrees + (is_absolute ? 0 : editor_turn_of(&engine->editor, index)));
    return true;
}

static bool run_resize(Engine *engine, const Args *args) {
    const size_t index = need_selection(engine, args);
    float factor;
    if (index == INDEX_NONE || !console_numbers(&engine->console, args, 1, 1, &factor))
        return false;
    if (factor <= 0)
        return console_fail(&engine->console, "resize: the factor must be above 0");
    editor_resize(&engine->editor, index, factor);
    return true;
}

static bool run_duplicate(Engine *engine, const Args *args) {
    const size_t index = need_selection(engine, args);
    if (index != INDEX_NONE)
        editor_duplicate(&engine->editor, index, true);
    return index != INDEX_NONE;
}

static const wisp_sequence_info *selected_sequence(const Engine *engine) {
    const wisp_animation *animation =
        &engine->level.entities.drawn.items[editor_selection(&engine->editor)].animation;
    return wisp_get_sequence(engine->services.library, animation->sprite, animation->frame);
}

// Reads a number from 0 to count - 1.
static bool read_index(const Engine *engine, const Args *args, size_t word, const char *what,
                       uint32_t count, int32_t *index) {
    return parse_whole(args_word(args, word), 0, (int32_t)count - 1, index) ||
           console_fail(&engine->console, "%s: the %s must be from 0 to %u, not \"%s\"",
                        args_word(args, 0), what, count - 1, args_word(args, word));
}

static bool run_showview(Engine *engine, const Args *args) {
    wisp_pose pose;
    int32_t view;
    if (!need_pose(engine, args, &pose) ||
        !read_index(engine, args, 1, "view", selected_sequence(engine)->rotations, &view))
        return false;
    editor_show_view(&engine->editor, editor_selection(&engine->editor), (uint32_t)view);
    return true;
}

static bool run_scrub(Engine *engine, const Args *args) {
    wisp_pose pose;
    if (!need_pose(engine, args, &pose))
        return false;
    const char *word = args_word(args, 1);
    const bool is_relative = *word == '+' || *word == '-' || !*word;
    int32_t step = 0;
    if (!*word && engine->level.entities.is_held) {
        editor_release_step(&engine->editor);
        return true;
    }
    if (*word && is_relative && !parse_whole(word, -INT32_MAX, INT32_MAX, &step))
        return console_fail_usage(&engine->console, args);
    if (!is_relative &&
        !read_index(engine, args, 1, "step", selected_sequence(engine)->steps, &step))
        return false;
    editor_hold_step(&engine->editor, (int64_t)step + (is_relative ? pose.step : 0));
    return true;
}

static bool run_pixel_setting(Engine *engine, const Args *args) {
    wisp_pose pose;
    vec2s point;
    if (!need_pose(engine, args, &pose) ||
        !console_numbers(&engine->console, args, 1, 2, point.raw))
        return false;
    int32_t image = (int32_t)pose.quad.image;
    if (args_count(args) > 2 &&
        !read_index(engine, args, 3, "image",
                    wisp_get_sprite(engine->services.library, pose.sprite)->image_count, &image))
        return false;
    return text_equal_nocase(args_word(args, 0), "setorigin")
               ? editor_set_origin(&engine->editor, (uint32_t)image, point)
               : editor_set_key_color(&engine->editor, (uint32_t)image, point);
}

static bool run_undo(Engine *engine, const Args *args) {
    (void)args;
    return editor_undo(&engine->editor);
}

static bool run_redo(Engine *engine, const Args *args) {
    (void)args;
    return editor_redo(&engine->editor);
}

static bool run_saveall(Engine *engine, const Args *args) {
    (void)args;
    return editor_save(&engine->editor, script_is_confined(engine->console.script));
}

static bool run_answer(Engine *engine, const Args *args) {
    const char *word = args_word(args, 1);
    const bool saves = text_equal_nocase(word, "save"), cancels = text_equal_nocase(word, "cancel");
    if (!saves && !cancels && !text_equal_nocase(word, "discard"))
        return console_fail_usage(&engine->console, args);
    if (!engine->question.action)
        return console_fail(&engine->console, "answer: nothing has been asked");
    const bool is_saved = !saves || run_saveall(engine, args);
    if (!cancels && is_saved)
        editor_accept_loss(&engine->editor);
    engine_end_question(engine, !cancels && is_saved);
    return is_saved;
}

static bool run_panel(Engine *engine, const Args *args) {
    if (!inspector_show_page(&engine->inspector, args_word(args, 1)))
        return console_fail_usage(&engine->console, args);
    editor_set_mouse_free(&engine->editor, true);
    return true;
}

static bool run_panellist(Engine *engine, const Args *args) {
    (void)args;
    engine_lay_out_inspector(engine);
    inspector_list_controls(&engine->inspector, &engine->services.log);
    return true;
}

const Command EDIT_COMMANDS[] = {
    {"edit", "[0 or 1]", 0, 1, run_edit,
     .help = "Frees the mouse and shows the panel, or goes back to playing"},
    {"select", "[NAME or X Y]", 0, 2, run_select,
     "Selects the sprite under the crosshair, the next one of that name, or the one at that pixel",
     complete_entity},
    {"deselect", "", 0, 0, run_deselect, .help = "Selects nothing"},
    {"moveto", "[X Y]", 0, 2, run_moveto,
     .help = "Puts the selection on the floor or wall under the crosshair, or at that pixel"},
    {"lift", "UNITS", 1, 1, run_lift, .help = "Moves the selection up, or down"},
    {"tofloor", "", 0, 0, run_tofloor, .help = "Stands the selection on the floor below it"},
    {"turn", "[to] DEGREES", 1, 2, run_turn, .help = "Turns the selection by that angle, or to it"},
    {"resize", "FACTOR", 1, 1, run_resize,
     .help = "Multiplies the selection's scale, or a light's radius"},
    {"duplicate", "", 0, 0, run_duplicate,
     .help = "Puts a copy beside the selection, and selects that"},
    {"showview", "N", 1, 1, run_showview,
     .help = "Turns the selection so that the camera sees that rotation"},
    {"scrub", "[STEP]", 0, 1, run_scrub,
     .help = "Holds the selection at a step, or +1 or -1 from there; alone, holds it or plays it"},
    {"setorigin", "X Y [IMAGE]", 2, 3, run_pixel_setting,
     .help = "Puts the selected sprite's origin at that point of the image that shows"},
    {"setkeycolor", "X Y [IMAGE]", 2, 3, run_pixel_setting,
     .help = "Clears the colour of that pixel from the selected sprite"},
    {"undo", "", 0, 0, run_undo, .help = "Takes back the last change to entities or settings"},
    {"redo", "", 0, 0, run_redo, .help = "Makes the change again"},
    {"saveall", "", 0, 0, run_saveall,
     .help = "Saves all settings and the entities, and copies sprites from outside into gfx/"},
    {"answer", "save, discard or cancel", 1, 1, run_answer,
     .help = "Answers the question about unsaved work"},
    {"panel", "sprite, settings or global", 1, 1, run_panel,
     .help = "Shows that page of the panel"},
    {"panellist", "", 0, 0, run_panellist,
     .help = "Lists the panel's controls with their pixels and their commands"},
    {0},
};
