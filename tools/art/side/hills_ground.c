#include "tools/art/side/hills_ground.h"

#include "tools/art/kit/noise.h"
#include "tools/art/side/pixels.h"

static const ColorRamp TURF = {{0x1c4434, 0x2c6838, 0x4c9038, 0x84b840, 0xc8dc64}};
static const ColorRamp SOIL = {{0x2c1c28, 0x482c2c, 0x684030, 0x8c5c3c, 0xac7c50}};
static const ColorRamp ROCK = {
    {0x14101e, 0x1e1828, 0x2c2436, 0x403444, 0x584854, 0x786464, 0xa08878}};
static const ColorRamp CAVE = {{0x101424, 0x161c30, 0x1c263c, 0x243048, 0x2c3c58}};

// The player climbs 45 degrees, so no slope is steeper, except the cliffs.
static const vec2s SURFACE[] = {
    {{0, 96}},     {{20, 100}},   {{34, 268}},   {{190, 268}},  {{262, 240}},  {{340, 236}},
    {{384, 246}},  {{478, 338}},  {{500, 346}},  {{596, 346}},  {{606, 226}},  {{660, 222}},
    {{730, 190}},  {{780, 186}},  {{826, 150}},  {{1010, 150}}, {{1070, 184}}, {{1130, 192}},
    {{1186, 232}}, {{1212, 236}}, {{1222, 322}}, {{1330, 322}}, {{1400, 298}}, {{1566, 298}},
    {{1580, 60}},  {{1600, 54}},
};
static const vec2s CAVE_FLOOR[] = {{{590, 346}},  {{640, 346}}, {{690, 330}},  {{750, 330}},
                                   {{800, 362}},  {{960, 362}}, {{1020, 336}}, {{1090, 340}},
                                   {{1140, 322}}, {{1230, 322}}};
static const vec2s CAVE_ROOF[] = {{{590, 282}},  {{650, 290}},  {{720, 272}},
                                  {{800, 250}},  {{890, 226}},  {{980, 246}},
                                  {{1060, 280}}, {{1140, 268}}, {{1230, 270}}};

// Rocks that float in the air. Each is the x and y of the middle of its flat top, and its half
// width.
static const vec3s ISLANDS[] = {
    {{452, 222, 26}},  {{540, 212, 28}},  {{846, 312, 18}},  {{916, 288, 26}},  {{1282, 212, 27}},
    {{1364, 184, 25}}, {{1446, 152, 24}}, {{1530, 122, 40}}, {{1346, 256, 20}},
};

static float height_on(const vec2s *line, size_t count, float x) {
    size_t i = 1;
    while (i < count - 1 && line[i].x < x)
        i++;
    return glm_lerpc(line[i - 1].y, line[i].y, (x - line[i - 1].x) / (line[i].x - line[i - 1].x));
}

float hills_surface(float x) {
    return roundf(height_on(SURFACE, COUNT_OF(SURFACE), x));
}

float hills_cave_floor(float x) {
    return roundf(height_on(CAVE_FLOOR, COUNT_OF(CAVE_FLOOR), x));
}

static float hills_cave_roof(float x) {
    const VoronoiCell spike = voronoi_cell(x / 13, 0.5F, 0);
    return height_on(CAVE_ROOF, COUNT_OF(CAVE_ROOF), x) + 7 * noise(V3(x / 22, 0.5F, 0.5F), 2) +
           fmaxf(17 * spike.random - 45 * fabsf(spike.offset.x), 0);
}

// Shifts x to roughen a cliff's face. Where the ground is gentle it changes nothing.
static float roughened(float x, float y) {
    const bool is_cliff = fabsf(hills_surface(x - 9) - hills_surface(x + 9)) > 20;
    return is_cliff ? x + 6 * noise(V3(x / 90, y / 13, 0.5F), 2) : x;
}

static bool is_under_surface(float x, float y) {
    return y >= hills_surface(roughened(x, y));
}

static bool hills_in_cave(float x, float y) {
    return x > 580 && x < 1240 && y < hills_cave_floor(x) && is_under_surface(x, y) &&
           y > hills_cave_roof(x);
}

static bool is_solid(float x, float y) {
    for (const vec3s *island = ISLANDS; island < ISLANDS + COUNT_OF(ISLANDS); island++) {
        const float inward = island->z - fabsf(x - island->x), depth = y - island->y;
        if (inward > 0 && depth >= (inward < 2) &&
            depth < 5 + powf(inward, 0.85F) * (1 + 0.7F * noise(V3(x / 6, 0.5F, 0.5F), 1)))
            return true;
    }
    return is_under_surface(x, y) && !hills_in_cave(x, y);
}

// Returns the change in light at a point of a wall that is made of boulders.
static float boulder_light(float x, float y, float size) {
    const VoronoiCell cell =
        voronoi_cell(x / (1.5F * size) + 0.15F * noise(V3(x / 9, y / 9, 0.5F), 1), y / size, 0);
    const float slope = -0.6F * cell.offset.x - cell.offset.y;
    return cell.border < 0.06F ? -0.3F
                               : 0.2F * cell.random + slope * (cell.border < 0.17F ? 0.5F : 0.14F);
}

void paint_cave_wall(FloatCanvas background) {
    for (int32_t y = 0; y < HILLS_HEIGHT; y++)
        for (int32_t x = 0; x < HILLS_WIDTH; x++)
            if (hills_in_cave(x, y))
                put_shade(background, x, y, &CAVE,
                          0.25F + 0.7F * boulder_light(1.9F * x, y, 27) +
                              0.35F * smoothstep(0, 60, y - hills_cave_roof(x)));
}

// Estimates the distance in pixels to the nearest air, up to `reach`.
static float depth_in(FloatCanvas mask, int32_t x, int32_t y, int32_t reach) {
    for (int32_t distance = 1; distance < reach; distance += 1 + distance / 10) {
        for (int i = 0; i < 16; i++) {
            const int32_t there_x = x + (int32_t)roundf(distance * sin_turns(i / 16.0F));
            const int32_t there_y = y + (int32_t)roundf(distance * sin_turns(i / 16.0F + 0.25F));
            if (canvas_at(mask, CLAMP(there_x, 0, mask.width - 1), MIN(there_y, mask.height - 1))
                    .w == 0)
                return distance;
        }
    }
    return reach;
}

static void put_ground(FloatCanvas solid, int32_t x, int32_t y, float below_top, bool has_turf) {
    // The turf and the soil thin out toward the pond and the cave.
    const float richness = y < 300 ? 1 : smoothstep(0, 50, fmaxf(490 - x, x - 1216));
    const float turf = richness * (6 + 3 * noise(V3(x / 2.3F, 0.5F, 0.5F), 1) +
                                   3 * noise(V3(x / 15.0F, 4.5F, 0.5F), 1));
    const float soil = turf + richness * (13 + 9 * noise(V3(x / 14.0F, y / 9.0F, 8.5F), 2));
    const float depth = depth_in(solid, x, y, 52);
    if (has_turf && below_top < turf)
        put_shade(solid, x, y, &TURF,
                  0.98F - 0.8F * below_top / turf + 0.14F * (random_unit(x, y / 2) - 0.5F));
    else if (has_turf && below_top < soil && depth > 1)
        put_shade(solid, x, y, &SOIL,
                  below_top < turf + 2 ? 0.15F
                                       : 0.62F - below_top / 110 + 0.6F * boulder_light(x, y, 5));
    else if (depth == 1)
        put_shade(solid, x, y, &ROCK, below_top == 0 ? 0.9F : 0.1F);
    else
        put_shade(solid, x, y, &ROCK,
                  (0.68F + boulder_light(x, y, 13)) * (0.28F + 0.72F * smoothstep(52, 0, depth)));
}

void paint_ground(FloatCanvas solid) {
    for (int32_t y = 0; y < HILLS_HEIGHT; y++)
        for (int32_t x = 0; x < HILLS_WIDTH; x++)
            if (is_solid(x, y))
                put_color(solid, x, y, ROCK.colors[0]);
    for (int32_t x = 0; x < HILLS_WIDTH; x++) {
        int32_t top = 0;
        bool has_turf = false;
        for (int32_t y = 1; y < HILLS_HEIGHT; y++) {
            if (canvas_at(solid, x, y).w == 0)
                continue;
            if (canvas_at(solid, x, y - 1).w == 0) {
                top = y;
                has_turf =
                    !hills_in_cave(x, y - 1) && !is_solid(x - 2, y - 5) && !is_solid(x + 2, y - 5);
            }
            put_ground(solid, x, y, y - top, has_turf);
        }
    }
}
