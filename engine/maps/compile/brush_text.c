#include "engine/maps/compile/brush_text.h"

#include "common/text_file.h"
#include "engine/maps/textures/textures.h"

enum { MAX_BRUSHES = 65536, MAX_SIDES = 256, MAX_SIDES_IN_ALL = 1000000, MAX_TEXTURE_NAME = 255 };

typedef struct BrushParser {
    MapCompiler *compiler;
    const char *counted; // the place in the text up to which lines have been counted
    size_t line;
} BrushParser;

static bool parse_numbers(const char **text, size_t count, double *numbers) {
    for (size_t i = 0; i < count; i++) {
        // `*text` stays put on failure, so that a missing number is reported on this line.
        const char *start = *text;
        entity_skip_space(&start);
        char *end;
        numbers[i] = strtod(start, &end);
        if (end == start || ((unsigned char)*end > ' ' && !strchr(")]}/", *end)))
            return false;
        *text = end;
    }
    return true;
}

static bool parse_bracketed(const char **text, const char brackets[2], size_t count,
                            double *numbers) {
    return entity_accept_char(text, brackets[0]) && parse_numbers(text, count, numbers) &&
           entity_accept_char(text, brackets[1]);
}

// The normal is zero if the points are in a line.
static bool parse_plane(const char **text, Plane3d *plane) {
    Vec3d points[3];
    for (int i = 0; i < 3; i++)
        if (!parse_bracketed(text, "()", 3, points[i].raw) ||
            !(vec3d_dot(points[i], points[i]) <= (double)MAX_COORDINATE * MAX_COORDINATE))
            return false;
    plane->normal = vec3d_normalize(
        vec3d_cross(vec3d_sub(points[0], points[1]), vec3d_sub(points[2], points[1])));
    plane->distance = vec3d_dot(plane->normal, points[1]);
    return true;
}

// A texture's name may start with a brace, so it runs to the next white space unless it is quoted.
static bool parse_name(const char **text, char name[MAX_TEXTURE_NAME + 1]) {
    const bool is_quoted = entity_accept_char(text, '"');
    const size_t length = strcspn(*text, is_quoted ? "\"\n" : " \t\n");
    if (length > MAX_TEXTURE_NAME)
        return false;
    memcpy(name, *text, length);
    name[length] = '\0';
    *text += length;
    return is_quoted ? entity_accept_char(text, '"') : length > 0;
}

// In the standard format a texture is projected along the dominant axis of the side's normal, and
// rotated about that axis.
static void set_standard_axes(Vec3d normal, double degrees, double axes[2][4]) {
    const double x = fabs(normal.raw[0]), y = fabs(normal.raw[1]), z = fabs(normal.raw[2]);
    const double tie = 1e-9;
    const bool is_floor = z + tie >= fmax(x, y);
    const int across = !is_floor && x + tie >= y ? 1 : 0, down = is_floor ? 1 : 2;
    const double rotation = fmod(degrees, 360) * GLM_PI / 180;
    axes[0][across] = cos(rotation);
    axes[0][down] = axes[1][across] = sin(rotation);
    axes[1][down] = -cos(rotation);
}

static bool parse_alignment(const char **text, Vec3d normal, BspTexinfo *texinfo) {
    double axes[2][4] = {{0}}, rotation, scales[2], flags;
    entity_skip_space(text);
    const bool is_valve = **text == '[';
    for (int i = 0; i < 2; i++)
        if (!(is_valve ? parse_bracketed(text, "[]", 4, axes[i])
                       : parse_numbers(text, 1, &axes[i][3])))
            return false;
    if (!parse_numbers(text, 1, &rotation) || !parse_numbers(text, 2, scales))
        return false;
    // Quake II and Hexen II add flags here, which are ignored.
    while (parse_numbers(text, 1, &flags))
        continue;
    if (!is_valve)
        set_standard_axes(normal, rotation, axes);
    for (int i = 0; i < 8; i++) {
        const double scale = i % 4 == 3 || scales[i / 4] == 0 ? 1 : scales[i / 4];
        // Editors leave NaNs on hidden sides, and those become 0.
        const double number = axes[i / 4][i % 4] / scale;
        const bool is_valid = fabs(number) <= MAX_COORDINATE && fabs(number) > 1e-9;
        texinfo->axes[i / 4][i % 4] = is_valid ? (float)number : 0;
    }
    return true;
}

// Returns null, or the cause of a fault.
static const char *parse_side(MapCompiler *compiler, const char **text) {
    BrushSide side = {.texinfo = (uint32_t)compiler->load->bsp->texinfos.count};
    BspTexinfo texinfo = {0};
    char name[MAX_TEXTURE_NAME + 1];
    if (text_starts_with_nocase(*text, "patchDef") || text_starts_with_nocase(*text, "brushDef"))
        return "Quake III's patches and brush primitives are not supported";
    if (!parse_plane(text, &side.plane))
        return "a brush's side must start with three points, each ( x y z )";
    if (!parse_name(text, name))
        return "a side needs a texture's name, of at most 255 bytes";
    if (!parse_alignment(text, side.plane.normal, &texinfo))
        return "a texture's alignment is neither standard nor Valve 220";
    const size_t texture = textures_find_or_add(compiler->load, name);
    if (texture == INDEX_NONE)
        return "the map is over the limit of 4096 textures";
    texinfo.texture = (uint32_t)texture;
    MUST_PUSH(compiler->load->bsp->texinfos, texinfo);
    if (vec3d_dot(side.plane.normal, side.plane.normal) > 0)
        MUST_PUSH(compiler->sides, side);
    return NULL;
}

static const char *parse_brush(void *user, const char **text) {
    BrushParser *parser = user;
    MapCompiler *compiler = parser->compiler;
    for (; parser->counted < *text; parser->counted++)
        parser->line += *parser->counted == '\n';
    MapBrush brush = {.sides.first = (uint32_t)compiler->sides.count,
                      .entity = (uint32_t)compiler->load->map->entities.count - 1,
                      .line = parser->line};
    if (compiler->brushes.count == MAX_BRUSHES)
        return "the map is over the limit of 65536 brushes";
    for (size_t sides = 0; !entity_accept_char(text, '}'); sides++) {
        if (sides == MAX_SIDES)
            return "a brush is over the limit of 256 sides";
        if (compiler->load->bsp->texinfos.count == MAX_SIDES_IN_ALL)
            return "the map is over the limit of a million sides";
        const char *cause = parse_side(compiler, text);
        if (cause)
            return strpbrk(*text, "{}") ? cause : "the file ends inside a brush";
    }
    brush.sides.count = (uint32_t)compiler->sides.count - brush.sides.first;
    MUST_PUSH(compiler->brushes, brush);
    return NULL;
}

bool brush_text_parse(MapCompiler *compiler, Reader file) {
    EntityList *entities = &compiler->load->map->entities;
    char *text = must(text_from_file(file.data, file.size));
    BrushParser parser = {compiler, text, 1};
    const EntityError fault = entity_list_parse_brushes(entities, text, parse_brush, &parser);
    free(text);
    if (fault.cause)
        return bsp_load_fail(compiler->load, "line %zu: %s", fault.line, fault.cause);
    return entity_list_find(entities, "worldspawn") ||
           bsp_load_fail(compiler->load, "it has no worldspawn entity");
}
