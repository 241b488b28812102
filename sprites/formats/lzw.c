// Every string in the table has been output before, so an entry is a place in the output and
// decoding is copying. The output starts with the 256 single bytes, which makes them strings too.
#include "sprites/formats/lzw.h"

#include "common/array.h"

#include <stdlib.h>

enum {
    LITERALS = 256,
    MOST_BITS = 12,
    MOST_CODES = 1 << MOST_BITS,
    STRIDE = 16, // bytes copied at once, even past a string's end
    OVERRUN = MOST_CODES + STRIDE,
};

typedef struct String {
    uint32_t start, length;
} String;

// Leaves zeros after the codes, so that any code can be read as four bytes. Gives the bits in them.
static size_t join_sub_blocks(Reader *data, Writer *codes) {
    codes->size = 0;
    for (uint8_t size; (size = read_u8(data)) > 0;) {
        const uint8_t *bytes = read_bytes(data, size);
        write_bytes(codes, bytes, bytes ? size : 0);
    }
    const size_t bits = codes->size * 8;
    write_u32(codes, 0);
    return bits;
}

static uint32_t code_at(const uint8_t *codes, size_t bit, uint32_t width) {
    const uint8_t *at = codes + bit / 8;
    const uint32_t word =
        at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    return word >> bit % 8 & ((1U << width) - 1);
}

// A string that was entered by this very code ends with its own first byte.
static void copy_string(uint8_t *output, String string, uint32_t to) {
    for (uint32_t done = 0; done < string.length; done += STRIDE)
        memmove(output + to + done, output + string.start + done, STRIDE);
    if (string.start + string.length > to)
        output[to + string.length - 1] = output[to];
}

// Fills the output from *position until `end` or a little past it.
static LzwEnd expand(const Lzw *lzw, size_t bits, uint32_t code_size, uint32_t *position,
                     uint32_t end) {
    String table[MOST_CODES], previous = {0};
    const uint32_t clear = 1U << code_size, stop = clear + 1;
    for (uint32_t i = 0; i < clear; i++)
        table[i] = (String){i % LITERALS, 1};
    const uint8_t *codes = lzw->codes.data;
    uint8_t *output = lzw->output;
    uint32_t width = code_size + 1, entries = stop + 1, to = *position;
    for (size_t bit = 0; to < end;) {
        if (bit + width > bits)
            return LZW_BROKEN;
        const uint32_t code = code_at(codes, bit, width);
        bit += width;
        if (code == stop)
            break;
        if (code == clear) {
            width = code_size + 1;
            entries = stop + 1;
            previous.length = 0;
            continue;
        }
        if (previous.length > 0 && entries < MOST_CODES)
            table[entries++] = (String){previous.start, previous.length + 1};
        if (code >= entries)
            return LZW_BROKEN;
        width += entries >= 1U << width && width < MOST_BITS;
        copy_string(output, table[code], to);
        previous = (String){to, table[code].length};
        to += previous.length;
    }
    *position = to;
    return to < end ? LZW_TOO_FEW : LZW_WHOLE;
}

LzwImage lzw_decode(Lzw *lzw, Reader data, size_t wanted) {
    const uint32_t code_size = read_u8(&data);
    const size_t bits = join_sub_blocks(&data, &lzw->codes), room = LITERALS + wanted + OVERRUN;
    if (lzw->codes.failed ||
        (room > lzw->capacity && !array_grow(&lzw->output, &lzw->capacity, room, 1)))
        return (LzwImage){.end = LZW_NO_MEMORY};
    if (code_size >= MOST_BITS)
        return (LzwImage){.end = LZW_BROKEN};
    for (int i = 0; i < LITERALS; i++)
        lzw->output[i] = (uint8_t)i;
    uint32_t position = LITERALS;
    const LzwEnd end = expand(lzw, bits, code_size, &position, (uint32_t)(LITERALS + wanted));
    return (LzwImage){end, lzw->output + LITERALS, MIN(position - LITERALS, wanted)};
}

void lzw_free(Lzw *lzw) {
    writer_free(&lzw->codes);
    free(lzw->output);
}
