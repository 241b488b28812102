#include "encoders/encoders.h"

#include <math.h>

enum { VERSION_RGBA = 32, TYPE_PARALLEL = 2, FRAME_GROUP = 1 };

void encode_spr(Writer *out, const Animation *animation) {
    const uint32_t width = (uint32_t)animation->width, height = (uint32_t)animation->height;
    write_text(out, "IDSP");
    write_u32(out, VERSION_RGBA);
    write_u32(out, TYPE_PARALLEL);
    write_f32(out, hypotf((float)width, (float)height) / 2);
    write_u32(out, width);
    write_u32(out, height);
    write_u32(out, 1); // frames
    write_f32(out, 0); // beam length
    write_u32(out, 0); // in step

    write_u32(out, FRAME_GROUP);
    write_u32(out, animation->count);
    for (uint32_t i = 0, end_ms = 0; i < animation->count; i++) {
        end_ms += animation_delay(animation, i);
        write_f32(out, (float)end_ms / 1000);
    }
    for (uint32_t i = 0; i < animation->count; i++) {
        write_u32(out, 0 - width / 2);
        write_u32(out, height / 2);
        write_u32(out, width);
        write_u32(out, height);
        write_bytes(out, animation_image(animation, i), (size_t)width * height * sizeof(Rgba));
    }
}
