// The seeds of the sprites whose files name other files: atlases, and the Quake family.
#include "tests/fuzz/targets.h"
#include "tests/support/spr_builder.h"
#include "tests/support/still_builder.h"

#define FRAME "'frame': {'x': 1, 'y': 0, 'w': 2, 'h': 3}"

static Writer noise_png(int32_t width, int32_t height) {
    return test_image_encode(test_image_noise(width, height, 1, 1), encode_png);
}

static void add_atlas(Seeds *seeds, const char *json) {
    add_seed(seeds, quoted(json));
    add_file(seeds, noise_png(4, 4));
    add_file(seeds, noise_png(5, 3));
    add_file(seeds, quoted("{'frames': {'go_1': {" FRAME "}}, 'meta': {'image': 'a-1.png'}}"));
}

void seed_atlas(Seeds *seeds) {
    add_atlas(seeds,
              "{'textures': [{'image': 'a-0.png', 'frames': [{'filename': 'b/2@2x.png', " FRAME
              "}]}, {'image': 'a-1.png', 'frames': [{'filename': 'c (1)', 'rotated': true, "
              "'anchor': {'x': 0, 'y': 1}, " FRAME "}]}], 'meta': {}}");
    add_atlas(seeds, "{'frames': {'7': {" FRAME "}}, 'animations': {'go': ['go_1', 7]}, 'meta': "
                     "{'image': 'a-0.png', 'related_multi_packs': ['b.json']}}");
    add_atlas(seeds, "{'frames': {'a 1.ase': {" FRAME "}, 'a 3.ase': {" FRAME "}}, 'meta': {"
                     "'image': 'a-0.png', 'version': '1.2.40', 'frameTags': [{'name': 't', 'from': "
                     "0, 'to': 3}], 'slices': [{'keys': [{'frame': 0}, {'frame': 1}]}]}}");
    add_atlas(seeds, "{'frames': {'a #t 0.ase': {" FRAME "}, 'a #u.ase': {" FRAME "}}, 'meta': {"
                     "'image': 'a-0.png', 'frameTags': [{'name': 'u', 'from': 4, 'to': 4}]}}");
}

static void add_quake_pictures(Seeds *seeds) {
    add_file(seeds, noise_png(5, 3));
    Writer pcx = pcx_file((PcxPlan){2, 1, 8, 1, 2, .is_uncompressed = true}, "\x09\xff", 2);
    pcx_add_palette(&pcx, 0xffffff);
    add_file(seeds, pcx);
}

// A format is told by its bytes, so one set of names serves both.
void seed_quake_pictures(Seeds *seeds) {
    Writer sp2 = sp2_begin(2);
    sp2_add_frame(&sp2, 8, 4, 2, 1, "sprites/a.spr_0.pcx");
    sp2_add_frame(&sp2, 3, 3, -2, 9, "a.spr_1_1.tga");
    add_seed(seeds, sp2);
    add_quake_pictures(seeds);
    Writer spr = spr_begin((SprHeader){.version = 1, .frames = 2});
    write_u32(&spr, SPR_SINGLE);
    spr_image(&spr, -1, 2, 4, 2, 9);
    spr_group(&spr, SPR_GROUP, 2, NULL);
    spr_image(&spr, 0, 0, 1, 1, 9);
    spr_image(&spr, 3, 3, 2, 5, 255);
    add_seed(seeds, spr);
    add_quake_pictures(seeds);
}
