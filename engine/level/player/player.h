// This folder moves the player. Commands such as +forward hold actions, and player_move turns them
// into motion of the camera: it flies, walks (walker.h), or follows the runner of a painted level
// (runner.h).
#ifndef ENGINE_LEVEL_PLAYER_PLAYER_H
#define ENGINE_LEVEL_PLAYER_PLAYER_H

#include "engine/level/player/camera.h"
#include "engine/level/player/runner.h"
#include "engine/level/player/walker.h"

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

// The camera's position is the player's. The walker and the runner begin each step from it.
typedef struct Player {
    PlayerCamera camera;
    uint32_t held[ACTION_COUNT]; // how many keys hold each
    bool tapped[ACTION_COUNT];   // pressed since the last frame, however briefly
    bool is_flying;
    bool is_editing; // the mouse is free, and the demo game leaves the player alone
    Walker walker;
    Runner runner;
    float fall_seconds; // time spent falling fast, to notice an endless fall
} Player;

static inline bool player_wants(const Player *player, Action action) {
    return player->held[action] > 0 || player->tapped[action];
}

// Puts the player at the map's start. Keys that are held stay held.
void player_start(Player *player, const Map *map);
// Clears the player's velocity, for when a command has moved the camera.
void player_halt(Player *player);
// Moves the player for `seconds`, by the held actions. `fly_speed` is in units a second.
void player_move(Player *player, const Map *map, float fly_speed, float seconds);

#endif
