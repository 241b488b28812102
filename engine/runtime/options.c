#include "engine/runtime/options.h"

#include "engine/base/numbers.h"
#include "engine/maps/light/sun_direction.h"

// Growing the atlas takes a while, so a window keeps room for the next file that is dropped in.
enum { SPARE_BYTES = 40 << 20 };

static wisp_options options_of(const Cvars *cvars) {
    wisp_options options = wisp_default_options();
    options.texture_mode = (wisp_texture_mode)cvars->gl_texturemode;
    options.interpolation = (wisp_interpolation)cvars->r_interpolation;
    options.sprite_memory = bytes_from_mebibytes(cvars->r_sprite_memory);
    options.sprite_memory_total = bytes_from_mebibytes(cvars->r_sprite_memory_total);
    options.sprite_compression = (wisp_compression)cvars->r_sprite_compress;
    options.host_resets_state = true; // see display_reset_state
    options.smooth_cutouts = cvars->r_smooth_cutouts;
    options.shadows = cvars->r_shadows;
    options.shadow_contact = cvars->r_shadow_contact;
    options.shadow_pitch = (float)cvars->r_shadow_pitch;
    options.shadow_yaw = (float)cvars->r_shadow_yaw;
    options.shadow_darkness = (float)cvars->r_shadow_darkness;
    options.shadow_max_depth = (float)cvars->r_shadow_max_depth;
    options.shadow_lights = (uint32_t)cvars->r_shadow_lights;
    options.shadow_size = (uint32_t)cvars->r_shadow_size;
    return options;
}

// A map slants the top-down shadow to match its sun, unless the user has set the slant.
static void apply_map_shadow(wisp_options *options, const Map *map) {
    const Dictionary *world = entity_list_find(&map->entities, "worldspawn");
    const wisp_options usual = wisp_default_options();
    if (!world || options->shadow_pitch != usual.shadow_pitch ||
        options->shadow_yaw != usual.shadow_yaw)
        return;
    parse_floats(entity_text(world, "_shadow_pitch"), 1, &options->shadow_pitch);
    parse_floats(entity_text(world, "_shadow_yaw"), 1, &options->shadow_yaw);
    options->shadow_pitch = CLAMP(-fabsf(options->shadow_pitch), -90, 0);
}

void engine_apply_render_options(Engine *engine) {
    const Cvars *cvars = &engine->console.cvars;
    wisp_options options = options_of(cvars);
    apply_map_shadow(&options, engine->level.map);
    const vec3s sun = map_sun_direction(&engine->level.map->entities);
    memcpy(options.map_light_direction, sun.raw, sizeof options.map_light_direction);
    options.upload_bytes = engine->is_real_time ? options.upload_bytes : 0;
    options.spare_bytes = engine->is_real_time ? SPARE_BYTES : 0;
    engine->services.defers_settings = engine->is_real_time;
    wisp_set_options(engine->screen.renderer, &options);
    display_set_vsync(&engine->screen.display, cvars->vid_vsync);
    wisp_set_hud_time(engine->elements.hud, clock_time(&engine->level.clock),
                      engine->services.log.time);
    if (!engine->is_real_time) // a headless command must take full effect before the next one
        engine->file_failed |= wisp_sync_sprites(engine->screen.renderer) != WISP_OK;
}
