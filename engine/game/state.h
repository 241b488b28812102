// The demo game's data, which all of its modules share.
#ifndef ENGINE_GAME_STATE_H
#define ENGINE_GAME_STATE_H

#include "engine/level/level.h"

#include <wisp/hud.h>

enum { FULL_HEALTH = 100 };

// The game's sprites. Those from ART_STAFF on belong to the HUD, and have a playback each.
typedef enum GameArt {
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
} GameArt;

typedef enum GhoulState {
    GHOUL_STAND,
    GHOUL_STROLL,
    GHOUL_CHASE,
    GHOUL_ATTACK,
    GHOUL_PAIN,
    GHOUL_DEAD,
} GhoulState;

typedef struct Ghoul {
    wisp_entity entity; // its origin is at the ghoul's feet
    Walker walker;
    GhoulState state;
    float state_seconds; // time spent in this state
    int32_t health;
    bool has_struck;      // the current attack has dealt its blow
    float heading;        // the yaw that it is turning to, in degrees
    float detour_seconds; // time left on a detour, during which it does not steer at the player
} Ghoul;

typedef struct Shot {
    wisp_entity entity;
    vec3s velocity;
} Shot;

// A zeroed struct with the first four fields set is a game that is not running.
typedef struct Game {
    SpriteSet *sprites;
    wisp_hud *hud;
    Player *player;
    Log *log;

    bool is_running;
    const Map *map;
    double time;     // the game clock at the last step
    uint64_t random; // the state of game_random
    wisp_sprite art[ART_COUNT];
    wisp_playback playbacks[ART_COUNT];
    ARRAY(Ghoul) ghouls;
    ARRAY(Shot) shots;
    DrawnList blasts, scorches, pickups;
    int32_t health, kills;
    float reload_seconds; // until the staff can fire again
    float dead_seconds;   // since the player died
    float walked_units;   // drives the staff's sway
    bool was_hurt;        // since the last restart; until then the damage effect must not play
} Game;

#endif
