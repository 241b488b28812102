// Reads instances and the image table, and finds which image an instance shows at the frame's time.
// The layouts are those of instance.h, image_table.c and batch_list.h in renderer/front/.
uniform usampler2DArray u_table, u_frame;
uniform uvec4 u_clock; // xy: the time in ticks; z: the number of lights; w: those with a cube map

const uint ADDRESS_MASK = 0xfffffffu, RUN_QUADS = 32u;

uvec4 texel_of(usampler2DArray texels, uint address) {
    return texelFetch(texels, ivec3(address & 1023u, address >> 10 & 1023u, address >> 20), 0);
}

vec4 floats_of(usampler2DArray texels, uint address) {
    return uintBitsToFloat(texel_of(texels, address));
}

// For an array with two items in each texel.
uvec2 pair_of(usampler2DArray texels, uint index) {
    uvec4 both = texel_of(texels, index >> 1);
    return (index & 1u) == 0u ? both.xy : both.zw;
}

uvec4 halves_of(uvec2 words) {
    return uvec4(words.x & 0xffffu, words.x >> 16, words.y & 0xffffu, words.y >> 16);
}

const uint ONCE = 1u, MIRRORED = 2u, CASTS = 4u, STYLED = 8u, FLARE = 32u, NO_FALLOFF = 64u;

struct Instance {
    vec3 origin;
    float scale;
    uvec2 start;
    uint sequence, flags, light;
    vec3 angles; // pitch, yaw and roll, in turns
    vec4 color;
};

Instance instance_in(usampler2DArray texels, uint address) {
    vec4 place = floats_of(texels, address);
    uvec4 playing = texel_of(texels, address + 1u), look = texel_of(texels, address + 2u);
    uvec4 channels = halves_of(look.xy);
    vec4 color =
        uintBitsToFloat((channels << 12) + (107u << 23)) * vec4(notEqual(channels, uvec4(0u)));
    vec3 angles = vec3(ivec3(look.w & 0xffffu, playing.w >> 12, look.w >> 16)) /
                  vec3(65536.0, 1048576.0, 65536.0);
    return Instance(place.xyz, place.w, playing.xy, playing.z, playing.w & 0xfffu, look.z, angles,
                    color);
}

Instance instance_of(uint reference) {
#if SETS
    if ((reference & 1u) != 0u)
        return instance_in(u_table, reference >> 4);
#endif
    return instance_in(u_frame, reference >> 4);
}

const uint RECEIVES = 8u, IS_LIT = 16u, SELF_SHADOW_SHIFT = 5u;
const uint FADES = 1u << 16, HAS_MIPS = 1u << 17, IS_LINEAR = 1u << 18, ENDS_ON_FIRST = 1u << 19;

const uint STANDS_WIDE = 1u << 30;

struct Sequence {
    uvec3 rate;
    uint repeat, keyframes, keyframe_count, rotations, flags, orientation;
    vec2 pixel; // its size in world units at the instance's scale; the height is negative
    float radius, soft;
};

Sequence sequence_of(Instance instance) {
    uvec4 timing = texel_of(u_table, instance.sequence);
    uvec4 views = texel_of(u_table, instance.sequence + 1u);
    vec4 sizes = floats_of(u_table, instance.sequence + 2u);
    return Sequence(timing.xyz, (instance.flags & ONCE) != 0u ? 1u : timing.w, views.x, views.y,
                    views.z, views.w, views.w >> 8 & 7u, sizes.xy * instance.scale,
                    sizes.z * instance.scale, sizes.w);
}

struct Pose {
    float depth_bias, lean;
    float feet; // how far they are below the origin, in world units
    float foot; // where its shadow starts, in pixels to the right of the origin
};

Pose pose_of(Instance instance) {
    vec4 pose = floats_of(u_table, instance.sequence + 4u);
    return Pose(pose.x, pose.y, pose.z * instance.scale,
                (instance.flags & MIRRORED) != 0u ? -pose.w : pose.w);
}

// Returns the high words of 64-bit products, for which GLSL 3.30 has no function.
uvec4 multiply_high(uvec4 a, uvec4 b) {
    uvec4 a_low = a & 0xffffu, a_high = a >> 16, b_low = b & 0xffffu, b_high = b >> 16;
    uvec4 middle = a_high * b_low + (a_low * b_low >> 16);
    return a_high * b_high + (middle >> 16) + ((a_low * b_high + (middle & 0xffffu)) >> 16);
}

// Returns how many plays have passed since `start`: the whole ones, and 32 bits of fraction. A
// float would be a whole image out after a day, so this multiplies the time by the rate in fixed
// point. The result errs only upward, so that a time which falls exactly on an image's end is after
// it.
uvec2 plays_since(uvec2 start, uvec3 rate) {
    const uint EDGE_TICKS = 21u; // EDGE_SECONDS of common/timing.h
    const uint DROPPED_CARRIES = 3u;
    uvec2 elapsed = u_clock.xy - start - uvec2(u_clock.y < start.y, 0u);
    if (int(elapsed.x) < 0)
        return uvec2(0u);
    elapsed += uvec2(elapsed.y > ~EDGE_TICKS, EDGE_TICKS);
    uvec4 high = multiply_high(elapsed.xyxy, rate.zyyx);
    uvec4 terms = uvec4(high.xy, elapsed * rate.yx), lows = terms & 0xffffu, highs = terms >> 16;
    uint low = lows.x + lows.y + lows.z + lows.w + DROPPED_CARRIES;
    uint middle = highs.x + highs.y + highs.z + highs.w + (low >> 16);
    uint whole = elapsed.x * rate.x + high.z + high.w + (middle >> 16);
    bool overflows = float(elapsed.x) * (float(rate.x) + 1.0) > 4e9;
    return uvec2(overflows ? 0xfffffffeu : whole, middle << 16 | low & 0xffffu);
}

// The two cells of a crossfade. Without one they are the same.
struct Moment {
    uint cell, next_cell;
    float fade; // the weight of the next
};

// This follows timeline_at in sprites/data/timeline.c.
Moment moment_of(Instance instance, Sequence sequence, uint view) {
    uvec2 plays = plays_since(instance.start, sequence.rate);
    bool is_over = sequence.repeat > 0u && plays.x >= sequence.repeat;
    uint phase = !is_over ? plays.y : (sequence.flags & ENDS_ON_FIRST) != 0u ? 0u : 0xffffffffu;
    // A binary search, whose first guess is right if all keyframes are equally long.
    uint first = sequence.keyframes + view * sequence.keyframe_count;
    int low = 0, high = int(sequence.keyframe_count) - 1;
    int index = min(int(float(phase >> 8) / 16777216.0 * float(high + 1)), high);
    uvec4 keyframe;
    do {
        keyframe = texel_of(u_table, first + uint(index));
        low = phase < keyframe.x ? low : index + 1;
        high = phase > keyframe.y ? high : index - 1;
        index = (low + high) >> 1;
    } while (low <= high);
    uvec2 cells = keyframe.zw ^ ((instance.flags & MIRRORED) != 0u ? 1u << 31 : 0u);
#if FADE
    bool is_last =
        keyframe.y == 0xffffffffu && (plays.x + 1u == sequence.repeat || keyframe.x == 0u);
    if ((sequence.flags & FADES) != 0u && !is_over && !is_last && phase > keyframe.x)
        return Moment(cells.x, cells.y,
                      float(phase - keyframe.x) / (float(keyframe.y - keyframe.x) + 1.0));
#endif
    return Moment(cells.x, cells.x, 0.0);
}

// One LOD of an image, as it lies in the quad's plane. Positions there are in the image's pixels
// from its origin, with x to the right and y down.
struct Image {
    uint address;
    bool is_clear; // it has no visible pixel, and the other fields mean nothing
    float flip;    // -1 if it is mirrored, or else 1
    vec4 box;      // left, top, right and bottom
    vec4 cuts;     // top left, top right, bottom left and bottom right
};

// `minification` is the lowest and the highest number of image pixels for each screen pixel.
// "Levels of detail" and "Outlines" in docs/renderer-internals.md give the rules.
Image image_of(uint cell, Sequence sequence, vec2 minification) {
    const uint LOD_TEXELS = 12u;
    const vec2 MARGINS = vec2(1.41421356, 1.1);
    float first_texel = float(1 << (sequence.flags >> 11 & 31u));
    vec2 texels =
        (sequence.flags & HAS_MIPS) != 0u ? minification * MARGINS / first_texel : vec2(0.0);
    int lod_count = int(cell >> 28 & 7u);
    int lod =
        clamp(lod_count - 1, 0, int(dot(step(vec3(8.0, 64.0, 512.0), texels.xxx), vec3(1.0))));
    float texel = float(1 << 3 * lod);
    uint outline = ((sequence.flags & IS_LINEAR) != 0u ? 3u : 0u) + uint(texels.y > texel) +
                   uint(texels.y > 2.0 * texel);
    uint address = (cell & ADDRESS_MASK) + uint(lod) * LOD_TEXELS;
    vec4 box = floats_of(u_table, address + 3u + outline);
    vec4 cuts = vec4(ivec4(halves_of(pair_of(u_table, 2u * (address + 9u) + outline))));
    bool is_flipped = cell >> 31 != 0u;
    return Image(address, lod_count == 0, is_flipped ? -1.0 : 1.0,
                 is_flipped ? vec4(-box.z, box.y, -box.x, box.w) : box,
                 is_flipped ? cuts.yxwz : cuts);
}

// The tiles of an image, from its left or top side in the quad's plane.
struct TileGrid {
    vec2 corner;
    float side;
    vec2 counts;
    uint tiles;
};

TileGrid tiles_of(Image image) {
    uvec4 place = texel_of(u_table, image.address + 1u);
    vec3 lengths = uintBitsToFloat(place.xyz);
    vec2 counts = vec2(texel_of(u_table, image.address + 2u).xy);
    float left = image.flip > 0.0 ? lengths.x : -lengths.x - counts.x * lengths.z;
    return TileGrid(vec2(left, lengths.y), lengths.z, counts, place.w);
}

// Texture coordinates = position * to_page.xy + to_page.zw.
struct Tile {
    vec4 to_page;
    float layer;
};

// Returns the tile that lies under the middle of `box`.
Tile tile_of(Image image, vec4 box) {
    uint address = image.address;
#if TILES
    TileGrid grid = tiles_of(image);
    vec2 cell = clamp(floor((0.5 * (box.xy + box.zw) - grid.corner) / grid.side), vec2(0.0),
                      grid.counts - 1.0);
    float column = image.flip > 0.0 ? cell.x : grid.counts.x - 1.0 - cell.x;
    address = grid.tiles + uint(cell.y * grid.counts.x + column);
#endif
    uvec4 tile = texel_of(u_table, address);
    vec3 mapping = uintBitsToFloat(tile.xyz);
    return Tile(vec4(mapping.z * image.flip, mapping.z, mapping.xy), float(tile.w & 0x7ffu));
}
