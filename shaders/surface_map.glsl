// Tells surface_light.glsl where a quad's brightmap and normal map lie. Only a vertex shader with
// SURFACE_MAP has this file.
//
// A surface map is tiled exactly as its image is, so its texture coordinates are the image's plus a
// shift. Each of the first two outputs has that shift in xy, the layer in z, and in w -1 if the
// image is mirrored, 1 if it is not, and 0 if there is no surface map.
flat out vec4 v_surface;
#if FADE
flat out vec4 v_next_surface;
#endif
flat out vec4 v_right; // the image's axis; w is the normals' strength, and negative without any
flat out vec4 v_up;    // w is 1 if the eye is on the side of right x up, and otherwise -1
flat out uint v_lights; // the dynamic lights in reach, as a mask

struct SurfaceMap {
    uint address; // 0 if there is none
    float strength;
};

SurfaceMap surface_map_of(Image image) {
    uvec2 words = texel_of(u_table, image.address + 2u).zw;
    return image.is_clear ? SurfaceMap(0u, -1.0) : SurfaceMap(words.x, uintBitsToFloat(words.y));
}

vec4 surface_place_of(Image image, Tile tile, vec4 box) {
    uint address = surface_map_of(image).address;
    image.address = address != 0u ? address : image.address;
    Tile surface = tile_of(image, box);
    return vec4(surface.to_page.zw - tile.to_page.zw, surface.layer, address != 0u ? image.flip : 0.0);
}

// `lights` is the quad's mask of dynamic lights.
void orient_surface(SurfaceMap map, Plane plane, Sight sight, uint lights) {
    vec3 right = safe_unit(plane.right), up = -safe_unit(plane.down);
    v_right = vec4(right, map.strength);
    v_up = vec4(up, dot(cross(right, up), sight.ray) > 0.0 ? -1.0 : 1.0);
    v_lights = map.strength >= 0.0 ? lights : 0u;
}
