// Compares compressing a sprite with halving it, by the PSNR of what is drawn against the original,
// and shows which of the two wisp chooses. It takes the bundled samples and a smooth puff, or the
// files that any arguments after the first name.
#include "engine/platform/disk.h"
#include "tests/bench/support/bench.h"

static const char SAMPLES[] = "assets/gfx/samples";

// Draws every image at its own size over grey, and returns the pixels of one after the other.
static Writer draw_images(wisp_renderer *renderer, wisp_sprite sprite,
                          const wisp_options *options) {
    wisp_set_options(renderer, options);
    wisp_sync_sprites(renderer);
    Writer pixels = {0};
    glClearColor(0.5F, 0.5F, 0.5F, 1);
    for (uint32_t i = 0; i < sprite_of(sprite)->image_count; i++) {
        const wisp_image_info *image = image_of(sprite, i);
        const int32_t width = MIN(image->width, WIDTH), height = MIN(image->height, HEIGHT);
        const wisp_picture picture = {sprite, i, .width = (float)image->width,
                                      .height = (float)image->height, .color = {1, 1, 1, 1}};
        glClear(GL_COLOR_BUFFER_BIT);
        wisp_draw_2d(renderer, (int32_t[]){0, 0, width, height}, &picture, 1);
        const size_t start = pixels.size;
        pixels.size += sizeof(Rgba) * width * height;
        require(pixels.size <= pixels.capacity ||
                    array_grow(&pixels.data, &pixels.capacity, pixels.size, 1),
                "out of memory");
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data + start);
    }
    return pixels;
}

// Frees `reduced`.
static double psnr(const Writer *original, Writer reduced) {
    require(original->data && reduced.data, "nothing was drawn");
    double sum = 0;
    for (size_t i = 0; i < original->size; i++)
        sum += i % sizeof(Rgba) == 3 ? 0 : pow(original->data[i] - reduced.data[i], 2);
    writer_free(&reduced);
    return 10 * log10(255.0 * 255 * 0.75 * (double)original->size / sum);
}

static void measure(wisp_renderer *renderer, const char *path) {
    wisp_sprite sprite;
    require(wisp_load_sprite(library, path, 0, &sprite) == WISP_OK, "%s", take_log());
    wisp_options options = wisp_default_options();
    options.sprite_memory = UINT64_MAX;
    Writer original = draw_images(renderer, sprite, &options);
    wisp_sprite_memory memory;
    wisp_get_sprite_memory(renderer, sprite, &memory);
    options.sprite_memory = memory.bytes - 1;
    const double halved = psnr(&original, draw_images(renderer, sprite, &options));
    options.sprite_compression = WISP_COMPRESS_ALWAYS;
    const double compressed = psnr(&original, draw_images(renderer, sprite, &options));
    options.sprite_compression = WISP_COMPRESS_TO_FIT;
    wisp_set_options(renderer, &options);
    wisp_sync_sprites(renderer);
    wisp_get_sprite_memory(renderer, sprite, &memory);
    printf("%-28s %7.1f %7.1f %+7.1f  %s\n", text_base_name(path), halved, compressed,
           compressed - halved, memory.compressed ? "BC3" : "halved");
    writer_free(&original);
    wisp_unload_sprite(library, sprite);
}

static void measure_file(wisp_renderer *renderer, const char *path) {
    char *settings = string_format("%s.json", path);
    if (disk_is_file(settings))
        bench_put_file(settings);
    free(settings);
    if (bench_put_file(path))
        measure(renderer, path);
}

// Soft ripples of grey that fade out from the middle.
static TestImage paint_puff(void) {
    enum { SIDE = 256, IMAGES = 8 };
    TestImage puff = test_image_blank(SIDE, SIDE, IMAGES);
    for (int i = 0; i < IMAGES * SIDE * SIDE; i++) {
        const int x = i % SIDE - SIDE / 2, y = i / SIDE % SIDE - SIDE / 2,
                  image = i / (SIDE * SIDE);
        const uint8_t gray = (uint8_t)(140 + 60 * sin(x / 6.0 + image / 3.0) * cos(y / 6.0));
        ((Rgba *)puff.pixels)[i] =
            RGBA(gray, gray, gray, (uint8_t)(220 * exp((x * x + y * y) / -3000.0)));
    }
    return puff;
}

int main(int argc, char **argv) {
    wisp_renderer *renderer = bench_open("Compressing against halving: PSNR in dB");
    puts("file                          halved     BC3    gain  chosen");
    for (int i = 2; i < argc; i++)
        measure_file(renderer, argv[i]);
    Strings names = argc > 2 ? (Strings){0} : disk_list(SAMPLES);
    for (size_t i = 0; i < names.count; i++) {
        char *path = string_format("%s/%s", SAMPLES, names.items[i]);
        if (!text_ends_with_nocase(path, ".json"))
            measure_file(renderer, path);
        free(path);
    }
    strings_free(&names);
    if (argc <= 2) {
        put_file("a smooth puff", test_image_encode(paint_puff(), encode_png));
        measure(renderer, "a smooth puff");
    }
    return bench_close(renderer);
}
