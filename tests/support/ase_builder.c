#include "tests/support/ase_builder.h"

void write_zeros(Writer *body, size_t count) {
    while (count-- > 0)
        write_u8(body, 0);
}

void write_counted_text(Writer *body, const char *text) {
    write_u16(body, (uint32_t)strlen(text));
    write_text(body, text);
}

static void move_into(Writer *whole, Writer *part) {
    write_bytes(whole, part->data, part->size);
    writer_free(part);
}

void ase_chunk(Ase *ase, uint16_t type, Writer body) {
    write_u32(&ase->chunks, (uint32_t)body.size + 6);
    write_u16(&ase->chunks, type);
    move_into(&ase->chunks, &body);
    ase->chunk_count++;
}

void ase_layer(Ase *ase, LayerPlan layer) {
    Writer body = {0};
    write_u16(&body, layer.flags ^ ASE_HIDDEN);
    write_u16(&body, layer.kind);
    write_u16(&body, layer.level);
    write_u32(&body, 0);
    write_u16(&body, layer.mode);
    write_u32(&body, 255U - layer.fade);
    write_counted_text(&body, layer.name ? layer.name : "Layer");
    write_zeros(&body, layer.kind == ASE_TILEMAP ? 4 : 0); // tileset 0
    write_text(&body, ase->flags & 4 ? "a 16-byte UUID.." : "");
    ase_chunk(ase, 0x2004, body);
}

Writer ase_cel_start(CelPlan cel, uint16_t kind) {
    Writer body = {0};
    write_u16(&body, cel.layer);
    write_u16(&body, (uint16_t)cel.x);
    write_u16(&body, (uint16_t)cel.y);
    write_u8(&body, 255U - cel.fade);
    write_u16(&body, kind);
    write_u16(&body, (uint16_t)cel.z_index);
    write_zeros(&body, 5);
    return body;
}

static void add_block(Ase *ase, CelPlan cel, uint32_t width, uint32_t height, const void *pixels) {
    Writer body = ase_cel_start(cel, 2);
    write_u16(&body, width);
    write_u16(&body, height);
    write_zlib(&body, pixels, (size_t)width * height * (ase->bits ? ase->bits / 8 : 4), ZLIB_QUICK);
    ase_chunk(ase, 0x2005, body);
}

void ase_cel(Ase *ase, CelPlan cel, uint32_t width, const void *pixels) {
    add_block(ase, cel, width, 1, pixels);
}

void ase_dot(Ase *ase, CelPlan cel, Rgba color) {
    ase_cel(ase, cel, 1, &color);
}

void ase_end_frame(Ase *ase, uint16_t duration_ms) {
    write_u32(&ase->frames, (uint32_t)ase->chunks.size + 16);
    write_u16(&ase->frames, 0xf1fa);
    write_u16(&ase->frames, ase->chunk_count);
    write_u32(&ase->frames, duration_ms);
    write_u32(&ase->frames,
              ase->frame_count % 2 ? ase->chunk_count : 0); // old files leave this count 0
    move_into(&ase->frames, &ase->chunks);
    ase->chunk_count = 0;
    ase->frame_count++;
}

Writer ase_end(Ase *ase) {
    if (ase->chunk_count > 0)
        ase_end_frame(ase, 100);
    Writer file = {0};
    write_u32(&file, (uint32_t)ase->frames.size + 128);
    const uint32_t words[] = {0xa5e0,
                              ase->frame_count,
                              ase->width,
                              ase->height,
                              ase->bits ? ase->bits : 32,
                              ase->flags,
                              0,
                              40,
                              0,
                              0,
                              0,
                              0,
                              ase->clear_index};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        write_u16(&file, words[i]);
    write_zeros(&file, 128 - file.size);
    move_into(&file, &ase->frames);
    return file;
}

static void add_band(Ase *ase, CelPlan cel, int32_t height, Rgba color) {
    TestImage band = test_image_solid(16, height, color);
    add_block(ase, cel, 16, (uint32_t)height, band.pixels);
    test_image_free(&band);
}

Writer ase_figure(void) {
    Ase ase = {.width = 16, .height = 16, .flags = 1};
    ase_layer(&ase, (LayerPlan){.name = "body"});
    ase_layer(&ase, (LayerPlan){.name = "hat", .flags = ASE_HIDDEN});
    ase_layer(&ase, (LayerPlan){.name = "gear", .flags = ASE_HIDDEN, .kind = ASE_GROUP});
    ase_layer(&ase, (LayerPlan){.name = "../belt", .level = 1});
    add_band(&ase, (CelPlan){.layer = 0}, 16, RED);
    add_band(&ase, (CelPlan){.layer = 1}, 8, GREEN);
    add_band(&ase, (CelPlan){.layer = 3, .y = 15}, 1, BLUE);
    return ase_end(&ase);
}
