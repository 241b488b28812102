#include "engine/level/sprite_set.h"

static HeldSprite *find(const SpriteSet *set, wisp_sprite sprite) {
    const size_t place = index_find(&set->by_sprite, number_key(sprite.id));
    return place != INDEX_NONE ? &set->held.items[place] : NULL;
}

wisp_status sprite_set_load(SpriteSet *set, const char *name, uint32_t flags, wisp_sprite *sprite) {
    const wisp_status status = wisp_load_sprite(set->library, name, flags, sprite);
    if (index_find(&set->by_sprite, number_key(sprite->id)) != INDEX_NONE) {
        wisp_unload_sprite(set->library, *sprite); // one reference is enough
    } else if (sprite->id) {
        MUST_PUSH(set->held, (HeldSprite){.sprite = *sprite, .name = string_copy(name)});
        MUST(index_push(&set->by_sprite, number_key(sprite->id)));
    }
    return status;
}

const char *sprite_set_name(const SpriteSet *set, wisp_sprite sprite) {
    const HeldSprite *held = find(set, sprite);
    return held ? held->name : NULL;
}

void sprite_set_forget_users(SpriteSet *set) {
    for (size_t i = 0; i < set->held.count; i++)
        set->held.items[i].users = 0;
}

void sprite_set_note_user(SpriteSet *set, wisp_sprite sprite) {
    HeldSprite *held = find(set, sprite);
    if (held)
        held->users++;
}

static void release_if_unused(SpriteSet *set, size_t place) {
    HeldSprite *held = &set->held.items[place];
    if (held->users > 0)
        return;
    wisp_unload_sprite(set->library, held->sprite);
    free(held->name);
    *held = set->held.items[--set->held.count];
    index_remove(&set->by_sprite, place);
}

void sprite_set_release(SpriteSet *set) {
    for (size_t i = set->held.count; i-- > 0;)
        release_if_unused(set, i);
}

void sprite_set_release_one(SpriteSet *set, wisp_sprite sprite) {
    const HeldSprite *held = find(set, sprite);
    if (held)
        release_if_unused(set, (size_t)(held - set->held.items));
}

void sprite_set_free(SpriteSet *set) {
    sprite_set_forget_users(set);
    sprite_set_release(set);
    free(set->held.items);
    index_free(&set->by_sprite);
}
