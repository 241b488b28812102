// Dynamic lights and shadow maps. The sun is the directional light of the top-down shadow.
//
// A shadow map's texel holds four values, each of which is 1 where nothing was drawn:
//   r  the depth of the nearest caster
//   g  1 minus the depth of the farthest caster, so that a second storey keeps its own shadows
//   b  the depth of the nearest opaque caster or surface
//   a  the fraction of light that the blended casters let through
//
// The sun's map is a row of cascades. u_receiver_depth has the same layout, and holds the depth of
// the first surface behind the nearest and behind the farthest caster, where their shadows end. The
// lights' map has a row of six cube faces for each light, and its depth is distance over radius.

const int CASCADES = 3, CUBE_FACES = 6, MAX_LIGHTS = 64, MAX_CUBES = 16, SUN_CELLS = 256;
const float BLEND_START = 0.8, BLEND_END = 0.97; // where a cascade fades into the next
const float SUN_DEPTH_UNITS = 16384.0;
// A caster that lies on a floor, or this far inside it, still shades it.
const float CONTACT_UNITS = 1.0;
const float FILTER_TEXELS = 2.2; // the distance from a point to its farthest filter tap

// w is the radius. The lights that have a cube map come first.
uniform vec4 u_light_positions[MAX_LIGHTS];
uniform vec4 u_light_colors[MAX_LIGHTS]; // w is the row of its cube map
uniform ivec2 u_light_counts; // x: the lights with a cube map; y: all lights
uniform vec2 u_cube_size; // x: the side of a face; y: the height of the map
uniform sampler2D u_cubes;

uniform mat4 u_sun_space;
uniform vec4 u_cascades[CASCADES]; // xy: the centre; z: half the width in units; w: texels
uniform sampler2D u_sun_cells; // SunShadow.cells in renderer/front/sun.h
// X: the darkness; y: the maximum depth; z: 1 if u_receiver_depth is valid.
uniform vec3 u_sun_shadow;
uniform sampler2D u_sun, u_receiver_depth;

uniform mat4 u_window_to_offset;
uniform sampler2D u_depth;

// A conditional is faster than an array index that differs from pixel to pixel.
#define OF_THREE(array, index) (index == 0 ? array[0] : index == 1 ? array[1] : array[2])
#define OF_CASCADE(array, cascade) OF_THREE(array, cascade)

vec3 direction_to_sun() {
    return -SUN_DEPTH_UNITS * vec3(u_sun_space[0].z, u_sun_space[1].z, u_sun_space[2].z);
}

// Returns coordinates that run from -1 to 1 across the cascade.
vec2 to_cascade(vec3 in_sun_space, int cascade) {
    vec4 square = OF_CASCADE(u_cascades, cascade);
    return (in_sun_space.xy - square.xy) / square.z;
}

// Returns xy across the cube face and z along its axis. A face covers three texels more than 90
// degrees on each side, so that the filter never needs the neighbouring face.
vec3 to_cube_face(vec3 offset, int face) {
    vec3 swizzled = face < 2 ? offset.yzx : face < 4 ? offset.zxy : offset;
    float along = (face & 1) == 0 ? swizzled.z : -swizzled.z;
    return vec3(swizzled.xy * (1.0 - 6.0 / u_cube_size.x), along);
}

// The 3x3 texels around a point. Their weights are those of a quadratic B-spline, so they add up to
// 1 and change smoothly. The maps are read through a nearest sampler, for which a software renderer
// has shorter code than for texelFetch.
struct Filter {
    vec2 first, step; // in texture coordinates
    vec3 across, along;
};

Filter filter_at(vec2 texel, vec2 map_size) {
    vec2 part = fract(texel), before = 0.5 * (1.0 - part) * (1.0 - part), after = 0.5 * part * part;
    vec2 middle = 1.0 - before - after, step = 1.0 / map_size;
    return Filter((texel - part - 0.5) * step, step, vec3(before.x, middle.x, after.x),
                  vec3(before.y, middle.y, after.y));
}

// A software renderer runs the whole of a branch that no pixel takes, and the body of a `for` loop
// once more than it should. The loops below therefore test at their end, and a branch around one
// costs a single turn of it, unless the compiler knows the number of turns and unrolls them.

// Returns the fraction of light that is blocked at a depth behind the nearest caster.
float occlusion_at(vec4 casters, float depth) {
    float farthest = 1.0 - casters.g;
    bool is_among_blended = depth < farthest && abs(farthest - casters.b) > 1e-4;
    return depth > casters.b ? 1.0 : 1.0 - (is_among_blended ? sqrt(casters.a) : casters.a);
}

// A point that receives shadows. A surface receives them even from casters that touch it. A sprite
// must not receive its own, so it samples the map from `bias` units nearer the light.
struct Receiver {
    vec3 position;
    float slope; // the tangent of the light's angle to the surface, or to the sprite's own caster
    float bias; // negative for a world surface
    float size; // the sprite's diameter, which limits the bias
};

// Returns the bias with a margin for the filter, whose outer taps meet a slanted caster nearer to
// the light.
float filtered_bias(Receiver receiver, float texel_units) {
    return min(receiver.bias + FILTER_TEXELS * receiver.slope * texel_units, receiver.size) +
           1.25 * CONTACT_UNITS;
}

// A light counts as behind a sprite once the cosine between the rights that it and the viewer give
// the sprite is under minus this. Exactly at the side, rounding must not decide.
const float SIDE_LIGHT = 1e-3;

// Returns the right of the quad that casts the shadow of a sprite with a wide stance. It is the one
// that is `seen`, so that every foot keeps its shadow. In light from the side that would thin to a
// line, so there it takes on some of the right that the light gives it.
vec2 wide_caster_right(vec2 seen, vec2 lit) {
    const float LEAST_SHADOW_WIDTH = 0.4;
    float cosine = dot(seen, lit), lack = max(LEAST_SHADOW_WIDTH - abs(cosine), 0.0);
    return seen + lit * (cosine < -SIDE_LIGHT ? -lack : lack);
}

float slope_of(float cosine) {
    return sqrt(max(1.0 - cosine * cosine, 0.0)) / max(abs(cosine), 1e-4);
}

#if SUN_SHADOW
// Returns the finest cascade that has a share in a point, or the last one.
int first_cascade(vec2 in_sun_space) {
    vec2 near = abs(in_sun_space - u_cascades[0].xy), far = abs(in_sun_space - u_cascades[1].xy);
    return max(near.x, near.y) < BLEND_END * u_cascades[0].z ? 0
           : max(far.x, far.y) < BLEND_END * u_cascades[1].z ? 1
                                                             : 2;
}

// `point` is in the cascade's coordinates. The map holds nothing valid where this is false.
bool is_near_casters(vec2 point, int cascade) {
    const float EDGE = 0.5 / float(SUN_CELLS);
    vec2 uv = clamp(0.5 * point + 0.5, EDGE, 1.0 - EDGE);
    return textureLod(u_sun_cells, vec2(uv.x, (uv.y + float(cascade)) / float(CASCADES)), 0.0).r >
           0.0;
}

// A point in the sun's depth, from 0 to 1.
struct SunDepth {
    float biased; // a caster must be nearer than this to shade it
    float surface; // a surface that is nearer than this ends the shadow before it
    float reach; // a caster that is nearer than this is too far away
};

float sun_tap(vec2 tap, SunDepth depth, float fade) {
    vec4 casters = textureLod(u_sun, tap, 0.0);
    vec2 ends = u_sun_shadow.z > 0.0 ? textureLod(u_receiver_depth, tap, 0.0).rg : vec2(1.0);
    vec2 starts = vec2(casters.r, 1.0 - casters.g);
    vec2 within = step(starts, vec2(depth.biased)) * step(vec2(depth.surface), ends) *
                  clamp((starts - depth.reach) * fade, 0.0, 1.0);
    return max(within.x, within.y) * occlusion_at(casters, depth.biased);
}

float cascade_shadow(Receiver receiver, float sun_depth, vec2 point, int cascade, bool is_near) {
    float side = u_cascades[0].w, max_depth = u_sun_shadow.y / SUN_DEPTH_UNITS;
    float texel_units = 2.0 * OF_CASCADE(u_cascades, cascade).z / side;
    float bias = receiver.bias < 0.0 ? -CONTACT_UNITS : filtered_bias(receiver, texel_units);
    float tolerance =
        1.25 * CONTACT_UNITS + FILTER_TEXELS * min(receiver.slope, 12.0) * texel_units;
    SunDepth depth = SunDepth(sun_depth - bias / SUN_DEPTH_UNITS,
                              sun_depth - tolerance / SUN_DEPTH_UNITS, sun_depth - max_depth);
    // The shadow fades over the last tenth of its depth, so that it does not vanish suddenly as its
    // caster rises.
    float fade = 1.0 / (0.1 * max_depth + 1e-7);

    Filter taps =
        filter_at((point * 0.5 + 0.5 + vec2(cascade, 0)) * side, vec2(CASCADES, 1) * side);
    float shadow = 0.0;
    int row = 0, rows = is_near ? 3 : 0;
    do {
        vec2 tap = taps.first + vec2(0, row) * taps.step, right = vec2(taps.step.x, 0.0);
        vec3 blocked = vec3(sun_tap(tap, depth, fade), sun_tap(tap + right, depth, fade),
                            sun_tap(tap + 2.0 * right, depth, fade));
        shadow += OF_THREE(taps.along, row) * dot(taps.across, blocked);
    } while (++row < rows);
    return shadow;
}

// Returns the fraction of the map's light that the top-down shadow leaves. Near its edge, each
// cascade fades into the next, and the last one into no shadow.
float sun_light(Receiver receiver) {
    vec3 in_sun_space = (u_sun_space * vec4(receiver.position, 1.0)).xyz;
    int cascade = first_cascade(in_sun_space.xy);
    vec2 edge = abs(to_cascade(in_sun_space, cascade));
    float weight = 1.0 - smoothstep(BLEND_START, BLEND_END, max(edge.x, edge.y)), shadow = 0.0;
    int last = weight < 1.0 ? min(cascade + 1, CASCADES - 1) : cascade;
    do {
        vec2 point = to_cascade(in_sun_space, cascade);
        bool is_near = weight > 0.0 && is_near_casters(point, cascade);
        if (is_near)
            shadow += weight * cascade_shadow(receiver, in_sun_space.z, point, cascade, is_near);
        weight = 1.0 - weight;
    } while (++cascade <= last);
    return 1.0 - u_sun_shadow.x * shadow;
}

// Returns false only if sun_light is 1. `point` is in the first cascade's coordinates. The cells'
// margins allow for taking the cascades as concentric, which needs no uniform.
bool may_be_in_sun_shadow(vec2 point) {
    float away = max(abs(point.x), abs(point.y));
    int cascade = away < 1.0 ? 0 : away < 3.0 ? 1 : 2;
    return is_near_casters(point * OF_CASCADE(vec3(1.0, 1.0 / 3.0, 1.0 / 9.0), cascade), cascade);
}
#else
float sun_light(Receiver receiver) {
    return 1.0;
}
#endif

#if CUBE_SHADOWS
float cube_tap(vec2 tap, float depth) {
    vec4 casters = textureLod(u_cubes, tap, 0.0);
    return depth > min(casters.r, casters.b) ? occlusion_at(casters, depth) : 0.0;
}

float cube_row(Filter taps, float row, float depth) {
    vec2 tap = taps.first + vec2(0.0, row) * taps.step, right = vec2(taps.step.x, 0.0);
    return dot(taps.across, vec3(cube_tap(tap, depth), cube_tap(tap + right, depth),
                                 cube_tap(tap + 2.0 * right, depth)));
}

// Returns the fraction of a dynamic light that is blocked. `sphere` and `row` are the light's.
float cube_shadow(Receiver receiver, vec4 sphere, float row) {
    vec3 offset = receiver.position - sphere.xyz, size = abs(offset);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    int face = 2 * axis + (OF_THREE(offset, axis) < 0.0 ? 1 : 0);
    vec3 point = to_cube_face(offset, face);
    float away = length(offset), texel_units = 2.0 * away / u_cube_size.x;
    float bias = receiver.bias < 0.0 ? texel_units : filtered_bias(receiver, texel_units);
    float depth = (away - bias) / sphere.w;
    Filter taps =
        filter_at((point.xy / max(point.z, 1e-6) * 0.5 + 0.5 + vec2(face, row)) * u_cube_size.x,
                  vec2(CUBE_FACES, 1) * u_cube_size);
    vec3 rows =
        vec3(cube_row(taps, 0.0, depth), cube_row(taps, 1.0, depth), cube_row(taps, 2.0, depth));
    return depth < 1.0 ? dot(taps.along, rows) : 0.0;
}
#endif

float falloff_of(vec4 sphere, vec3 position) {
    return max(1.0 - distance(position, sphere.xyz) / sphere.w, 0.0);
}

// What the dynamic lights add at a point, before their shadows.
struct LightSum {
    vec3 light;
    uint cubes; // a bit for each light in reach that has a cube map
};

// Adds up the first `count` lights, of which there must be at least one.
LightSum sum_lights(vec3 position, int count) {
    LightSum sum = LightSum(vec3(0.0), 0u);
#if LIGHTS
    int i = 0;
    do {
        float falloff = falloff_of(u_light_positions[i], position);
        sum.light += u_light_colors[i].rgb * falloff;
        sum.cubes |= CUBE_SHADOWS == 1 && falloff > 0.0 && i < u_light_counts.x ? 1u << i : 0u;
    } while (++i < count);
#endif
    return sum;
}

// Takes the lowest bit out of a mask that is not empty, and returns its number.
int take_bit(inout uint mask) {
    uint lowest = mask & (0u - mask);
    mask -= lowest;
    return max((floatBitsToInt(float(int(lowest))) >> 23) - 127, 0);
}

// Returns the fraction of the map's light that the top-down shadow leaves on a surface. A surface
// that is edge-on to the sun or faces away from it gets no shadow.
float surface_sun_light(vec3 position, vec3 normal) {
    float facing = dot(normal, direction_to_sun());
    return mix(1.0, sun_light(Receiver(position, slope_of(facing), -1.0, 0.0)),
               smoothstep(0.02, 0.12, facing));
}

// Returns how much of their light the shadows of the lights in `cubes` take from a surface.
vec3 surface_blocked_light(vec3 position, vec3 normal, uint cubes) {
    vec3 blocked = vec3(0.0);
#if CUBE_SHADOWS
    if (cubes != 0u) {
        do {
            int i = take_bit(cubes);
            vec4 sphere = u_light_positions[i], color = u_light_colors[i];
            // The surface is itself in the map, so the sample is taken two texels along its normal.
            float above = 4.0 * distance(position, sphere.xyz) / u_cube_size.x;
            blocked +=
                color.rgb * falloff_of(sphere, position) *
                cube_shadow(Receiver(position + normal * above, 0.0, -1.0, 0.0), sphere, color.w);
        } while (cubes != 0u);
    }
#endif
    return blocked;
}

// Returns the vector from the eye to the surface that the depth texture holds at a pixel.
vec3 scene_offset(ivec2 pixel) {
    float depth = texelFetch(u_depth, pixel, 0).r;
    vec4 offset = u_window_to_offset * vec4(vec2(pixel) + 0.5, depth, 1.0);
    return offset.xyz / max(offset.w, 1e-9);
}
