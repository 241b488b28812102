// Loads a map again on a worker thread, while the old version is still being drawn.
#ifndef ENGINE_LIVE_MAP_JOB_H
#define ENGINE_LIVE_MAP_JOB_H

#include "engine/maps/map.h"
#include "engine/platform/system.h"

typedef struct MapJob MapJob;

// The job uses a log and a progress callback of its own, in place of the request's. `saved_parts`
// is a sorted list of the map's other files that have just been saved. If one of those is broken,
// the job fails, so that the last good version stays.
MapJob *map_job_start(MapRequest request, const char *name, const Strings *saved_parts,
                      ThreadPriority priority);
bool map_job_is_done(MapJob *job);
// Runs from 0 to 1.
float map_job_progress(MapJob *job);

// Waits for the job and frees it. Returns the map, or null if the load failed. The job's messages
// are copied to `log` unless that is null, and its errors become warnings.
Map *map_job_finish(MapJob *job, Log *log);
// Stops the job as soon as possible, and frees it.
void map_job_cancel(MapJob *job);

#endif
