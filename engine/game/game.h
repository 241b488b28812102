// The demo game: ghouls, a staff and a HUD. It keeps its own entities and playbacks, as any host of
// the library would.
#ifndef ENGINE_GAME_GAME_H
#define ENGINE_GAME_GAME_H

#include "engine/entities/entities.h"
#include "engine/entities/sprite_set.h"
#include "engine/player/player.h"
#include "engine/view/overlay.h"

enum { FULL_HEALTH = 100 };

typedef enum Art {
    ART_GHOUL,
    ART_BOLT,
    ART_BLAST,
    ART_SCORCH,
    ART_HEALTH,
    ART_STAFF,
    ART_HEART,
    ART_SKULL,
    ART_DIGITS,
    ART_DAMAGE,
    ART_COUNT,
} Art;

typedef enum Mood { MOOD_STAND, MOOD_STROLL, MOOD_CHASE, MOOD_ATTACK, MOOD_PAIN, MOOD_DEAD } Mood;

typedef struct Ghoul {
    wisp_entity entity; // at its feet
    Walker walker;
    Mood mood;
    float mood_seconds; // for which it has been in that mood
    int32_t health;
    bool has_struck;      // in this attack
    float heading;        // the yaw that it is turning to
    float detour_seconds; // for which it keeps to that heading, whatever it would rather do
} Ghoul;

typedef struct Shot {
    wisp_entity entity;
    vec3s velocity;
} Shot;

// Zero, with the first four set, is one that is not running.
typedef struct Game {
    SpriteSet *sprites;
    wisp_hud *hud;
    Player *player;
    Log *log;

    bool is_running;
    const Map *map;
    double time; // the game clock at the last step
    uint64_t random;
    wisp_sprite art[ART_COUNT];
    wisp_playback playbacks[ART_COUNT];
    ARRAY(Ghoul) ghouls;
    ARRAY(Shot) shots;
    DrawnList blasts, scorches, pickups;
    int32_t health, kills;
    float reload_seconds, dead_seconds;
    float stride;  // units walked, for the staff's sway
    bool was_hurt; // in this life, so the damage effect has something to show
} Game;

bool map_has_game(const Map *map);
// Its sprites are loaded on demand. The map must outlast it, or be replaced.
void game_start(Game *game, const Map *map, double time);
void game_stop(Game *game);
// Everyone back to their places, and full health.
void game_restart(Game *game);
// For a map that was loaded again. It restarts only if the ghouls or pickups are placed otherwise.
void game_replace_map(Game *game, const Map *map);

// `time` is the game clock after the step.
void game_step(Game *game, double time, float seconds);
void game_add_to_scene(const Game *game, DrawnList *entities, LightList *lights);
void game_draw_hud(Game *game, Overlay *overlay);

#endif
