// Makes one corner of one quad of a sprite. It serves the frame's list, the sets and the shadow
// maps alike, and fetches all of its input. See renderer/front/batch_list.h.
layout(location = 0) in uint a_vertex; // four for each quad of a run

// The batch's first entry, its number of entries and its first run; w is the number of light
// styles.
uniform uvec4 u_batch;

out vec2 v_uv;
flat out float v_layer;
flat out vec4 v_color;

#if FADE || CLAMP
flat out vec4 v_bounds;
#endif
#if FADE
out vec2 v_next_uv;
flat out float v_next_layer;
flat out vec4 v_next_bounds;
flat out float v_fade;
#endif
#if FILTERS || ALPHA_TEST || RECEIVE || COMPRESSED || SHARP
flat out uint v_flags;
#endif
#if FOG || SOFT || DEPTH_SPLIT
out float v_depth;
#endif
#if SOFT || RECEIVE || SURFACE_MAP
flat out vec4 v_map_light; // w is the soft distance
#endif
#if RECEIVE || SURFACE_MAP
flat out vec4 v_other_light; // w is the sprite's radius
flat out vec3 v_origin;
out vec3 v_position;
// How its own shadow quad stands. For an oriented sprite, xyz is the normal. For any other, xy is the
// horizontal right, z the way along that to its foot, and w is 1 if its stance is wide.
flat out vec4 v_caster;
#endif
#if SOFT && POSED
flat out float v_depth_shift;
#endif

#if SURFACE_MAP
SurfaceMap surface_map; // map_images sets it
#endif

const uint INSTANCE_TEXELS = 3u, LIGHT_MASK_BITS = 12u;

struct Entry {
    uint reference, piece, band, tag;
    bool is_spare; // the run has fewer quads than this, and the other fields are its last one's
};

Entry entry_of(uint run, uint quad) {
    uint index = run * RUN_QUADS + quad;
    uvec2 entry = pair_of(u_frame, u_batch.x + min(index, max(u_batch.y, 1u) - 1u));
    bool is_spare = index >= u_batch.y;
#if SETS
    uint own_runs = (u_batch.y + RUN_QUADS - 1u) / RUN_QUADS;
    if (run >= own_runs) {
        uvec2 range = pair_of(u_frame, u_batch.z + run - own_runs);
        uint count = range.y & 0xffu;
        entry = uvec2(range.x + (min(quad, count - 1u) * INSTANCE_TEXELS << 4), range.y - count);
        is_spare = quad >= count;
    }
#endif
    return Entry(entry.x, entry.y & 0x3ffffu, entry.y >> 18 & 3u, entry.y >> 20, is_spare);
}

#if TILES
// Divides an axis wherever either image changes tile, and returns the ends of one of the parts.
vec2 span_of(TileGrid a, TileGrid b, int axis, uint index) {
    const float FAR = 1e30;
    vec2 sides = vec2(a.side, b.side), edges = vec2(a.corner[axis], b.corner[axis]) + sides;
    vec2 left = vec2(a.counts[axis], b.counts[axis]) - 1.0, span = vec2(-FAR);
    for (uint i = 0u; i <= index && span.x < FAR; i++) {
        vec2 next = mix(vec2(FAR), edges, greaterThan(left, vec2(0.0)));
        span = vec2(span.y, min(next.x, next.y));
        vec2 passed = vec2(equal(next, span.yy));
        edges += passed * sides;
        left -= passed;
    }
    return span;
}

// Returns the part of `whole` that is one cell of the sprite's PieceGrid. It may be empty.
vec4 piece_of(vec4 whole, Image current, Image next, Instance instance, uint piece) {
    uint columns = max(texel_of(u_table, instance.sequence + 3u).x, 1u);
    TileGrid a = tiles_of(current), b = tiles_of(next);
    vec2 across = span_of(a, b, 0, piece % columns), down = span_of(a, b, 1, piece / columns);
    return clamp(vec4(across.x, down.x, across.y, down.y), whole.xyxy, whole.zwzw);
}
#endif

#if TILES || FADE
// Returns the largest cuts that `box` can have without losing any of the image.
vec4 max_cuts(Image image, vec4 box) {
    vec4 overhang = (image.box - box) * vec4(1.0, 1.0, -1.0, -1.0);
    return (image.cuts + overhang.xzxz + overhang.yyww) * sign(image.cuts);
}

// Only the four corners of the whole are cut, so that neighbouring pieces share their edges. A cut
// is shortened if it would meet another.
vec4 cuts_of(vec4 box, vec4 whole, Image current, Image next) {
    vec4 is_outer = vec4(equal(box, whole));
    vec4 cuts = min(max_cuts(current, box), max_cuts(next, box)) * is_outer.xzxz * is_outer.yyww;
    vec2 size = floor(box.zw - box.xy);
    cuts = clamp(floor(cuts), 0.0, min(size.x, size.y));
    cuts.yz = min(cuts.yz, size - cuts.x);
    cuts.w = min(cuts.w, min(size.x - cuts.z, size.y - cuts.y));
    return cuts;
}
#endif

// An octagon has four rows of two vertices, and each of its bands joins two rows.
vec2 corner_of(vec4 box, vec4 cuts, uint band, uint vertex) {
    uint row = (band == 0u ? 1u : band - 1u) + (vertex >> 1);
    bool is_right = (vertex & 1u) != 0u, is_bottom = row >= 2u;
    vec2 row_cuts = band == 0u ? vec2(0.0) : is_bottom ? cuts.zw : cuts.xy;
    vec2 inward =
        vec2(is_right ? -1.0 : 1.0, is_bottom ? -1.0 : 1.0) * (is_right ? row_cuts.y : row_cuts.x);
    return vec2(is_right ? box.z : box.x, is_bottom ? box.w : box.y) +
           (row == 0u || row == 3u ? vec2(inward.x, 0.0) : vec2(0.0, inward.y));
}

// Returns the image's box in texture coordinates.
vec4 bounds_of(Image image, Tile tile) {
    vec4 bounds = image.box * tile.to_page.xyxy + tile.to_page.zwzw;
    return image.flip > 0.0 ? bounds : bounds.zyxw;
}

// Sets the outputs for sampling the atlas, and returns the vertex's position in the quad's plane.
// A quad with nothing to show has all of its corners at the origin.
vec2 map_images(Entry entry, Instance instance, Sequence sequence, Sight sight) {
    Moment moment = moment_of(instance, sequence, view_of(instance, sequence, sight));
#if FADE
    // A clear image is drawn as the other one, with bounds that no sample lies inside.
    const vec4 NOWHERE = vec4(2.0, 2.0, -1.0, -1.0);
    bvec2 is_clear = equal(uvec2(moment.cell, moment.next_cell) << 1, uvec2(0u));
    Image current =
        image_of(is_clear.x ? moment.next_cell : moment.cell, sequence, sight.minification);
    Image next =
        image_of(is_clear.y ? moment.cell : moment.next_cell, sequence, sight.minification);
#else
    Image current = image_of(moment.cell, sequence, sight.minification), next = current;
#endif
    vec4 whole = vec4(min(current.box.xy, next.box.xy), max(current.box.zw, next.box.zw));
    vec4 box = whole, cuts = current.cuts;
#if TILES
    box = piece_of(whole, current, next, instance, current.is_clear ? 0u : entry.piece);
#endif
#if TILES || FADE
    cuts = cuts_of(box, whole, current, next);
#endif
    vec2 corner = entry.is_spare || current.is_clear
                      ? vec2(0.0)
                      : corner_of(box, cuts, entry.band, a_vertex & 3u);
    Tile tile = tile_of(current, box);
    v_uv = corner * tile.to_page.xy + tile.to_page.zw;
    v_layer = tile.layer;
#if FADE
    Tile next_tile = tile_of(next, box);
    v_next_uv = corner * next_tile.to_page.xy + next_tile.to_page.zw;
    v_next_layer = next_tile.layer;
    v_bounds = is_clear.x ? NOWHERE : bounds_of(current, tile);
    v_next_bounds = is_clear.y ? NOWHERE : bounds_of(next, next_tile);
    v_fade = moment.fade;
#elif CLAMP
    v_bounds = bounds_of(current, tile);
#endif
#if SURFACE_MAP
    surface_map = surface_map_of(current);
    v_surface = surface_place_of(current, tile, box);
#endif
#if SURFACE_MAP && FADE
    v_next_surface = surface_place_of(next, next_tile, box);
#endif
    return corner;
}

vec3 unpack_light(uint word) {
    return vec3(ivec3(word & 2047u, word >> 11 & 2047u, word >> 22)) / vec3(1024.0, 1024.0, 512.0);
}

vec3 map_light_of(Instance instance) {
    vec3 light = (instance.flags & STYLED) != 0u ? vec3(0.0) : unpack_light(instance.light);
#if SETS && LIT_SPRITES
    // The member's light parts. One whose style the frame lacks is steady.
    uint count = (instance.flags & STYLED) != 0u ? instance.light >> 28 : 0u;
    for (uint i = 0u; i < count; i++) {
        uvec2 part = pair_of(u_table, 2u * (instance.light & ADDRESS_MASK) + i);
        vec3 style =
            part.y < u_batch.w ? floats_of(u_frame, 2u * u_clock.z + part.y).rgb : vec3(1.0);
        light += unpack_light(part.x) * style;
    }
#endif
    return light;
}

// Returns what the dynamic lights from number `first` on add at a point. Bit i of the mask stands
// for light i, and for every twelfth one after it.
vec3 dynamic_light_at(vec3 point, uint mask, uint first) {
    vec3 sum = vec3(0.0);
#if (SETS || RECEIVE) && LIT_SPRITES
    for (uint skipped = 0u; mask != 0u;) {
        uint lowest = mask & (0u - mask);
        uint light = (floatBitsToUint(float(int(lowest))) >> 23) - 127u + skipped;
        if (light >= first && light < u_clock.z) {
            vec4 sphere = floats_of(u_frame, 2u * light);
            sum += floats_of(u_frame, 2u * light + 1u).rgb *
                   max(1.0 - distance(point, sphere.xyz) * sphere.w, 0.0);
        }
        bool is_done = light + LIGHT_MASK_BITS >= u_clock.z;
        mask -= is_done ? lowest : 0u;
        skipped = is_done ? 0u : skipped + LIGHT_MASK_BITS;
    }
#endif
    return sum;
}

// Sets the outputs for the colour. A sprite that receives shadows or has a surface map is lit pixel
// by pixel.
void shade(Entry entry, Instance instance, Sequence sequence) {
    bool receives = RECEIVE == 1 && (sequence.flags & RECEIVES) != 0u;
    vec3 map_light = map_light_of(instance);
    uint lights = (sequence.flags & IS_LIT) != 0u ? entry.tag : 0u;
    bool is_per_pixel = receives;
#if SURFACE_MAP
    is_per_pixel = receives || surface_map.address != 0u;
    lights = surface_map.strength >= 0.0 ? 0u : lights;
#endif
    vec3 other_light = dynamic_light_at(instance.origin, lights, receives ? u_clock.w : 0u);
    v_color = instance.color;
    v_color.rgb *= is_per_pixel ? vec3(1.0) : clamp(map_light + other_light, 0.0, 1.0);
#if SOFT || RECEIVE || SURFACE_MAP
    v_map_light = vec4(map_light, sequence.soft);
#endif
#if RECEIVE || SURFACE_MAP
    v_other_light = vec4(other_light, sequence.radius);
#endif
}

// Returns how the sprite's own shadow quad is turned, as sprite.frag numbers it.
uint self_shadow_of(Instance instance, Sequence sequence) {
    return (instance.flags & CASTS) == 0u            ? 0u
           : sequence.orientation == ORIENTED       ? 3u
           : sequence.orientation <= FACING_UPRIGHT ? 2u
                                                    : 1u;
}

void main() {
    Entry entry = entry_of(uint(gl_InstanceID), a_vertex >> 2);
    Instance instance = instance_of(entry.reference);
#if FLARES
    bool is_flare = (instance.flags & FLARE) != 0u;
    if (is_flare)
        scale_as_flare(instance);
    entry.is_spare = entry.is_spare || (is_flare && instance.color.rgb == vec3(0.0));
#endif
    Sequence sequence = sequence_of(instance);
#if FLARES
    sequence.soft = is_flare ? 0.0 : sequence.soft;
#endif
    Sight sight = sight_of(instance, sequence, int(entry.tag));
    Plane plane = plane_of(instance, sequence, sight);
#if INTO_SUN || INTO_CUBES || INTO_HOST
    pin_to_feet(plane, sight, instance, sequence); // which may change the rotation that is cast
#endif
    vec2 corner = map_images(entry, instance, sequence, sight);
#if INTO_SUN || INTO_CUBES || INTO_HOST
    v_color = vec4(1.0);
#else
    shade(entry, instance, sequence);
    if (sequence.orientation == ORIENTED)
        plane = offset_as_decal(plane, sight);
#endif
#if POSED
    plane = lean_back(plane, sequence, sight, pose_of(instance));
#endif
#if SURFACE_MAP
    orient_surface(surface_map, plane, sight, entry.tag);
#endif
    vec3 position = plane.origin + plane.right * corner.x + plane.down * corner.y;
#if INTO_SUN || INTO_CUBES
    project_into_tile(position, int(entry.tag));
#else
    gl_Position = u_view_projection * vec4(position, 1.0);
#endif
#if POSED
    float depth_shift = depth_shift_of(plane, sequence, pose_of(instance));
    gl_Position.z += clip_z_change(plane, depth_shift);
#endif
#if SOFT && POSED
    v_depth_shift = depth_shift;
#endif
#if SOFT && FLARES
    // Its origin has been tested, so it lies just behind the near plane, in front of everything.
    gl_Position.z = is_flare ? 0.9999 * u_window[1].x * gl_Position.w : gl_Position.z;
#endif
#if FILTERS || ALPHA_TEST || RECEIVE || COMPRESSED || SHARP
    v_flags = sequence.flags & 0xffu | self_shadow_of(instance, sequence) << SELF_SHADOW_SHIFT;
#endif
#if FOG || SOFT || DEPTH_SPLIT
    v_depth = depth_of(position);
#endif
#if RECEIVE || SURFACE_MAP
    v_origin = sequence.orientation == ORIENTED ? plane.origin : instance.origin;
    v_caster = sequence.orientation == ORIENTED
                   ? vec4(safe_unit(cross(plane.right, plane.down)), 0.0)
                   : vec4(level_right_of(sequence, sight.ray, sight.horizontal_right),
                          pose_of(instance).foot * sequence.pixel.x,
                          (sequence.flags & STANDS_WIDE) != 0u);
    v_position = position;
#endif
}
