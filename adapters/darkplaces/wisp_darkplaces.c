// Makes DarkPlaces draw sprite files through wisp. It is linked into the engine's unedited source:
// the linker's --wrap=NAME sends the engine's calls of NAME to __wrap_NAME here, and __real_NAME is
// the engine's own. build.sh has the options.
//
// A model that wisp takes gets a Draw function which adds its entity to wisp's frame. The engine so
// goes on deciding what is visible.
#include "quakedef.h"

#include "r_shadow.h"

#include <wisp/quake.h>

void __real_Render_Init(void);
dp_model_t *__real_Mod_ForName(const char *name, qboolean crash, qboolean checkdisk,
                               const char *parent);
void __real_R_MeshQueue_RenderTransparent(void);

enum { MAX_WORDS = 8, FRAME_COUNT = 65536 };

static wisp_quake *quake;

// What the engine lends wisp

static wisp_status read_file(void *user, const char *name, size_t max_size, wisp_file *file) {
    (void)user;
    qfile_t *stream = FS_FileType(name) == FS_FILETYPE_FILE ? FS_OpenVirtualFile(name, true) : NULL;
    if (!stream)
        return WISP_ERROR_NOT_FOUND;
    const size_t size = (size_t)FS_FileSize(stream);
    void *data = size <= max_size ? malloc(size + 1) : NULL;
    if (data)
        *file = (wisp_file){.data = data, .size = (size_t)FS_Read(stream, data, size)};
    FS_Close(stream);
    return data ? WISP_OK : size > max_size ? WISP_ERROR_LIMIT : WISP_ERROR_MEMORY;
}

static void release_file(void *user, const wisp_file *file) {
    (void)user;
    free((void *)file->data);
}

static wisp_status list_folder(void *user, const char *folder, wisp_add_entry *add, void *listing) {
    (void)user;
    char text[MAX_OSPATH];
    fssearch_t *found = FS_Search(va(text, sizeof text, "%s*", folder), true, true);
    if (!found)
        return WISP_ERROR_NOT_FOUND;
    for (int i = 0; i < found->numfilenames; i++) {
        const char *path = found->filenames[i];
        const char *slash = FS_FileType(path) == FS_FILETYPE_FILE ? "" : "/";
        if (!add(listing, va(text, sizeof text, "%s%s", path + strlen(folder), slash)))
            break;
    }
    FS_FreeSearch(found);
    return WISP_OK;
}

// A caret starts a colour code unless it is doubled.
static void print(void *user, wisp_log_level level, const char *message) {
    (void)user, (void)level;
    char line[MAX_INPUTLINE];
    size_t length = 0;
    for (; *message && length + 2 < sizeof line; message++) {
        if (*message == '^')
            line[length++] = '^';
        line[length++] = *message;
    }
    Con_Printf("%.*s\n", (int)length, line);
}

static wisp_gl_function load_gl(void *user, const char *name) {
    (void)user;
    return (wisp_gl_function)GL_GetProcAddress(name);
}

static void map_light(void *user, const float origin[3], float rgb[3]) {
    (void)user;
    float ambient[3], diffuse[3], direction[3];
    R_CompleteLightPoint(ambient, diffuse, direction, origin, LP_LIGHTMAP | LP_RTWORLD,
                         r_refdef.scene.lightmapintensity, r_refdef.scene.ambientintensity);
    VectorMA(ambient, 0.5F, diffuse, rgb);
}

static double read_cvar(void *user, const char *name) {
    (void)user;
    return Cvar_VariableValue(name);
}

// Starting

static void run_command(void) {
    const char *words[MAX_WORDS];
    const int count = min(Cmd_Argc(), MAX_WORDS);
    for (int i = 0; i < count; i++)
        words[i] = Cmd_Argv(i);
    wisp_quake_run_command(quake, words, (uint32_t)count);
}

// A dedicated server needs the sprites' sizes, and never starts the renderer.
static void create_once(void) {
    const wisp_host host = {.read_file = read_file,
                            .release_file = release_file,
                            .log = print,
                            .list_folder = list_folder};
    const wisp_quake_desc desc = {
        .host = &host, .load_gl = load_gl, .map_light = map_light, .read_cvar = read_cvar};
    if (!quake && wisp_quake_create(&desc, &quake) != WISP_OK)
        Sys_Error("wisp: out of memory");
}

// Models

static void add_entity(entity_render_t *from) {
    wisp_quake_entity entity = {.model = from->model->name,
                                .number = (uint32_t)max(from->entitynumber, 0),
                                .frame = from->framegroupblend[0].frame,
                                .skin = from->skinnum,
                                .scale = from->scale,
                                .alpha = from->alpha,
                                .flags = (from->effects & EF_ADDITIVE ? WISP_ENTITY_ADDITIVE : 0) |
                                         (from->effects & EF_NOSHADOW ? WISP_ENTITY_NO_SHADOW : 0),
                                .start = from->framegroupblend[0].start};
    vec3_t forward, left, up;
    Matrix4x4_ToVectors(&from->matrix, forward, left, up, entity.origin);
    AnglesFromVectors(entity.angles, forward, up, false);
    VectorCopy(from->colormod, entity.tint);
    if (entity.alpha > 0 && entity.scale > 0)
        wisp_quake_add_entity(quake, &entity);
}

// The engine draws .spr and .sp2 itself, unless sprites.json replaces them.
static bool is_for_wisp(const char *name) {
    const char *extension = FS_FileExtension(name);
    if (strcasecmp(extension, "spr") != 0 && strcasecmp(extension, "sp2") != 0)
        return wisp_quake_takes_model(quake, name, NULL, 0);
    return wisp_quake_is_replaced(quake, name);
}

// Every frame number must count as valid, because wisp picks the sequence.
static void make_sprite_model(dp_model_t *model) {
    if (model->mempool)
        Mod_UnloadModel(model);
    model->used = model->loaded = true;
    model->type = mod_null;
    model->modeldatatypestring = "wisp";
    model->Draw = add_entity;
    model->numframes = model->numskins = FRAME_COUNT;
    wisp_quake_precache(quake, model->name, model->normalmins, model->normalmaxs);
    model->radius = max(VectorLength(model->normalmins), VectorLength(model->normalmaxs));
    model->radius2 = model->radius * model->radius;
    for (int i = 0; i < 3; i++) {
        model->yawmins[i] = model->rotatedmins[i] = -model->radius;
        model->yawmaxs[i] = model->rotatedmaxs[i] = model->radius;
    }
}

dp_model_t *__wrap_Mod_ForName(const char *name, qboolean crash, qboolean checkdisk,
                               const char *parent) {
    create_once();
    if (!is_for_wisp(name))
        return __real_Mod_ForName(name, crash, checkdisk, parent);
    dp_model_t *model = Mod_FindName(name, parent);
    make_sprite_model(model);
    return model;
}

// The engine's events

// At a video restart the engine loads every model that is in use again, by a call that no wrap can
// reach. wisp's are marked as unused until that is over.
static void for_each_sprite_model(void (*visit)(dp_model_t *model)) {
    dp_model_t **const lists[] = {sv.models, cl.model_precache, cl.csqc_model_precache};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++)
        for (int i = 0; i < MAX_MODELS; i++)
            if (lists[list][i] && is_for_wisp(lists[list][i]->name))
                visit(lists[list][i]);
}

static void mark_unused(dp_model_t *model) {
    model->used = false;
}

// The game folder, and with it sprites.json, may have changed.
static void start_video(void) {
    wisp_quake_run_command(quake, &(const char *){"wisp_reload"}, 1);
    for_each_sprite_model(make_sprite_model);
}

static void stop_video(void) {
    for_each_sprite_model(mark_unused);
    wisp_quake_stop_video(quake, false);
}

static void begin_map(void) {
    wisp_quake_new_map(quake, cl.worldname);
}

void __wrap_Render_Init(void) {
    __real_Render_Init();
    create_once();
    const wisp_quake_cvar_info *cvar;
    for (uint32_t i = 0; (cvar = wisp_quake_get_cvar(i)); i++)
        if (!Cvar_FindVar(cvar->name))
            Cvar_Get(cvar->name, cvar->default_value, CVAR_SAVE, cvar->help);
    for (uint32_t i = 0; wisp_quake_get_command(i); i++)
        Cmd_AddCommand(wisp_quake_get_command(i)->name, run_command,
                       wisp_quake_get_command(i)->help);
    R_RegisterModule("wisp", start_video, stop_video, begin_map, NULL, NULL);
}

// Drawing

// The engine's fog is by distance. Of its two curves, wisp has the one of r_fog_exp2, and the other
// is matched where half of a colour is left.
static void add_fog(wisp_view *view) {
    const float density = r_refdef.fogenabled ? r_refdef.fog_density : 0;
    view->fog.density = density * (Cvar_VariableValue("r_fog_exp2") ? 0.64F : 0.3075F);
    VectorCopy(r_refdef.fogcolor, view->fog.color);
    view->radial_fog = true;
}

static void draw_opaque_sprites(void) {
    for (int i = 0; i < r_refdef.scene.numlights; i++) {
        const rtlight_t *light = r_refdef.scene.lights[i];
        vec3_t color;
        VectorScale(light->currentcolor, 128 / max(light->radius, 1), color);
        wisp_quake_add_light(quake, light->shadoworigin, light->radius, color);
    }
    const r_viewport_t *port = &r_refdef.view.viewport;
    wisp_view view = {.viewport = {port->x, port->y, port->width, port->height},
                      .time = r_refdef.scene.time,
                      .multisampled = vid.samples > 1 && r_shadow_viewfbo == 0};
    Matrix4x4_ToArrayFloatGL(&port->viewmatrix, view.view);
    Matrix4x4_ToArrayFloatGL(&port->projectmatrix, view.projection);
    add_fog(&view);
    GL_DepthRange(0, 1); // The weapon may have been drawn last, into a shorter range.
    wisp_quake_prepare_frame(quake, &view);
    wisp_quake_draw_opaque(quake);
}

// The engine has drawn all that is opaque, and draws its glass, water and particles here.
void __wrap_R_MeshQueue_RenderTransparent(void) {
    draw_opaque_sprites();
    __real_R_MeshQueue_RenderTransparent();
    GL_DepthRange(0, 1);
    wisp_quake_draw_blended(quake);
}
