// Reading a .map's brushes. A side is three points, a texture's name and its alignment:
//   standard:  ( x y z ) ( x y z ) ( x y z ) NAME s t turn scale scale
//   Valve 220: ( x y z ) ( x y z ) ( x y z ) NAME [ x y z s ] [ x y z t ] turn scale scale
#include "common/text_file.h"
#include "engine/maps/source/source.h"
#include "engine/maps/textures.h"

enum { LONGEST_NAME = 255 };

typedef struct Parser {
    Source *source;
    const char *counted; // how far `line` has been counted
    size_t line;
} Parser;

static bool take_numbers(const char **text, size_t count, double *numbers) {
    for (size_t i = 0; i < count; i++) {
        const char *start = *text; // a missing number is a fault of this line, not the next
        entity_skip_blanks(&start);
        char *end;
        numbers[i] = strtod(start, &end);
        if (end == start || ((unsigned char)*end > ' ' && !strchr(")]}/", *end)))
            return false;
        *text = end;
    }
    return true;
}

static bool take_group(const char **text, const char marks[2], size_t count, double *numbers) {
    return entity_take_mark(text, marks[0]) && take_numbers(text, count, numbers) &&
           entity_take_mark(text, marks[1]);
}

// The normal is zero if the points are in a line.
static bool take_plane(const char **text, Plane *plane) {
    Point points[3];
    for (int i = 0; i < 3; i++)
        if (!take_group(text, "()", 3, points[i].at) ||
            !(point_dot(points[i], points[i]) <= (double)LARGEST_NUMBER * LARGEST_NUMBER))
            return false;
    plane->normal = point_unit(
        point_cross(point_minus(points[0], points[1]), point_minus(points[2], points[1])));
    plane->distance = point_dot(plane->normal, points[1]);
    return true;
}

// It may start with a brace, so it runs to the next blank, unless it is in quotes.
static bool take_name(const char **text, char name[LONGEST_NAME + 1]) {
    const bool is_quoted = entity_take_mark(text, '"');
    const size_t length = strcspn(*text, is_quoted ? "\"\n" : " \t\n");
    if (length > LONGEST_NAME)
        return false;
    memcpy(name, *text, length);
    name[length] = '\0';
    *text += length;
    return is_quoted ? entity_take_mark(text, '"') : length > 0;
}

// The texture is cast along the axis that the side faces most, and turned about it.
static void set_standard_axes(Point normal, double degrees, double axes[2][4]) {
    const double x = fabs(normal.at[0]), y = fabs(normal.at[1]), z = fabs(normal.at[2]);
    const double tie = 1e-9;
    const bool is_floor = z + tie >= fmax(x, y);
    const int across = !is_floor && x + tie >= y ? 1 : 0, down = is_floor ? 1 : 2;
    const double turn = fmod(degrees, 360) * GLM_PI / 180;
    axes[0][across] = cos(turn);
    axes[0][down] = axes[1][across] = sin(turn);
    axes[1][down] = -cos(turn);
}

static bool take_alignment(const char **text, Point normal, BspTexinfo *texinfo) {
    double axes[2][4] = {{0}}, turn, scales[2], flags;
    entity_skip_blanks(text);
    const bool is_valve = **text == '[';
    for (int i = 0; i < 2; i++)
        if (!(is_valve ? take_group(text, "[]", 4, axes[i]) : take_numbers(text, 1, &axes[i][3])))
            return false;
    if (!take_numbers(text, 1, &turn) || !take_numbers(text, 2, scales))
        return false;
    while (take_numbers(text, 1, &flags)) // as Quake II and Hexen II add
        continue;
    if (!is_valve)
        set_standard_axes(normal, turn, axes);
    for (int i = 0; i < 8; i++) {
        const double scale = i % 4 == 3 || scales[i / 4] == 0 ? 1 : scales[i / 4];
        const double number = axes[i / 4][i % 4] / scale; // editors leave NaNs on hidden sides
        const bool is_sound = fabs(number) <= LARGEST_NUMBER && fabs(number) > 1e-9;
        texinfo->axes[i / 4][i % 4] = is_sound ? (float)number : 0;
    }
    return true;
}

// Null, or the cause of a fault.
static const char *take_side(Source *source, const char **text) {
    Side side = {.texinfo = (uint32_t)source->load.bsp->texinfos.count};
    BspTexinfo texinfo = {0};
    char name[LONGEST_NAME + 1];
    if (text_starts_with_nocase(*text, "patchDef") || text_starts_with_nocase(*text, "brushDef"))
        return "Quake III's patches and brush primitives are not supported";
    if (!take_plane(text, &side.plane))
        return "a brush's side must start with three points, each ( x y z )";
    if (!take_name(text, name))
        return "a side needs a texture's name, of at most 255 bytes";
    if (!take_alignment(text, side.plane.normal, &texinfo))
        return "a texture's alignment is neither standard nor Valve 220";
    const size_t texture = textures_name(&source->load, name);
    if (texture == INDEX_NONE)
        return "the map is over the limit of 4096 textures";
    texinfo.texture = (uint32_t)texture;
    MUST_PUSH(source->load.bsp->texinfos, texinfo);
    if (point_dot(side.plane.normal, side.plane.normal) > 0)
        MUST_PUSH(source->sides, side);
    return NULL;
}

static const char *take_brush(void *user, const char **text) {
    Parser *parser = user;
    Source *source = parser->source;
    for (; parser->counted < *text; parser->counted++)
        parser->line += *parser->counted == '\n';
    Brush brush = {.sides.first = (uint32_t)source->sides.count,
                   .entity = (uint32_t)source->load.map->entities.count - 1,
                   .line = parser->line};
    if (source->brushes.count == MOST_BRUSHES)
        return "the map is over the limit of 65536 brushes";
    for (size_t sides = 0; !entity_take_mark(text, '}'); sides++) {
        if (sides == MOST_SIDES)
            return "a brush is over the limit of 256 sides";
        if (source->load.bsp->texinfos.count == MOST_SIDES_IN_ALL)
            return "the map is over the limit of a million sides";
        const char *cause = take_side(source, text);
        if (cause)
            return strpbrk(*text, "{}") ? cause : "the file ends inside a brush";
    }
    brush.sides.count = (uint32_t)source->sides.count - brush.sides.first;
    MUST_PUSH(source->brushes, brush);
    return NULL;
}

bool source_parse(Source *source, Reader file) {
    EntityList *entities = &source->load.map->entities;
    char *text = must(text_from_file(file.data, file.size));
    Parser parser = {source, text, 1};
    const EntityFault fault = entity_list_parse_brushes(entities, text, take_brush, &parser);
    free(text);
    if (fault.cause)
        return bsp_fail(&source->load, "line %zu: %s", fault.line, fault.cause);
    return entity_list_find(entities, "worldspawn") ||
           bsp_fail(&source->load, "it has no worldspawn entity");
}
