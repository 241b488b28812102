#include "engine/maps/painted/painted.h"

#include "engine/maps/painted/tiles.h"

#include <wisp/layers.h>

// The four named parts of a level, in the order in which they are drawn.
typedef enum LevelPart { BACKGROUND, BACKGROUND_OBJECTS, SOLID, FOREGROUND, PART_COUNT } LevelPart;

static const char *const PART_NAMES[PART_COUNT] = {"background", "background_objects", "solid",
                                                   "foreground"};

typedef struct LayerRole {
    LevelPart part; // the part that the layer is drawn with
    bool is_drawn;  // neither the layer nor a group that contains it is hidden
    bool is_named;  // the layer, or a group that contains it, has a part's name
    bool blocks;
} LayerRole;

typedef struct PaintedLoad {
    Map *map;
    const MapRequest *request;
    wisp_layers *layers;
    wisp_layers_info info;
    LayerRole *roles; // one for each layer
    bool *shown;      // for each layer, whether the next call of paint includes it
} PaintedLoad;

static void destroy_solid(void *solid) {
    solid_free(solid);
    free(solid);
}

static const MapKind PAINTED_KIND = {.find_visible = tiles_find_visible, .destroy = destroy_solid};

const CollisionMask *painted_solid(const Map *map) {
    return map->kind == &PAINTED_KIND ? map->data : NULL;
}

bool is_aseprite_file(const char *name) {
    return text_ends_with_nocase(name, ".aseprite") || text_ends_with_nocase(name, ".ase");
}

static bool fail(const PaintedLoad *load, const char *cause) {
    return log_error(load->request->log, "%s: %s", load->map->name, cause);
}

// The part that a layer's name selects, or PART_COUNT. Spaces and hyphens count as underscores.
static LevelPart part_named(const char *name) {
    char *plain = string_copy(name);
    for (char *c = plain; (c = strpbrk(c, " -"));)
        *c = '_';
    LevelPart part = BACKGROUND;
    while (part < PART_COUNT && !text_equal_nocase(plain, PART_NAMES[part]))
        part++;
    free(plain);
    return part;
}

// A layer without a part's name is drawn with the nearest named layer below it. Returns false if no
// layer is named `solid`.
static bool assign_roles(const PaintedLoad *load) {
    LevelPart below = BACKGROUND;
    bool has_solid = false;
    for (uint32_t i = 0; i < load->info.layer_count; i++) {
        int32_t parent;
        const wisp_layer_info *layer = wisp_describe_layer(load->layers, i, &parent);
        const LayerRole group = parent < 0 ? (LayerRole){.is_drawn = true} : load->roles[parent];
        const LevelPart own =
            group.is_named || layer->is_reference ? PART_COUNT : part_named(layer->name);
        const bool shows = layer->is_visible && !layer->is_reference;
        below = own < PART_COUNT ? own : below;
        // A hidden `solid` still blocks: it then serves as a mask for art on other layers.
        load->roles[i] = (LayerRole){.part = below,
                                     .is_drawn = group.is_drawn && shows,
                                     .is_named = group.is_named || own < PART_COUNT,
                                     .blocks = own == SOLID || (group.blocks && shows)};
        has_solid |= own == SOLID;
    }
    return has_solid;
}

static Rgba *blank_canvas(const PaintedLoad *load) {
    Rgba *canvas = calloc((size_t)load->info.width * load->info.height, sizeof *canvas);
    if (!canvas)
        fail(load, "out of memory");
    return canvas;
}

// Paints the layers that are flagged in `shown`. Returns false on failure or if the load is
// cancelled.
static bool paint(const PaintedLoad *load, Rgba *canvas, float done) {
    return canvas && map_request_progress(load->request, "layers", done) &&
           wisp_paint_layers(load->layers, load->shown, (uint8_t *)canvas) == WISP_OK;
}

static bool make_solid(const PaintedLoad *load) {
    for (uint32_t i = 0; i < load->info.layer_count; i++)
        load->shown[i] = load->roles[i].blocks;
    Rgba *canvas = blank_canvas(load);
    const bool made =
        paint(load, canvas, 0) &&
        (solid_from_pixels(load->map->data, canvas, load->info.width, load->info.height) ||
         fail(load, "out of memory"));
    free(canvas);
    return made;
}

// Flattens the parts from `first` to `last` into one picture, so that blend modes work among them,
// and adds it to the mesh at `y`.
static bool add_picture(const PaintedLoad *load, LevelPart first, LevelPart last, float y) {
    Rgba *canvas = blank_canvas(load);
    bool made = true;
    for (LevelPart part = first; made && part <= last; part++) {
        for (uint32_t i = 0; i < load->info.layer_count; i++)
            load->shown[i] = load->roles[i].is_drawn && load->roles[i].part == part;
        made = paint(load, canvas, (float)(part + 1) / (PART_COUNT + 1));
    }
    made = made && (tiles_add(&load->map->mesh, canvas, load->info.width, load->info.height, y) ||
                    fail(load, "out of memory"));
    free(canvas);
    return made;
}

// The player starts at the bottom middle of the `player` slice, or else on the leftmost ground that
// has room above it.
static vec3s find_start(const PaintedLoad *load) {
    enum { GROUND_WIDTH = 16, HEADROOM = 32 };
    const int32_t width = load->info.width, height = load->info.height;
    const wisp_region_info *slice;
    for (uint32_t i = 0; (slice = wisp_describe_slice(load->layers, i)); i++)
        if (text_equal_nocase(slice->name, "player"))
            return (vec3s){{floorf((float)slice->rect.x + (float)slice->rect.width / 2),
                            PAINTED_EYE_Y,
                            (float)((int64_t)height - slice->rect.y - slice->rect.height)}};
    for (int32_t x = GROUND_WIDTH; x + GROUND_WIDTH <= width; x += GROUND_WIDTH) {
        for (int32_t y = 0, room = 0; y < height; y++) {
            const bool blocks = solid_blocks(load->map->data, (wisp_rect){x, y, GROUND_WIDTH, 1});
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
    PaintedLoad load = {.map = map, .request = request};
    const wisp_host host = {.user = request->log, .log = write_log};
    if (wisp_open_layers(&host, map->name, file.data, file.size, &load.layers) != WISP_OK)
        return false;
    map->kind = &PAINTED_KIND;
    map->data = must(calloc(1, sizeof(CollisionMask)));
    load.info = *wisp_describe_layers(load.layers);
    load.roles = must(calloc(load.info.layer_count + 1, sizeof(LayerRole)));
    load.shown = must(calloc(load.info.layer_count + 1, sizeof(bool)));
    const bool loaded = (assign_roles(&load) ||
                         fail(&load, "it has no layer named solid, which a painted level needs")) &&
                        make_solid(&load) &&
                        add_picture(&load, BACKGROUND, SOLID, PAINTED_BACK_Y) &&
                        add_picture(&load, FOREGROUND, FOREGROUND, PAINTED_FRONT_Y);
    if (loaded) {
        map->start = find_start(&load);
        map->start_angles = (vec3s){{0, 90, 0}};
        map->starts_on_foot = true;
    }
    free(load.shown);
    free(load.roles);
    wisp_close_layers(load.layers);
    return loaded;
}
