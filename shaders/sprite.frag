// Shades a sprite, or writes it into a shadow map. The texels and the output have premultiplied
// alpha.
uniform sampler2DArray u_pages;

in vec2 v_uv;
flat in float v_layer;
flat in vec4 v_color;
layout(location = 0) out vec4 o_color;

#if FADE || CLAMP
flat in vec4 v_bounds;
#endif
#if FADE
in vec2 v_next_uv;
flat in float v_next_layer;
flat in vec4 v_next_bounds;
flat in float v_fade;
#endif
#if SCREEN
flat in vec4 v_samples, v_next_samples;
flat in float v_level;
#endif
#if FILTERS
uniform sampler2DArray u_pages_nearest, u_pages_linear;
#endif
#if COMPRESSED
uniform sampler2DArray u_compressed, u_compressed_nearest, u_compressed_linear;
#endif
#if FILTERS || ALPHA_TEST || RECEIVE || COMPRESSED || SHARP
flat in uint v_flags; // the SHADING_* flags of renderer/front/features.h
const uint FILTER_BITS = 3u, SHARP_FILTER = 3u, IS_ALPHA_TESTED = 4u, RECEIVES = 8u, IS_LIT = 16u;
const uint SELF_SHADOW_SHIFT = 5u, IS_COMPRESSED = 128u;
#endif
#if FOG || SOFT || DEPTH_SPLIT
in float v_depth;
#endif
#if SOFT || RECEIVE || SURFACE_MAP
flat in vec4 v_map_light; // w is the soft distance
#endif
#if RECEIVE || SURFACE_MAP
flat in vec4 v_other_light; // w is the sprite's radius
flat in vec3 v_origin;
in vec3 v_position;
flat in vec4 v_caster; // see sprite.vert
#endif
#if SOFT && POSED
flat in float v_depth_shift;
#endif
#if INTO_SUN || INTO_CUBES
in vec3 v_from_light;
#endif

const float ALPHA_TEST_THRESHOLD = 0.25;

#if SHARP
// Moves a sample to its texel's centre, unless the screen pixel straddles an edge between texels.
// There a linear filter then mixes the two by their shares of the pixel. z is a bias for the mip
// level, which would otherwise follow the steps in the result.
vec3 sharpened(vec2 uv, vec2 page_size) {
    vec2 texel = uv * page_size, across = dFdx(texel), down = dFdy(texel);
    vec2 footprint = clamp(sqrt(across * across + down * down), 1e-5, 1.0), edge = floor(texel + 0.5);
    vec2 moved = (edge + clamp((texel - edge) / footprint, -0.5, 0.5)) / page_size;
    return (v_flags & FILTER_BITS) != SHARP_FILTER
               ? vec3(uv, 0.0)
               : vec3(moved, max(footprint.x, footprint.y) < 1.0 ? -2.0 : 0.0);
}
#endif

vec4 fetch_from(sampler2DArray pages, vec2 uv, float layer) {
#if SHARP
    vec3 place = sharpened(uv, vec2(textureSize(pages, 0).xy));
    uv = place.xy;
#endif
#if SCREEN
    return textureLod(pages, vec3(uv, layer), v_level);
#elif SHARP
    return texture(pages, vec3(uv, layer), place.z);
#else
    return texture(pages, vec3(uv, layer));
#endif
}

#if COMPRESSED
// Compressed pages have straight alpha.
vec4 fetch_compressed(sampler2DArray pages, vec2 uv, float layer) {
    vec4 texel = fetch_from(pages, uv, layer);
    return vec4(texel.rgb * texel.a, texel.a);
}
#endif

// Every pixel of a triangle takes the same branch, so derivatives are valid inside it.
vec4 fetch(vec2 uv, float layer) {
#if COMPRESSED && FILTERS
    if ((v_flags & (IS_COMPRESSED | FILTER_BITS)) == (IS_COMPRESSED | 1u))
        return fetch_compressed(u_compressed_nearest, uv, layer);
    if ((v_flags & (IS_COMPRESSED | 2u)) == (IS_COMPRESSED | 2u))
        return fetch_compressed(u_compressed_linear, uv, layer);
#endif
#if COMPRESSED
    if ((v_flags & IS_COMPRESSED) != 0u)
        return fetch_compressed(u_compressed, uv, layer);
#endif
#if FILTERS
    if ((v_flags & FILTER_BITS) == 1u)
        return fetch_from(u_pages_nearest, uv, layer);
    if ((v_flags & 2u) != 0u) // linear or sharp
        return fetch_from(u_pages_linear, uv, layer);
#endif
    return fetch_from(u_pages, uv, layer);
}

// Returns 1 inside the bounds and 0 outside. A crossfading quad covers both images, so each must be
// transparent outside its own bounds. The margin, a hundredth of a texel on a default page, keeps
// rounding errors from removing the quad's own edge.
float within(vec2 uv, vec4 bounds) {
    const float MARGIN = 1e-5;
    vec2 inside = step(bounds.xy - MARGIN, uv) * step(uv, bounds.zw + MARGIN);
    return inside.x * inside.y;
}

vec4 sprite_texel() {
    vec2 uv = v_uv;
#if CLAMP && FADE
    uv = v_fade > 0.0 ? uv : clamp(uv, v_bounds.xy, v_bounds.zw);
#elif CLAMP
    uv = clamp(uv, v_bounds.xy, v_bounds.zw);
#endif
#if SCREEN
    vec4 texel = fetch(clamp(uv, v_samples.xy, v_samples.zw), v_layer);
#else
    vec4 texel = fetch(uv, v_layer);
#endif
#if FADE && SCREEN
    vec4 next = fetch(clamp(v_next_uv, v_next_samples.xy, v_next_samples.zw), v_next_layer);
#elif FADE
    vec4 next = fetch(v_next_uv, v_next_layer);
#endif
#if FADE
    texel = mix(texel * within(uv, v_bounds), next * within(v_next_uv, v_next_bounds), v_fade);
#endif
    return texel;
}

#if SURFACE_MAP
Surface surface; // light_by_surface sets it

vec4 fetch_surface(vec2 uv, vec4 place) {
    return unpack_surface(fetch(uv + place.xy, place.z), place.w);
}

// This follows sprite_texel.
vec4 surface_texel() {
#if FADE
    return mix(fetch_surface(v_uv, v_surface) * within(v_uv, v_bounds),
               fetch_surface(v_next_uv, v_next_surface) * within(v_next_uv, v_next_bounds), v_fade);
#elif CLAMP
    return fetch_surface(clamp(v_uv, v_bounds.xy, v_bounds.zw), v_surface);
#else
    return fetch_surface(v_uv, v_surface);
#endif
}
#endif

#if RECEIVE
// The sprite's shadow quad faces the light and not the eye, so the two quads intersect. To avoid
// self-shadowing, a point behind the shadow quad samples the map from just in front of it.
Receiver receiver_of(vec3 to_light, vec3 origin_to_light) {
    const uint NONE = 0u, FACING = 1u, UPRIGHT = 2u;
    uint self_shadow = v_flags >> SELF_SHADOW_SHIFT & 3u;
    vec3 normal = self_shadow == FACING    ? origin_to_light
                  : self_shadow == UPRIGHT ? vec3(origin_to_light.xy, 0.0)
                                   : v_caster.xyz;
    if (self_shadow == UPRIGHT && v_caster.w > 0.0 && dot(normal, normal) > 1e-8) {
        vec2 right = wide_caster_right(v_caster.xy, safe_unit(vec3(-normal.y, normal.x, 0.0)).xy);
        normal = vec3(right.y, -right.x, 0.0);
    }
    normal /= max(length(normal), 1e-6);
    float cosine = dot(normal, to_light);
    if (self_shadow == NONE || abs(cosine) < 1e-3)
        return Receiver(v_position, 0.0, 0.0, 0.0);
    vec3 foot = v_origin + vec3(v_caster.xy * (self_shadow > UPRIGHT ? 0.0 : v_caster.z), 0.0);
    float bias = dot(foot - v_position, normal) / cosine;
    return Receiver(v_position, slope_of(cosine), max(bias, 0.0), 2.0 * v_other_light.w);
}

// Returns the fraction of a dynamic light that the pixel would take if nothing blocked it.
float unblocked_share(vec3 to_light) {
#if SURFACE_MAP
    return share_of_light(surface, to_light);
#else
    return 1.0;
#endif
}

// Unless `adds_cubes`, the other light has the lights with a cube map in it already.
vec3 received_light(vec3 map_light, vec3 other_light, bool adds_cubes) {
    vec3 to_sun = direction_to_sun();
    vec3 light = map_light * sun_light(receiver_of(to_sun, to_sun)) + other_light;
#if LIGHTS
    if ((v_flags & IS_LIT) != 0u && u_light_counts.x > 0) {
        LightSum sum = sum_lights(v_origin, u_light_counts.x);
        light += adds_cubes ? sum.light : vec3(0.0);
#if CUBE_SHADOWS
        if (sum.cubes != 0u) {
            do {
                int i = take_bit(sum.cubes);
                vec4 sphere = u_light_positions[i], color = u_light_colors[i];
                vec3 to_light = safe_unit(sphere.xyz - v_position);
                Receiver receiver = receiver_of(to_light, sphere.xyz - v_origin);
                light -= color.rgb * falloff_of(sphere, v_origin) * unblocked_share(to_light) *
                         cube_shadow(receiver, sphere, color.w);
            } while (sum.cubes != 0u);
        }
#endif
    }
#endif
    return min(light, 1.0);
}
#endif

#if SURFACE_MAP
vec3 light_by_surface(vec4 unpacked) {
    surface = surface_of(unpacked);
    vec3 map_light = v_map_light.rgb * share_of_map_light(surface);
    vec3 other_light = v_other_light.rgb + light_on_normal(surface, v_origin, v_position);
    vec3 light = v_surface.w != 0.0 ? max(map_light + other_light, 0.0) : vec3(1.0);
#if RECEIVE
    if ((v_flags & RECEIVES) != 0u)
        light = received_light(map_light, other_light, !surface.has_normal);
#endif
    return min(light + surface.glow, 1.0);
}
#endif

#if INTO_HOST
// Returns the threshold of a 4x4 ordered dither, between 0 and 1.
float dither() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int mixed = cell.x ^ cell.y;
    int rank = (mixed & 1) * 8 + (cell.y & 1) * 4 + (mixed & 2) + (cell.y >> 1 & 1);
    return (float(rank) + 0.5) / 16.0;
}
#endif

#if UNORDERED
// The fields of wisp_weighting. They are all 0 in the pass of the additive sprites.
uniform float u_weighting[6];
layout(location = 1) out vec4 o_coverage;

void weigh_or_discard() {
    bool is_additive = v_color.a == 0.0;
    if (is_additive != (u_weighting[2] == 0.0))
        discard;
    o_coverage = vec4(o_color.a);
    if (is_additive)
        return;
    float falloff = 1e-5 + pow(1.0 / (gl_FragCoord.w * u_weighting[2]), u_weighting[3]);
    float weight = u_weighting[0] * pow(max(o_color.a, 1e-6), u_weighting[1]) / falloff;
    o_color *= clamp(weight, u_weighting[4], u_weighting[5]);
}
#endif

#if COVERAGE
// Returns the share of the pixel that lies inside a cut-out's outline. A clear texel has no colour,
// so it never has a share.
float coverage_of(float alpha) {
    float slope = length(vec2(dFdx(alpha), dFdy(alpha)));
#if SHARP
    if ((v_flags & FILTER_BITS) == SHARP_FILTER && slope > 0.0)
        return alpha; // that filter has measured the share already
#endif
    float ramp = clamp(slope, 1e-4, 2.0 * ALPHA_TEST_THRESHOLD);
    return clamp((alpha - ALPHA_TEST_THRESHOLD) / ramp + 0.5, 0.0, 1.0);
}
#endif

void main() {
    vec4 texel = sprite_texel();
#if SURFACE_MAP
    vec4 unpacked = surface_texel(); // before any discard, which would spoil the derivatives
#endif
#if DEPTH_SPLIT
    if (is_on_wrong_side(gl_FragCoord.xy, v_depth))
        discard;
#endif
#if COVERAGE
    float coverage = coverage_of(texel.a);
    if (coverage < 0.01)
        discard;
    texel = vec4(texel.rgb / texel.a, 1.0);
#elif CUTOUT
    if (texel.a < ALPHA_TEST_THRESHOLD)
        discard;
    texel = vec4(texel.rgb / texel.a, 1.0);
#elif ALPHA_TEST
    if ((v_flags & IS_ALPHA_TESTED) != 0u)
        texel = texel.a < ALPHA_TEST_THRESHOLD ? vec4(0.0) : vec4(texel.rgb / texel.a, 1.0);
#endif

#if INTO_HOST
    if (texel.a < dither())
        discard;
    o_color = texel;
#elif INTO_SUN || INTO_CUBES
    if (texel.a < 0.004)
        discard;
    float depth = length(v_from_light);
    o_color = texel.a > 0.996 ? vec4(depth, 1.0 - depth, depth, 1.0)
                              : vec4(depth, 1.0 - depth, 1.0, 1.0 - texel.a);
#else
    o_color = texel * v_color;
#endif
#if SURFACE_MAP
    o_color.rgb *= light_by_surface(unpacked);
#elif RECEIVE
    if ((v_flags & RECEIVES) != 0u)
        o_color.rgb *= received_light(v_map_light.rgb, v_other_light.rgb, true);
#endif
#if SOFT
    float gap = dot(scene_offset(ivec2(gl_FragCoord.xy)), u_depth_plane.xyz) - v_depth;
#if POSED
    gap += v_depth_shift;
#endif
    o_color *= v_map_light.w > 0.0 ? clamp(gap / v_map_light.w, 0.0, 1.0) : 1.0;
#endif
#if FOG
    o_color = fogged(o_color, gl_FragCoord.xy, v_depth);
#endif
#if COVERAGE
    o_color.a = coverage;
#endif
#if UNORDERED
    weigh_or_discard();
#endif
}
