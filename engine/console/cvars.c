#include "engine/console/cvars.h"

#include "engine/base/numbers.h"

#include <stdio.h>

static const char WORD_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

static const char *const TEXTURE_MODES[] = {
    "GL_NEAREST", "GL_NEAREST_MIPMAP_NEAREST", "GL_NEAREST_MIPMAP_LINEAR",
    "GL_LINEAR",  "GL_LINEAR_MIPMAP_NEAREST",  "GL_LINEAR_MIPMAP_LINEAR",
    NULL};

#define NAMED(field) #field, offsetof(Cvars, field)
#define SWITCH(initial) CVAR_WHOLE, initial, 0, 1

const Cvar CVARS[] = {
    {NAMED(gl_texturemode), CVAR_CHOICE, "GL_LINEAR_MIPMAP_LINEAR", .choices = TEXTURE_MODES,
     .saved = true, .help = "The filter for the world, and for sprites with no filter setting"},
    {NAMED(r_interpolation), CVAR_WHOLE, "1", 0, 2, .saved = true,
     .help = "Crossfades: 0 none, 1 for sprites with the interpolate setting, 2 for all"},
    {NAMED(r_sprite_memory), CVAR_NUMBER, "64", 0.0001, 1048576, .saved = true,
     .help = "MiB for one sprite; a larger one is reduced until it fits"},
    {NAMED(r_sprite_memory_total), CVAR_NUMBER, "1024", 0.0001, 1048576, .saved = true,
     .help = "MiB for all sprites; the largest are reduced first"},
    {NAMED(r_sprite_compress), CVAR_WHOLE, "1", 0, 2, .saved = true,
     .help = "Compresses sprites: 0 never, 1 to fit memory if that beats halving, 2 always"},
    {NAMED(r_clearcolor), CVAR_COLOR, "0 0 0", 0, 1, .saved = true,
     .help = "The colour of empty space"},
    {NAMED(r_shadows), SWITCH("1"), .saved = true, .help = "The top-down shadow"},
    {NAMED(r_shadow_pitch), CVAR_NUMBER, "-90", -90, 0, .saved = true,
     .help = "How steeply the top-down light falls: -90 is straight down"},
    {NAMED(r_shadow_yaw), CVAR_NUMBER, "0", -360, 360, .saved = true,
     .help = "The way that the top-down light travels when slanted"},
    {NAMED(r_shadow_darkness), CVAR_NUMBER, "0.5", 0, 1, .saved = true,
     .help = "The share of map light that the top-down shadow takes"},
    {NAMED(r_shadow_max_depth), CVAR_NUMBER, "256", 0, 65536, .saved = true,
     .help = "How far past its caster the top-down shadow reaches"},
    {NAMED(r_shadow_contact), SWITCH("0"), .saved = true,
     .help = "Gives upright casters a soft patch under their feet"},
    {NAMED(r_shadow_lights), CVAR_WHOLE, "4", 0, 16, .saved = true,
     .help = "How many of the nearest dynamic lights cast shadows"},
    {NAMED(r_shadow_size), CVAR_WHOLE, "1024", 128, 4096, .saved = true,
     .help = "Texels across a shadow map; more is sharper and slower"},
    {NAMED(r_showshadows), SWITCH("0"), .help = "Shows the shadow maps"},
    {NAMED(r_showatlas), SWITCH("0"), .help = "Shows the texture pages that hold the sprites"},
    {NAMED(r_showbounds), SWITCH("0"),
     .help = "Outlines the nearest sprites, and marks their origins and the floor below"},
    {NAMED(r_wateralpha), CVAR_NUMBER, "1", 0.01, 1, .saved = true,
     .help = "How opaque liquids are in a map that does not say"},
    {NAMED(r_speeds), SWITCH("0"), .help = "Shows the frame's time, sprites and draw calls"},
    {NAMED(r_novis), SWITCH("0"), .help = "Ignores the map's visibility data"},
    {NAMED(fov), CVAR_NUMBER, "90", 1, 179, .saved = true,
     .help = "Degrees across a 4:3 window; a wider one sees more"},
    {NAMED(gamma), CVAR_NUMBER, "1", 0.25, 2, .saved = true,
     .help = "Under 1 brightens the map and its sprites, and over 1 darkens them"},
    {NAMED(timescale), CVAR_NUMBER, "1", 0, 16,
     .help = "The speed of animations and the demo game; the player keeps its own"},
    {NAMED(vid_vsync), SWITCH("1"), .saved = true, .help = "Waits for the screen between frames"},
    {NAMED(vid_fsaa), CVAR_WHOLE, "0", 0, 32, .saved = true,
     .help = "Samples for each pixel, which smooth edges; 0 or 1 is off"},
    {NAMED(r_smooth_cutouts), SWITCH("1"), .saved = true,
     .help = "With vid_fsaa, smooths the outlines of cut-outs too"},
    {NAMED(nohud), SWITCH("0"), .help = "Hides the HUD, the crosshair and notices"},
    {NAMED(crosshair), SWITCH("1"), .saved = true, .help = "Marks the middle of the view"},
    {NAMED(map_entities), SWITCH("1"), .help = "0 makes the next map load its world alone"},
    {NAMED(gfx_autospawn), SWITCH("1"), .saved = true,
     .help = "Shows new sprite files in front of the camera"},
    {NAMED(language), CVAR_WORD, "", .saved = true,
     .help = "With de, files under locale/de/ stand in for the others"},
    {NAMED(cache_size), CVAR_NUMBER, "1024", 0, 1048576, .saved = true,
     .help = "MiB on disk for decoded sprites and baked light; 0 keeps none"},
    {NAMED(g_play), CVAR_WHOLE, "1", 0, 2,
     .help = "The demo game in the next map: 0 never, 1 if it has ghouls, 2 always"},
    {NAMED(g_autopause), CVAR_WHOLE, "1", 0, 2, .saved = true,
     .help = "Pauses while the window lacks focus: 0 never, 1 in the demo game, 2 always"},
    {NAMED(sensitivity), CVAR_NUMBER, "3", 0, 100, .saved = true,
     .help = "How fast the mouse turns"},
    {NAMED(m_invert), SWITCH("0"), .saved = true, .help = "Moving the mouse forward looks down"},
    {NAMED(fly_speed), CVAR_NUMBER, "320", 1, 100000, .saved = true, .help = "Units a second"},
    {0},
};

const Cvar *cvar_find(const char *name) {
    for (const Cvar *cvar = CVARS; cvar->name; cvar++)
        if (text_equal_nocase(cvar->name, name))
            return cvar;
    return NULL;
}

static bool in_range(const Cvar *cvar, double number) {
    return number >= cvar->min && number <= cvar->max;
}

bool cvar_parse(const Cvar *cvar, Cvars *values, const char *text) {
    void *field = (char *)values + cvar->offset;
    double number;
    float rgb[3];
    switch (cvar->type) {
    case CVAR_WHOLE:
        return parse_whole(text, (int32_t)cvar->min, (int32_t)cvar->max, field);
    case CVAR_NUMBER:
        if (!parse_number(text, &number) || !in_range(cvar, number))
            return false;
        *(double *)field = number;
        return true;
    case CVAR_COLOR:
        if (!parse_floats(text, 3, rgb) || !in_range(cvar, rgb[0]) || !in_range(cvar, rgb[1]) ||
            !in_range(cvar, rgb[2]))
            return false;
        memcpy(field, rgb, sizeof rgb);
        return true;
    case CVAR_WORD:
        if (strlen(text) >= WORD_BYTES || text[strspn(text, WORD_CHARACTERS)])
            return false;
        snprintf(field, WORD_BYTES, "%s", text);
        return true;
    case CVAR_CHOICE:
        for (int32_t i = 0; cvar->choices[i]; i++) {
            if (text_equal_nocase(text, cvar->choices[i])) {
                *(int32_t *)field = i;
                return true;
            }
        }
    }
    return false;
}

char *cvar_format(const Cvar *cvar, const Cvars *values) {
    const void *field = (const char *)values + cvar->offset;
    const float *rgb = field;
    if (cvar->type == CVAR_CHOICE)
        return string_copy(cvar->choices[*(const int32_t *)field]);
    if (cvar->type == CVAR_WORD)
        return string_copy(field);
    if (cvar->type == CVAR_COLOR)
        return string_format("%g %g %g", rgb[0], rgb[1], rgb[2]);
    return string_format("%.15g", cvar->type == CVAR_WHOLE ? *(const int32_t *)field
                                                           : *(const double *)field);
}

char *cvar_describe_range(const Cvar *cvar) {
    if (cvar->type == CVAR_WHOLE && cvar->max == cvar->min + 1)
        return string_format("%g or %g", cvar->min, cvar->max);
    if (cvar->type == CVAR_WORD)
        return string_format("up to %d letters, digits, - and _", WORD_BYTES - 1);
    if (cvar->type != CVAR_CHOICE)
        return string_format("%s from %.15g to %.15g",
                             cvar->type == CVAR_COLOR   ? "\"r g b\", each"
                             : cvar->type == CVAR_WHOLE ? "a whole number"
                                                        : "a number",
                             cvar->min, cvar->max);
    Writer text = {0};
    for (size_t i = 0; cvar->choices[i]; i++)
        write_format(&text, "%s%s", i == 0 ? "one of " : ", ", cvar->choices[i]);
    return string_take(&text);
}
