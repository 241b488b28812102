// Measures what trimming and outlines save on real art, in pixels shaded and in texture memory.
//
// SPARSE_FILES lists the sprites to shade, separated by spaces. DOOM_WAD names the WAD whose
// monsters are uploaded.
#include "tests/bench/support/bench.h"

static const char *setting(const char *name, const char *fallback) {
    return getenv(name) ? getenv(name) : fallback;
}

// Returns the pixels shaded over all of the sprite's images, as a fraction of those that untrimmed
// quads would shade. Each image pixel is `zoom` screen pixels wide.
static double share_shaded(wisp_renderer *renderer, wisp_sprite sprite, float zoom) {
    const float depth = 500;
    const wisp_view view = bench_view((float[]){-depth, 0, 0}, (float[]){0, 0, 0}, 0);
    wisp_entity entity = wisp_make_entity(sprite, 0);
    entity.scale = zoom * depth / (view.projection[5] * HEIGHT / 2);
    entity.alpha = 0.99F; // blended, so that no pixel is discarded before it is counted
    GLuint query, shaded;
    double whole = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    for (uint32_t i = 0; i < sprite_of(sprite)->image_count; i++) {
        entity.animation.start = -(i + 0.5);
        wisp_prepare_frame(renderer, &view, &entity, 1);
        wisp_draw_blended(renderer);
        whole += (double)image_of(sprite, i)->width * image_of(sprite, i)->height * zoom * zoom;
    }
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &shaded);
    glDeleteQueries(1, &query);
    return shaded / whole;
}

static void shade_file(wisp_renderer *renderer, const char *path) {
    wisp_sprite sprite;
    char *settings = text_format("%s.json", path);
    put_text(settings,
             as_json("{'sequences': [{'fps': 1}], 'phase': 'spawn', 'orientation': 'parallel'}"));
    free(settings);
    if (!bench_put_file(path))
        return;
    require(wisp_load_sprite(library, path, 0, &sprite) == WISP_OK, "%s", take_log());
    wisp_sync_sprites(renderer);
    printf("%-16s", text_base_name(path));
    for (int i = 0; i < 4; i++)
        printf(" %6.2f", share_shaded(renderer, sprite, 4.0F / (float)(1 << i)));
    puts("");
    wisp_unload_sprite(library, sprite);
}

// Returns the size of a plain texture array with mipmaps. It has one layer for each step of each
// rotation, large enough for any image with the origins aligned.
static double layered_bytes(wisp_sprite sprite) {
    const wisp_sprite_info *info = sprite_of(sprite);
    double layers = 0;
    for (uint32_t i = 0; i < info->sequence_count; i++)
        layers +=
            sequence_of(sprite, (int32_t)i)->rotations * sequence_of(sprite, (int32_t)i)->steps;
    const wisp_bounds bounds = info->bounds;
    return layers * (bounds.left + bounds.right) * (bounds.up + bounds.down) * 4 * 4 / 3;
}

// Returns the size of such an array with one layer for each image, only as large as the widest and
// the tallest one.
static double tight_layered_bytes(wisp_sprite sprite) {
    int32_t width = 0, height = 0;
    for (uint32_t i = 0; i < sprite_of(sprite)->image_count; i++) {
        width = MAX(width, image_of(sprite, i)->width);
        height = MAX(height, image_of(sprite, i)->height);
    }
    return (double)sprite_of(sprite)->image_count * width * height * 4 * 4 / 3;
}

static void store_monsters(wisp_renderer *renderer, const char *wad) {
    static const char *const monsters[] = {"POSS", "SPOS", "CPOS", "TROO", "SARG", "HEAD",
                                           "BOSS", "BOS2", "SKUL", "SPID", "BSPI", "CYBR",
                                           "PAIN", "SKEL", "FATT", "VILE", "SSWV"};
    double layered = 0, tight = 0;
    if (!bench_put_file(wad))
        return;
    for (size_t i = 0; i < COUNT_OF(monsters); i++) {
        char *name = text_format("%s:%s", wad, monsters[i]);
        wisp_sprite sprite;
        require(wisp_load_sprite(library, name, 0, &sprite) == WISP_OK, "%s", take_log());
        layered += layered_bytes(sprite);
        tight += tight_layered_bytes(sprite);
        free(name);
    }
    wisp_sync_sprites(renderer);
    const wisp_stats *stats = wisp_get_stats(renderer);
    printf("%zu monsters of %s: %.1f MB in slots, on pages of %.1f MB\n", COUNT_OF(monsters),
           text_base_name(wad), (double)stats->texture_bytes / 1e6,
           (double)stats->allocated_bytes / 1e6);
    printf("as layers, %.1f MB: %.2f and %.2f of that\n", layered / 1e6,
           (double)stats->texture_bytes / layered, (double)stats->allocated_bytes / layered);
    printf("as layers that ignore the origins, %.1f MB: %.2f and %.2f of that\n", tight / 1e6,
           (double)stats->texture_bytes / tight, (double)stats->allocated_bytes / tight);
}

int main(void) {
    wisp_renderer *renderer =
        bench_open("Pixels shaded, as a share of full quads, and texture memory");
    char *files = text_copy(
        setting("SPARSE_FILES", "assets/gfx/samples/flame.apng assets/gfx/samples/smoke.spr"));
    glClear(GL_DEPTH_BUFFER_BIT);
    puts("zoom                  4      2      1    1/2");
    for (const char *path = strtok(files, " "); path; path = strtok(NULL, " "))
        shade_file(renderer, path);
    free(files);
    store_monsters(renderer, setting("DOOM_WAD", "/usr/share/games/doom/freedoom2.wad"));
    return bench_close(renderer);
}
