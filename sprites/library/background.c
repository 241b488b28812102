// There is no lock. Whichever thread claims a load runs it, and no other touches its attempt until
// the host's finish_job has returned. A load that loses its owner stays in the list until then.
#include "sprites/library/background.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum { BYTES_WORTH_A_JOB = 1 << 20 }; // to free
static const double POLL_SECONDS = 0.004;

struct Load {
    Attempt attempt;
    wisp_host host; // without the callbacks that a worker may not use
    atomic_bool is_claimed, is_dropped, job_has_ended;
    // The library's thread alone uses the rest.
    void *ticket;        // null if the host has no job for it
    wisp_sprite owner;   // null once it is dropped or taken in
    ARRAY(Hash) changed; // the names of the files that have changed since it was claimed
};

static bool claim_and_run(Load *load) {
    if (atomic_exchange(&load->is_claimed, true))
        return false;
    if (!load->is_dropped)
        attempt_read(&load->attempt, &load->host);
    if (!load->is_dropped)
        attempt_build(&load->attempt, &load->host);
    if (load->is_dropped)
        attempt_drop_outcome(&load->attempt);
    return true;
}

static void run_job(void *data, uint32_t index) {
    (void)index;
    Load *load = data;
    claim_and_run(load);
    load->job_has_ended = true;
}

static void await_job(const wisp_library *library, Load *load) {
    if (load->ticket)
        library->host.finish_job(library->host.user, load->ticket);
    load->ticket = NULL;
}

// Takes the attempt, unless it gives null.
static Load *add_load(wisp_library *library, const Attempt *attempt, wisp_sprite owner) {
    Load *load = calloc(1, sizeof *load);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!load || !ARRAY_PUSH(library->loads, load)) {
        free(load);
        return NULL;
    }
    load->attempt = *attempt;
    load->host = library->host;
    load->host.log = NULL;
    load->host.run_jobs = NULL;
    load->owner = owner;
    load->is_dropped = owner.id == 0;
    if (library->host.start_job)
        load->ticket = library->host.start_job(library->host.user, run_job, load);
    return load;
}

static bool is_slow_to_free(const Sprite *sprite, const Source *source) {
    return (source ? source->file.size : 0) + (sprite ? sprite_pixel_bytes(sprite) : 0) >=
           BYTES_WORTH_A_JOB;
}

// Takes what the attempt has built.
static void discard(wisp_library *library, Attempt *attempt) {
    const Attempt refuse = {.source = attempt->source, .sprite = attempt->sprite};
    Load *load = library->host.start_job && is_slow_to_free(refuse.sprite, refuse.source)
                     ? add_load(library, &refuse, (wisp_sprite){0})
                     : NULL;
    if (!load)
        attempt_drop_outcome(attempt);
    else if (!load->ticket)
        claim_and_run(load);
    attempt->source = NULL;
    attempt->sprite = NULL;
}

void background_reap(wisp_library *library) {
    size_t kept = 0;
    for (size_t i = 0; i < library->loads.count; i++) { // discarding may lengthen the list
        Load *load = library->loads.items[i];
        if (load->owner.id || (load->ticket && !load->job_has_ended)) {
            library->loads.items[kept++] = load;
            continue;
        }
        await_job(library, load);
        discard(library, &load->attempt);
        attempt_free(&load->attempt);
        free(load->changed.items);
        free(load);
    }
    library->loads.count = kept;
}

void library_discard(wisp_library *library, Sprite *sprite, Source *source) {
    if (sprite && sprite->holders > 0) { // which only this thread may count down
        sprite_destroy(sprite);
        sprite = NULL;
    }
    discard(library, &(Attempt){.source = source, .sprite = sprite});
}

static void release_load(wisp_library *library, Asset *asset) {
    if (!asset->load)
        return;
    asset->load->is_dropped = true;
    asset->load->owner = (wisp_sprite){0};
    asset->load = NULL;
    library->revision += !asset->sprite; // it goes from drawing nothing to the placeholder
}

wisp_status background_start(wisp_library *library, Asset *asset) {
    if (asset->load && !asset->load->is_claimed && asset->load->attempt.flags == asset->flags)
        return WISP_OK; // it has yet to read anything
    Attempt attempt;
    Load *load = attempt_prepare(&attempt, library, asset, true)
                     ? add_load(library, &attempt, (wisp_sprite){asset->id})
                     : NULL;
    if (!load) {
        attempt_free(&attempt);
        host_log(&library->host, WISP_LOG_ERROR, "%s: out of memory", asset->name);
        return WISP_ERROR_MEMORY;
    }
    release_load(library, asset);
    asset->load = load;
    library->revision += !asset->sprite;
    return WISP_OK;
}

// Gives whether there was one, and it in *event.
static bool remove_event(wisp_library *library, const Asset *asset, wisp_load_event *event) {
    for (size_t i = 0; i < library->events.count; i++) {
        if (library->events.items[i].sprite.id == asset->id) {
            *event = library->events.items[i];
            ARRAY_REMOVE(library->events, i);
            return true;
        }
    }
    return false;
}

static void add_event(wisp_library *library, const Asset *asset, wisp_status status,
                      bool was_ready) {
    wisp_load_event event = {.sprite = {asset->id}, .status = status, .was_ready = was_ready};
    wisp_load_event earlier;
    if (remove_event(library, asset, &earlier) && !earlier.was_ready) {
        // The host has yet to hear of the first version, so it hears how things stand.
        event.was_ready = false;
        event.status = asset->sprite ? WISP_OK : status;
    }
    if (!ARRAY_PUSH(library->events, event))
        host_log(&library->host, WISP_LOG_WARNING, "%s: out of memory", asset->name);
}

static bool is_outdated(const Load *load) {
    for (size_t i = 0; i < load->changed.count; i++)
        if (file_names_hold(&load->attempt.files, load->changed.items[i]))
            return true;
    return false;
}

// For a load that has run. One that is outdated is started over, and leaves the asset loading.
static wisp_status take_in(wisp_library *library, Asset *asset, wisp_log_level level) {
    Load *load = asset->load;
    if (is_outdated(load) && background_start(library, asset) == WISP_OK)
        return WISP_OK;
    const bool was_ready = asset->sprite != NULL, is_new = load->attempt.sprite != NULL;
    const wisp_status status = attempt_take_in(&load->attempt, library, asset, level);
    release_load(library, asset);
    if (is_new || status != WISP_OK)
        add_event(library, asset, status, was_ready);
    return status;
}

wisp_status background_finish(wisp_library *library, Asset *asset, wisp_log_level level) {
    wisp_status status = WISP_OK;
    while (asset->load) {
        if (!claim_and_run(asset->load))
            await_job(library, asset->load);
        status = take_in(library, asset, level);
    }
    return status;
}

wisp_status load_now(wisp_library *library, Asset *asset) {
    const bool was_ready = asset->sprite != NULL, is_awaited = asset->load != NULL;
    release_load(library, asset);
    background_reap(library); // for a host that never polls
    Attempt attempt;
    if (attempt_prepare(&attempt, library, asset, false)) {
        attempt_read(&attempt, &library->host);
        attempt_build(&attempt, &library->host);
    }
    const wisp_status status = attempt_take_in(&attempt, library, asset, WISP_LOG_ERROR);
    attempt_free(&attempt);
    if (is_awaited)
        add_event(library, asset, status, was_ready);
    return status;
}

void background_forget(wisp_library *library, Asset *asset) {
    release_load(library, asset);
    remove_event(library, asset, &(wisp_load_event){0});
}

// Discarding what one job leaves may start another.
static void await_all_jobs(wisp_library *library) {
    while (library->loads.count > 0) {
        for (size_t i = 0; i < library->loads.count; i++)
            await_job(library, library->loads.items[i]);
        background_reap(library);
    }
}

void background_stop(wisp_library *library) {
    await_all_jobs(library);
    free(library->loads.items);
    free(library->events.items);
}

void wisp_finish_loads(wisp_library *library) {
    if (library->loads.count == 0)
        return;
    // The workers start from the oldest, so this thread helps from the newest.
    for (size_t i = library->loads.count; i-- > 0;)
        claim_and_run(library->loads.items[i]);
    for (size_t i = 0; i < library->assets.count; i++)
        if (library->assets.items[i].load)
            background_finish(library, &library->assets.items[i], WISP_LOG_WARNING);
    await_all_jobs(library);
}

static double seconds_now(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// Whether it has run, after running it here if no worker will and this frame has time left.
static bool make_ready(wisp_library *library, Load *load) {
    if (load->ticket && !load->job_has_ended)
        return false;
    await_job(library, load);
    if (!load->is_claimed && library->polled_seconds < POLL_SECONDS) {
        const double start = seconds_now();
        claim_and_run(load);
        library->polled_seconds += seconds_now() - start;
    }
    return load->is_claimed;
}

bool wisp_poll_load(wisp_library *library, wisp_load_event *event) {
    for (size_t i = 0; library->events.count == 0 && i < library->loads.count; i++) {
        Load *load = library->loads.items[i];
        if (load->owner.id && make_ready(library, load))
            take_in(library, library_asset(library, load->owner), WISP_LOG_WARNING);
    }
    if (library->events.count == 0) {
        background_reap(library);
        library->polled_seconds = 0;
        return false;
    }
    if (event)
        *event = library->events.items[0];
    ARRAY_REMOVE(library->events, 0);
    return true;
}

uint32_t wisp_count_pending_loads(const wisp_library *library) {
    uint32_t count = 0;
    for (size_t i = 0; i < library->loads.count; i++)
        count += library->loads.items[i]->owner.id != 0;
    return count;
}

void wisp_file_changed(wisp_library *library, const char *name) {
    const Hash hash = name ? file_name_hash(name) : (Hash){0};
    for (size_t i = BUILT_IN_SLOTS; i < library->assets.count; i++) {
        Asset *asset = &library->assets.items[i];
        if (!asset->name || asset->skin > 0)
            continue;
        // What a running load reads is known only once it has ended.
        if (!name || file_names_hold(&asset->files, hash) ||
            (asset->load && asset->load->is_claimed && !ARRAY_PUSH(asset->load->changed, hash)))
            background_start(library, asset);
    }
}
