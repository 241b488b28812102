// Maps of every kind, behind one interface. map_load finds a file and hands it to the loader for
// its extension, which fills a Map (data/). The engine then draws the map's mesh and asks the
// queries below.
//
//   .bsp       bsp_file/ reads and checks it ------------+
//   .map       compile/ builds it, light/ bakes it ------+--> a Bsp (bsp/) --> Map
//   .aseprite  painted/ cuts its layers into tiles --------------------------> Map
//
// brush_map.c runs the steps of the first two, and textures/ makes their materials. The rest of the
// engine includes this header, stage_map.h, and painted.h and solid.h in painted/.
#ifndef ENGINE_MAPS_MAP_H
#define ENGINE_MAPS_MAP_H

#include "engine/maps/data/map_request.h"

// Loads a map. `typed` is a name under maps/, a path, or "void" for an empty map. On failure it
// logs the cause and returns null. Free the map with map_destroy.
Map *map_load(const MapRequest *request, const char *typed, Lookup lookup);
// Adds the name of every map under maps/, and "void".
void map_list(const SearchPath *files, Strings *names);
// Whether the name ends in .bsp or .map. An Aseprite file does not count, as it may be a sprite.
bool is_map_file(const char *name);
// Whether a file that the user names or drops should open as a map. An Aseprite file does if its
// folder is called `maps`.
bool opens_as_map(const char *path);

// The fog that the worldspawn's `fog` key describes: a density, and optionally a colour.
wisp_fog map_fog(const Map *map);
// Replaces the list's contents with the surfaces that may be visible, nearest first.
void map_find_visible(Map *map, const MapView *view, SurfaceList *surfaces);
// Moves the hull along a line, and stops it just short of the first thing that it hits. A trace
// that starts inside a wall hits nothing until it has left that wall. Closed doors stop points,
// but not the player.
Trace map_trace(const Map *map, Hull hull, vec3s from, vec3s to);
// Opens the doors that are near the eye, and closes all others.
void map_open_doors(Map *map, vec3s eye);
bool map_is_in_liquid(const Map *map, vec3s point);
// If a player at `origin` touches a trigger_teleport, sets its new origin and yaw and returns true.
bool map_teleport(const Map *map, vec3s origin, vec3s *to, float *yaw);
// The RGB light on the floor below a point. Full light is 1, and a point with no floor gets that.
vec3s map_light_at(const Map *map, vec3s point);
// Writes the same light as a part for each of its styles, and returns their number.
uint32_t map_light_parts_at(const Map *map, vec3s point,
                            wisp_light_part parts[WISP_MAX_LIGHT_PARTS]);
// Updates the light styles and the mesh's lightmap for a time in seconds, and returns the rows that
// changed.
RowRange map_animate_light(Map *map, double time);

#endif
