#include "sprites/library/events.h"

// Returns the length of the queue if the asset has no event.
static size_t find_event(const wisp_library *library, const Asset *asset) {
    size_t position = 0;
    while (position < library->events.count &&
           library->events.items[position].sprite.id != asset->id)
        position++;
    return position;
}

void events_forget(wisp_library *library, const Asset *asset) {
    const size_t position = find_event(library, asset);
    if (position < library->events.count)
        ARRAY_REMOVE(library->events, position);
}

static void add_event(wisp_library *library, const Asset *asset, wisp_load_event event) {
    const size_t earlier = find_event(library, asset);
    if (earlier < library->events.count) {
        // If the host has not yet heard of the first load, this event takes the place of that one,
        // and says whether the sprite can be drawn now.
        if (!library->events.items[earlier].was_ready) {
            event.was_ready = false;
            event.status = asset->sprite ? WISP_OK : event.status;
        }
        event.is_setting &= library->events.items[earlier].is_setting;
        ARRAY_REMOVE(library->events, earlier);
    }
    if (!ARRAY_PUSH(library->events, event))
        host_log(&library->host, WISP_LOG_WARNING, "%s: out of memory", asset->name);
}

void events_add(wisp_library *library, const Asset *asset, wisp_status status, bool was_ready) {
    add_event(library, asset, (wisp_load_event){{asset->id}, status, .was_ready = was_ready});
}

void events_add_setting(wisp_library *library, const Asset *asset, wisp_status status) {
    add_event(library, asset,
              (wisp_load_event){{asset->id}, status, .was_ready = true, .is_setting = true});
}
