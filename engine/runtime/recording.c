#include "engine/runtime/recording.h"

#include "engine/runtime/frame.h"

void recording_orbit(Engine *engine, const wisp_entity *entity, double turns) {
    Recording *recording = &engine->recording;
    recording->orbit = orbit_around(&engine->level, entity, engine->console.cvars.fov);
    recording->turns = turns;
    recording->camera = engine->level.player.camera;
    recording->map_number = engine->maps_entered;
}

static bool is_orbiting(const Engine *engine) {
    return engine->recording.turns != 0 && engine->recording.map_number == engine->maps_entered;
}

bool recording_stop(Engine *engine) {
    Recording *recording = &engine->recording;
    const bool saved =
        !engine_is_recording(engine) ||
        clip_file_close(&recording->clip, &engine->services.log, engine_notice_level(engine));
    if (is_orbiting(engine))
        engine->level.player.camera = recording->camera;
    *recording = (Recording){0};
    return saved;
}

bool recording_step(Engine *engine) {
    Recording *recording = &engine->recording;
    ClipFile *clip = &recording->clip;
    if (is_orbiting(engine))
        engine->level.player.camera =
            orbit_camera(&recording->orbit, engine->level.map,
                         recording->turns * clip->frames / clip->plan.count);
    draw_frame(engine, recording->has_hud ? DRAW_WITH_HUD : DRAW_CLEAN);
    if (!clip_file_add(clip, &engine->screen.display, &engine->services.log)) {
        recording_stop(engine);
        return false;
    }
    engine_advance(engine, 1 / clip->fps);
    return clip->frames < clip->plan.count || recording_stop(engine);
}
