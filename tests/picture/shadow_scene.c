#include "tests/picture/shadow_scene.h"

static wisp_light lights[80];

int shadow_scene_set_up(void **state) {
    if (scene_set_up(state) != 0)
        return -1;
    build_world(GRAY(FLOOR_GRAY), 1, (WorldQuad[]){LEVEL_AT(0)});
    set_camera(0, 0, 64, 90, 90, 0);
    scene.view.lights = lights;
    return 0;
}

wisp_sprite load_caster(TestImage picture, const char *more) {
    char *settings = text_format("{'shadow': true, 'filter': 'nearest'%s}", more);
    const wisp_sprite sprite = load_test_image(picture, settings);
    free(settings);
    require(sprite_of(sprite)->warning_count == 0, "%s", take_log());
    return sprite;
}

wisp_entity *place_caster(Rgba color, const char *more, float x, float y, float z) {
    return place(load_caster(test_image_solid(32, 32, color), more), x, y, z);
}

wisp_light *add_light(float x, float y, float z, float radius, bool shadow) {
    require(scene.view.light_count < COUNT_OF(lights), "too many lights");
    wisp_light *light = &lights[scene.view.light_count++];
    *light =
        (wisp_light){.origin = {x, y, z}, .radius = radius, .color = {1, 1, 1}, .shadow = shadow};
    return light;
}

int floor_at(int32_t x, int32_t y) {
    return pixel_at(MIDDLE + x, MIDDLE - 1 - y).r;
}

wisp_rect darker_than(int level) {
    TestImage mask = test_image_blank(SIDE, SIDE, 1);
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        if (scene.picture.pixels[i].r < level)
            test_image_fill(&mask, 0, RECT(i % SIDE, i / SIDE, 1, 1), WHITE);
    const wisp_rect found = test_image_find(&mask, WHITE);
    test_image_free(&mask);
    return found;
}

TestImage test_image_bars(uint32_t count) {
    TestImage bars = test_image_blank(40, 32, count);
    for (int32_t k = 0; k < (int32_t)count; k++)
        test_image_fill(&bars, (uint32_t)k, RECT(20, 0, 4 + 2 * k, 32), WHITE);
    return bars;
}
