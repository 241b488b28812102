#include "common/array.h"
#include "tools/art/art.h"
#include "tools/art/kit/checked.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    DrawFunction *draw;
} SUBJECTS[] = {
    {"font", draw_font},           {"blast", draw_blast},       {"bolt", draw_bolt},
    {"ghoul", draw_ghoul},         {"health", draw_health},     {"scorch", draw_scorch},
    {"damage", draw_damage},       {"heart", draw_heart},       {"skull", draw_skull},
    {"lettering", draw_lettering}, {"staff", draw_staff},       {"hills", draw_hills},
    {"runner", draw_runner},       {"crystal", draw_crystal},   {"flame", draw_flame},
    {"torch", draw_torch},         {"smoke", draw_smoke},       {"wisp", draw_wisp},
    {"banner", draw_banner},       {"candles", draw_candles},   {"coin", draw_coin},
    {"curios", draw_curios},       {"globe", draw_globe},       {"plants", draw_plants},
    {"rose", draw_rose},           {"spirits", draw_spirits},   {"sword", draw_sword},
    {"watcher", draw_watcher},     {"elements", draw_elements}, {"fittings", draw_fittings},
    {"masonry", draw_masonry},     {"ember", draw_ember},       {"showcase", draw_showcase},
};

static int print_usage(void) {
    fputs("usage: draw-art ASSETS_FOLDER [SUBJECT]\nThe subjects are", stderr);
    for (size_t i = 0; i < COUNT_OF(SUBJECTS); i++)
        fprintf(stderr, " %s", SUBJECTS[i].name);
    fputs("\n", stderr);
    return 2;
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3)
        return print_usage();
    set_output_folder(argv[1]);
    bool drew = false;
    for (size_t i = 0; i < COUNT_OF(SUBJECTS); i++) {
        if (argc == 2 || strcmp(argv[2], SUBJECTS[i].name) == 0) {
            SUBJECTS[i].draw();
            drew = true;
        }
    }
    exit_unless(fflush(stdout) == 0 && !ferror(stdout), "cannot write to standard output");
    return drew ? 0 : print_usage();
}
