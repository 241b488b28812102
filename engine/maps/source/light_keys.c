// Reading a map's lights from its entities, with the keys of ericw-tools.
#include "engine/maps/source/lights.h"

#include "engine/base/numbers.h"
#include "engine/maps/textures.h"

enum { DOME_RAYS = 128, SOFT_RAYS = 16 };
static const float DEFAULT_LEVEL = 300, DEFAULT_CONE = 40, EVERY_WAY = -2;
static const float SURFACE_SPACING = 128, SURFACE_LIFT = 2;

static float number_or(const Dictionary *entity, const char *key, float otherwise) {
    double number;
    return parse_number(entity_text(entity, key), &number) ? (float)CLAMP(number, -1e6, 1e6)
                                                           : otherwise;
}

// Its channels run to 1, or else to 255.
static vec3s color_of(const Dictionary *entity, const char *key) {
    vec3s color = glms_vec3_one();
    parse_floats(entity_text(entity, key), 3, color.raw);
    color = glms_vec3_clamp(color, 0, 255);
    return glms_vec3_max(color) > 1 ? glms_vec3_divs(color, 255) : color;
}

// "yaw pitch roll", where a pitch of -90 is straight down.
static bool read_mangle(const Dictionary *entity, const char *key, vec3s *direction) {
    float angles[3];
    if (!parse_floats(entity_text(entity, key), 3, angles))
        return false;
    const float yaw = glm_rad(fmodf(angles[0], 360)), pitch = glm_rad(fmodf(angles[1], 360));
    *direction = (vec3s){{cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), sinf(pitch)}};
    return true;
}

// As `count` lights that share its brightness: from directions within `spread` degrees for a sun,
// else from points within that distance.
static void add_soft(Lighting *lighting, Light light, float spread, uint32_t count) {
    count = spread > 0 ? count : 1;
    light.reach = light_reach(&light, FAINTEST);
    for (uint32_t i = 0; i < count && light.level != 0 && lighting->lights.count <= MOST_LIGHTS;
         i++) {
        Light part = light;
        part.color = glms_vec3_divs(light.color, (float)count);
        part.turn = count > 1 ? 1 + i : 0;
        if (count > 1 && light.falloff == FALLOFF_SUN)
            part.direction = spread_direction(light.direction, cosf(glm_rad(spread)), i, count);
        else if (count > 1)
            part.origin =
                glms_vec3_muladds(spread_direction(GLMS_ZUP, -1, i, count), spread, light.origin);
        MUST_PUSH(lighting->lights, part);
    }
}

static void add_suns(Lighting *lighting, const Dictionary *world, Light sun) {
    sun.falloff = FALLOFF_SUN;
    sun.bounce *= dictionary_get(world, "_bounce") ? 1 : 0;
    Light dome = sun;
    sun.level = number_or(world, "_sunlight", number_or(world, "_sun_light", 0));
    sun.color = color_of(world, "_sunlight_color");
    if (!read_mangle(world, "_sunlight_mangle", &sun.direction))
        read_mangle(world, "_sun_mangle", &sun.direction);
    add_soft(lighting, sun, number_or(world, "_sunlight_penumbra", 0), SOFT_RAYS);
    dome.level = number_or(world, "_sunlight2", 0);
    dome.color = color_of(world, entity_key(world, "_sunlight2_color", "_sunlight_color2"));
    add_soft(lighting, dome, 90, DOME_RAYS);
    dome.level = number_or(world, "_sunlight3", 0);
    dome.color = color_of(world, entity_key(world, "_sunlight3_color", "_sunlight_color3"));
    dome.direction.z = 1;
    add_soft(lighting, dome, 90, DOME_RAYS);
}

static void aim(Light *light, const Dictionary *entity, const Targets *targets) {
    const Dictionary *target = targets_find(targets, entity);
    const vec3s way = target ? glms_vec3_sub(entity_origin(target), light->origin) : GLMS_VEC3_ZERO;
    if (glms_vec3_norm2(way) > 1e-3F)
        light->direction = glms_vec3_normalize(way);
    else if (!read_mangle(entity, "mangle", &light->direction))
        return;
    const float cone = number_or(entity, "angle", 0),
                outer = cone > 0 ? fminf(cone, 360) : DEFAULT_CONE;
    const float inner = number_or(entity, "_softangle", 0);
    light->outer_cone = cosf(glm_rad(outer / 2));
    light->inner_cone = cosf(glm_rad((inner > 0 ? fminf(inner, outer) : outer) / 2));
}

// What the worldspawn and the other entities say of every light.
typedef struct Defaults {
    Light light;
    bool all_bounce; // else only those that fade as real ones do; the others stand in for it
    Targets targets;
    SurfaceList *faces_with; // each texture
} Defaults;

static SurfaceList *sort_faces_by_texture(const Bsp *bsp) {
    SurfaceList *faces_with = must(calloc(bsp->textures.count + 1, sizeof *faces_with));
    for (uint32_t i = 0; i < bsp->faces.count; i++)
        if (bsp->faces.items[i].edges.count >= 3)
            MUST_PUSH(faces_with[bsp_face_material(bsp, &bsp->faces.items[i])], i);
    return faces_with;
}

// A copy of the light stands before each of those faces, and more before a large one.
static void add_on_surfaces(Lighting *lighting, const Bsp *bsp, Light light,
                            const Dictionary *entity, const SurfaceList *faces) {
    const float lift = number_or(entity, "_surface_offset", SURFACE_LIFT);
    for (size_t i = 0; i < faces->count && lighting->lights.count <= MOST_LIGHTS; i++) {
        const BspFace *face = &bsp->faces.items[faces->items[i]];
        const vec3s normal = bsp_face_normal(bsp, face);
        if (number_or(entity, "_surface_spotlight", 0) != 0) {
            light.direction = normal;
            light.outer_cone = light.inner_cone =
                cosf(glm_rad(number_or(entity, "angle", DEFAULT_CONE) / 2));
        }
        Spots spots = bsp_face_spots(bsp, face, SURFACE_SPACING);
        for (size_t k = 0; k < spots.count; k++) {
            light.origin = glms_vec3_muladds(normal, lift, spots.items[k]);
            add_soft(lighting, light, 0, 1);
        }
        free(spots.items);
    }
}

static void add_entity(Lighting *lighting, const Bsp *bsp, const Dictionary *entity,
                       const Defaults *defaults) {
    Light light = defaults->light;
    int32_t delay = FALLOFF_LINEAR, style = 0;
    parse_whole(entity_text(entity, "delay"), FALLOFF_LINEAR, FALLOFF_SOFT_SQUARE, &delay);
    parse_whole(entity_text(entity, "style"), 0, NO_STYLE - 1, &style);
    const float level = number_or(entity, "light", 0), wait = number_or(entity, "wait", 0);
    const float reach = number_or(entity, "_falloff", 0);
    light.falloff = number_or(entity, "_sun", 0) != 0 ? FALLOFF_SUN : (Falloff)delay;
    light.style = (uint32_t)style;
    light.origin = entity_origin(entity);
    light.level = level != 0 ? level : DEFAULT_LEVEL;
    light.color = color_of(entity, "_color");
    light.fade *= wait > 0 ? wait : 1;
    if (reach >= 1 && light.falloff == FALLOFF_LINEAR)
        light.fade = fabsf(light.level) / reach;
    const float slant = number_or(entity, "_anglescale", number_or(entity, "_anglesense", -1));
    light.slant = slant >= 0 ? fminf(slant, 1) : light.slant;
    const bool is_real =
        light.falloff == FALLOFF_INVERSE_SQUARE || light.falloff == FALLOFF_SOFT_SQUARE;
    const bool bounces =
        style == 0 && (is_real || (defaults->all_bounce && light.falloff != FALLOFF_LOCAL_MINIMUM));
    light.bounce *= bounces ? fmaxf(number_or(entity, "_bouncescale", 1), 0) : 0;
    aim(&light, entity, &defaults->targets);
    const size_t texture = textures_look_up(bsp, entity_text(entity, "_surface"));
    if (!*entity_text(entity, "_surface"))
        add_soft(lighting, light,
                 light.falloff == FALLOFF_LOCAL_MINIMUM ? 0 : number_or(entity, "_deviance", 0),
                 SOFT_RAYS);
    else if (texture != INDEX_NONE)
        add_on_surfaces(lighting, bsp, light, entity, &defaults->faces_with[texture]);
}

static vec3s least_light(const Dictionary *entity, float otherwise) {
    const char *color = entity_key(entity, "_minlight_color", "_mincolor");
    return glms_vec3_scale(color_of(entity, color),
                           fmaxf(number_or(entity, "_minlight", otherwise), 0));
}

static void read_world(Lighting *lighting, const Bsp *bsp, const Dictionary *world) {
    lighting->settings.range = fmaxf(number_or(world, "_range", 0.5F), 0);
    lighting->settings.gamma = glm_clamp(number_or(world, "_gamma", 1), 0.1F, 10);
    lighting->settings.dirt =
        number_or(world, "_dirt", 0) > 0 ? fmaxf(number_or(world, "_dirtscale", 1), 0) : 0;
    lighting->settings.dirt_depth = glm_clamp(number_or(world, "_dirtdepth", 128), 1, 4096);
    lighting->settings.luxel_units = glm_clamp(number_or(world, "_lightmap_scale", 8), 4, 128);
    lighting->models = must(calloc(bsp->models.count, sizeof *lighting->models));
    const vec3s least = least_light(world, number_or(world, "light", 0));
    for (size_t i = 0; i < bsp->models.count; i++)
        lighting->models[i] = (ModelLight){least, i == 0};
    lighting->is_lit = glms_vec3_max(least) > 0;
}

bool lighting_read(Lighting *lighting, const BspLoad *load) {
    const EntityList *entities = &load->map->entities;
    const Dictionary *world = entity_list_world(entities);
    const Light plain = {
        .direction = {{0, 0, -1}},
        .fade = fmaxf(number_or(world, "_dist", 1), 0),
        .slant =
            glm_clamp_zo(number_or(world, "_anglescale", number_or(world, "_anglesense", 0.5F))),
        .bounce =
            number_or(world, "_bounce", 1) > 0 ? fmaxf(number_or(world, "_bouncescale", 1), 0) : 0,
        .outer_cone = EVERY_WAY,
        .inner_cone = EVERY_WAY};
    Defaults defaults = {plain, dictionary_get(world, "_bounce") != NULL,
                         entity_list_targets(entities), sort_faces_by_texture(load->bsp)};
    size_t light_entities = 0;
    read_world(lighting, load->bsp, world);
    add_suns(lighting, world, plain);
    for (size_t i = 0; i < entities->count && light_entities <= MOST_LIGHTS; i++) {
        const Dictionary *entity = &entities->items[i];
        const char *class = entity_text(entity, "classname");
        const BspModel *model = bsp_model_of(load->bsp, entity);
        if (model) {
            ModelLight *own = &lighting->models[model - load->bsp->models.items];
            own->least = glms_vec3_maxv(own->least, least_light(entity, 0));
            own->casts_shadows =
                number_or(entity, "_shadow", text_starts_with_nocase(class, "func_detail")) > 0;
        } else if (text_starts_with_nocase(class, "light") &&
                   !text_equal_nocase(class, "light_dynamic")) {
            light_entities++;
            if (!*entity_text(entity, "targetname") || !entity_has_flag(entity, STARTS_OFF))
                add_entity(lighting, load->bsp, entity, &defaults);
        }
    }
    for (size_t i = 0; i < load->bsp->textures.count; i++)
        free(defaults.faces_with[i].items);
    free(defaults.faces_with);
    free(defaults.targets.items);
    lighting->is_lit |= light_entities > 0 || lighting->lights.count > 0;
    return MAX(light_entities, lighting->lights.count) <= MOST_LIGHTS ||
           bsp_fail(load, "it is over the limit of %d lights", MOST_LIGHTS);
}

void lighting_free(Lighting *lighting) {
    free(lighting->lights.items);
    free(lighting->models);
}
