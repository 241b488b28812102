// Loading a map again on a thread of its own, while the old one is still being drawn.
#ifndef ENGINE_LIVE_MAP_JOB_H
#define ENGINE_LIVE_MAP_JOB_H

#include "engine/maps/map.h"

typedef struct MapJob MapJob;

// The request's log and progress are replaced by the job's own. `parts` names the map's other
// files that have just been saved, sorted; it fails if one of those is broken.
MapJob *map_job_start(MapRequest request, const char *name, const Strings *parts);
bool map_job_is_done(MapJob *job);
// From 0 to 1.
float map_job_progress(MapJob *job);

// Waits for it, and frees it. Gives the map, or null if it failed. What it had to say goes to
// `log`, which may be null, errors as warnings.
Map *map_job_finish(MapJob *job, Log *log);
// Stops it as soon as it can, and frees it.
void map_job_give_up(MapJob *job);

#endif
