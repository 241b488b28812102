#include "engine/console/reserved_names.h"

#include "engine/base/memory.h"

static const char NAMES[] =
    " +attack +back +forward +jump +left +lookdown +lookup +movedown +moveleft +moveright +moveup"
    " +right +speed alias bind bindlist cache_size camera cleanshot clear cmdlist crosshair "
    "cvarlist cycle draw echo ent exec find fly_speed fog fov g_autopause g_play gamestats "
    "gfx_autospawn gl_texturemode help language light m_invert map map_entities maps nextsequence"
    " noclip nohud path pause prevsequence quit r_clearcolor r_interpolation r_novis "
    "r_shadow_contact r_shadow_darkness r_shadow_lights r_shadow_max_depth r_shadow_pitch "
    "r_shadow_size r_shadow_yaw r_shadows r_showatlas r_showbounds r_showshadows r_speeds "
    "r_sprite_memory r_sprite_memory_total r_wateralpha reload remove reset restart saveents "
    "savesettings screenshot sensitivity set setpos settime setting spawn spritelist stage stats "
    "timeframes toggle toggleconsole togglehelp unalias unbind unbindall undraw vid_vsync viewpos"
    " virtualscreen wait ";

bool is_reserved_name(const char *name) {
    char *word = string_format(" %s ", name);
    const bool is_reserved = !strchr(name, ' ') && text_contains_nocase(NAMES, word);
    free(word);
    return is_reserved;
}
