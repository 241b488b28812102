#include "engine/maps/light/light_entities.h"

#include "engine/base/numbers.h"
#include "engine/maps/bsp/face.h"
#include "engine/maps/textures/textures.h"

enum { MAX_MAP_LIGHTS = 16384 };
// How many lights make up the dome of the sky, and any other soft light.
enum { DOME_RAYS = 128, SOFT_RAYS = 16 };
static const float DEFAULT_LEVEL = 300, DEFAULT_CONE = 40, NO_CONE = -2;
static const float SURFACE_SPACING = 128, DEFAULT_SURFACE_OFFSET = 2;

static float number_or(const Dictionary *entity, const char *key, float otherwise) {
    double number;
    return parse_number(entity_text(entity, key), &number) ? (float)CLAMP(number, -1e6, 1e6)
                                                           : otherwise;
}

// A colour's channels run from 0 to 1, or from 0 to 255 if any of them is above 1.
static vec3s color_of(const Dictionary *entity, const char *key) {
    vec3s color = glms_vec3_one();
    parse_floats(entity_text(entity, key), 3, color.raw);
    color = glms_vec3_clamp(color, 0, 255);
    return glms_vec3_max(color) > 1 ? glms_vec3_divs(color, 255) : color;
}

// Reads a direction written as "yaw pitch roll", where a pitch of -90 is straight down.
static bool read_mangle(const Dictionary *entity, const char *key, vec3s *direction) {
    float angles[3];
    if (!parse_floats(entity_text(entity, key), 3, angles))
        return false;
    const float yaw = glm_rad(fmodf(angles[0], 360)), pitch = glm_rad(fmodf(angles[1], 360));
    *direction = (vec3s){{cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), sinf(pitch)}};
    return true;
}

// Adds a light. If `spread` is above 0 the light is soft, and is added as `count` lights that share
// its brightness. They come from directions within `spread` degrees for a sun, and otherwise from
// points `spread` units away.
static void add_light(MapLighting *lighting, MapLight light, float spread, uint32_t count) {
    count = spread > 0 ? count : 1;
    light.range = light_range(&light, MIN_LEVEL);
    for (uint32_t i = 0; i < count && light.level != 0 && lighting->lights.count <= MAX_MAP_LIGHTS;
         i++) {
        MapLight part = light;
        part.color = glms_vec3_divs(light.color, (float)count);
        part.soft_index = count > 1 ? 1 + i : 0;
        if (count > 1 && light.falloff == FALLOFF_SUN)
            part.direction = spread_direction(light.direction, cosf(glm_rad(spread)), i, count);
        else if (count > 1)
            part.origin =
                glms_vec3_muladds(spread_direction(GLMS_ZUP, -1, i, count), spread, light.origin);
        MUST_PUSH(lighting->lights, part);
    }
}

static void add_suns(MapLighting *lighting, const Dictionary *world, MapLight sun) {
    sun.falloff = FALLOFF_SUN;
    sun.bounce *= dictionary_get(world, "_bounce") ? 1 : 0;
    MapLight dome = sun;
    sun.level = number_or(world, "_sunlight", number_or(world, "_sun_light", 0));
    sun.color = color_of(world, "_sunlight_color");
    if (!read_mangle(world, "_sunlight_mangle", &sun.direction))
        read_mangle(world, "_sun_mangle", &sun.direction);
    add_light(lighting, sun, number_or(world, "_sunlight_penumbra", 0), SOFT_RAYS);
    dome.level = number_or(world, "_sunlight2", 0);
    dome.color = color_of(world, entity_key(world, "_sunlight2_color", "_sunlight_color2"));
    add_light(lighting, dome, 90, DOME_RAYS);
    dome.level = number_or(world, "_sunlight3", 0);
    dome.color = color_of(world, entity_key(world, "_sunlight3_color", "_sunlight_color3"));
    dome.direction.z = 1;
    add_light(lighting, dome, 90, DOME_RAYS);
}

static void aim_spotlight(MapLight *light, const Dictionary *entity, const TargetNames *targets) {
    const Dictionary *target = entity_find_target(targets, entity);
    const vec3s direction =
        target ? glms_vec3_sub(entity_origin(target), light->origin) : GLMS_VEC3_ZERO;
    if (glms_vec3_norm2(direction) > 1e-3F)
        light->direction = glms_vec3_normalize(direction);
    else if (!read_mangle(entity, "mangle", &light->direction))
        return;
    const float cone = number_or(entity, "angle", 0),
                outer = cone > 0 ? fminf(cone, 360) : DEFAULT_CONE;
    const float inner = number_or(entity, "_softangle", 0);
    light->outer_cone = cosf(glm_rad(outer / 2));
    light->inner_cone = cosf(glm_rad((inner > 0 ? fminf(inner, outer) : outer) / 2));
}

// What is needed to read any light entity, beyond its own keys.
typedef struct LightDefaults {
    MapLight light;
    // If this is false, only lights with an inverse-square falloff bounce. Mappers use the other
    // falloffs to imitate bounced light.
    bool all_bounce;
    TargetNames targets;
    SurfaceList *texture_faces; // for each texture, the faces that have it
} LightDefaults;

static SurfaceList *sort_faces_by_texture(const Bsp *bsp) {
    SurfaceList *texture_faces = must(calloc(bsp->textures.count + 1, sizeof *texture_faces));
    for (uint32_t i = 0; i < bsp->faces.count; i++)
        if (bsp->faces.items[i].edges.count >= 3)
            MUST_PUSH(texture_faces[bsp_face_material(bsp, &bsp->faces.items[i])], i);
    return texture_faces;
}

// Puts a copy of the light in front of each of those faces, and several in front of a large one.
static void add_on_surfaces(MapLighting *lighting, const Bsp *bsp, MapLight light,
                            const Dictionary *entity, const SurfaceList *faces) {
    const float offset = number_or(entity, "_surface_offset", DEFAULT_SURFACE_OFFSET);
    for (size_t i = 0; i < faces->count && lighting->lights.count <= MAX_MAP_LIGHTS; i++) {
        const BspFace *face = &bsp->faces.items[faces->items[i]];
        const vec3s normal = bsp_face_normal(bsp, face);
        if (number_or(entity, "_surface_spotlight", 0) != 0) {
            light.direction = normal;
            light.outer_cone = light.inner_cone =
                cosf(glm_rad(number_or(entity, "angle", DEFAULT_CONE) / 2));
        }
        FacePoints points = bsp_face_grid(bsp, face, SURFACE_SPACING);
        for (size_t k = 0; k < points.count; k++) {
            light.origin = glms_vec3_muladds(normal, offset, points.items[k]);
            add_light(lighting, light, 0, 1);
        }
        free(points.items);
    }
}

static void add_entity(MapLighting *lighting, const Bsp *bsp, const Dictionary *entity,
                       const LightDefaults *defaults) {
    MapLight light = defaults->light;
    int32_t delay = FALLOFF_LINEAR, style = 0;
    parse_whole(entity_text(entity, "delay"), FALLOFF_LINEAR, FALLOFF_SOFT_SQUARE, &delay);
    parse_whole(entity_text(entity, "style"), 0, NO_STYLE - 1, &style);
    const float level = number_or(entity, "light", 0), wait = number_or(entity, "wait", 0);
    const float range = number_or(entity, "_falloff", 0);
    light.falloff = number_or(entity, "_sun", 0) != 0 ? FALLOFF_SUN : (Falloff)delay;
    light.style = (uint32_t)style;
    light.origin = entity_origin(entity);
    light.level = level != 0 ? level : DEFAULT_LEVEL;
    light.color = color_of(entity, "_color");
    light.distance_scale *= wait > 0 ? wait : 1;
    if (range >= 1 && light.falloff == FALLOFF_LINEAR)
        light.distance_scale = fabsf(light.level) / range;
    const float angle_scale =
        number_or(entity, "_anglescale", number_or(entity, "_anglesense", -1));
    light.angle_scale = angle_scale >= 0 ? fminf(angle_scale, 1) : light.angle_scale;
    const bool is_physical =
        light.falloff == FALLOFF_INVERSE_SQUARE || light.falloff == FALLOFF_SOFT_SQUARE;
    const bool bounces =
        style == 0 &&
        (is_physical || (defaults->all_bounce && light.falloff != FALLOFF_LOCAL_MINIMUM));
    light.bounce *= bounces ? fmaxf(number_or(entity, "_bouncescale", 1), 0) : 0;
    aim_spotlight(&light, entity, &defaults->targets);
    const size_t texture = textures_find(bsp, entity_text(entity, "_surface"));
    if (!*entity_text(entity, "_surface"))
        add_light(lighting, light,
                  light.falloff == FALLOFF_LOCAL_MINIMUM ? 0 : number_or(entity, "_deviance", 0),
                  SOFT_RAYS);
    else if (texture != INDEX_NONE)
        add_on_surfaces(lighting, bsp, light, entity, &defaults->texture_faces[texture]);
}

static vec3s read_min_light(const Dictionary *entity, float otherwise) {
    const char *color = entity_key(entity, "_minlight_color", "_mincolor");
    return glms_vec3_scale(color_of(entity, color),
                           fmaxf(number_or(entity, "_minlight", otherwise), 0));
}

static void read_world(MapLighting *lighting, const Bsp *bsp, const Dictionary *world) {
    lighting->settings.range = fmaxf(number_or(world, "_range", 0.5F), 0);
    lighting->settings.gamma = glm_clamp(number_or(world, "_gamma", 1), 0.1F, 10);
    lighting->settings.dirt =
        number_or(world, "_dirt", 0) > 0 ? fmaxf(number_or(world, "_dirtscale", 1), 0) : 0;
    lighting->settings.dirt_depth = glm_clamp(number_or(world, "_dirtdepth", 128), 1, 4096);
    lighting->settings.luxel_units = glm_clamp(number_or(world, "_lightmap_scale", 8), 4, 128);
    lighting->models = must(calloc(bsp->models.count, sizeof *lighting->models));
    const vec3s min_light = read_min_light(world, number_or(world, "light", 0));
    for (size_t i = 0; i < bsp->models.count; i++)
        lighting->models[i] = (ModelLight){min_light, i == 0};
    lighting->is_lit = glms_vec3_max(min_light) > 0;
}

bool lighting_read(MapLighting *lighting, const BspLoad *load) {
    const EntityList *entities = &load->map->entities;
    const Dictionary *world = entity_list_world(entities);
    const MapLight plain = {
        .direction = {{0, 0, -1}},
        .distance_scale = fmaxf(number_or(world, "_dist", 1), 0),
        .angle_scale =
            glm_clamp_zo(number_or(world, "_anglescale", number_or(world, "_anglesense", 0.5F))),
        .bounce =
            number_or(world, "_bounce", 1) > 0 ? fmaxf(number_or(world, "_bouncescale", 1), 0) : 0,
        .outer_cone = NO_CONE,
        .inner_cone = NO_CONE};
    LightDefaults defaults = {plain, dictionary_get(world, "_bounce") != NULL,
                              entity_list_targets(entities), sort_faces_by_texture(load->bsp)};
    size_t light_entities = 0;
    read_world(lighting, load->bsp, world);
    add_suns(lighting, world, plain);
    for (size_t i = 0; i < entities->count && light_entities <= MAX_MAP_LIGHTS; i++) {
        const Dictionary *entity = &entities->items[i];
        const char *class = entity_text(entity, "classname");
        const BspModel *model = bsp_model_of(load->bsp, entity);
        if (model) {
            ModelLight *own = &lighting->models[model - load->bsp->models.items];
            own->min_light = glms_vec3_maxv(own->min_light, read_min_light(entity, 0));
            own->casts_shadows =
                number_or(entity, "_shadow", text_starts_with_nocase(class, "func_detail")) > 0;
        } else if (text_starts_with_nocase(class, "light") &&
                   !text_equal_nocase(class, "light_dynamic")) {
            light_entities++;
            if (!*entity_text(entity, "targetname") || !entity_has_flag(entity, LIGHT_STARTS_OFF))
                add_entity(lighting, load->bsp, entity, &defaults);
        }
    }
    for (size_t i = 0; i < load->bsp->textures.count; i++)
        free(defaults.texture_faces[i].items);
    free(defaults.texture_faces);
    free(defaults.targets.items);
    lighting->is_lit |= light_entities > 0 || lighting->lights.count > 0;
    return MAX(light_entities, lighting->lights.count) <= MAX_MAP_LIGHTS ||
           bsp_load_fail(load, "it is over the limit of %d lights", MAX_MAP_LIGHTS);
}
