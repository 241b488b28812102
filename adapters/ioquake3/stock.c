#include "adapters/ioquake3/stock.h"

#include <SDL.h>
#include <stdbool.h>

// The build defines ARCHITECTURE as the engine spells it, such as "x86_64".
static const char FILE_NAME[] = "renderer_opengl1_" ARCHITECTURE ".so";

static void *module;
static const Q3Renderer *stock;
static Q3Bool (*is_memory_really_low)(void);
static bool is_drawing_queue;

static Q3Bool is_memory_low(void) {
    return is_drawing_queue || is_memory_really_low();
}

const Q3Renderer *stock_open(const Q3Engine *engine) {
    char *folder = SDL_GetBasePath(), path[4096];
    SDL_snprintf(path, sizeof path, "%s%s", folder ? folder : "", FILE_NAME);
    SDL_free(folder);
    module = SDL_LoadObject(path);
    Q3EntryPoint *entry = module ? (Q3EntryPoint *)SDL_LoadFunction(module, "GetRefAPI") : NULL;
    if (!entry) {
        engine->print(Q3_PRINT_ALWAYS, "wisp needs %s beside the engine: %s\n", FILE_NAME,
                      SDL_GetError());
        return NULL;
    }
    static Q3Engine lent;
    lent = *engine;
    lent.is_memory_low = is_memory_low;
    is_memory_really_low = engine->is_memory_low;
    stock = entry(Q3_INTERFACE_VERSION, &lent);
    return stock;
}

void stock_close(void) {
    SDL_UnloadObject(module);
    module = NULL;
    stock = NULL;
}

// Ending the registration draws the queue. It then also draws every texture once, to have it
// uploaded, unless memory is low.
void stock_draw_queue(void) {
    is_drawing_queue = true;
    stock->end_registration();
    is_drawing_queue = false;
}
