#include "engine/app/input.h"

#include "engine/console/complete.h"
#include "engine/edit/saving.h"
#include "engine/maps/painted/painted.h"
#include "engine/runtime/pointer.h"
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

static void run_bind(Input *input, Engine *engine, Key key, const DictionaryEntry *bind) {
    if (!bind || input->releases[key].text)
        return;
    input->releases[key] =
        (DictionaryEntry){.text = release_commands(bind->text), .is_confined = bind->is_confined};
    engine_run_input(engine, bind->text, bind->is_confined);
}

static const DictionaryEntry *find_bind(const Engine *engine, BindLayer layer, Key key) {
    return dictionary_find(&engine->console.binds, bind_name(layer, key).text);
}

static void press_key(Input *input, Engine *engine, Key key) {
    const DictionaryEntry *bind =
        engine->editor.pointer.is_free ? find_bind(engine, BIND_EDIT, key) : NULL;
    run_bind(input, engine, key, bind ? bind : find_bind(engine, BIND_ALWAYS, key));
}

// While the mouse is free, Ctrl is only a modifier, and the editor's binds repeat. A chord goes by
// the letter on the key, so that Ctrl+Z is undo on any layout.
static void press_keyboard_key(Input *input, Engine *engine, const SDL_KeyboardEvent *event) {
    const SDL_Keysym pressed = event->keysym;
    const Key key = (Key)pressed.scancode;
    const bool is_editing = engine->editor.pointer.is_free;
    const bool is_letter = pressed.sym >= SDLK_a && pressed.sym <= SDLK_z;
    const bool is_control =
        pressed.scancode == SDL_SCANCODE_LCTRL || pressed.scancode == SDL_SCANCODE_RCTRL;
    const DictionaryEntry *own =
        !is_editing ? NULL
        : pressed.mod & KMOD_CTRL
            ? find_bind(engine, BIND_CONTROL,
                        is_letter ? (Key)(SDL_SCANCODE_A + pressed.sym - SDLK_a) : key)
            : find_bind(engine, BIND_EDIT, key);
    const bool switches_windows = pressed.scancode == SDL_SCANCODE_TAB && pressed.mod & KMOD_ALT;
    if (own && event->repeat && input->releases[key].text && !*input->releases[key].text)
        release_key(input, engine, key);
    if (own)
        run_bind(input, engine, key, own);
    else if (!event->repeat && !switches_windows && !(is_editing && is_control))
        run_bind(input, engine, key, find_bind(engine, BIND_ALWAYS, key));
}

static void answer_by_key(Engine *engine, SDL_Keycode key) {
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        engine_run_input(engine, "answer save", false);
    else if (key == SDLK_d)
        engine_run_input(engine, "answer discard", false);
    else if (key == SDLK_ESCAPE)
        engine_run_input(engine, "answer cancel", false);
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
    engine->prompt.is_open = !engine->closes_prompt;
    engine_run_input(engine, line, false);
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

// The key under Escape opens the console on any keyboard. It closes it only where it would type a
// backtick. Elsewhere, and with Shift or AltGr, it types a character that a line may need.
static bool toggles_console(SDL_Keysym key, bool is_open) {
    const bool is_backtick =
        key.sym == SDLK_BACKQUOTE && !(key.mod & (KMOD_SHIFT | KMOD_RALT | KMOD_MODE));
    return key.scancode == SDL_SCANCODE_ESCAPE ||
           (key.scancode == SDL_SCANCODE_GRAVE && (!is_open || is_backtick));
}

// The console's own keys are not binds, so that no config can lock the user out of it.
static void on_key_down(Input *input, Engine *engine, const SDL_KeyboardEvent *event) {
    const SDL_Scancode code = event->keysym.scancode;
    const bool was_open = engine->prompt.is_open;
    const bool toggles = toggles_console(event->keysym, was_open);
    const bool is_function_key = code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F12;
    engine->closes_prompt &= was_open;
    if (engine->question.action && !was_open && code != SDL_SCANCODE_GRAVE)
        answer_by_key(engine, event->repeat ? SDLK_UNKNOWN : event->keysym.sym);
    else if (toggles)
        engine->prompt.is_open ^= !event->repeat;
    else if (was_open && !is_function_key)
        edit_prompt(engine, event->keysym);
    else
        press_keyboard_key(input, engine, event);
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

static void send_pointer(Engine *engine, PointerEventKind kind, vec2s position, int32_t notches) {
    const SDL_Keymod held = SDL_GetModState();
    engine_pointer_event(engine, &(PointerEvent){kind, position, notches, (held & KMOD_SHIFT) != 0,
                                                 (held & KMOD_CTRL) != 0});
}

static vec2s pixel_of(const Engine *engine, int32_t x, int32_t y) {
    return glms_vec2_scale((vec2s){{(float)x + 0.5F, (float)y + 0.5F}},
                           display_pixel_density(&engine->screen.display));
}

// A release always reaches the editor, so that a drag ends whatever has opened meanwhile.
static void on_button(Input *input, Engine *engine, const SDL_MouseButtonEvent *event) {
    const bool is_down = event->state == SDL_PRESSED, is_pointing = engine_has_pointer(engine);
    const Key key = key_of_button(event->button);
    if (key == KEY_MOUSE1 && (is_pointing || !is_down))
        send_pointer(engine, is_down ? POINTER_PRESS : POINTER_RELEASE,
                     pixel_of(engine, event->x, event->y), 0);
    if (key == KEY_MOUSE2)
        input->is_looking = is_down && is_pointing;
    if (!is_down)
        release_key(input, engine, key);
    else if (!engine->prompt.is_open && !(is_pointing && (key == KEY_MOUSE1 || key == KEY_MOUSE2)))
        press_key(input, engine, key);
}

static void on_wheel(Input *input, Engine *engine, int notches) {
    const Key key = notches > 0 ? KEY_WHEEL_UP : KEY_WHEEL_DOWN;
    if (engine->prompt.is_open) {
        scroll_console(engine, notches * LINES_PER_NOTCH);
    } else if (notches != 0 && engine_has_pointer(engine)) {
        send_pointer(engine, POINTER_WHEEL, engine->editor.pointer.position, notches);
    } else if (notches != 0) {
        press_key(input, engine, key);
        release_key(input, engine, key);
    }
}

static void turn_camera(Engine *engine, const SDL_MouseMotionEvent *motion) {
    const Cvars *cvars = &engine->console.cvars;
    const float degrees = (float)cvars->sensitivity * DEGREES_PER_MOUSE_COUNT;
    if (!painted_solid(engine->level.map))
        camera_turn(&engine->level.player.camera,
                    (float)motion->yrel * (cvars->m_invert ? -degrees : degrees),
                    (float)-motion->xrel * degrees);
}

static void on_motion(const Input *input, Engine *engine, const SDL_MouseMotionEvent *motion) {
    const bool is_pointing = engine_has_pointer(engine);
    if (is_pointing ? input->is_looking : input->holds_mouse && !engine->prompt.is_open)
        turn_camera(engine, motion);
    if (is_pointing)
        send_pointer(engine, POINTER_MOVE, pixel_of(engine, motion->x, motion->y), 0);
}

static void on_window(Input *input, Engine *engine, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST || event->event == SDL_WINDOWEVENT_FOCUS_GAINED)
        engine->lacks_focus = event->event == SDL_WINDOWEVENT_FOCUS_LOST;
    input->is_closing |= event->event == SDL_WINDOWEVENT_CLOSE;
}

// A signal gives SDL_QUIT too, and must end the program even if nobody is there to answer.
static void on_quit(Input *input, Engine *engine) {
    if (input->is_closing) {
        engine_run_input(engine, "quit", false);
    } else {
        if (editor_would_lose_work(&engine->editor))
            log_warning(&engine->services.log, "quitting without saving the changes");
        engine->is_quitting = true;
    }
    input->is_closing = false;
}

static void on_drop(Engine *engine, char *path) {
    Writer command = {0};
    write_text(&command, "map ");
    write_word(&command, path);
    if (opens_as_map(path) && editor_would_lose_work(&engine->editor))
        engine_run_input(engine, writer_text(&command), false); // which asks first
    else
        engine_drop_file(engine, path);
    writer_free(&command);
    SDL_free(path);
}

static void on_event(Input *input, Engine *engine, const SDL_Event *event) {
    if (event->type == SDL_QUIT)
        on_quit(input, engine);
    else if (event->type == SDL_WINDOWEVENT)
        on_window(input, engine, &event->window);
    else if (event->type == SDL_DROPFILE)
        on_drop(engine, event->drop.file);
    else if (event->type == SDL_KEYDOWN)
        on_key_down(input, engine, &event->key);
    else if (event->type == SDL_KEYUP)
        release_key(input, engine, (Key)event->key.keysym.scancode);
    else if (event->type == SDL_TEXTINPUT && engine->prompt.is_open && !input->skips_text)
        prompt_insert(&engine->prompt, event->text.text);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        on_button(input, engine, &event->button);
    else if (event->type == SDL_MOUSEWHEEL)
        on_wheel(input, engine, event->wheel.y);
    else if (event->type == SDL_MOUSEMOTION)
        on_motion(input, engine, &event->motion);
}

// SDL lets the mouse go when focus is lost. A drop leaves the focus with the file manager, so the
// click that brings it back must count in the panel, though not as a shot.
static void hold_or_free_mouse(Input *input, const Engine *engine) {
    const bool holds = !engine->prompt.is_open && !engine_has_pointer(engine);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, holds ? "0" : "1");
    if (input->holds_mouse != holds)
        SDL_SetRelativeMouseMode(holds ? SDL_TRUE : SDL_FALSE);
    input->holds_mouse = holds;
}

// Text input is off during play, or an input method would swallow the keys that move. Starting it
// also drops a dead key's accent, as the console's key has on a German keyboard.
static void set_text_input(bool is_on) {
    if (is_on && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!is_on && SDL_IsTextInputActive())
        SDL_StopTextInput();
}

// SDL calls this as it reads each event. It reads all that wait before it gives out the first, so
// what was typed right after the console's key would otherwise be lost.
static int start_typing_at_once(void *data, SDL_Event *event) {
    (void)data;
    if (event->type == SDL_KEYDOWN && toggles_console(event->key.keysym, false))
        set_text_input(true);
    return 0;
}

void input_poll(Input *input, Engine *engine) {
    SDL_AddEventWatch(start_typing_at_once, NULL);
    for (SDL_Event event; SDL_PollEvent(&event);)
        on_event(input, engine, &event);
    SDL_DelEventWatch(start_typing_at_once, NULL);
    engine_run_inspector_commands(engine);
    set_text_input(engine->prompt.is_open);
    hold_or_free_mouse(input, engine);
}
