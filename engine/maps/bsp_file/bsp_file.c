#include "engine/maps/bsp_file/bsp_file.h"

#include "engine/maps/bsp_file/lumps.h"
#include "engine/maps/bsp_file/validate.h"
#include "engine/maps/textures/textures.h"

enum { VERSION_QUAKE = 29, VERSION_HALF_LIFE = 30 };

// A NaN or a number that is out of range marks the reader as failed.
static float read_coordinate(Reader *lump) {
    const float number = read_f32(lump);
    lump->failed |= !(fabsf(number) <= MAX_COORDINATE);
    return number;
}

static vec3s read_point(Reader *lump) {
    vec3s point;
    for (int i = 0; i < 3; i++)
        point.raw[i] = read_coordinate(lump);
    return point;
}

static uint32_t read_index(const Bsp *bsp, Reader *lump) {
    return bsp->format == BSP_2 ? read_u32(lump) : read_u16(lump);
}

static BspRange read_range(const Bsp *bsp, Reader *lump) {
    const uint32_t first = read_index(bsp, lump);
    return (BspRange){first, read_index(bsp, lump)};
}

static Extent read_extent(const Bsp *bsp, Reader *lump) {
    Extent extent;
    for (int i = 0; i < 6; i++)
        (i < 3 ? &extent.min : &extent.max)->raw[i % 3] =
            bsp->format == BSP_2 ? read_f32(lump) : (float)read_i16(lump);
    return extent;
}

// Reads the plane and the children, with which both nodes and clip nodes begin.
static BspNode read_node_split(const Bsp *bsp, Reader *lump) {
    BspNode node = {.plane = read_u32(lump)};
    node.children[0] = (int32_t)read_index(bsp, lump);
    node.children[1] = (int32_t)read_index(bsp, lump);
    return node;
}

// Each of the following functions reads one record, and returns false if memory runs out.

static bool read_plane(Bsp *bsp, Reader *lump) {
    BspPlane plane = {.normal = read_point(lump)};
    plane.distance = read_coordinate(lump);
    return ARRAY_PUSH(bsp->planes, plane);
}

static bool read_vertex(Bsp *bsp, Reader *lump) {
    return ARRAY_PUSH(bsp->vertices, read_point(lump));
}

static bool read_clip_node(Bsp *bsp, Reader *lump) {
    return ARRAY_PUSH(bsp->clip_nodes, read_node_split(bsp, lump));
}

static bool read_node(Bsp *bsp, Reader *lump) {
    BspNode node = read_node_split(bsp, lump);
    node.extent = read_extent(bsp, lump);
    node.faces = read_range(bsp, lump);
    return ARRAY_PUSH(bsp->nodes, node);
}

static bool read_texinfo(Bsp *bsp, Reader *lump) {
    BspTexinfo texinfo;
    for (int i = 0; i < 8; i++) {
        const float number = read_f32(lump); // editors leave NaNs on faces that nobody sees
        texinfo.axes[i / 4][i % 4] = fabsf(number) <= MAX_COORDINATE ? number : 0;
    }
    texinfo.texture = read_u32(lump);
    texinfo.is_unlit = read_u32(lump) & 1;
    return ARRAY_PUSH(bsp->texinfos, texinfo);
}

static bool read_face(Bsp *bsp, Reader *lump) {
    BspFace face = {.plane = read_index(bsp, lump)};
    face.faces_back = read_index(bsp, lump) != 0;
    face.edges.first = read_u32(lump);
    face.edges.count = read_index(bsp, lump);
    face.texinfo = read_index(bsp, lump);
    for (int i = 0; i < FACE_STYLES; i++)
        face.styles[i] = read_u8(lump);
    face.light_offset = read_i32(lump);
    if (bsp->format == BSP_HALF_LIFE && face.light_offset > 0)
        face.light_offset /= 3;
    return ARRAY_PUSH(bsp->faces, face);
}

static bool read_leaf(Bsp *bsp, Reader *lump) {
    BspLeaf leaf = {.contents = read_i32(lump)};
    leaf.visibility_offset = read_i32(lump);
    read_extent(bsp, lump);
    leaf.leaf_faces = read_range(bsp, lump);
    return ARRAY_PUSH(bsp->leaves, leaf);
}

static bool read_leaf_face(Bsp *bsp, Reader *lump) {
    return ARRAY_PUSH(bsp->leaf_faces, read_index(bsp, lump));
}

static bool read_edge(Bsp *bsp, Reader *lump) {
    const BspRange ends = read_range(bsp, lump);
    return ARRAY_PUSH(bsp->edges, (BspEdge){{ends.first, ends.count}});
}

static bool read_face_edge(Bsp *bsp, Reader *lump) {
    return ARRAY_PUSH(bsp->face_edges, read_i32(lump));
}

static bool read_model(Bsp *bsp, Reader *lump) {
    BspModel model = {.extent.min = read_point(lump)};
    model.extent.max = read_point(lump);
    read_bytes(lump, 12); // an origin that no compiler fills
    model.head_node = read_i32(lump);
    model.head_clip_node = read_i32(lump);
    read_bytes(lump, 8); // the hulls of larger bodies
    model.visible_leaves = read_i32(lump);
    model.faces.first = read_u32(lump);
    model.faces.count = read_u32(lump);
    return ARRAY_PUSH(bsp->models, model);
}

// The lumps that are arrays of records, with the size of a record in bytes.
static const struct RecordFormat {
    size_t size, bsp2_size;
    bool (*read)(Bsp *bsp, Reader *record);
} RECORD_FORMATS[LUMP_COUNT] = {
    [LUMP_PLANES] = {20, 20, read_plane}, [LUMP_VERTICES] = {12, 12, read_vertex},
    [LUMP_NODES] = {24, 44, read_node},   [LUMP_TEXINFO] = {40, 40, read_texinfo},
    [LUMP_FACES] = {20, 28, read_face},   [LUMP_CLIPNODES] = {8, 12, read_clip_node},
    [LUMP_LEAVES] = {28, 44, read_leaf},  [LUMP_LEAF_FACES] = {2, 4, read_leaf_face},
    [LUMP_EDGES] = {4, 8, read_edge},     [LUMP_FACE_EDGES] = {4, 4, read_face_edge},
    [LUMP_MODELS] = {64, 64, read_model},
};

static bool read_records(const BspLoad *load, LumpId id, const Reader *lump) {
    const struct RecordFormat *format = &RECORD_FORMATS[id];
    const size_t size = load->bsp->format == BSP_2 ? format->bsp2_size : format->size;
    if (lump->failed)
        return bsp_load_fail(load, "the %s lump runs past the end of the file", LUMP_NAMES[id]);
    if (!format->read)
        return true;
    if (lump->size % size != 0)
        return bsp_load_fail(load, "the %s lump is not a whole number of records", LUMP_NAMES[id]);
    for (size_t i = 0; i < lump->size / size; i++) {
        Reader record = reader_part(lump, i * size, size);
        if (!format->read(load->bsp, &record))
            return bsp_load_fail(load, "out of memory");
        if (record.failed)
            return bsp_fail_record(load, id, i, "holds a number that is out of range");
    }
    return true;
}

static bool read_textures(BspLoad *load, Reader lump) {
    const uint32_t count = read_u32(&lump);
    if (count > reader_left(&lump) / 4 || count > MAX_TEXTURES)
        return bsp_load_fail(
            load, "the textures lump claims %u textures, more than it holds or the limit of %d",
            count, MAX_TEXTURES);
    for (uint32_t i = 0; i < count; i++) {
        const int32_t offset = read_i32(&lump); // negative if the compiler lacked the texture
        Miptex miptex = {.name = ""};
        if (offset >= 0 &&
            !miptex_read(reader_part(&lump, (size_t)offset, lump.size - (size_t)offset),
                         load->bsp->format == BSP_HALF_LIFE, &miptex))
            return bsp_load_fail(load, "texture %u runs past the end of the textures lump", i);
        textures_add(load, miptex.name);
        load->bsp->textures.items[i].size[0] = miptex.width;
        load->bsp->textures.items[i].size[1] = miptex.height;
        if (miptex.indexes && !textures_paint_miptex(load, i, &miptex))
            return false;
    }
    // This last texture becomes the checker for faces whose texture index is out of range.
    textures_add(load, "");
    return true;
}

static bool read_entities(const BspLoad *load, Reader lump) {
    if (map_read_ent_file(load->map, load->request))
        return true;
    char *text = string_prefix((const char *)lump.data, lump.size);
    const EntityError fault = entity_list_parse(&load->map->entities, text);
    free(text);
    return !fault.cause || bsp_load_fail(load, "the entities lump is broken at line %zu: %s",
                                         fault.line, fault.cause);
}

static bool holds_entities(const Reader *lump) {
    for (size_t i = 0; i < lump->size; i++)
        if (reader_has(lump, i, "\"classname\""))
            return true;
    return false;
}

// The maps of Half-Life: Blue Shift have the same version number as Half-Life's, but list the
// planes before the entities. Only the lumps' contents tell the two apart.
static void unswap_blue_shift(Reader lumps[LUMP_COUNT]) {
    if (holds_entities(&lumps[LUMP_ENTITIES]) || !holds_entities(&lumps[LUMP_PLANES]))
        return;
    const Reader planes = lumps[LUMP_ENTITIES];
    lumps[LUMP_ENTITIES] = lumps[LUMP_PLANES];
    lumps[LUMP_PLANES] = planes;
}

static bool read_directory(const BspLoad *load, Reader file, Reader lumps[LUMP_COUNT]) {
    const bool is_bsp2 = reader_has(&file, 0, "BSP2");
    const uint32_t version = read_u32(&file);
    if (!is_bsp2 && version != VERSION_QUAKE && version != VERSION_HALF_LIFE)
        return bsp_load_fail(load, "not a BSP29, BSP2 or Half-Life map: its version is %u",
                             version);
    load->bsp->format = is_bsp2 ? BSP_2 : version == VERSION_QUAKE ? BSP_QUAKE : BSP_HALF_LIFE;
    for (int i = 0; i < LUMP_COUNT; i++) {
        const uint32_t offset = read_u32(&file), size = read_u32(&file);
        lumps[i] = reader_part(&file, size ? offset : 0, size);
    }
    return !file.failed || bsp_load_fail(load, "the file is cut short in its header");
}

bool bsp_read_file(BspLoad *load, Reader file) {
    Bsp *bsp = load->bsp;
    Reader lumps[LUMP_COUNT] = {{0}};
    if (!read_directory(load, file, lumps))
        return false;
    if (bsp->format == BSP_HALF_LIFE)
        unswap_blue_shift(lumps);
    for (LumpId id = 0; id < LUMP_COUNT; id++)
        if (!read_records(load, id, &lumps[id]))
            return false;
    if (!read_textures(load, lumps[LUMP_TEXTURES]))
        return false;
    const size_t channels = bsp->format == BSP_HALF_LIFE ? 3 : 1;
    for (const uint8_t *luxel; (luxel = read_bytes(&lumps[LUMP_LIGHTING], channels));)
        write_bytes(&bsp->lighting, (uint8_t[]){luxel[0], luxel[1 % channels], luxel[2 % channels]},
                    3);
    write_bytes(&bsp->visibility, lumps[LUMP_VISIBILITY].data, lumps[LUMP_VISIBILITY].size);
    if (bsp->lighting.failed || bsp->visibility.failed)
        return bsp_load_fail(load, "out of memory");
    if (bsp->models.count == 0)
        return bsp_load_fail(load, "the models lump is empty");
    return bsp_validate(load) && read_entities(load, lumps[LUMP_ENTITIES]);
}

void bsp_read_lit(const BspLoad *load) {
    enum { LIT_VERSION = 1 };
    Writer *lighting = &load->bsp->lighting;
    const char *map = load->map->name;
    char *name = string_format("%.*s.lit", (int)(strrchr(map, '.') - map), map);
    wisp_file file;
    const bool is_read = map_read_source(load->map, load->request, name, &file);
    Reader lit = reader_over(file.data, file.size);
    const bool is_lit =
        reader_has(&lit, 0, "QLIT") && read_bytes(&lit, 4) && read_u32(&lit) == LIT_VERSION;
    if (is_lit && reader_left(&lit) == lighting->size && lighting->size > 0) {
        memcpy(lighting->data, lit.data + lit.position, lighting->size);
    } else if (is_read) {
        log_warning(load->request->log, "%s: %s; using the map's own light", name,
                    is_lit ? "it was made for another build of the map"
                           : "it cannot be read as a .lit file of version 1");
        map_mark_damaged(load->map, name);
    }
    free((void *)file.data);
    free(name);
}
