#include "engine/game/rules.h"

float game_random(Game *game) {
    game->random = game->random * 6364136223846793005U + 1442695040888963407U;
    return (float)(game->random >> 40) / (1 << 24);
}

wisp_entity game_entity(Game *game, GameArt art, vec3s origin) {
    wisp_entity entity = wisp_make_entity(game->art[art], game->time);
    entity.animation.seed = (uint32_t)(game_random(game) * UINT16_MAX);
    glm_vec3_copy(origin.raw, entity.origin);
    return entity;
}

float game_play_seconds(const Game *game, const wisp_entity *entity) {
    const wisp_sequence_info *sequence = wisp_get_sequence(
        game->sprites->library, entity->animation.sprite, entity->animation.frame);
    if (!sequence)
        return 0.5F; // the sprite is a placeholder
    return (float)(isfinite(sequence->duration) && sequence->duration > 0 ? sequence->duration
                                                                          : sequence->cycle);
}

void game_hurt_player(Game *game, int32_t damage) {
    if (game->health == 0)
        return;
    game->health = MAX(game->health - damage, 0);
    game->was_hurt = true;
    wisp_play(game->hud, game->playbacks[ART_DAMAGE], 0);
    if (game->health == 0)
        log_write(game->log, LOG_NOTICE, "The ghouls got you.");
}
