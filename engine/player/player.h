// What the keys do to the eye: it walks, flies, or follows the runner of a painted level.
#ifndef ENGINE_PLAYER_PLAYER_H
#define ENGINE_PLAYER_PLAYER_H

#include "engine/player/runner.h"
#include "engine/player/walker.h"
#include "engine/view/eye.h"

typedef enum Action {
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_MOVE_LEFT,
    ACTION_MOVE_RIGHT,
    ACTION_MOVE_UP,
    ACTION_MOVE_DOWN,
    ACTION_TURN_LEFT,
    ACTION_TURN_RIGHT,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_SPEED,
    ACTION_JUMP,
    ACTION_ATTACK,
    ACTION_COUNT,
} Action;

// Its place is the eye's: the walker and the runner start each step from there.
typedef struct Player {
    Eye eye;
    uint32_t held[ACTION_COUNT]; // how many keys hold each
    bool tapped[ACTION_COUNT];   // pressed since the last frame, however briefly
    bool is_flying;
    Walker walker;
    Runner runner;
    float fall_seconds; // without a floor
} Player;

static inline bool player_wants(const Player *player, Action action) {
    return player->held[action] > 0 || player->tapped[action];
}

// At the map's start. The keys stay held.
void player_start(Player *player, const Map *map);
// Takes away its speed, as after a jump to another place.
void player_halt(Player *player);
// Acts on the keys for this long.
void player_move(Player *player, const Map *map, float fly_speed, float seconds);

#endif
