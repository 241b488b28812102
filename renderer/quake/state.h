// The files in this folder implement <wisp/quake.h>, on top of the other public calls.
//
// replacements.c reads sprites.json, models.c holds the models by name, and entities.c turns an
// engine's entities into wisp's. console.c has the commands, cvars.c the cvars, view.c the eye, and
// quake.c joins them in a frame.
#ifndef RENDERER_QUAKE_STATE_H
#define RENDERER_QUAKE_STATE_H

#include "renderer/quake/entities.h"

struct wisp_quake {
    wisp_host host;
    wisp_quake_desc desc; // its host is the one above
    QuakeModels models;
    QuakeEntities entities;
    char *map_name; // owned; null before the first map

    wisp_renderer *renderer;
    bool has_video_failed; // in this context, which has been logged
    bool is_map_new;       // to the renderer, which has not uploaded its sprites yet
    wisp_options options;

    bool has_frame;
    float eye[3], forward[3]; // of the last frame
    float eye_light;          // the map's light there
    double next_check_time;   // for wisp_autoreload, on the clock of clock_seconds
    size_t next_checked;      // the model that it looks at then
};

#endif
