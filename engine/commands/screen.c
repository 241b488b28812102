// Commands about what is drawn over the picture.
#include "engine/commands/commands.h"
#include "engine/commands/completers.h"
#include "engine/commands/entity_keys.h"
#include "engine/runtime/sprites.h"

static const float LARGEST_VIRTUAL_SIDE = 65536;

// A file that fails is drawn all the same, as a placeholder.
static bool run_draw(Engine *engine, const Args *args) {
    float place[2];
    if (!console_numbers(&engine->console, args, 3, 2, place))
        return false;
    if (text_equal_nocase(args_word(args, 1), "all"))
        return console_fail(&engine->console, "draw: the name must be a word other than \"all\"");
    wisp_sprite sprite;
    const bool loaded =
        engine_load_sprite(engine, args_word(args, 2), command_lookup(engine), &sprite);
    EntityDraft draft = {.kind = DRAFT_ELEMENT,
                         .entity = wisp_make_entity(sprite, 0),
                         .element.speed = 1,
                         .library = engine->services.library};
    memcpy(draft.entity.origin, place, sizeof place);
    return entity_apply_keys(&draft, &engine->console, args, 5) &&
           elements_set(&engine->elements, args_word(args, 1), &draft.entity, draft.element) &&
           loaded;
}

static bool run_undraw(Engine *engine, const Args *args) {
    const char *name = args_word(args, 1);
    if (text_equal_nocase(name, "all")) {
        elements_clear(&engine->elements);
        return true;
    }
    return elements_remove(&engine->elements, name) ||
           console_fail(&engine->console, "undraw: nothing drawn is called \"%s\"", name);
}

static bool run_virtualscreen(Engine *engine, const Args *args) {
    Elements *elements = &engine->elements;
    float size[2] = {0, 0};
    const bool is_integer = args_count(args) == 3;
    if (is_integer && !text_equal_nocase(args_word(args, 3), "whole"))
        return console_fail_usage(&engine->console, args);
    if (args_count(args) > 0 && !console_numbers(&engine->console, args, 1, 2, size))
        return false;
    if (args_count(args) > 0 &&
        (fminf(size[0], size[1]) < 1 || fmaxf(size[0], size[1]) > LARGEST_VIRTUAL_SIDE))
        return console_fail(&engine->console, "virtualscreen: each side is from 1 to %g",
                            LARGEST_VIRTUAL_SIDE);
    elements->virtual_width = size[0];
    elements->virtual_height = size[1];
    elements->has_integer_scale = is_integer;
    const wisp_screen screen = wisp_fit_screen(
        engine->screen.display.width, engine->screen.display.height, size[0], size[1], is_integer);
    log_print(&engine->services.log,
              "the screen is %g x %g, scaled by %g, with margins of %g and %g", screen.width,
              screen.height, screen.scale, screen.margin_x, screen.margin_y);
    return true;
}

static bool run_togglehelp(Engine *engine, const Args *args) {
    (void)args;
    engine->shows_help = !engine->shows_help;
    return true;
}

const Command SCREEN_COMMANDS[] = {
    {"draw", "NAME FILE X Y [key=value ...]", 4, ANY_COUNT, run_draw,
     "Puts a sprite on the screen, or changes the one of that name", complete_sprite},
    {"undraw", "NAME", 1, 1, run_undraw, .help = "Takes it off again, or all"},
    {"virtualscreen", "[WIDTH HEIGHT [whole]]", 0, 3, run_virtualscreen,
     .help = "Gives draw a screen of that size, scaled to fit; alone, window pixels"},
    {"togglehelp", "", 0, 0, run_togglehelp, .help = "Shows or hides the keys"},
    {0},
};
