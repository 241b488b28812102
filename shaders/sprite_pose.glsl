// Turns a sprite to the camera, and picks its rotation. For a shadow the light is the camera.
// renderer/front/camera.c has the same rules, for the queries that the processor answers.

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
