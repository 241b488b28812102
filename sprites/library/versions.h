// What all jobs that make a new version of a loaded sprite share: they reuse what they can of the
// old one, and renew its skins along with it.
#ifndef SPRITES_LIBRARY_VERSIONS_H
#define SPRITES_LIBRARY_VERSIONS_H

#include "sprites/library/library.h"
#include "sprites/load/job.h"

// Begins a job for the asset. Returns false if memory runs out. Free the job either way.
bool version_begin_job(LoadJob *job, wisp_library *library, const Asset *asset, LoadKind kind);
// Moves the job's source, sprite and skins into the asset.
void version_install(wisp_library *library, Asset *asset, LoadJob *job);

// Whether decoding the sprite again would take enough of a frame to be left to a worker.
bool is_worth_a_worker(const wisp_library *library, const Sprite *sprite);

#endif
