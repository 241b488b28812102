#include "engine/game/status_bar.h"

#include <stdio.h>

// These are in pixels of the virtual screen.
static const float SCREEN_WIDTH = 640, SCREEN_HEIGHT = 360, EDGE = 12, ICON_SIDE = 32, ICON_GAP = 6;
static const float SWAY = 5, STRIDE_UNITS = 190, DIMMEST_STAFF = 0.6F, GLOW_SECONDS = 0.25F;

enum { LOW_HEALTH = 30 };

typedef struct StatusBar {
    Game *game;
    Overlay *overlay;
    wisp_screen screen;
} StatusBar;

static vec2s size_of(const StatusBar *bar, GameArt art, const char *region) {
    wisp_element element = wisp_make_element(0, 0);
    element.region = region;
    wisp_picture picture;
    wisp_make_picture(bar->game->hud, bar->game->playbacks[art], NULL, &element, &picture);
    return (vec2s){{picture.width, picture.height}};
}

static void add(const StatusBar *bar, GameArt art, wisp_element element) {
    overlay_playback(bar->overlay, bar->game->hud, bar->game->playbacks[art], &bar->screen,
                     &element);
}

// Each character is a region of the sheet of digits.
static void add_number(const StatusBar *bar, const char *text, float x, float middle, vec3s tint) {
    const vec2s digit = size_of(bar, ART_DIGITS, "0");
    for (size_t i = 0; text[i]; i++) {
        wisp_element element = wisp_make_element(x + (float)i * digit.x, middle - digit.y / 2);
        element.region = (char[]){text[i], '\0'};
        glm_vec3_copy(tint.raw, element.tint);
        add(bar, ART_DIGITS, element);
    }
}

// The staff sways as the player walks. It is lit by the map, and brightens just after a shot.
static void add_staff(const StatusBar *bar) {
    Game *game = bar->game;
    const wisp_playback staff = game->playbacks[ART_STAFF];
    const wisp_playback_info *playing = wisp_get_playback(game->hud, staff);
    int32_t idle;
    wisp_find_sequence(game->sprites->library, game->art[ART_STAFF], "idle", &idle);
    if (playing && playing->finished && idle >= 0)
        wisp_play(game->hud, staff, idle);

    const float turn = game->walked_units / STRIDE_UNITS * GLM_PIf;
    const float bottom = SCREEN_HEIGHT + bar->screen.margin_y + 1 + SWAY * fabsf(sinf(turn));
    wisp_element element =
        wisp_make_element(SCREEN_WIDTH / 2 + SWAY * sinf(turn),
                          bottom + 200 * game->dead_seconds - size_of(bar, ART_STAFF, NULL).y);
    const float min = glm_lerp(DIMMEST_STAFF, 1, glm_clamp_zo(game->reload_seconds / GLOW_SECONDS));
    const vec3s light = map_light_at(game->map, game->player->camera.position);
    glm_vec3_copy(glms_vec3_clamp(light, min, 1).raw, element.tint);
    add(bar, ART_STAFF, element);
}

// The damage effect is stretched over the whole window, margins and all.
static void add_damage(const StatusBar *bar) {
    const Game *game = bar->game;
    const wisp_playback_info *playing = wisp_get_playback(game->hud, game->playbacks[ART_DAMAGE]);
    if (game->was_hurt && playing && !playing->finished) {
        add(bar, ART_DAMAGE, wisp_make_element(-bar->screen.margin_x, -bar->screen.margin_y));
        wisp_picture *picture = &bar->overlay->pictures.items[bar->overlay->pictures.count - 1];
        picture->width = bar->overlay->width;
        picture->height = bar->overlay->height;
    }
    if (game->health == 0)
        overlay_box(bar->overlay, 0, 0, bar->overlay->width, bar->overlay->height,
                    (vec4s){{0.25F, 0, 0, fminf(game->dead_seconds / 2, 1)}});
}

// The counters keep to the window's corners, outside the safe area if there is room.
void game_draw_hud(Game *game, Overlay *overlay) {
    if (!game->is_running)
        return;
    const StatusBar bar = {game, overlay,
                           wisp_fit_screen((int32_t)overlay->width, (int32_t)overlay->height,
                                           SCREEN_WIDTH, SCREEN_HEIGHT, false)};
    const float left = EDGE - bar.screen.margin_x, right = SCREEN_WIDTH - left;
    const float top = SCREEN_HEIGHT + bar.screen.margin_y - EDGE - ICON_SIDE,
                middle = top + ICON_SIDE / 2;
    add_staff(&bar);
    add_damage(&bar);

    char text[32];
    wisp_set_playback_speed(game->hud, game->playbacks[ART_HEART],
                            game->health > 0 ? 3 - 2.0 * game->health / FULL_HEALTH : 0);
    add(&bar, ART_HEART, wisp_make_element(left, top));
    snprintf(text, sizeof text, "%d", game->health);
    add_number(&bar, text, left + ICON_SIDE + ICON_GAP, middle,
               game->health > LOW_HEALTH ? glms_vec3_one() : (vec3s){{1, 0.35F, 0.3F}});
    if (game->ghouls.count == 0)
        return;
    add(&bar, ART_SKULL, wisp_make_element(right - ICON_SIDE, top));
    const int length = snprintf(text, sizeof text, "%d/%zu", game->kills, game->ghouls.count);
    add_number(&bar, text,
               right - ICON_SIDE - ICON_GAP - (float)length * size_of(&bar, ART_DIGITS, "0").x,
               middle, glms_vec3_one());
}
