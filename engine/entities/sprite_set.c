#include "engine/entities/sprite_set.h"

static HeldSprite *find(const SpriteSet *set, wisp_sprite sprite) {
    for (size_t i = 0; i < set->held.count; i++)
        if (set->held.items[i].sprite.id == sprite.id)
            return &set->held.items[i];
    return NULL;
}

wisp_status sprite_set_load(SpriteSet *set, const char *name, uint32_t flags, wisp_sprite *sprite) {
    const wisp_status status = wisp_load_sprite(set->library, name, flags, sprite);
    if (find(set, *sprite))
        wisp_unload_sprite(set->library, *sprite); // one reference is enough
    else if (sprite->id)
        MUST_PUSH(set->held, (HeldSprite){.sprite = *sprite, .name = string_copy(name)});
    return status;
}

const char *sprite_set_name(const SpriteSet *set, wisp_sprite sprite) {
    const HeldSprite *held = find(set, sprite);
    return held ? held->name : NULL;
}

void sprite_set_keep(SpriteSet *set, wisp_sprite sprite) {
    HeldSprite *held = find(set, sprite);
    if (held)
        held->is_kept = true;
}

void sprite_set_release(SpriteSet *set) {
    size_t kept = 0;
    for (size_t i = 0; i < set->held.count; i++) {
        const HeldSprite held = set->held.items[i];
        if (held.is_kept) {
            set->held.items[kept++] = (HeldSprite){.sprite = held.sprite, .name = held.name};
        } else {
            wisp_unload_sprite(set->library, held.sprite);
            free(held.name);
        }
    }
    set->held.count = kept;
}

void sprite_set_free(SpriteSet *set) {
    sprite_set_release(set);
    free(set->held.items);
}

bool is_sprite_file(const char *name) {
    static const char *const extensions[] = {".gif", ".png",      ".apng", ".webp", ".spr",
                                             ".ase", ".aseprite", ".jpg",  ".jpeg", ".tga",
                                             ".bmp", ".json",     ".dat"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_with(name, extensions[i]))
            return true;
    return text_wad_sprite(name) != NULL;
}
