#include "sprites/library/playback.h"

#include "common/allocator.h"
#include "common/timing.h"
#include "common/writer.h"

#include <math.h>

enum { GENERATION = HANDLE_INDEX_MASK + 1 };

wisp_status wisp_create_hud(const wisp_library *library, wisp_hud **hud) {
    if (!library || !hud)
        return REFUSE_ARGUMENT(host_or_null(library), "hud is null");
    *hud = memory_zeroed(1, sizeof **hud);
    if (!*hud)
        return WISP_ERROR_MEMORY;
    (*hud)->library = library;
    return WISP_OK;
}

void wisp_destroy_hud(wisp_hud *hud) {
    if (hud)
        memory_free(hud->playbacks.items);
    memory_free(hud);
}

Playback *hud_playback(const wisp_hud *hud, wisp_playback playback) {
    const uint32_t index = playback.id & HANDLE_INDEX_MASK;
    Playback *found = hud && index < hud->playbacks.count ? &hud->playbacks.items[index] : NULL;
    return found && found->is_used && found->id == playback.id ? found : NULL;
}

static double position_of(const wisp_hud *hud, const Playback *playback) {
    const double speed = playback->is_paused ? 0 : playback->speed;
    return playback->anchor_position +
           (hud->times[playback->clock] - playback->anchor_time) * speed;
}

static void set_anchor(const wisp_hud *hud, Playback *playback, double position) {
    playback->anchor_position = position;
    playback->anchor_time = hud->times[playback->clock];
}

void wisp_set_hud_time(wisp_hud *hud, double game_time, double real_time) {
    if (!hud || !isfinite(game_time) || !isfinite(real_time))
        return;
    hud->times[WISP_CLOCK_GAME] = game_time;
    hud->times[WISP_CLOCK_REAL] = real_time;
}

void wisp_restart_hud_clock(wisp_hud *hud, double game_time) {
    if (!hud || !isfinite(game_time))
        return;
    for (size_t i = 0; i < hud->playbacks.count; i++)
        if (hud->playbacks.items[i].clock == WISP_CLOCK_GAME)
            hud->playbacks.items[i].anchor_time += game_time - hud->times[WISP_CLOCK_GAME];
    hud->times[WISP_CLOCK_GAME] = game_time;
}

// A slot that has had its last generation is not used again, so that no stale handle becomes valid.
static bool is_free(const Playback *slot) {
    return !slot->is_used && slot->id <= UINT32_MAX - GENERATION;
}

wisp_status wisp_create_playback(wisp_hud *hud, wisp_sprite sprite, wisp_clock clock,
                                 wisp_playback *playback) {
    if (!hud || !playback)
        return REFUSE_ARGUMENT(hud_host(hud), "playback is null");
    if (clock != WISP_CLOCK_GAME && clock != WISP_CLOCK_REAL)
        return REFUSE_ARGUMENT(hud_host(hud), "clock is %d, which is no wisp_clock", (int)clock);
    *playback = (wisp_playback){0};
    while (hud->first_free < hud->playbacks.count &&
           !is_free(&hud->playbacks.items[hud->first_free]))
        hud->first_free++;
    if (hud->first_free > HANDLE_INDEX_MASK)
        return WISP_ERROR_LIMIT;
    if (hud->first_free == hud->playbacks.count &&
        !ARRAY_PUSH(hud->playbacks, (Playback){.id = (uint32_t)hud->first_free}))
        return WISP_ERROR_MEMORY;
    Playback *slot = &hud->playbacks.items[hud->first_free];
    *slot = (Playback){
        .id = slot->id + GENERATION, .is_used = true, .sprite = sprite, .clock = clock, .speed = 1};
    set_anchor(hud, slot, 0);
    playback->id = slot->id;
    return WISP_OK;
}

void wisp_destroy_playback(wisp_hud *hud, wisp_playback playback) {
    Playback *found = hud_playback(hud, playback);
    if (!found)
        return;
    found->is_used = false;
    hud->first_free = MIN(hud->first_free, (size_t)(found - hud->playbacks.items));
}

static const Sprite *sprite_of(const wisp_hud *hud, const Playback *playback) {
    const Asset *asset = playback ? library_asset(hud->library, playback->sprite) : NULL;
    return asset ? asset->sprite : NULL;
}

// The two messages about a sequence may reach a player's console, so they start with the sprite and
// name the call last.
wisp_status wisp_play(wisp_hud *hud, wisp_playback playback, int32_t frame) {
    Playback *found = hud_playback(hud, playback);
    const Sprite *sprite = sprite_of(hud, found);
    if (!sprite)
        return WISP_ERROR_NOT_LOADED;
    if ((uint32_t)frame >= sprite->sequences.count) {
        host_log(&hud->library->host, WISP_LOG_ERROR,
                 "%s: there is no sequence %d; they run from 0 to %zu (wisp_play: frame)",
                 sprite->info.name, frame, sprite->sequences.count - 1);
        return WISP_ERROR_ARGUMENT;
    }
    found->frame = frame;
    found->is_paused = false;
    set_anchor(hud, found, 0);
    return WISP_OK;
}

wisp_status wisp_play_named(wisp_hud *hud, wisp_playback playback, const char *name) {
    const Playback *found = hud_playback(hud, playback);
    const Sprite *sprite = sprite_of(hud, found);
    int32_t frame;
    if (!sprite || wisp_find_sequence(hud->library, found->sprite, name, &frame) != WISP_OK)
        return WISP_ERROR_NOT_LOADED;
    if (frame >= 0)
        return wisp_play(hud, playback, frame);
    Writer known = {0};
    for (size_t i = 0; i < sprite->sequences.count; i++)
        if (*sprite->sequences.items[i].info.name)
            write_format(&known, "%s%s", known.size ? ", " : "; it has ",
                         sprite->sequences.items[i].info.name);
    host_log(&hud->library->host, WISP_LOG_ERROR,
             "%s: there is no sequence \"%s\"%s (wisp_play_named: name)", sprite->info.name,
             name ? name : "", writer_text(&known));
    writer_free(&known);
    return WISP_ERROR_ARGUMENT;
}

wisp_status wisp_pause_playback(wisp_hud *hud, wisp_playback playback, bool paused) {
    Playback *found = hud_playback(hud, playback);
    if (!found)
        return WISP_ERROR_NOT_LOADED;
    set_anchor(hud, found, position_of(hud, found));
    found->is_paused = paused;
    return WISP_OK;
}

wisp_status wisp_set_playback_speed(wisp_hud *hud, wisp_playback playback, double speed) {
    Playback *found = hud_playback(hud, playback);
    if (!found)
        return WISP_ERROR_NOT_LOADED;
    if (!(speed >= 0 && isfinite(speed)))
        return REFUSE_ARGUMENT(hud_host(hud), "speed is %g, and must be finite and at least 0",
                               speed);
    set_anchor(hud, found, position_of(hud, found));
    found->speed = speed;
    return WISP_OK;
}

wisp_status wisp_set_playback_view(wisp_hud *hud, wisp_playback playback, int32_t view) {
    Playback *found = hud_playback(hud, playback);
    if (!found)
        return WISP_ERROR_NOT_LOADED;
    found->view = view;
    return WISP_OK;
}

PlaybackFrame playback_frame(const wisp_hud *hud, const Playback *playback) {
    const Sprite *sprite = sprite_of(hud, playback);
    if (!sprite)
        return (PlaybackFrame){0};
    const Sequence *sequence = sprite_sequence(sprite, playback->frame);
    const int64_t views = sequence->info.rotations;
    const uint32_t view = (uint32_t)((playback->view % views + views) % views);
    const Cell *cells = sequence->cells + (size_t)view * sequence->info.steps;
    const TimelinePosition moment =
        timeline_at(sequence, sequence->info.repeat, position_of(hud, playback));
    return (PlaybackFrame){
        sprite, sequence, view, cells[moment.step], cells[moment.next_step], moment.progress};
}

const wisp_playback_info *wisp_get_playback(wisp_hud *hud, wisp_playback playback) {
    const Playback *found = hud_playback(hud, playback);
    const PlaybackFrame shown = playback_frame(hud, found);
    if (!shown.sprite)
        return NULL;
    const wisp_image_info *image = &shown.sprite->images.items[shown.cell.image].info;
    const double position = fmax(position_of(hud, found), 0),
                 duration = shown.sequence->info.duration;
    hud->info = (wisp_playback_info){
        .sprite = found->sprite,
        .clock = found->clock,
        .frame = (int32_t)(shown.sequence - shown.sprite->sequences.items),
        .view = shown.view,
        .speed = found->speed,
        .paused = found->is_paused,
        .finished = position + EDGE_SECONDS >= duration,
        .position = position,
        .duration = duration == 0       ? 0
                    : found->speed == 0 ? INFINITY
                                        : duration / found->speed,
        .image = shown.cell.image,
        .width = image->width,
        .height = image->height,
    };
    return &hud->info;
}
