// A small engine in the style of GLQuake, with its own window, world and depth buffer, and no
// shadow maps. wisp adds lit sprites, their shadows and a HUD. It compiles as C11 and as C++20.
//
// Usage: host FOLDER [PICTURE.ppm]
// FOLDER is wisp's assets/. Given a picture's name, it saves one frame there and quits.
#include "files.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <math.h>
#include <wisp/wisp.h>

enum { WIDTH = 800, HEIGHT = 450, TILE = 16, TILES = 16 };
enum { GHOULS = 5, BOLT = GHOULS, FLAME, ENTITIES };

typedef struct ExampleGame {
    wisp_library *library;
    wisp_renderer *renderer;
    wisp_entity entities[ENTITIES];
    wisp_hud *hud;
    wisp_playback heart, digits, staff;
} ExampleGame;

// The host's own world

// This takes the place of a lightmap. It is bright in the middle and dim at the edges.
static void light_at(void *user, const float origin[3], float rgb[3]) {
    (void)user;
    rgb[0] = rgb[1] = rgb[2] = fmaxf(1 - hypotf(origin[0], origin[1]) / 320, 0.1F);
}

static void draw_corner(const ExampleGame *game, float x, float y, float z, float gray) {
    const float at[3] = {x, y, z};
    float rgb[3];
    light_at(NULL, at, rgb);
    size_t count;
    const wisp_light *lights = wisp_get_lights(game->renderer, &count);
    for (size_t i = 0; i < count; i++) {
        const float *from = lights[i].origin;
        const float distance = hypotf(hypotf(x - from[0], y - from[1]), z - from[2]);
        for (int c = 0; c < 3; c++)
            rgb[c] += lights[i].color[c] * fmaxf(1 - distance / lights[i].radius, 0);
    }
    glColor3f(rgb[0] * gray, rgb[1] * gray, rgb[2] * gray);
    glVertex3fv(at);
}

// Draws a floor with a low wall across its middle.
static void draw_world(const ExampleGame *game) {
    glEnable(GL_DEPTH_TEST);
    glBegin(GL_QUADS);
    for (int row = -TILES; row < TILES; row++)
        for (int column = -TILES; column < TILES; column++)
            for (int i = 0; i < 4; i++)
                draw_corner(game, (column + (i == 1 || i == 2)) * TILE, (row + (i >= 2)) * TILE, 0,
                            (row + column) & 1 ? 0.42F : 0.36F);
    for (int i = 0; i < 4; i++)
        draw_corner(game, 0, i == 1 || i == 2 ? 48 : -48, i >= 2 ? 32 : 0, 0.25F);
    glEnd();
}

// Quake's axes: Z is up, and the eye looks along +X.
static void place_eye(void) {
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-3.2, 3.2, -1.8, 1.8, 4, 4096); // 16:9, as the window is
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotatef(-90 + 25, 1, 0, 0);
    glRotatef(90, 0, 0, 1);
    glTranslatef(250, 0, -130);
}

// What wisp adds

static wisp_gl_function load_gl(void *user, const char *name) {
    (void)user;
    return (wisp_gl_function)SDL_GL_GetProcAddress(name);
}

// A sprite that fails is logged, and draws as a placeholder.
static wisp_sprite load(const ExampleGame *game, const char *name) {
    wisp_sprite sprite;
    wisp_load_sprite(game->library, name, 0, &sprite);
    return sprite;
}

static bool start(ExampleGame *game) {
    const wisp_renderer_desc desc = {.library = game->library, .load_gl = load_gl};
    if (wisp_create_renderer(&desc, &game->renderer) != WISP_OK ||
        wisp_create_hud(game->library, &game->hud) != WISP_OK)
        return false;
    wisp_options options = wisp_default_options();
    options.shadow_pitch = -50; // lit from straight above, an upright sprite casts nothing
    options.shadow_yaw = 140;
    wisp_set_options(game->renderer, &options);

    const wisp_sprite ghoul = load(game, "gfx/game/ghoul.aseprite");
    int32_t walk;
    wisp_find_sequence(game->library, ghoul, "walk", &walk);
    for (int i = 0; i < GHOULS; i++) {
        game->entities[i] = wisp_make_entity(ghoul, 0);
        wisp_animate(&game->entities[i].animation, ghoul, walk, -0.3 * i);
    }
    game->entities[BOLT] = wisp_make_entity(load(game, "gfx/game/bolt.webp"), 0);
    game->entities[FLAME] = wisp_make_entity(load(game, "gfx/samples/flame.apng"), 0);
    game->entities[FLAME].origin[2] = 32;

    wisp_create_playback(game->hud, load(game, "gfx/hud/heart.gif"), WISP_CLOCK_REAL, &game->heart);
    wisp_create_playback(game->hud, load(game, "gfx/hud/digits.png"), WISP_CLOCK_REAL,
                         &game->digits);
    wisp_create_playback(game->hud, load(game, "gfx/hud/staff.webp"), WISP_CLOCK_GAME,
                         &game->staff);
    return wisp_sync_sprites(game->renderer) == WISP_OK; // uploads them all before the first frame
}

static void circle(wisp_entity *entity, double turns, float radius, float height) {
    const double angle = turns * 6.283185307179586;
    entity->origin[0] = radius * (float)cos(angle);
    entity->origin[1] = radius * (float)sin(angle);
    entity->origin[2] = height;
    entity->angles[1] = (float)fmod(turns * 360 + 90, 360);
}

static void draw_hud(ExampleGame *game, const wisp_view *view) {
    const wisp_screen screen = wisp_fit_screen(WIDTH, HEIGHT, 640, 360, false);
    const wisp_element heart = wisp_make_element(16, 312), staff = wisp_make_element(420, 190);
    wisp_element digit = wisp_make_element(56, 314);
    digit.region = "7";

    wisp_picture pictures[3];
    wisp_set_hud_time(game->hud, view->time, view->time);
    wisp_make_picture(game->hud, game->staff, &screen, &staff, &pictures[0]);
    wisp_make_picture(game->hud, game->heart, &screen, &heart, &pictures[1]);
    wisp_make_picture(game->hud, game->digits, &screen, &digit, &pictures[2]);
    wisp_draw_2d(game->renderer, view->viewport, pictures, 3);
}

static void draw_frame(ExampleGame *game, double time) {
    for (int i = 0; i < GHOULS; i++)
        circle(&game->entities[i], time / 10 + i / 5.0, 110, 0);
    circle(&game->entities[BOLT], -time / 6, 170, 70);
    place_eye();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    wisp_view view = {.viewport = {0, 0, WIDTH, HEIGHT}, .time = time, .map_light = light_at};
    glGetFloatv(GL_MODELVIEW_MATRIX, view.view);
    glGetFloatv(GL_PROJECTION_MATRIX, view.projection);

    wisp_prepare_frame(game->renderer, &view, game->entities, ENTITIES);
    wisp_draw_shadows(game->renderer, NULL);
    draw_world(game);
    wisp_darken_frame(game->renderer, 0.7F); // about the map's light
    wisp_draw_cutouts(game->renderer);
    wisp_draw_blended(game->renderer);
    draw_hud(game, &view);
}

// The host's own window

static bool save_picture(const char *path) {
    static uint8_t rows[HEIGHT][WIDTH * 3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *stream = fopen(path, "wb");
    if (!stream) {
        perror(path);
        return false;
    }
    fprintf(stream, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = HEIGHT - 1; y >= 0; y--)
        fwrite(rows[y], sizeof rows[y], 1, stream);
    const bool has_failed = ferror(stream);
    if (fclose(stream) != 0 || has_failed) {
        perror(path);
        return false;
    }
    return true;
}

static bool run(ExampleGame *game, SDL_Window *window, const char *picture) {
    if (picture) {
        draw_frame(game, 1);
        return save_picture(picture);
    }
    for (SDL_Event event = {.type = 0}; event.type != SDL_QUIT;) {
        draw_frame(game, SDL_GetTicks() / 1000.0);
        SDL_GL_SwapWindow(window);
        while (SDL_PollEvent(&event) && event.type != SDL_QUIT) {
        }
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fputs("usage: host FOLDER [PICTURE.ppm]\n", stderr);
        return 2;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("host", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context)
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());

    ExampleGame game = {.library = open_library(argv[1])};
    const bool succeeded = context && start(&game) && run(&game, window, argv[2]);
    wisp_destroy_hud(game.hud);
    wisp_destroy_renderer(game.renderer); // while its context is still current
    wisp_destroy_library(game.library);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return succeeded ? 0 : 1;
}
