#include "sprites/library/validate.h"

#include "sprites/library/workers.h"

#include <assert.h>

#ifdef NDEBUG
void asset_validate(const wisp_library *library, const Asset *asset) {
    (void)library, (void)asset;
}

void library_validate(const wisp_library *library) {
    (void)library;
}
#else
// Returns how many skins of the asset have a slot.
static size_t validate_skins(const wisp_library *library, const Asset *asset) {
    assert(asset->skins.count <= (asset->sprite ? asset->sprite->skins.count : 0));
    size_t count = 0;
    for (size_t i = 0; i < asset->skins.count; i++) {
        if (asset->skins.items[i].id == 0)
            continue;
        const Asset *skin = library_asset(library, asset->skins.items[i]);
        assert(i > 0 && skin && skin->skin == i);
        assert(skin->source == asset->source && skin->flags == asset->flags);
        count++;
    }
    return count;
}

void asset_validate(const wisp_library *library, const Asset *asset) {
    const size_t slot = (size_t)(asset - library->assets.items);
    assert(slot < library->assets.count && (asset->id & HANDLE_INDEX_MASK) == slot);
    assert((asset->revision != 0) == (asset->sprite != NULL));
    assert(asset->revision <= library->revision);

    const bool is_hosts = asset->name && slot >= BUILT_IN_SLOTS && asset->skin == 0;
    assert((asset->references > 0) == is_hosts);
    assert(index_find(&library->names, is_hosts ? exact_name_key(asset->name) : number_key(slot)) ==
           slot);
    assert(!asset->load || asset->load->owner.id == asset->id);
    if (asset->sprite) {
        assert(asset->name && asset->source && asset->sprite->info.name == asset->name);
        assert(asset->sprite->references > 0);
        assert(asset->sprite->images.count > 0 && asset->sprite->sequences.count > 0);
    }
    validate_skins(library, asset);
}

void library_validate(const wisp_library *library) {
    assert(library->names.links.count == library->assets.count);
    size_t skins = 0, owned_skins = 0;
    for (size_t slot = 0; slot < library->assets.count; slot++) {
        const Asset *asset = &library->assets.items[slot];
        asset_validate(library, asset);
        const bool is_retired = (asset->id | HANDLE_INDEX_MASK) == UINT32_MAX;
        assert(slot >= library->first_free || asset->name || is_retired);
        assert(asset->load || asset->requests.count == 0);
        skins += asset->skin > 0;
        owned_skins += validate_skins(library, asset);
    }
    assert(skins == owned_skins);
    for (size_t i = 0; i < library->loads.count; i++) {
        const BackgroundLoad *load = library->loads.items[i];
        const Asset *owner = library_asset(library, load->owner);
        assert(load->owner.id ? owner && owner->load == load : load->task.is_dropped);
    }
    for (size_t i = 0; i < library->events.count; i++)
        assert(library_asset(library, library->events.items[i].sprite));
}
#endif
