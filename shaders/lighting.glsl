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

const int CASCADES = 3, CUBE_FACES = 6, MAX_LIGHTS = 64, SUN_CELLS = 64;
const float SUN_DEPTH_UNITS = 16384.0;
// A caster that lies on a floor, or this far inside it, still shades it.
const float CONTACT_UNITS = 1.0;
const float FILTER_TEXELS = 2.2; // the distance from a point to its farthest filter tap

// w is the radius. The lights that have a cube map come first.
uniform vec4 u_light_positions[MAX_LIGHTS];
uniform vec4 u_light_colors[MAX_LIGHTS];
uniform ivec2 u_light_counts; // x: the lights with a cube map; y: all lights
uniform float u_cube_side;
uniform sampler2D u_cubes;

uniform mat4 u_sun_space;
uniform vec4 u_cascades[CASCADES]; // xy: the centre; z: half the width in units; w: texels
uniform vec4 u_cascades_used[CASCADES];
uniform uvec4 u_sun_cells[CASCADES * SUN_CELLS / 2]; // a bit for each cell, set near casters
// X: the darkness; y: the maximum depth; z: 1 if u_receiver_depth is valid.
uniform vec3 u_sun_shadow;
uniform sampler2D u_sun, u_receiver_depth;

uniform mat4 u_window_to_offset;
uniform sampler2D u_depth;

// A conditional is faster than an array index that differs from pixel to pixel.
#define OF_CASCADE(array, cascade) (cascade == 0 ? array[0] : cascade == 1 ? array[1] : array[2])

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
    return vec3(swizzled.xy * (1.0 - 6.0 / u_cube_side), along);
}

// Returns the weight of a texel at this offset from a point. This is a quadratic B-spline, so the
// 3x3 weights add up to 1 and change smoothly.
float filter_weight(vec2 offset) {
    vec2 away = abs(offset), outer = max(1.5 - away, 0.0), inner = max(0.5 - away, 0.0);
    vec2 weights = 0.5 * outer * outer - 1.5 * inner * inner;
    return weights.x * weights.y;
}

// The code below skips work with loops of zero iterations, and not with branches. Both suit a GPU,
// but a software renderer pays for the whole of a branch that it does not take, and for only one
// iteration of such a loop.
ivec2 filter_tap(vec2 texel, int tap) {
    return ivec2(texel) + ivec2(tap - 3 * (tap * 11 >> 5), tap * 11 >> 5) - 1; // tap % 3, tap / 3
}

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

float slope_of(float cosine) {
    return sqrt(max(1.0 - cosine * cosine, 0.0)) / max(abs(cosine), 1e-4);
}

#if SUN_SHADOW
bool is_near_casters(vec2 point, int cascade) {
    ivec2 cell = ivec2(clamp((point + 1.0) * float(SUN_CELLS / 2), 0.0, float(SUN_CELLS - 1)));
    int word = 2 * (cascade * SUN_CELLS + cell.y) + (cell.x >> 5);
    vec4 used = OF_CASCADE(u_cascades_used, cascade);
    return (u_sun_cells[word >> 2][word & 3] >> (cell.x & 31) & 1u) != 0u &&
           all(greaterThan(point, used.xy)) && all(lessThan(point, used.zw));
}

float cascade_shadow(Receiver receiver, vec3 in_sun_space, int cascade) {
    vec2 point = to_cascade(in_sun_space, cascade);
    int taps = is_near_casters(point, cascade) ? 9 : 0;
    float side = u_cascades[0].w, max_depth = u_sun_shadow.y / SUN_DEPTH_UNITS;
    float texel_units = 2.0 * OF_CASCADE(u_cascades, cascade).z / side, depth = in_sun_space.z;
    float bias = receiver.bias < 0.0 ? -CONTACT_UNITS : filtered_bias(receiver, texel_units);
    float tolerance =
        1.25 * CONTACT_UNITS + FILTER_TEXELS * min(receiver.slope, 12.0) * texel_units;
    float biased_depth = depth - bias / SUN_DEPTH_UNITS;
    float surface_depth = depth - tolerance / SUN_DEPTH_UNITS;

    vec2 texel = (point * 0.5 + 0.5 + vec2(cascade, 0)) * side;
    float shadow = 0.0;
    for (int i = 0; i < taps; i++) {
        ivec2 tap = filter_tap(texel, i);
        vec4 casters = texelFetch(u_sun, tap, 0);
        vec2 receiver_depths =
            u_sun_shadow.z > 0.0 ? texelFetch(u_receiver_depth, tap, 0).rg : vec2(1.0);
        vec2 caster_depths = vec2(casters.r, 1.0 - casters.g);
        // The shadow fades over the last tenth of its depth, so that it does not vanish suddenly as
        // its caster rises.
        vec2 within =
            step(caster_depths, vec2(biased_depth)) * step(vec2(surface_depth), receiver_depths) *
            clamp((caster_depths + max_depth - depth) / (0.1 * max_depth + 1e-7), 0.0, 1.0);
        shadow += filter_weight(vec2(tap) + 0.5 - texel) * max(within.x, within.y) *
                  occlusion_at(casters, biased_depth);
    }
    return shadow;
}

// Returns the fraction of the map's light that the top-down shadow leaves. Near its edge, each
// cascade fades into the next.
float sun_light(Receiver receiver) {
    vec3 in_sun_space = (u_sun_space * vec4(receiver.position, 1.0)).xyz;
    vec3 within; // the point's weight in each cascade
    for (int i = 0; i < CASCADES; i++) {
        vec2 point = abs(to_cascade(in_sun_space, i));
        within[i] = 1.0 - smoothstep(0.8, 0.97, max(point.x, point.y));
    }
    int first = within[0] > 0.0 ? 0 : within[1] > 0.0 ? 1 : 2;
    float weight = OF_CASCADE(within, first), shadow = 0.0;
    // A point outside the last cascade has no shadow.
    int last = weight == 0.0 ? -1 : weight < 1.0 ? min(first + 1, CASCADES - 1) : first;
    for (int i = first; i <= last; i++)
        shadow += (i == first ? weight : 1.0 - weight) * cascade_shadow(receiver, in_sun_space, i);
    return 1.0 - u_sun_shadow.x * shadow;
}
#else
float sun_light(Receiver receiver) {
    return 1.0;
}
#endif

#if CUBE_SHADOWS
// Returns the fraction of one dynamic light that reaches the receiver.
float cube_light(Receiver receiver, int light) {
    vec3 offset = receiver.position - u_light_positions[light].xyz, size = abs(offset);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    int face = 2 * axis + (offset[axis] < 0.0 ? 1 : 0);
    vec3 point = to_cube_face(offset, face);
    float away = length(offset), texel_units = 2.0 * away / u_cube_side;
    float bias = receiver.bias < 0.0 ? texel_units : filtered_bias(receiver, texel_units);
    float depth = (away - bias) / u_light_positions[light].w;
    int taps = depth < 1.0 ? 9 : 0;

    vec2 texel = (point.xy / max(point.z, 1e-6) * 0.5 + 0.5 + vec2(face, light)) * u_cube_side;
    float shadow = 0.0;
    for (int i = 0; i < taps; i++) {
        ivec2 tap = filter_tap(texel, i);
        vec4 casters = texelFetch(u_cubes, tap, 0);
        if (depth > min(casters.r, casters.b))
            shadow += filter_weight(vec2(tap) + 0.5 - texel) * occlusion_at(casters, depth);
    }
    return 1.0 - shadow;
}
#else
float cube_light(Receiver receiver, int light) {
    return 1.0;
}
#endif

float light_falloff(vec3 position, int light) {
    vec4 sphere = u_light_positions[light];
    return max(1.0 - distance(position, sphere.xyz) / sphere.w, 0.0);
}

// Returns the fraction of the map's light that the top-down shadow leaves on a surface. A surface
// that is edge-on to the sun or faces away from it gets no shadow.
float surface_sun_light(vec3 position, vec3 normal) {
    float facing = dot(normal, direction_to_sun());
    return mix(1.0, sun_light(Receiver(position, slope_of(facing), -1.0, 0.0)),
               smoothstep(0.02, 0.12, facing));
}

// Returns the light that the dynamic lights add to a surface, with or without their shadows.
vec3 surface_lights(vec3 position, vec3 normal, bool with_shadows) {
    vec3 sum = vec3(0.0);
#if LIGHTS
    int shadowed = CUBE_SHADOWS == 1 && with_shadows ? u_light_counts.x : 0;
    for (int i = 0; i < shadowed; i++) {
        // The surface is itself in the shadow map, so the sample is taken two texels along its
        // normal.
        float above = 4.0 * distance(position, u_light_positions[i].xyz) / u_cube_side;
        sum += u_light_colors[i].rgb * light_falloff(position, i) *
               cube_light(Receiver(position + normal * above, 0.0, -1.0, 0.0), i);
    }
    for (int i = shadowed; i < u_light_counts.y; i++)
        sum += u_light_colors[i].rgb * light_falloff(position, i);
#endif
    return sum;
}

// Returns the vector from the eye to the surface that the depth texture holds at a pixel.
vec3 scene_offset(ivec2 pixel) {
    float depth = texelFetch(u_depth, pixel, 0).r;
    vec4 offset = u_window_to_offset * vec4(vec2(pixel) + 0.5, depth, 1.0);
    return offset.xyz / max(offset.w, 1e-9);
}
