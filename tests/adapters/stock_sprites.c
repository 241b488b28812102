// The other side of thousand.py for ioquake3: a renderer that adds a thousand of the engine's own
// sprites to each scene, as a game would, and uses nothing of wisp.
#include "adapters/ioquake3/stock.h"

static const Q3Renderer *stock;
static int32_t shader;

static void load_world(const char *name) {
    stock->load_world(name);
    shader = stock->register_shader("thousand");
}

// The places are those of place() in thousand.py.
static void render_scene(const Q3Scene *scene) {
    for (int i = 0; i < 1000 && !(scene->flags & Q3_SCENE_HAS_NO_WORLD); i++) {
        const int row = i / 40, column = i % 40;
        stock->add_entity(
            &(Q3Entity){.type = Q3_ENTITY_SPRITE,
                        .origin = {(float)(160 + 32 * row), (float)(24 * column - 468),
                                   (float)(32 + 40 * (i % 3))},
                        .custom_shader = shader,
                        .color = {255, 255, 255, 255},
                        .radius = 32});
    }
    stock->render_scene(scene);
}

const Q3Renderer *GetRefAPI(int32_t version, const Q3Engine *engine) {
    static Q3Renderer renderer;
    stock = version == Q3_INTERFACE_VERSION ? stock_open(engine) : 0;
    if (!stock)
        return stock;
    renderer = *stock;
    renderer.load_world = load_world;
    renderer.render_scene = render_scene;
    return &renderer;
}
