// sprites/load turns a name into a decoded sprite. It knows no library and never logs, so any
// thread can run it.
//
// A LoadJob takes two steps. source.h finds the sprite's files, and reads them through the host
// (fetch.h). build.h decodes them or asks the cache (cached.h), and applies the settings. If the
// sprite is loaded already, the job also judges whether the new version may replace that one.
#ifndef SPRITES_LOAD_JOB_H
#define SPRITES_LOAD_JOB_H

#include "sprites/load/source.h"

// What a new version is compared with. It is zeroed if no version is loaded. An optional file that
// does not exist counts as intact.
typedef struct PreviousVersion {
    Hash content;  // of all its files
    Hash settings; // of its settings file
    Hash members;  // of the files that hold its pixels
    size_t image_count;
    bool has_sheet;
    bool is_image_intact, are_settings_intact, are_defaults_intact, is_sheet_intact,
        is_palette_intact, are_maps_intact;
} PreviousVersion;

PreviousVersion describe_version(const SpriteSource *source, const Sprite *sprite);

// A skin that the job builds along with the sprite, if it is in use.
typedef struct PreparedSkin {
    Sprite *earlier; // a reference to the version in use, or null
    Sprite *sprite;  // owned; null until it is built, and if that failed
} PreparedSkin;

typedef ARRAY(PreparedSkin) PreparedSkins; // indexed by the skin's number

typedef enum LoadKind {
    LOAD_AFRESH,
    LOAD_REFRESH, // builds nothing if no file has changed
    // These two read no file. They begin with a `source`.
    LOAD_SETTING, // fails if an override is bad
    LOAD_SKIN,
} LoadKind;

typedef struct LoadJob {
    // The request.
    LoadKind kind;
    char *name;     // owned
    uint32_t flags; // WISP_LOAD_*
    uint32_t skin;  // for LOAD_SKIN
    // A reference to the first skin as it is loaded, or null. It may spare the job some decoding.
    Sprite *earlier;
    PreviousVersion previous;
    cJSON *overrides; // owned, or null; they carry over unless the settings file has changed
    // The job shares only these two with other threads. The flag may be null.
    Backlog *backlog;
    const CancelFlag *cancel;
    PreparedSkins skins;

    // The result, all of it owned. No failure and no sprite means that nothing had changed.
    Report report;
    SpriteSource *source;
    Sprite *sprite;
    FileNames files;
} LoadJob;

// The first step, which is short.
void load_job_read(LoadJob *job, const wisp_host *host);
// The second step. It does nothing if the first has failed.
void load_job_build(LoadJob *job, const wisp_host *host);

// Frees the source, the sprite and the skins' sprites, which is most of the job's memory.
void load_job_drop_result(LoadJob *job);
void load_job_free(LoadJob *job);

#endif
