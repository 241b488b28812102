#include "tests/fuzz/generators.h"
#include "tests/support/archive_builder.h"

static const char SIDE[] = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) %s 0 0 0 1 1\n";

static void write_cube(Writer *map, uint32_t number, const char *texture) {
    const int min[3] = {(int)(number % 64) * 32, (int)(number / 64 % 64) * 32,
                        (int)(number / 4096) * 32};
    write_text(map, "{\n");
    for (int side = 0; side < 6; side++) {
        for (int point = 0; point < 3; point++) {
            int at[3] = {min[0], min[1], min[2]};
            at[side / 2] += 16 * (side % 2);
            at[(side / 2 + (side % 2 ? 3 - point : point)) % 3] += point > 0;
            write_format(map, "( %d %d %d ) ", at[0], at[1], at[2]);
        }
        write_format(map, "%s 0 0 0 1 1\n", texture);
    }
    write_text(map, "}\n");
}

static Writer begin_map(void) {
    Writer map = quoted("{'classname' 'worldspawn'\n");
    write_cube(&map, 0, "wall");
    return map;
}

// Closes the worldspawn entity, adds n copies of `entity`, and saves the map.
static const char *end_map(Writer map, uint32_t n, const char *entity) {
    write_text(&map, "}\n");
    write_each(&map, n, entity);
    sandbox_put("maps/heap.map", map);
    return "map heap; wait";
}

const char *generate_brushes(uint32_t n) {
    Writer map = begin_map();
    for (uint32_t i = 1; i < n; i++)
        write_cube(&map, i, "wall");
    return end_map(map, 0, "");
}

const char *generate_sides(uint32_t n) {
    Writer map = begin_map();
    write_text(&map, "{\n");
    while (n-- > 0)
        write_format(&map, SIDE, "wall");
    write_text(&map, "}\n");
    return end_map(map, 0, "");
}

// Each texture is missing, and has a folder of its own.
const char *generate_textures(uint32_t n) {
    Writer map = begin_map();
    for (uint32_t i = 1; i < n; i++) {
        char texture[16];
        snprintf(texture, sizeof texture, "%u/t", i);
        write_cube(&map, i, texture);
    }
    return end_map(map, 0, "");
}

const char *generate_lights(uint32_t n) {
    return end_map(begin_map(), n,
                   "{'classname' 'light' 'origin' '%u 0 40' 'targetname' 'l%u' 'target' 't%u'}\n");
}

const char *generate_entities(uint32_t n) {
    end_map(begin_map(), n,
            "{'classname' 'c%u' 'model' 'gfx/a.ase' 'origin' '%u 0 0' 'targetname' 'e%u'}\n");
    return "map heap; wait; saveents; remove all";
}

const char *generate_keys(uint32_t n) {
    Writer map = quoted("{'classname' 'worldspawn'\n");
    write_each(&map, n - 1, "'key%u' '1'\n");
    write_cube(&map, 0, "wall");
    return end_map(map, 0, "");
}

const char *generate_classes(uint32_t n) {
    Writer json = quoted("{");
    write_each(&json, n, "'class%u': {'model': 'gfx/a.ase'},");
    write_text(&json, "}");
    sandbox_put("sprites.json", json);
    return end_map(begin_map(), n, "{'classname' 'class%u'}\n");
}

// Saves a script that repeats each of the lines n times before it goes on to the next.
static const char *script_of(uint32_t n, const char *lines) {
    Writer script = {0};
    for (size_t length; (length = strcspn(lines, "\n")) > 0; lines += length + 1) {
        char *line = string_prefix(lines, length + 1);
        write_each(&script, n, line);
        free(line);
    }
    sandbox_put("heap.cfg", script);
    return "exec heap.cfg; wait";
}

const char *generate_console_lines(uint32_t n) {
    return script_of(n, "echo %u; fov 100 // again\n");
}

const char *generate_aliases(uint32_t n) {
    return script_of(n, "alias a%u set v%u 1; a%u\nunalias a%u; reset v%u\n");
}

const char *generate_spawns(uint32_t n) {
    return script_of(n, "spawn gfx/a.ase %u 0 0 name=e%u; ent e%u yaw=9\n"
                        "ent e%u name=f%u\nremove f%u\n");
}

const char *generate_elements(uint32_t n) {
    return script_of(n, "draw e%u gfx/a.ase %u 0\ndraw e%u gfx/a.ase 0 %u\nundraw e%u\n");
}

static void write_pictures(uint32_t n, ZipBuilder *zip) {
    Writer png = test_image_encode(test_image_solid(2, 2, RED), encode_png);
    for (uint32_t i = 0; i < n; i++) {
        char name[32];
        snprintf(name, sizeof name, "gfx/%u.png", i);
        Writer copy = {0};
        if (zip) {
            zip_builder_add(zip, name, png.data, png.size);
        } else {
            write_bytes(&copy, png.data, png.size);
            sandbox_put(name, copy);
        }
    }
    writer_free(&png);
}

static const char *map_of_files(uint32_t n) {
    end_map(begin_map(), n, "{'classname' 'c' 'model' 'GFX/%u.PNG'}\n");
    return "map heap; wait; spritelist";
}

const char *generate_loose_files(uint32_t n) {
    write_pictures(n, NULL);
    return map_of_files(n);
}

const char *generate_packed_files(uint32_t n) {
    ZipBuilder zip = {0};
    write_pictures(n, &zip);
    sandbox_put("heap.pk3", zip_builder_end(&zip));
    return map_of_files(n);
}

const char *generate_spawned_files(uint32_t n) {
    write_pictures(n, NULL);
    return script_of(n, "spawn %u.png\n");
}

const char *generate_arriving_files(uint32_t n) {
    write_pictures(n, NULL);
    return NULL;
}
