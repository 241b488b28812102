// Textures from outside the map: textures/NAME.png and its like, and Quake's and Half-Life's WADs.
#include "engine/maps/finder.h"
#include "engine/maps/textures.h"

enum { MOST_WADS = 128, MOST_WAD_LUMPS = 65536, MOST_FRAMES = 64, WAD_ENTRY_BYTES = 32 };

typedef struct WadLump {
    char name[MIPTEX_NAME_BYTES + 1];
    const char *wad;
    Reader data;
    bool has_palette;
    size_t order; // of two with one name, the first counts
} WadLump;

typedef struct Shelf {
    BspLoad *load;
    Finder finder;
    ARRAY(wisp_file) wads;
    ARRAY(WadLump) lumps; // sorted
} Shelf;

static void index_wad(Shelf *shelf, const char *name, Reader file) {
    enum { TYPE_HALF_LIFE = 'C', TYPE_QUAKE = 'D' };
    const bool is_half_life = reader_has(&file, 0, "WAD3");
    const bool is_wad = is_half_life || reader_has(&file, 0, "WAD2");
    read_bytes(&file, 4);
    const uint32_t count = read_u32(&file), start = read_u32(&file);
    const Reader directory = reader_part(&file, start, (size_t)count * WAD_ENTRY_BYTES);
    if (!is_wad || file.failed || directory.failed || count > MOST_WAD_LUMPS) {
        log_warning(shelf->load->request->log, "%s: %s", name,
                    is_wad ? "its directory is damaged" : "not a WAD2 or WAD3 file");
        map_note_damage(shelf->load->map, name);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        Reader entry = reader_part(&directory, i * WAD_ENTRY_BYTES, WAD_ENTRY_BYTES);
        const uint32_t offset = read_u32(&entry), size = read_u32(&entry);
        WadLump lump = {.wad = name,
                        .data = reader_part(&file, offset, size),
                        .has_palette = is_half_life,
                        .order = shelf->lumps.count};
        read_u32(&entry); // its size when unpacked, though none is packed
        const uint8_t type = read_u8(&entry);
        memcpy(lump.name, entry.data + WAD_ENTRY_BYTES - MIPTEX_NAME_BYTES, MIPTEX_NAME_BYTES);
        if (type == TYPE_QUAKE || type == TYPE_HALF_LIFE)
            MUST_PUSH(shelf->lumps, lump);
    }
}

// `path` is as it was on the mapper's disk.
static void open_wad(Shelf *shelf, const char *path) {
    static const char *const FOLDERS[] = {"", "wads/", "textures/", "gfx/"};
    const char *base = text_base_name(path);
    const char *name = base == path || strchr(path, ':') ? NULL : finder_find(&shelf->finder, path);
    for (size_t i = 0; !name && i < COUNT_OF(FOLDERS); i++) {
        char *wanted = string_format("%s%s%s", FOLDERS[i], base, strchr(base, '.') ? "" : ".wad");
        name = finder_find(&shelf->finder, wanted);
        free(wanted);
    }
    const MapRequest *request = shelf->load->request;
    wisp_file file = {0};
    if (!name) {
        log_warning(request->log, "%s: %s is neither beside the map nor on the search path",
                    shelf->load->map->name, base);
    } else if (map_read_source(shelf->load->map, request, name, &file)) {
        MUST_PUSH(shelf->wads, file);
        index_wad(shelf, name, reader_over(file.data, file.size));
    }
}

static int compare_lumps(const void *first, const void *second) {
    const WadLump *a = first, *b = second;
    const int order = text_compare(a->name, b->name);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void open_wads(Shelf *shelf) {
    const Dictionary *world = entity_list_world(&shelf->load->map->entities);
    const char *list = entity_text(world, dictionary_get(world, "wad") ? "wad" : "_wad");
    Strings paths = {0};
    for (size_t length; *(list += strspn(list, "; ")) && paths.count < MOST_WADS; list += length) {
        length = strcspn(list, ";");
        char *path = string_prefix(list, length);
        for (char *end = path + length; end[-1] == ' ';)
            *--end = '\0';
        bool is_new = *text_base_name(path);
        for (size_t i = 0; i < paths.count; i++)
            is_new &= !text_equal(text_base_name(paths.items[i]), text_base_name(path));
        if (is_new)
            open_wad(shelf, path);
        MUST_PUSH(paths, path);
    }
    strings_free(&paths);
    if (shelf->lumps.count > 0)
        qsort(shelf->lumps.items, shelf->lumps.count, sizeof(WadLump), compare_lumps);
}

static int compare_lump_name(const void *name, const void *lump) {
    return text_compare(name, ((const WadLump *)lump)->name);
}

static const WadLump *find_lump(const Shelf *shelf, const char *name) {
    const WadLump *lump = shelf->lumps.count == 0
                              ? NULL
                              : bsearch(name, shelf->lumps.items, shelf->lumps.count, sizeof *lump,
                                        compare_lump_name);
    while (lump && lump > shelf->lumps.items && text_equal(lump[-1].name, name))
        lump--;
    return lump;
}

static const char *find_image(Shelf *shelf, const char *name, const char *suffix) {
    char *stem = string_format("textures/%s%s", name, suffix);
    for (char *star = stem; (star = strchr(star, '*'));)
        *star = '#';
    const char *file = finder_find_image(&shelf->finder, stem);
    free(stem);
    return file;
}

static Rgba pixel_of(const wisp_image_info *image, int64_t x, int64_t y) {
    return ((const Rgba *)image->pixels)[y * image->width + x];
}

// In the dark the texel is as bright as its glow, and in full light as bright as either.
static Rgba with_glow(Rgba color, Rgba glow) {
    glow = premultiplied(glow);
    color = (Rgba){MAX(color.r, glow.r), MAX(color.g, glow.g), MAX(color.b, glow.b), 0};
    const int brightest = MAX(MAX(color.r, color.g), MAX(color.b, 1));
    color.a = (uint8_t)(255 * MAX(MAX(glow.r, glow.g), glow.b) / brightest);
    return color;
}

// A sky that is not twice as wide as it is tall has one layer, so it gets a clear one to its left.
static bool paint_image(BspLoad *load, uint32_t index, uint32_t *material,
                        const wisp_image_info *image, const wisp_image_info *glow) {
    const bool lacks_layer =
        load->bsp->textures.items[index].role == ROLE_SKY && image->width != 2 * image->height;
    const int64_t left = lacks_layer ? image->width : 0, width = left + image->width;
    Rgba *texels =
        textures_make_room(load, index, material, (uint32_t)width, (uint32_t)image->height);
    const bool is_lit = load->map->mesh.materials.items[index].kind == WISP_MATERIAL_LIT;
    for (int64_t y = 0; texels && y < image->height; y++) {
        for (int64_t x = 0; x < image->width; x++) {
            const Rgba color = pixel_of(image, x, y);
            const Rgba glowing = glow ? pixel_of(glow, x * glow->width / image->width,
                                                 y * glow->height / image->height)
                                      : (Rgba){0};
            texels[y * width + left + x] =
                is_lit ? with_glow(color, glowing) : premultiplied(color);
        }
    }
    return texels != NULL;
}

static bool has_holes(const wisp_image_info *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (image->pixels[4 * i + 3] < 128)
            return true;
    return false;
}

static bool paint_images(Shelf *shelf, uint32_t index, const char *file) {
    BspTexture *texture = &shelf->load->bsp->textures.items[index];
    const char *glow_file = find_image(shelf, texture->name, "_glow");
    glow_file = glow_file ? glow_file : find_image(shelf, texture->name, "_luma");
    const wisp_sprite sprite = finder_load_image(&shelf->finder, file);
    const wisp_sprite glow =
        glow_file ? finder_load_image(&shelf->finder, glow_file) : (wisp_sprite){0};
    wisp_library *library = shelf->finder.library;
    const wisp_image_info *image;
    bool is_painted = true;
    for (uint32_t i = 0, material = index;
         is_painted && i < MOST_FRAMES && (image = wisp_get_image(library, sprite, i)); i++) {
        const wisp_image_info *glowing = wisp_get_image(library, glow, i);
        if (i == 0 && texture->role == ROLE_WALL && has_holes(image))
            texture->role = ROLE_FENCE;
        is_painted = paint_image(shelf->load, index, &material, image,
                                 glowing ? glowing : wisp_get_image(library, glow, 0));
    }
    wisp_unload_sprite(library, sprite);
    wisp_unload_sprite(library, glow);
    return is_painted;
}

// An image wins over a WAD's texture, but is stretched to its size, as the map was aligned to that.
static bool find_texture(Shelf *shelf, uint32_t index) {
    BspLoad *load = shelf->load;
    BspTexture *texture = &load->bsp->textures.items[index];
    const WadLump *lump = find_lump(shelf, texture->name);
    Miptex miptex = {.name = ""};
    if (lump && !miptex_read(lump->data, lump->has_palette, &miptex)) {
        log_warning(load->request->log, "%s: texture \"%s\" is cut short", lump->wad, lump->name);
        map_note_damage(load->map, lump->wad);
        miptex = (Miptex){.name = ""};
    }
    if (texture->size[0] == 0) {
        texture->size[0] = miptex.width;
        texture->size[1] = miptex.height;
    }
    const char *file = find_image(shelf, texture->name, "");
    if (file && !paint_images(shelf, index, file))
        return false;
    return load->map->mesh.materials.items[index].pixels || !miptex.indexes ||
           textures_paint_miptex(load, index, &miptex);
}

// A map names one frame of an animation, and its compiler would fetch the others.
static void name_other_frames(Shelf *shelf, const char *name) {
    char *other = string_copy(name), *digit = (char *)texture_frame_digit(other);
    for (char number = '0'; digit && number <= '9'; number++) {
        *digit = number;
        if (find_lump(shelf, other) || find_image(shelf, other, ""))
            textures_name(shelf->load, other, &(uint32_t){0});
    }
    free(other);
}

// Half-Life's sky has no picture of its own.
static bool is_wanted(const BspLoad *load, size_t index) {
    const BspTexture *texture = &load->bsp->textures.items[index];
    return !load->map->mesh.materials.items[index].pixels && *texture->name &&
           !texture->is_hidden &&
           !(texture->role == ROLE_SKY && load->bsp->format == BSP_HALF_LIFE);
}

bool textures_find(BspLoad *load) {
    Shelf shelf = {.load = load};
    finder_open(&shelf.finder, load->map, load->request);
    const size_t named = load->bsp->textures.count;
    bool is_any_wanted = false, is_sound = true;
    for (size_t i = 0; i < named; i++)
        is_any_wanted |= is_wanted(load, i);
    if (is_any_wanted)
        open_wads(&shelf);
    for (size_t i = 0; i < named && load->bsp->format == BSP_SOURCE; i++)
        name_other_frames(&shelf, load->bsp->textures.items[i].name);
    for (uint32_t i = 0; is_sound && i < load->bsp->textures.count; i++)
        is_sound = !is_wanted(load, i) || find_texture(&shelf, i);
    for (size_t i = 0; i < shelf.wads.count; i++)
        free((void *)shelf.wads.items[i].data);
    free(shelf.wads.items);
    free(shelf.lumps.items);
    finder_close(&shelf.finder);
    return is_sound && textures_complete(load);
}
