// The target for sprites that are folders, patterns and Doom mods. The first file is text: the name
// to load, and then the path of one file on each line. Those files take turns in having the bytes
// of the input's other files.
#include "tests/fuzz/targets.h"
#include "tests/fuzz/use_sprite.h"
#include "tests/support/wad_builder.h"

enum { MOST_LINES = 32, LINE_BYTES = 64 };

static struct {
    char lines[MOST_LINES][LINE_BYTES];
    uint32_t count;
} tree;

static wisp_status read_file(void *user, const char *name, size_t max_size, wisp_file *file) {
    const FuzzInput *input = user;
    for (uint32_t i = 1; i < tree.count && input->count > 1; i++) {
        if (strcmp(tree.lines[i], name) == 0) {
            *file = input->files[1 + (i - 1) % (input->count - 1)];
            return file->size > max_size ? WISP_ERROR_LIMIT : WISP_OK;
        }
    }
    return WISP_ERROR_NOT_FOUND;
}

static wisp_status list_folder(void *user, const char *folder, wisp_add_entry *add, void *listing) {
    (void)user;
    fuzz_require(!*folder || strchr("/\\", folder[strlen(folder) - 1]));
    wisp_status status = WISP_ERROR_NOT_FOUND;
    for (uint32_t i = 1; i < tree.count; i++) {
        if (strncmp(tree.lines[i], folder, strlen(folder)) != 0)
            continue;
        const char *rest = tree.lines[i] + strlen(folder);
        char entry[LINE_BYTES];
        snprintf(entry, sizeof entry, "%.*s", (int)strcspn(rest, "/") + 1, rest);
        status = WISP_OK;
        if (!add(listing, entry))
            break;
    }
    return status;
}

wisp_host folder_host(const FuzzInput *input) {
    wisp_host host = bundle_host(input);
    host.read_file = read_file;
    host.list_folder = list_folder;
    return host;
}

const char *open_folder_tree(const FuzzInput *input) {
    memset(&tree, 0, sizeof tree);
    const char *text = input->files[0].data;
    for (size_t i = 0, column = 0; i < input->files[0].size && tree.count < MOST_LINES; i++) {
        if (text[i] == '\n')
            tree.count++, column = 0;
        else if (column < LINE_BYTES - 1)
            tree.lines[tree.count][column++] = text[i];
    }
    return tree.lines[0];
}

static void hash_owner(void *hash, uint32_t index, const char *sprite) {
    *(Hash *)hash = hash_text(hash_number(*(Hash *)hash, index), sprite);
}

wisp_status find_tree_owners(const wisp_library *library, Hash *owners) {
    const char *files[MOST_LINES];
    for (uint32_t i = 0; i < tree.count; i++)
        files[i] = tree.lines[i];
    *owners = (Hash){0};
    return wisp_find_owners(library, "gfx/", files, tree.count, hash_owner, owners);
}

static bool run_folder(const FuzzInput *input) {
    const char *name = open_folder_tree(input);
    const wisp_host host = folder_host(input);
    wisp_library *library;
    fuzz_require(wisp_create_library(&host, &library) == WISP_OK);
    limit_allocations(RATION);
    wisp_inspect_name(library, name);
    find_tree_owners(library, &(Hash){0});
    wisp_load_sprite(library, name, 0, &(wisp_sprite){0});
    for (uint32_t i = 0; i < tree.count; i++)
        wisp_file_changed(library, tree.lines[i]);
    wisp_finish_loads(library);
    end_allocation_limits();
    wisp_destroy_library(library);
    return load_and_use(&host, name, 0);
}

static Writer picture(Encoder *encode) {
    TestImage art = test_image_blank(6, 5, 1);
    test_image_fill(&art, 0, RECT(1, 2, 3, 2), RED);
    return test_image_encode(art, encode);
}

static Writer lump_bytes(bool is_palette) {
    WadPlan wad = {0};
    if (is_palette)
        wad_palette(&wad);
    else
        wad_patch(&wad, "", 1);
    writer_free(&wad.directory);
    return wad.lumps;
}

static void seed_folders(Seeds *seeds) {
    static const char *const FRAMES[] = {
        "gfx/a\ngfx/a/w_1.png\ngfx/a/w_2.gif\ngfx/a.json\ngfx/a/b/(1).png\ngfx/a/w_01.gif\n"
        "gfx/a/notes.txt\ngfx/a/cover.png\n",
        "gfx/a\ngfx/a/b/1.png\ngfx/a/b/2.gif\ngfx/c.json\ngfx/a/d/f1.png\n",
        "gfx/f%02d.png\ngfx/f01.png\ngfx/f02.png\ngfx/f%02d.png.json\ngfx/e.spr_0.png\ngfx/"
        "e.spr\n"};
    for (size_t i = 0; i < COUNT_OF(FRAMES); i++) {
        add_seed(seeds, quoted(FRAMES[i]));
        add_file(seeds, picture(encode_png));
        add_file(seeds, picture(encode_gif));
        add_file(seeds, quoted("{'fps': 5, 'origin': 'feet', 'colorKey': '#000000'}"));
    }
    add_seed(seeds, quoted("m.pk3:TROO\nm.pk3/sprites/a/trooa0.png\nm.pk3/sprites/TROO^2^8\n"
                           "m.pk3/PLAYPAL.lmp\n"));
    add_file(seeds, picture(encode_png));
    add_file(seeds, lump_bytes(false));
    add_file(seeds, lump_bytes(true));
    add_seed(seeds, quoted("gfx/m:TROO\ngfx/m/x/TROOA1.png\ngfx/m/x/TROOB0.lmp\ngfx/m.json\n"));
    add_file(seeds, picture(encode_png));
    add_file(seeds, lump_bytes(false));
    add_file(seeds, quoted("{'scale': 2}"));
}

const FuzzTarget FOLDER_TARGET = {"folder", {"tree", "a", "b", "c"}, seed_folders, run_folder};
