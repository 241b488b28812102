#include "engine/maps/light/light_entities.h"

#include "engine/base/numbers.h"
#include "engine/maps/bsp/face.h"
#include "engine/maps/data/number_keys.h"
#include "engine/maps/light/half_life_lights.h"
#include "engine/maps/light/light_keys.h"
#include "engine/maps/textures/textures.h"

enum { MAX_MAP_LIGHTS = 16384 };
// How many lights make up the dome of the sky, and any other soft light.
enum { DOME_RAYS = 128, SOFT_RAYS = 16 };
static const float DEFAULT_LEVEL = 300, DEFAULT_CONE = 40, NO_CONE = -2;
static const float SURFACE_SPACING = 128, DEFAULT_SURFACE_OFFSET = 2;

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
    sun.level = light_key_number(world, "_sunlight", light_key_number(world, "_sun_light", 0));
    sun.color = light_key_color(world, "_sunlight_color");
    if (!light_key_mangle(world, "_sunlight_mangle", &sun.direction))
        light_key_mangle(world, "_sun_mangle", &sun.direction);
    add_light(lighting, sun, light_key_number(world, "_sunlight_penumbra", 0), SOFT_RAYS);
    dome.level = light_key_number(world, "_sunlight2", 0);
    dome.color = light_key_color(world, entity_key(world, "_sunlight2_color", "_sunlight_color2"));
    add_light(lighting, dome, 90, DOME_RAYS);
    dome.level = light_key_number(world, "_sunlight3", 0);
    dome.color = light_key_color(world, entity_key(world, "_sunlight3_color", "_sunlight_color3"));
    dome.direction.z = 1;
    add_light(lighting, dome, 90, DOME_RAYS);
}

static void aim_spotlight(MapLight *light, const Dictionary *entity, const TargetNames *targets) {
    const Dictionary *target = entity_find_target(targets, entity);
    const vec3s direction =
        target ? glms_vec3_sub(entity_origin(target), light->origin) : GLMS_VEC3_ZERO;
    if (glms_vec3_norm2(direction) > 1e-3F)
        light->direction = glms_vec3_normalize(direction);
    else if (!light_key_mangle(entity, "mangle", &light->direction))
        return;
    const float cone = light_key_number(entity, "angle", 0),
                outer = cone > 0 ? fminf(cone, 360) : DEFAULT_CONE;
    const float inner = light_key_number(entity, "_softangle", 0);
    light->outer_cone = cosf(glm_rad(outer / 2));
    light->inner_cone = cosf(glm_rad((inner > 0 ? fminf(inner, outer) : outer) / 2));
}

// What is needed to read any light entity, beyond its own keys.
typedef struct LightReader {
    const BspLoad *load;
    MapLighting *lighting;
    MapLight defaults;
    // If this is false, only lights with an inverse-square falloff bounce. Mappers use the other
    // falloffs to imitate bounced light.
    bool all_bounce;
    bool is_half_life;      // the map's lights follow Half-Life's rules
    bool has_half_life_sun; // one has been added
    TargetNames targets;
    SurfaceList *texture_faces; // for each texture, the faces that have it
} LightReader;

static void check_numbers(const LightReader *reader, const Dictionary *entity, EntityUse use) {
    map_check_numbers(reader->load->map, reader->load->request->log, entity, use);
}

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
    const float offset = light_key_number(entity, "_surface_offset", DEFAULT_SURFACE_OFFSET);
    for (size_t i = 0; i < faces->count && lighting->lights.count <= MAX_MAP_LIGHTS; i++) {
        const BspFace *face = &bsp->faces.items[faces->items[i]];
        const vec3s normal = bsp_face_normal(bsp, face);
        if (light_key_number(entity, "_surface_spotlight", 0) != 0) {
            light.direction = normal;
            light.outer_cone = light.inner_cone =
                cosf(glm_rad(light_key_number(entity, "angle", DEFAULT_CONE) / 2));
        }
        FacePoints points = bsp_face_grid(bsp, face, SURFACE_SPACING);
        for (size_t k = 0; k < points.count; k++) {
            light.origin = glms_vec3_muladds(normal, offset, points.items[k]);
            add_light(lighting, light, 0, 1);
        }
        free(points.items);
    }
}

// Sets the light's falloff, direction and cone, by the rules of ericw-tools.
static void read_quake_light(MapLight *light, const Dictionary *entity,
                             const TargetNames *targets) {
    int32_t delay = FALLOFF_LINEAR;
    parse_whole(entity_text(entity, "delay"), FALLOFF_LINEAR, FALLOFF_SOFT_SQUARE, &delay);
    light->falloff = light_key_number(entity, "_sun", 0) != 0 ? FALLOFF_SUN : (Falloff)delay;
    const float wait = light_key_number(entity, "wait", 0);
    const float range = light_key_number(entity, "_falloff", 0);
    light->distance_scale *= wait > 0 ? wait : 1;
    if (range >= 1 && light->falloff == FALLOFF_LINEAR)
        light->distance_scale = fabsf(light->level) / range;
    const float angle_scale =
        light_key_number(entity, "_anglescale", light_key_number(entity, "_anglesense", -1));
    light->angle_scale = angle_scale >= 0 ? fminf(angle_scale, 1) : light->angle_scale;
    aim_spotlight(light, entity, targets);
}

static void read_brightness(MapLight *light, const Dictionary *entity) {
    light->color = light_key_color(entity, "_color");
    light_key_brightness(entity, entity_key(entity, "light", "_light"), &light->color,
                         &light->level);
    light->level = light->level != 0 ? light->level : DEFAULT_LEVEL;
}

// Half-Life's maps often repeat the sun in each outdoor area, and only one of them counts.
static void add_half_life_sun(LightReader *reader, MapLight sun, const Dictionary *entity) {
    if (reader->has_half_life_sun)
        return;
    reader->has_half_life_sun = true;
    add_light(reader->lighting, sun, light_key_number(entity, "_spread", 0), SOFT_RAYS);
    // The sky glows with the sun's colour unless it is given its own. Open ground gets an eighth of
    // that level, as the mean cosine over the dome is a half.
    light_key_brightness(entity, "_diffuse_light", &sun.color, &sun.level);
    sun.level /= 4;
    sun.direction = (vec3s){{0, 0, -1}};
    add_light(reader->lighting, sun, 90, DOME_RAYS);
}

static void add_entity(LightReader *reader, const Dictionary *entity) {
    check_numbers(reader, entity, USE_BAKED_LIGHT);
    MapLight light = reader->defaults;
    int32_t style = 0;
    parse_whole(entity_text(entity, "style"), 0, NO_STYLE - 1, &style);
    light.style = (uint32_t)style;
    light.origin = entity_origin(entity);
    read_brightness(&light, entity);
    const bool is_half_life = reader->is_half_life && !dictionary_get(entity, "light") &&
                              !dictionary_get(entity, "delay");
    (is_half_life ? half_life_light_read : read_quake_light)(&light, entity, &reader->targets);
    const bool is_physical = is_half_life || light.falloff == FALLOFF_INVERSE_SQUARE ||
                             light.falloff == FALLOFF_SOFT_SQUARE;
    const bool bounces =
        style == 0 &&
        (is_physical || (reader->all_bounce && light.falloff != FALLOFF_LOCAL_MINIMUM));
    light.bounce *= bounces ? fmaxf(light_key_number(entity, "_bouncescale", 1), 0) : 0;

    const Bsp *bsp = reader->load->bsp;
    const size_t texture = textures_find(bsp, entity_text(entity, "_surface"));
    const float radius =
        light.falloff == FALLOFF_LOCAL_MINIMUM ? 0 : light_key_number(entity, "_deviance", 0);
    if (is_half_life && light.falloff == FALLOFF_SUN)
        add_half_life_sun(reader, light, entity);
    else if (!*entity_text(entity, "_surface"))
        add_light(reader->lighting, light, radius, SOFT_RAYS);
    else if (texture != INDEX_NONE)
        add_on_surfaces(reader->lighting, bsp, light, entity, &reader->texture_faces[texture]);
}

static vec3s read_min_light(const Dictionary *entity, float otherwise) {
    const char *color = entity_key(entity, "_minlight_color", "_mincolor");
    return glms_vec3_scale(light_key_color(entity, color),
                           fmaxf(light_key_number(entity, "_minlight", otherwise), 0));
}

static void read_world(const LightReader *reader, const Dictionary *world) {
    MapLighting *lighting = reader->lighting;
    const Bsp *bsp = reader->load->bsp;
    const float range = reader->is_half_life ? HALF_LIFE_RANGE : 0.5F;
    const float gamma = reader->is_half_life ? HALF_LIFE_GAMMA : 1;
    lighting->settings.range = fmaxf(light_key_number(world, "_range", range), 0);
    lighting->settings.gamma = glm_clamp(light_key_number(world, "_gamma", gamma), 0.1F, 10);
    lighting->settings.dirt = light_key_number(world, "_dirt", 0) > 0
                                  ? fmaxf(light_key_number(world, "_dirtscale", 1), 0)
                                  : 0;
    lighting->settings.dirt_depth = glm_clamp(light_key_number(world, "_dirtdepth", 128), 1, 4096);
    lighting->settings.luxel_units =
        glm_clamp(light_key_number(world, "_lightmap_scale", 8), 4, 128);
    lighting->models = must(calloc(bsp->models.count, sizeof *lighting->models));
    const vec3s min_light = read_min_light(world, light_key_number(world, "light", 0));
    for (size_t i = 0; i < bsp->models.count; i++)
        lighting->models[i] = (ModelLight){min_light, i == 0};
    lighting->is_lit = glms_vec3_max(min_light) > 0;
}

static bool is_baked_light(const Dictionary *entity) {
    const char *class = entity_text(entity, "classname");
    return text_starts_with_nocase(class, "light") && !text_equal_nocase(class, "light_dynamic");
}

static MapLight default_light(const Dictionary *world) {
    const float angle_scale =
        light_key_number(world, "_anglescale", light_key_number(world, "_anglesense", 0.5F));
    const bool bounces = light_key_number(world, "_bounce", 1) > 0;
    return (MapLight){.direction = {{0, 0, -1}},
                      .distance_scale = fmaxf(light_key_number(world, "_dist", 1), 0),
                      .angle_scale = glm_clamp_zo(angle_scale),
                      .bounce = bounces ? fmaxf(light_key_number(world, "_bouncescale", 1), 0) : 0,
                      .outer_cone = NO_CONE,
                      .inner_cone = NO_CONE};
}

// Returns how many light entities there are, but stops counting once that is over the limit.
static size_t read_entities(LightReader *reader) {
    const EntityList *entities = &reader->load->map->entities;
    const Bsp *bsp = reader->load->bsp;
    size_t count = 0;
    for (size_t i = 0; i < entities->count && count <= MAX_MAP_LIGHTS; i++) {
        const Dictionary *entity = &entities->items[i];
        const BspModel *model = bsp_model_of(bsp, entity);
        if (model) {
            check_numbers(reader, entity, USE_MODEL_LIGHTING);
            const bool is_detail =
                text_starts_with_nocase(entity_text(entity, "classname"), "func_detail");
            ModelLight *own = &reader->lighting->models[model - bsp->models.items];
            own->min_light = glms_vec3_maxv(own->min_light, read_min_light(entity, 0));
            own->casts_shadows = light_key_number(entity, "_shadow", is_detail) > 0;
        } else if (is_baked_light(entity)) {
            count++;
            if (!*entity_text(entity, "targetname") || !entity_has_flag(entity, LIGHT_STARTS_OFF))
                add_entity(reader, entity);
        }
    }
    return count;
}

bool lighting_read(MapLighting *lighting, const BspLoad *load) {
    const EntityList *entities = &load->map->entities;
    const Dictionary *world = entity_list_world(entities);
    LightReader reader = {.load = load,
                          .lighting = lighting,
                          .defaults = default_light(world),
                          .all_bounce = dictionary_get(world, "_bounce") != NULL,
                          .targets = entity_list_targets(entities),
                          .texture_faces = sort_faces_by_texture(load->bsp)};
    for (size_t i = 0; i < entities->count; i++)
        reader.is_half_life |=
            is_baked_light(&entities->items[i]) && is_half_life_light(&entities->items[i]);
    check_numbers(&reader, world, USE_WORLD_LIGHTING);
    read_world(&reader, world);
    add_suns(lighting, world, reader.defaults);
    const size_t light_entities = read_entities(&reader);
    for (size_t i = 0; i < load->bsp->textures.count; i++)
        free(reader.texture_faces[i].items);
    free(reader.texture_faces);
    free(reader.targets.items);
    lighting->is_lit |= light_entities > 0 || lighting->lights.count > 0;
    return MAX(light_entities, lighting->lights.count) <= MAX_MAP_LIGHTS ||
           bsp_load_fail(load, "it is over the limit of %d lights", MAX_MAP_LIGHTS);
}
