// A renderer for an unmodified ioquake3: `+set cl_renderer wisp`. It takes the models that are
// sprites, and passes all else on to the stock renderer (stock.h). host.h lends wisp the engine's
// files and console, and map_sprites.h reads the sprites that a map places.
//
// The engine unloads its renderer at a video restart. This one is linked to stay, and keeps its
// sprites.
#include "adapters/ioquake3/host.h"
#include "adapters/ioquake3/map_sprites.h"
#include "adapters/ioquake3/stock.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <cglm/cglm.h>

// The stock renderer has at most 1024 models, and a scene at most 32 lights.
enum { FIRST_SPRITE_MODEL = 1 << 16, MAX_MODELS = 1024, MAX_ENTITIES = 16384, MAX_LIGHTS = 32 };
enum { NAME_BYTES = 256, MAX_WORDS = 8 };

typedef struct SceneLight {
    float origin[3], radius, color[3];
} SceneLight;

static Q3Engine engine;
static const Q3Renderer *stock;
static wisp_quake *quake;

static char map[NAME_BYTES]; // empty if none is loaded
static char models[MAX_MODELS][NAME_BYTES];
static int32_t model_count;
// With a gamma ramp, the engine draws everything darker and has the screen brighten it.
static float white;

// The scene that the game is building, which may be one without a world.
static wisp_quake_entity entities[MAX_ENTITIES];
static SceneLight lights[MAX_LIGHTS];
static size_t entity_count, light_count;

static wisp_gl_function load_gl(void *user, const char *name) {
    (void)user;
    return (wisp_gl_function)SDL_GL_GetProcAddress(name);
}

// A sprite shows no side of its own to the directed light, so it gets about a sphere's share of it.
// The stock renderer adds an eighth of full light to every model.
static void map_light(void *user, const float origin[3], float rgb[3]) {
    (void)user;
    const float DIRECTED_SHARE = 0.5F;
    float ambient[3], directed[3], direction[3];
    const bool has_grid = stock->light_for_point(origin, ambient, directed, direction);
    for (int i = 0; i < 3; i++)
        rgb[i] =
            has_grid ? (ambient[i] + DIRECTED_SHARE * directed[i]) / (255 * white) + 0.125F : 1;
}

static void run_command(void) {
    const char *words[MAX_WORDS];
    const int32_t count = SDL_min(engine.word_count(), MAX_WORDS);
    for (int32_t i = 0; i < count; i++)
        words[i] = engine.word(i);
    wisp_quake_run_command(quake, words, (uint32_t)count);
}

static void begin_registration(Q3Video *video) {
    stock->begin_registration(video);
    const int32_t bits =
        video->has_gamma && video->is_fullscreen ? engine.cvar_integer("r_overBrightBits") : 0;
    white = 1.0F / (float)(1 << SDL_clamp(bits, 0, 2));

    const wisp_host host = q3_host(&engine);
    const wisp_quake_desc desc = {
        .host = &host, .load_gl = load_gl, .map_light = map_light, .read_cvar = q3_read_cvar};
    if (quake) // The game folder, and with it sprites.json, may have changed.
        wisp_quake_run_command(quake, &(const char *){"wisp_reload"}, 1);
    else if (wisp_quake_create(&desc, &quake) != WISP_OK)
        engine.fail(Q3_ERROR_FATAL, "wisp: out of memory");
    wisp_quake_set_white(quake, white);
    const wisp_quake_cvar_info *cvar;
    for (uint32_t i = 0; (cvar = wisp_quake_get_cvar(i)); i++)
        engine.describe_cvar(engine.get_cvar(cvar->name, cvar->default_value, Q3_CVAR_IS_SAVED),
                             cvar->help);
    for (uint32_t i = 0; wisp_quake_get_command(i); i++) {
        engine.remove_command(wisp_quake_get_command(i)->name);
        engine.add_command(wisp_quake_get_command(i)->name, run_command);
    }
}

static void shut_down(Q3Bool destroys_window) {
    for (uint32_t i = 0; wisp_quake_get_command(i); i++)
        engine.remove_command(wisp_quake_get_command(i)->name);
    if (quake && destroys_window)
        wisp_quake_stop_video(quake, false);
    *map = '\0';
    model_count = 0;
    entity_count = light_count = 0;
    stock->shut_down(destroys_window);
    if (destroys_window)
        stock_close();
}

static void load_world(const char *name) {
    stock->load_world(name);
    SDL_strlcpy(map, name, sizeof map);
}

// The game has now registered the map's models.
static void end_registration(void) {
    stock->end_registration();
    if (*map)
        begin_map_with_sprites(quake, &engine, map);
}

static Q3Model register_model(const char *name) {
    if (!wisp_quake_takes_model(quake, name, NULL, 0))
        return stock->register_model(name);
    int32_t index = 0;
    while (index < model_count && SDL_strcasecmp(models[index], name) != 0)
        index++;
    if (index == MAX_MODELS || strlen(name) >= NAME_BYTES) {
        engine.print(Q3_PRINT_ALWAYS, "^3%s: the name is too long, or there are over %d sprites\n",
                     name, MAX_MODELS);
        return 0;
    }
    if (index == model_count)
        SDL_strlcpy(models[model_count++], name, NAME_BYTES);
    return wisp_quake_precache(quake, name, NULL, NULL) == WISP_ERROR_NOT_FOUND
               ? 0
               : FIRST_SPRITE_MODEL + index;
}

// Returns null for one of the stock renderer's models.
static const char *sprite_name(Q3Model model) {
    return model >= FIRST_SPRITE_MODEL && model - FIRST_SPRITE_MODEL < model_count
               ? models[model - FIRST_SPRITE_MODEL]
               : NULL;
}

static void model_bounds(Q3Model model, float mins[3], float maxs[3]) {
    if (sprite_name(model))
        wisp_quake_precache(quake, sprite_name(model), mins, maxs);
    else
        stock->model_bounds(model, mins, maxs);
}

// A sprite has no tags, like the stock renderer's model 0.
static Q3Bool find_tag(Q3Tag *tag, Q3Model model, int32_t from, int32_t to, float fraction,
                       const char *name) {
    return stock->find_tag(tag, sprite_name(model) ? 0 : model, from, to, fraction, name);
}

static void clear_scene(void) {
    entity_count = light_count = 0;
    stock->clear_scene();
}

// A game adds a model again with a shader of its own to give it a glow, which a sprite cannot show.
static void add_entity(const Q3Entity *entity) {
    const char *model = entity->type == Q3_ENTITY_MODEL ? sprite_name(entity->model) : NULL;
    if (!model) {
        stock->add_entity(entity);
        return;
    }
    if (entity->custom_shader || entity->flags & Q3_ONLY_IN_MIRRORS || entity_count == MAX_ENTITIES)
        return;
    const float *forward = entity->axes[0];
    const float scale = hypotf(hypotf(forward[0], forward[1]), forward[2]);
    if (entity->has_scale && scale == 0)
        return;
    entities[entity_count++] =
        (wisp_quake_entity){.model = model,
                            .frame = entity->frame,
                            .skin = entity->skin,
                            .origin = {entity->origin[0], entity->origin[1], entity->origin[2]},
                            .angles = {glm_deg(atan2f(-forward[2], hypotf(forward[0], forward[1]))),
                                       glm_deg(atan2f(forward[1], forward[0])),
                                       glm_deg(atan2f(entity->axes[1][2], entity->axes[2][2]))},
                            .scale = entity->has_scale ? scale : 1,
                            .flags = entity->flags & Q3_NO_SHADOW ? WISP_ENTITY_NO_SHADOW : 0,
                            .start = entity->start_seconds};
}

static void keep_light(const float origin[3], float radius, float red, float green, float blue) {
    if (light_count < MAX_LIGHTS && radius > 0)
        lights[light_count++] =
            (SceneLight){{origin[0], origin[1], origin[2]}, radius, {red, green, blue}};
}

static void add_light(const float origin[3], float radius, float red, float green, float blue) {
    keep_light(origin, radius, red, green, blue);
    stock->add_light(origin, radius, red, green, blue);
}

static void add_additive_light(const float origin[3], float radius, float red, float green,
                               float blue) {
    keep_light(origin, radius, red, green, blue);
    stock->add_additive_light(origin, radius, red, green, blue);
}

// The world is drawn before wisp's frame is prepared, so it gets the sprites' lights a frame late.
static void light_world_by_sprites(void) {
    size_t count = 0;
    const wisp_renderer *renderer = wisp_quake_renderer(quake);
    const wisp_light *all = renderer ? wisp_get_lights(renderer, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const float *color = all[i].color;
        const float excess = fmaxf(1, fmaxf(color[0], fmaxf(color[1], color[2])));
        if (all[i].host_number == 0)
            stock->add_light(all[i].origin, all[i].radius, color[0] / excess, color[1] / excess,
                             color[2] / excess);
    }
}

// The far plane moves in each frame, so the projection is read from what has just been drawn.
static wisp_view read_view(const Q3Scene *scene) {
    void (*get_floats)(GLenum, GLfloat *) =
        (void (*)(GLenum, GLfloat *))load_gl(NULL, "glGetFloatv");
    void (*get_integers)(GLenum, GLint *) =
        (void (*)(GLenum, GLint *))load_gl(NULL, "glGetIntegerv");
    wisp_quake_eye eye = {.time = scene->milliseconds / 1000.0};
    memcpy(eye.origin, scene->origin, sizeof eye.origin);
    memcpy(eye.axes, scene->axes, sizeof eye.axes);
    get_integers(GL_VIEWPORT, eye.viewport);
    wisp_view view = wisp_quake_make_view(&eye);
    get_floats(GL_PROJECTION_MATRIX, view.projection);
    GLint sample_buffers = 0;
    get_integers(GL_SAMPLE_BUFFERS, &sample_buffers);
    view.multisampled = sample_buffers > 0;
    return view;
}

static void draw_sprites(const Q3Scene *scene) {
    const float QUAKE_FULL_LIGHT =
        128; // Here a light gives its colour at its centre, whatever its radius.
    for (size_t i = 0; i < entity_count; i++)
        wisp_quake_add_entity(quake, &entities[i]);
    for (size_t i = 0; i < light_count; i++) {
        glm_vec3_scale(lights[i].color, QUAKE_FULL_LIGHT / lights[i].radius, lights[i].color);
        wisp_quake_add_light(quake, lights[i].origin, lights[i].radius, lights[i].color);
    }
    stock_draw_queue();
    const wisp_view view = read_view(scene);
    wisp_quake_prepare_frame(quake, &view);
    wisp_quake_draw_opaque(quake);
    wisp_quake_draw_blended(quake);
}

// A scene without a world is a model in a menu or on the HUD. Sprites are left out of those.
static void render_scene(const Q3Scene *scene) {
    const bool has_world = *map && !(scene->flags & Q3_SCENE_HAS_NO_WORLD);
    if (has_world)
        light_world_by_sprites();
    stock->render_scene(scene);
    if (has_world && !engine.cvar_integer("r_norefresh"))
        draw_sprites(scene);
    entity_count = light_count = 0;
}

const Q3Renderer *GetRefAPI(int32_t version, const Q3Engine *given) {
    if (version != Q3_INTERFACE_VERSION) {
        given->print(Q3_PRINT_ALWAYS, "wisp needs version %d of the renderer interface, not %d\n",
                     Q3_INTERFACE_VERSION, version);
        return NULL;
    }
    engine = *given;
    stock = stock_open(&engine);
    if (!stock)
        return NULL;
    static Q3Renderer plugin;
    plugin = *stock;
    plugin.shut_down = shut_down;
    plugin.begin_registration = begin_registration;
    plugin.register_model = register_model;
    plugin.load_world = load_world;
    plugin.end_registration = end_registration;
    plugin.clear_scene = clear_scene;
    plugin.add_entity = add_entity;
    plugin.add_light = add_light;
    plugin.add_additive_light = add_additive_light;
    plugin.render_scene = render_scene;
    plugin.find_tag = find_tag;
    plugin.model_bounds = model_bounds;
    return &plugin;
}
