#include "engine/app/input.h"

#include "engine/console/complete.h"
#include "engine/maps/painted/painted.h"
#include "engine/runtime/reload.h"
#include "engine/runtime/scripts.h"

#include <SDL.h>

enum { LINES_PER_PAGE = 8, LINES_PER_NOTCH = 3 };
// This is Quake's value, so that a `sensitivity` means the same here.
static const float DEGREES_PER_MOUSE_COUNT = 0.022F;

static void release_key(Input *input, Engine *engine, Key key) {
    const DictionaryEntry release = input->releases[key];
    input->releases[key] = (DictionaryEntry){0};
    if (release.text)
        engine_run_as(engine, release.text, NULL, release.is_confined);
    free(release.text);
}

void input_release_keys(Input *input, Engine *engine) {
    for (Key key = KEY_NONE; key < KEY_COUNT; key++)
        release_key(input, engine, key);
}

static void press_key(Input *input, Engine *engine, Key key) {
    const DictionaryEntry *bind = dictionary_find(&engine->console.binds, key_name(key).text);
    if (!bind || input->releases[key].text)
        return;
    input->releases[key] =
        (DictionaryEntry){.text = release_commands(bind->text), .is_confined = bind->is_confined};
    engine_run_as(engine, bind->text, NULL, bind->is_confined);
}

static void scroll_console(Engine *engine, int lines) {
    size_t *scroll = &engine->prompt.scroll;
    for (; lines > 0 && log_line(&engine->services.log, *scroll + 1); lines--)
        ++*scroll;
    for (; lines < 0 && *scroll > 0; lines++)
        --*scroll;
}

static void submit(Engine *engine) {
    char *line = prompt_submit(&engine->prompt);
    log_write(&engine->services.log, LOG_TYPED, "] %s", line);
    engine_run(engine, line, NULL);
    free(line);
}

static void paste(Prompt *prompt) {
    char *text = SDL_GetClipboardText();
    prompt_insert(prompt, text ? text : "");
    SDL_free(text);
}

// These are the editing keys of a Unix shell.
static void edit_with_control(Prompt *prompt, SDL_Keycode key) {
    if (key == SDLK_v)
        paste(prompt);
    else if (key == SDLK_a || key == SDLK_e)
        prompt_move(prompt, key == SDLK_a ? -1 : 1, BY_LINE);
    else if (key == SDLK_u || key == SDLK_k)
        prompt_erase(prompt, key == SDLK_u ? -1 : 1, BY_LINE);
    else if (key == SDLK_w)
        prompt_erase(prompt, -1, BY_WORD);
}

static void edit_prompt(Engine *engine, SDL_Keysym pressed) {
    Prompt *prompt = &engine->prompt;
    const SDL_Keycode key = pressed.sym;
    const EditUnit unit = pressed.mod & KMOD_CTRL ? BY_WORD : BY_CHARACTER;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        submit(engine);
    else if (key == SDLK_TAB)
        complete_prompt(prompt, &engine->console);
    else if (key == SDLK_LEFT || key == SDLK_RIGHT)
        prompt_move(prompt, key == SDLK_LEFT ? -1 : 1, unit);
    else if (key == SDLK_HOME || key == SDLK_END)
        prompt_move(prompt, key == SDLK_HOME ? -1 : 1, BY_LINE);
    else if (key == SDLK_BACKSPACE || key == SDLK_DELETE)
        prompt_erase(prompt, key == SDLK_BACKSPACE ? -1 : 1, unit);
    else if (key == SDLK_UP || key == SDLK_DOWN)
        prompt_recall(prompt, key == SDLK_UP ? -1 : 1);
    else if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN)
        scroll_console(engine, key == SDLK_PAGEUP ? LINES_PER_PAGE : -LINES_PER_PAGE);
    else if (key == SDLK_INSERT && pressed.mod & KMOD_SHIFT)
        paste(prompt);
    else if (pressed.mod & KMOD_CTRL)
        edit_with_control(prompt, key);
}

// The console's own keys are not binds, so that no config can lock the user out of it. With shift
// held, the backtick key types a ~ instead, which paths need.
static void on_key_down(Input *input, Engine *engine, const SDL_KeyboardEvent *event) {
    const SDL_Scancode code = event->keysym.scancode;
    const bool was_open = engine->prompt.is_open;
    const bool types_tilde = was_open && event->keysym.mod & KMOD_SHIFT;
    const bool toggles =
        code == SDL_SCANCODE_ESCAPE || (code == SDL_SCANCODE_GRAVE && !types_tilde);
    const bool is_function_key = code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F12;
    if (toggles)
        engine->prompt.is_open ^= !event->repeat;
    else if (was_open && !is_function_key)
        edit_prompt(engine, event->keysym);
    else if (!event->repeat)
        press_key(input, engine, (Key)code);
    input->skips_text = toggles || !was_open;
}

static Key key_of_button(uint8_t button) {
    static const Key keys[] = {[SDL_BUTTON_LEFT] = KEY_MOUSE1,
                               [SDL_BUTTON_RIGHT] = KEY_MOUSE2,
                               [SDL_BUTTON_MIDDLE] = KEY_MOUSE3,
                               [SDL_BUTTON_X1] = KEY_MOUSE4,
                               [SDL_BUTTON_X2] = KEY_MOUSE5};
    return button < COUNT_OF(keys) ? keys[button] : KEY_NONE;
}

static void on_wheel(Input *input, Engine *engine, int notches) {
    const Key key = notches > 0 ? KEY_WHEEL_UP : KEY_WHEEL_DOWN;
    if (engine->prompt.is_open) {
        scroll_console(engine, notches * LINES_PER_NOTCH);
    } else if (notches != 0) {
        press_key(input, engine, key);
        release_key(input, engine, key);
    }
}

static void on_motion(Engine *engine, const SDL_MouseMotionEvent *motion) {
    const Cvars *cvars = &engine->console.cvars;
    const float degrees = (float)cvars->sensitivity * DEGREES_PER_MOUSE_COUNT;
    if (!painted_solid(engine->level.map))
        camera_turn(&engine->level.player.camera,
                    (float)motion->yrel * (cvars->m_invert ? -degrees : degrees),
                    (float)-motion->xrel * degrees);
}

static void on_window(Engine *engine, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST || event->event == SDL_WINDOWEVENT_FOCUS_GAINED)
        engine->lacks_focus = event->event == SDL_WINDOWEVENT_FOCUS_LOST;
}

static void on_drop(Engine *engine, char *path) {
    engine_drop_file(engine, path);
    SDL_free(path);
}

static void on_event(Input *input, Engine *engine, const SDL_Event *event) {
    const bool is_playing = !engine->prompt.is_open;
    if (event->type == SDL_QUIT)
        engine->is_quitting = true;
    else if (event->type == SDL_WINDOWEVENT)
        on_window(engine, &event->window);
    else if (event->type == SDL_DROPFILE)
        on_drop(engine, event->drop.file);
    else if (event->type == SDL_KEYDOWN)
        on_key_down(input, engine, &event->key);
    else if (event->type == SDL_KEYUP)
        release_key(input, engine, (Key)event->key.keysym.scancode);
    else if (event->type == SDL_TEXTINPUT && !is_playing && !input->skips_text)
        prompt_insert(&engine->prompt, event->text.text);
    else if (event->type == SDL_MOUSEBUTTONDOWN && is_playing)
        press_key(input, engine, key_of_button(event->button.button));
    else if (event->type == SDL_MOUSEBUTTONUP)
        release_key(input, engine, key_of_button(event->button.button));
    else if (event->type == SDL_MOUSEWHEEL)
        on_wheel(input, engine, event->wheel.y);
    else if (event->type == SDL_MOUSEMOTION && is_playing && input->holds_mouse)
        on_motion(engine, &event->motion);
}

void input_poll(Input *input, Engine *engine) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        on_event(input, engine, &event);
    // The mouse is the game's only while the console is shut. SDL lets it go when focus is lost.
    if (input->holds_mouse == engine->prompt.is_open) {
        input->holds_mouse = !engine->prompt.is_open;
        SDL_SetRelativeMouseMode(input->holds_mouse ? SDL_TRUE : SDL_FALSE);
    }
}
