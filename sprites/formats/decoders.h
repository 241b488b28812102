// The entry points of the decoders, for the rows of table.c.
//
// A recognize function looks only at a file's header and size. A decode function fills the
// decoding's sprite, or returns false with the cause in the decoding's report.
#ifndef SPRITES_FORMATS_DECODERS_H
#define SPRITES_FORMATS_DECODERS_H

#include "sprites/formats/format.h"

bool recognize_aseprite(const Reader *file);
bool recognize_bmp(const Reader *file);
bool recognize_gif(const Reader *file);
bool recognize_jpeg(const Reader *file);
bool recognize_lmp(const Reader *file);
bool recognize_pcx(const Reader *file);
bool recognize_png(const Reader *file);
bool recognize_sp2(const Reader *file);
bool recognize_spr(const Reader *file);
bool recognize_tga(const Reader *file);
bool recognize_wad(const Reader *file);
bool recognize_webp(const Reader *file);

bool decode_aseprite(Decoding *decoding);
bool decode_bmp(Decoding *decoding);
bool decode_doom(Decoding *decoding);
bool decode_frames(Decoding *decoding);
bool decode_gif(Decoding *decoding);
bool decode_jpeg(Decoding *decoding);
bool decode_lmp(Decoding *decoding);
bool decode_pcx(Decoding *decoding);
bool decode_people(Decoding *decoding);
bool decode_png(Decoding *decoding);
bool decode_sp2(Decoding *decoding);
bool decode_spr(Decoding *decoding);
bool decode_tga(Decoding *decoding);
bool decode_webp(Decoding *decoding);
// False if the header is broken.
bool measure_webp(const Reader *file, int32_t *width, int32_t *height);

#endif
