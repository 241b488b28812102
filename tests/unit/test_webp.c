// WebP animations, compared with the results of libwebp's own animation decoder.
#include "common/reader.h"
#include "tests/support/fixture.h"

#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { SIDE = 16, FRAMES = 24 };

// Adds a frame of random pixels at a random place. The bits of `index` choose how it is disposed
// of, blended and compressed.
static void push_frame(WebPMux *mux, uint32_t index, uint64_t *seed) {
    const int x = 2 * (int)next_random(seed, 4), y = 2 * (int)next_random(seed, 4);
    const int width = index == 0 ? SIDE - x : 1 + (int)next_random(seed, SIDE - x);
    const int height = index == 0 ? SIDE - y : 1 + (int)next_random(seed, SIDE - y);
    uint8_t pixels[SIDE * SIDE * 4], *bytes;
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i % 4 == 3 ? 85 * next_random(seed, 4) : next_random(seed, 256));
    const size_t size = index & 4 ? WebPEncodeRGBA(pixels, width, height, 4 * SIDE, 90, &bytes)
                                  : WebPEncodeLosslessRGBA(pixels, width, height, 4 * SIDE, &bytes);
    const WebPMuxFrameInfo frame = {.bitstream = {bytes, size},
                                    .x_offset = x,
                                    .y_offset = y,
                                    .duration = 70000 + (int)index, // over 16 bits
                                    .id = WEBP_CHUNK_ANMF,
                                    .dispose_method = index & 1 ? WEBP_MUX_DISPOSE_BACKGROUND
                                                                : WEBP_MUX_DISPOSE_NONE,
                                    .blend_method = index & 2 ? WEBP_MUX_NO_BLEND : WEBP_MUX_BLEND};
    assert_int_equal(WebPMuxPushFrame(mux, &frame, true), WEBP_MUX_OK);
    WebPFree(bytes);
}

static Writer random_animation(void) {
    WebPMux *mux = WebPMuxNew();
    WebPMuxSetAnimationParams(mux, &(WebPMuxAnimParams){.bgcolor = 0xffffffff});
    WebPMuxSetChunk(mux, "ICCP", &(WebPData){(const uint8_t *)"ANMF.", 5},
                    true); // its odd size needs padding
    uint64_t seed = 1;
    for (uint32_t i = 0; i < FRAMES; i++)
        push_frame(mux, i, &seed);
    WebPData data;
    assert_int_equal(WebPMuxAssemble(mux, &data), WEBP_MUX_OK);
    Writer file = {0};
    write_bytes(&file, data.bytes, data.size);
    WebPDataClear(&data);
    WebPMuxDelete(mux);
    return file;
}

// Takes ownership of `loaded`, which must hold the same pictures as random_animation().
static void assert_composed_as_libwebp_would(Writer loaded) {
    Writer file = random_animation();
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){file.data, file.size}, NULL);
    const wisp_sprite sprite = load_file(loaded, NULL);
    assert_int_equal(sprite_of(sprite)->image_count, FRAMES);
    for (uint32_t i = 0; i < FRAMES; i++) {
        uint8_t *pixels;
        int end_ms;
        assert_true(WebPAnimDecoderGetNext(decoder, &pixels, &end_ms));
        assert_near(image_of(sprite, i)->duration_ms, 70000 + i, 0);
        for (int32_t at = 0; at < SIDE * SIDE; at++)
            assert_color(premultiplied(pixel_of(sprite, i, at % SIDE, at / SIDE)),
                         premultiplied(((const Rgba *)pixels)[at]));
    }
    WebPAnimDecoderDelete(decoder);
    writer_free(&file);
}

TEST(frames_are_composed_as_libwebp_composes_them) {
    assert_composed_as_libwebp_would(random_animation());
}

// Adds `bytes` to the size in the chunk header at offset `start`.
static void grow_chunk(Writer *file, size_t start, uint32_t bytes) {
    Reader header = {.data = file->data + start + 4, .size = 4};
    const uint32_t size = read_u32(&header) + bytes;
    for (size_t i = 0; i < 4; i++)
        file->data[start + 4 + i] = (uint8_t)(size >> 8 * i);
}

// The format allows unknown chunks at the end of a frame and at the end of the file.
TEST(unknown_chunks_are_ignored) {
    static const char UNKNOWN[] = "XYZW\3\0\0\0abc"; // the terminator is its padding
    Writer plain = random_animation(), file = {0};
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){plain.data, plain.size});
    size_t done = 0;
    for (int number = 1; number <= FRAMES; number++) {
        enum { FRAME_HEADER_BYTES = 8 + 16 };
        WebPIterator frame;
        assert_true(WebPDemuxGetFrame(demuxer, number, &frame));
        const size_t start = (size_t)(frame.fragment.bytes - plain.data);
        const size_t end = start + frame.fragment.size;
        grow_chunk(&plain, start - FRAME_HEADER_BYTES, sizeof UNKNOWN);
        write_bytes(&file, plain.data + done, end - done);
        write_bytes(&file, UNKNOWN, sizeof UNKNOWN);
        done = end;
    }
    write_bytes(&file, UNKNOWN, sizeof UNKNOWN);
    grow_chunk(&file, 0, (FRAMES + 1) * sizeof UNKNOWN);
    WebPDemuxDelete(demuxer);
    writer_free(&plain);
    assert_composed_as_libwebp_would(file);
}

TEST(a_broken_frame_keeps_those_before_it) {
    Writer file = random_animation();
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){file.data, file.size});
    WebPIterator third;
    assert_true(WebPDemuxGetFrame(demuxer, 3, &third));
    enum { HEADER_BYTES = 8 + 5 }; // of the chunk, and of a lossless image
    memset((uint8_t *)third.fragment.bytes + HEADER_BYTES, 255, third.fragment.size - HEADER_BYTES);
    WebPDemuxDelete(demuxer);
    const wisp_sprite sprite = load_file(file, NULL);
    assert_int_equal(sprite_of(sprite)->image_count, 2);
    assert_true(sprite_of(sprite)->damaged);
    assert_contains(take_log(), "art1: damaged after 2 images");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(frames_are_composed_as_libwebp_composes_them),
        FIXTURE_TEST(unknown_chunks_are_ignored),
        FIXTURE_TEST(a_broken_frame_keeps_those_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
