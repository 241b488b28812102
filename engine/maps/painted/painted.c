#include "engine/maps/painted/painted.h"

#include "engine/maps/painted/tiles.h"

#include <wisp/layers.h>

// In the order of drawing.
typedef enum Part { BACKGROUND, BACKGROUND_OBJECTS, SOLID, FOREGROUND, PART_COUNT } Part;

static const char *const PART_NAMES[PART_COUNT] = {"background", "background_objects", "solid",
                                                   "foreground"};

typedef struct Role {
    Part part;     // that it is drawn with
    bool is_drawn; // neither it nor a group above it is hidden
    bool is_named; // it is one of the four, or inside a group that is
    bool blocks;
} Role;

typedef struct Painting {
    Map *map;
    const MapRequest *request;
    wisp_layers *layers;
    wisp_layers_info info;
    Role *roles; // one for each layer
    bool *shown; // likewise
} Painting;

static void destroy_solid(void *solid) {
    solid_free(solid);
    free(solid);
}

static const MapKind PAINTED_KIND = {.find_visible = tiles_find_visible, .destroy = destroy_solid};

const SolidPixels *painted_solid(const Map *map) {
    return map->kind == &PAINTED_KIND ? map->data : NULL;
}

bool is_aseprite_file(const char *name) {
    return text_ends_with_nocase(name, ".aseprite") || text_ends_with_nocase(name, ".ase");
}

bool opens_as_map(const char *path) {
    char *folder = string_format("/%.*s", (int)(text_base_name(path) - path), path);
    const bool is_level = is_aseprite_file(path) && text_ends_with_nocase(folder, "/maps/");
    free(folder);
    return is_level || is_map_file(path);
}

static bool fail(const Painting *painting, const char *cause) {
    return log_error(painting->request->log, "%s: %s", painting->map->name, cause);
}

// "Background Objects" is background_objects too. PART_COUNT for any other name.
static Part part_named(const char *name) {
    char *plain = string_copy(name);
    for (char *c = plain; (c = strpbrk(c, " -"));)
        *c = '_';
    Part part = BACKGROUND;
    while (part < PART_COUNT && !text_equal_nocase(plain, PART_NAMES[part]))
        part++;
    free(plain);
    return part;
}

// Any other layer is drawn with the named one below it. False if none is `solid`.
static bool assign_roles(const Painting *painting) {
    Part below = BACKGROUND;
    bool has_solid = false;
    for (uint32_t i = 0; i < painting->info.layer_count; i++) {
        int32_t parent;
        const wisp_layer_info *layer = wisp_describe_layer(painting->layers, i, &parent);
        const Role group = parent < 0 ? (Role){.is_drawn = true} : painting->roles[parent];
        const Part own =
            group.is_named || layer->is_reference ? PART_COUNT : part_named(layer->name);
        const bool shows = layer->is_visible && !layer->is_reference;
        below = own < PART_COUNT ? own : below;
        // A hidden `solid` still blocks: it then serves as a mask for art on other layers.
        painting->roles[i] = (Role){.part = below,
                                    .is_drawn = group.is_drawn && shows,
                                    .is_named = group.is_named || own < PART_COUNT,
                                    .blocks = own == SOLID || (group.blocks && shows)};
        has_solid |= own == SOLID;
    }
    return has_solid;
}

static Rgba *blank_canvas(const Painting *painting) {
    Rgba *canvas = calloc((size_t)painting->info.width * painting->info.height, sizeof *canvas);
    if (!canvas)
        fail(painting, "out of memory");
    return canvas;
}

// Paints the layers that are `shown`.
static bool paint(const Painting *painting, Rgba *canvas, float done) {
    const MapRequest *request = painting->request;
    return canvas && (!request->progress || request->progress(request->user, "layers", done)) &&
           wisp_paint_layers(painting->layers, painting->shown, (uint8_t *)canvas) == WISP_OK;
}

static bool make_solid(const Painting *painting) {
    for (uint32_t i = 0; i < painting->info.layer_count; i++)
        painting->shown[i] = painting->roles[i].blocks;
    Rgba *canvas = blank_canvas(painting);
    const bool made = paint(painting, canvas, 0) &&
                      (solid_from_pixels(painting->map->data, canvas, painting->info.width,
                                         painting->info.height) ||
                       fail(painting, "out of memory"));
    free(canvas);
    return made;
}

// Flattens those parts into one picture, so that the layers' blend modes work within it.
static bool make_plane(const Painting *painting, Part first, Part last, float y) {
    Rgba *canvas = blank_canvas(painting);
    bool made = true;
    for (Part part = first; made && part <= last; part++) {
        for (uint32_t i = 0; i < painting->info.layer_count; i++)
            painting->shown[i] = painting->roles[i].is_drawn && painting->roles[i].part == part;
        made = paint(painting, canvas, (float)(part + 1) / (PART_COUNT + 1));
    }
    made = made && (tiles_add(&painting->map->mesh, canvas, painting->info.width,
                              painting->info.height, y) ||
                    fail(painting, "out of memory"));
    free(canvas);
    return made;
}

// The bottom middle of the `player` slice, or else the top of the leftmost ground that has room.
static vec3s find_start(const Painting *painting) {
    enum { GROUND_WIDTH = 16, HEADROOM = 32 };
    const int32_t width = painting->info.width, height = painting->info.height;
    const wisp_region_info *slice;
    for (uint32_t i = 0; (slice = wisp_describe_slice(painting->layers, i)); i++)
        if (text_equal_nocase(slice->name, "player"))
            return (vec3s){{floorf((float)slice->rect.x + (float)slice->rect.width / 2),
                            PAINTED_EYE_Y,
                            (float)((int64_t)height - slice->rect.y - slice->rect.height)}};
    for (int32_t x = GROUND_WIDTH; x + GROUND_WIDTH <= width; x += GROUND_WIDTH) {
        for (int32_t y = 0, room = 0; y < height; y++) {
            const bool blocks =
                solid_blocks(painting->map->data, (wisp_rect){x, y, GROUND_WIDTH, 1});
            if (blocks && (room >= HEADROOM || (room == y && y > 0)))
                return (vec3s){
                    {(float)x + GROUND_WIDTH / 2.0F, PAINTED_EYE_Y, (float)(height - y)}};
            room = blocks ? 0 : room + 1;
        }
    }
    return (vec3s){{floorf((float)width / 2), PAINTED_EYE_Y, (float)height}};
}

static void write_log(void *log, wisp_log_level level, const char *message) {
    log_write(log, level == WISP_LOG_ERROR ? LOG_ERROR : LOG_WARNING, "%s", message);
}

bool painted_load(Map *map, Reader file, const MapRequest *request) {
    Painting painting = {.map = map, .request = request};
    const wisp_host host = {.user = request->log, .log = write_log};
    if (wisp_open_layers(&host, map->name, file.data, file.size, &painting.layers) != WISP_OK)
        return false;
    map->kind = &PAINTED_KIND;
    map->data = must(calloc(1, sizeof(SolidPixels)));
    painting.info = *wisp_describe_layers(painting.layers);
    painting.roles = must(calloc(painting.info.layer_count + 1, sizeof(Role)));
    painting.shown = must(calloc(painting.info.layer_count + 1, sizeof(bool)));
    const bool loaded =
        (assign_roles(&painting) ||
         fail(&painting, "it has no layer named solid, which a painted level needs")) &&
        make_solid(&painting) && make_plane(&painting, BACKGROUND, SOLID, PAINTED_BACK_Y) &&
        make_plane(&painting, FOREGROUND, FOREGROUND, PAINTED_FRONT_Y);
    if (loaded) {
        map->start = find_start(&painting);
        map->start_angles = (vec3s){{0, 90, 0}};
        map->starts_on_foot = true;
    }
    free(painting.shown);
    free(painting.roles);
    wisp_close_layers(painting.layers);
    return loaded;
}
