// Turns a sprite to the camera, and picks its rotation. For a shadow the light is the camera.
// camera.c and pose.c in renderer/front/ have the same rules, for the queries that the processor
// answers.

// The camera's right, up and forward. Their w are its pixels for a unit, its anisotropy and its
// kind.
uniform vec4 u_camera[3];

const float PERSPECTIVE = 0.0, ORTHOGRAPHIC = 1.0, OMNIDIRECTIONAL = 2.0;
const uint PARALLEL_UPRIGHT = 0u, FACING_UPRIGHT = 1u, PARALLEL = 2u, ORIENTED = 3u;
const uint PARALLEL_ORIENTED = 4u;
const float TURN = 6.28318531;

// How the camera sees one instance.
struct Sight {
    vec3 ray; // from the camera to the instance, or the direction of an orthographic camera
    vec2 horizontal_right;
    vec2 minification; // the lowest and the highest on the quad
};

vec2 unit_or(vec2 vector, vec2 fallback) {
    float size = length(vector);
    return size > 1e-4 ? vector / size : fallback;
}

// `tile` is a caster's tile of the shadow map.
Sight sight_of(Instance instance, Sequence sequence, int tile) {
    float kind = u_camera[2].w, pixels_per_unit = u_camera[0].w;
    vec3 eye = u_eye, forward = u_camera[2].xyz;
#if INTO_SUN
    pixels_per_unit = OF_CASCADE(u_cascades, tile).w / (2.0 * OF_CASCADE(u_cascades, tile).z);
#elif INTO_CUBES
    eye = u_light_positions[tile / CUBE_FACES].xyz;
#endif
    vec3 ray = kind == ORTHOGRAPHIC ? forward : instance.origin - eye;
    vec2 right =
        kind == OMNIDIRECTIONAL
            ? vec2(0.0, -1.0)
            : unit_or(u_camera[0].xy, unit_or(vec2(forward.y, -forward.x), u_camera[0].xy));

    // An oblong pixel is minified least along its longer side, and most along its shorter one. At a
    // slant there is no limit.
    bool faces_view = sequence.orientation == PARALLEL || sequence.orientation == PARALLEL_ORIENTED;
    float depth = kind == OMNIDIRECTIONAL ? length(ray) : dot(ray, forward);
    float nearest = kind == ORTHOGRAPHIC ? 1.0 : depth - (faces_view ? 0.0 : sequence.radius);
    vec2 sides = abs(sequence.pixel);
    vec2 minification =
        nearest / (pixels_per_unit * vec2(max(sides.x, sides.y), min(sides.x, sides.y)));
    return Sight(ray, right,
                 vec2(minification.x, faces_view ? minification.y * u_camera[1].w : 1e30));
}

// GLSL leaves the precision of its trigonometry to the driver, and on some it is a thousandth. The
// two functions below are within a millionth everywhere, and exact on the axes.

// Returns the sines of angles from 0 to 1.25 turns, by Taylor's series.
vec3 sine_of(vec3 turns) {
    vec3 x = turns - floor(turns + 0.5);
    x = sign(x) * min(abs(x), 0.5 - abs(x));
    vec3 angle = x * TURN, square = angle * angle;
    vec3 sum = 1.0 - square / 72.0 * (1.0 - square / 110.0);
    sum = 1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * sum));
    return mix(angle * sum, sign(x), equal(abs(x), vec3(0.25)));
}

// Returns the angle of a vector that is not zero, from -0.5 to 0.5 turns. Gregory's series is used
// within a sixteenth of a turn of an axis or a diagonal.
float turns_of(vec2 vector) {
    vec2 size = abs(vector);
    float low = min(size.x, size.y), high = max(size.x, size.y);
    bool is_diagonal = low > 0.41421356 * high;
    float slope = is_diagonal ? (low - high) / (low + high) : low / high, square = slope * slope;
    float sum = 1.0 / 7.0 - square * (1.0 / 9.0 - square / 11.0);
    sum = 1.0 - square * (1.0 / 3.0 - square * (1.0 / 5.0 - square * sum));
    float turns = slope * sum / TURN + (is_diagonal ? 0.125 : 0.0);
    turns = size.y > size.x ? 0.25 - turns : turns;
    turns = vector.x < 0.0 ? 0.5 - turns : turns;
    return vector.y < 0.0 ? -turns : turns;
}

// Returns which rotation the camera sees. Exactly between two, it is the later one.
uint view_of(Instance instance, Sequence sequence, Sight sight) {
    const float MAX_ERROR = 1.5e-6; // in turns
    // From directly above, the camera's heading decides.
    vec2 back = sight.ray.xy == vec2(0.0)
                    ? vec2(sight.horizontal_right.y, -sight.horizontal_right.x)
                    : -sight.ray.xy;
    float turns = fract(turns_of(back) - instance.angles.y + MAX_ERROR);
    uint view = uint(int(turns * float(sequence.rotations) + 0.5));
    return view < sequence.rotations ? view : 0u;
}

// An image's place in the world. `right` and `down` are each one of its pixels long.
struct Plane {
    vec3 origin, right, down;
};

Plane plane_of(Instance instance, Sequence sequence, Sight sight) {
    uint orientation = sequence.orientation;
    bool is_point = u_camera[2].w == OMNIDIRECTIONAL;
    vec3 across = vec3(unit_or(vec2(sight.ray.y, -sight.ray.x), sight.horizontal_right), 0.0);
    vec3 right = is_point ? across : u_camera[0].xyz;
    vec3 up = is_point ? cross(across, safe_unit(sight.ray)) : u_camera[1].xyz;
    if (orientation <= FACING_UPRIGHT) {
        right =
            is_point || orientation == FACING_UPRIGHT ? across : vec3(sight.horizontal_right, 0.0);
        up = vec3(0.0, 0.0, 1.0);
    } else if (orientation != PARALLEL) {
        vec3 sines = sine_of(instance.angles), cosines = sine_of(instance.angles + 0.25);
        if (orientation == ORIENTED) {
            right = vec3(sines.y, -cosines.y, 0.0);
            up = vec3(sines.x * cosines.y, sines.x * sines.y, cosines.x);
            sines.z = -sines.z;
        }
        vec3 rolled = right * cosines.z + up * sines.z;
        up = up * cosines.z - right * sines.z;
        right = rolled;
    }
    return Plane(instance.origin, right * sequence.pixel.x, up * sequence.pixel.y);
}

// Moves a plane toward the eye and scales it to match. It then passes the depth test against a wall
// that it lies on, at any distance and angle, and covers the same pixels as before.
Plane offset_as_decal(Plane plane, Sight sight) {
    const float FRACTION = 1.0 / 1024.0, ORTHOGRAPHIC_UNITS = 0.25;
    bool is_orthographic = u_camera[2].w == ORTHOGRAPHIC;
    float scale = is_orthographic ? 1.0 : 1.0 - FRACTION;
    return Plane(plane.origin - sight.ray * (is_orthographic ? ORTHOGRAPHIC_UNITS : FRACTION),
                 plane.right * scale, plane.down * scale);
}

// Returns the horizontal right that a camera gives a sprite which turns to it.
vec2 level_right_of(Sequence sequence, vec3 ray, vec2 horizontal_right) {
    return sequence.orientation == FACING_UPRIGHT ? unit_or(vec2(ray.y, -ray.x), horizontal_right)
                                                  : horizontal_right;
}

#if INTO_SUN || INTO_CUBES || INTO_HOST
// The camera that sees the shadows. 0: its position, or with a w of 1 its direction. 1: its
// horizontal right, and a w of 0 if there is no such camera.
uniform vec4 u_viewer[2];

// A caster that only turned to the light would stand elsewhere than the sprite that is seen. One
// with a single foot is therefore turned about that foot, and mirrored if the light is behind it.
// One with a wide stance casts the quad and the rotation that the viewer sees.
void pin_to_feet(inout Plane plane, inout Sight sight, Instance instance, Sequence sequence) {
    if (u_viewer[1].w == 0.0 || sequence.orientation == ORIENTED ||
        dot(sight.ray.xy, sight.ray.xy) <= 1e-8)
        return;
    vec3 ray = u_viewer[0].w > 0.0 ? u_viewer[0].xyz : instance.origin - u_viewer[0].xyz;
    vec3 seen = vec3(level_right_of(sequence, ray, u_viewer[1].xy), 0.0);
    vec3 lit = sequence.orientation != PARALLEL_ORIENTED ? safe_unit(plane.right)
               : u_camera[2].w != OMNIDIRECTIONAL        ? u_camera[0].xyz
                                                  : safe_unit(vec3(sight.ray.y, -sight.ray.x, 0.0));
    if ((sequence.flags & STANDS_WIDE) != 0u) {
        plane.right = vec3(wide_caster_right(seen.xy, lit.xy) * sequence.pixel.x, 0.0);
        sight = Sight(ray, u_viewer[1].xy, sight.minification);
        return;
    }
    if (dot(seen, lit) < -SIDE_LIGHT && sequence.rotations == 1u)
        plane = Plane(plane.origin, reflect(plane.right, lit), reflect(plane.down, lit));
    plane.origin += (seen * sequence.pixel.x - plane.right) * pose_of(instance).foot;
}
#endif

#if POSED || FLARES
// 0: the viewport. 1: the near plane's z in normalized device coordinates, and its depth.
uniform vec4 u_window[2];
#endif

#if POSED
// Tilts an upright plane back about its feet, by a part of the angle at which the camera looks down.
Plane lean_back(Plane plane, Sequence sequence, Sight sight, Pose pose) {
    const vec3 UP = vec3(0.0, 0.0, 1.0);
    vec3 ray = sequence.orientation == FACING_UPRIGHT ? sight.ray : u_camera[2].xyz;
    if (pose.lean == 0.0 || ray.z >= 0.0)
        return plane;
    vec3 back = cross(UP, safe_unit(plane.right));
    float ahead = dot(ray, back), turns = pose.lean * turns_of(vec2(abs(ahead), -ray.z));
    vec3 sines = sine_of(turns + vec3(0.0, 0.25, 0.0));
    vec3 up = back * (ahead < -1e-4 ? -sines.x : sines.x) + UP * sines.y;
    return Plane(plane.origin + (up - UP) * pose.feet, plane.right, up * sequence.pixel.y);
}

// Returns how many units nearer a plane is tested. One that leans may lie on the floor, so it gets
// at least a decal's offset. None is moved through the near plane.
float depth_shift_of(Plane plane, Sequence sequence, Pose pose) {
    bool is_orthographic = u_camera[2].w == ORTHOGRAPHIC;
    vec3 forward = u_camera[2].xyz;
    vec2 slant = vec2(dot(safe_unit(plane.right), forward), dot(safe_unit(plane.down), forward));
    float depth = depth_of(plane.origin), nearest = depth - sequence.radius * length(slant);
    float least = pose.lean == 0.0 ? 0.0 : is_orthographic ? 0.25 : depth / 1024.0;
    float room = nearest - u_window[1].y - 0.01 * abs(u_window[1].y);
    room *= is_orthographic || room <= 0.0 ? 1.0 : depth / nearest;
    return max(min(max(pose.depth_bias, least), room), 0.0);
}

// Returns the change in clip z that scales a plane toward the eye, until its origin is `shift` units
// nearer. As x, y and w stay, it covers the same pixels.
float clip_z_change(Plane plane, float shift) {
    if (u_camera[2].w == ORTHOGRAPHIC)
        return -shift * (u_view_projection * vec4(u_camera[2].xyz, 0.0)).z;
    float eye_z = (u_view_projection * vec4(u_eye, 1.0)).z;
    return shift > 0.0 ? eye_z * shift / (depth_of(plane.origin) - shift) : 0.0;
}
#endif

#if FLARES
// Returns how much of a point is in sight, from 0 to 1. The four nearest pixels have a share each,
// so that a flare fades as an edge passes over it. A surface must be `tolerance` nearer to hide it.
float visibility_of(vec3 point, float tolerance) {
    vec4 clip = u_view_projection * vec4(point, 1.0);
    if (!(clip.w > max(abs(clip.x), abs(clip.y))) || depth_of(point) < u_window[1].y)
        return 0.0;
#if SOFT
    vec2 pixel = u_window[0].xy + (0.5 * clip.xy / clip.w + 0.5) * u_window[0].zw - 0.5;
    vec2 low = max(u_window[0].xy, 0.0), high = u_window[0].xy + u_window[0].zw - 1.0;
    float visibility = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 tap = floor(pixel) + vec2(i & 1, i >> 1), weights = 1.0 - abs(tap - pixel);
        float depth = dot(scene_offset(ivec2(clamp(tap, low, high))), u_depth_plane.xyz);
        visibility += depth + tolerance >= depth_of(point) ? weights.x * weights.y : 0.0;
    }
    return visibility;
#else
    return 1.0;
#endif
}

// Gives a flare its size and its brightness. The numbers are Half-Life's.
void scale_as_flare(inout Instance instance) {
    const float TRUE_SIZE_AT = 200.0, FALLOFF = 19000.0, DIMMEST = 0.05, TOLERANCE = 8.0;
    float away = distance(instance.origin, u_eye);
    instance.color *= visibility_of(instance.origin, TOLERANCE + pose_of(instance).depth_bias);
    if ((instance.flags & NO_FALLOFF) != 0u || u_camera[2].w == ORTHOGRAPHIC)
        return;
    instance.scale *= away / TRUE_SIZE_AT;
    instance.color *= clamp(FALLOFF / max(away * away, 1.0), DIMMEST, 1.0);
}
#endif
