// Lights a sprite by its brightmap and its normal map. Only a fragment shader with SURFACE_MAP has
// this file. surface_map.glsl describes the inputs, and sprites/data/surface_pixels.h the texels.
uniform usampler2DArray u_frame; // it begins with two texels for each dynamic light
uniform uvec4 u_clock;           // z is the number of those
uniform vec3 u_map_light_direction;

flat in vec4 v_surface;
#if FADE
flat in vec4 v_next_surface;
#endif
flat in vec4 v_right, v_up;
flat in uint v_lights;

// What the surface map holds at one pixel.
struct Surface {
    bool has_normal;
    vec3 normal, front; // `front` is the normal of the quad, on the eye's side
    float rim;          // from 0 where it faces the front to 1 where it is edge-on
    float glow;
};

// Gives the normal's x and y their signs. The texel stays premultiplied, so two can be mixed.
vec4 unpack_surface(vec4 texel, float flip) {
    return vec4((texel.rg - 128.0 / 255.0 * texel.a) * vec2(flip, 1.0) * (255.0 / 127.0), texel.ba);
}

Surface surface_of(vec4 unpacked) {
    vec3 values = v_surface.w != 0.0 ? unpacked.xyz / max(unpacked.w, 1e-4) : vec3(0.0);
    float height = sqrt(max(1.0 - dot(values.xy, values.xy), 1e-4));
    vec3 local = normalize(vec3(values.xy * max(v_right.w, 0.0), height));
    vec3 front = cross(v_right.xyz, v_up.xyz) * v_up.w;
    float tilt = dot(local.xy, local.xy);
    return Surface(v_right.w >= 0.0, v_right.xyz * local.x + v_up.xyz * local.y + front * local.z,
                   front, tilt * tilt, values.z);
}

// Returns the fraction of a dynamic light that the pixel takes. By Lambert's law alone, a light
// behind the sprite would not show, so it also grazes the rim.
float share_of_light(Surface surface, vec3 to_light) {
    float rim = surface.rim * max(-dot(surface.front, to_light), 0.0);
    return surface.has_normal ? min(max(dot(surface.normal, to_light), 0.0) + rim, 1.0) : 1.0;
}

// The map's light comes from all around, and the host has measured it. A direction therefore only
// shifts it from one side to the other, and a flat pixel takes exactly as much as without one.
float share_of_map_light(Surface surface) {
    return 1.0 - 0.5 * dot(surface.normal - surface.front, u_map_light_direction);
}

vec4 light_texel(uint address) {
    return uintBitsToFloat(texelFetch(u_frame, ivec3(address & 1023u, address >> 10 & 1023u, address >> 20), 0));
}

// Returns what the dynamic lights add to a pixel that has a normal. As for any sprite, they are as
// strong as at its origin. The mask is read as dynamic_light_at in sprite.vert reads it.
vec3 light_on_normal(Surface surface, vec3 origin, vec3 position) {
    const uint MASK_BITS = 12u;
    vec3 sum = vec3(0.0);
    uint mask = v_lights, skipped = 0u;
    if (mask != 0u) {
        do {
            uint rest = mask, light = uint(take_bit(rest)) + skipped;
            vec4 sphere = light_texel(2u * light);
            float falloff = max(1.0 - distance(origin, sphere.xyz) * sphere.w, 0.0);
            if (light < u_clock.z)
                sum += light_texel(2u * light + 1u).rgb * falloff *
                       share_of_light(surface, safe_unit(sphere.xyz - position));
            bool is_done = light + MASK_BITS >= u_clock.z;
            mask = is_done ? rest : mask;
            skipped = is_done ? 0u : skipped + MASK_BITS;
        } while (mask != 0u);
    }
    return sum;
}
