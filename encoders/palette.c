#include "encoders/palette.h"

#include "common/array.h"

#include <stdlib.h>

// A run of the pixels, and the channel along which they differ most.
typedef struct Group {
    Rgba *pixels;
    size_t count;
    int channel, middle;
    double weight; // 0 if they are all alike
} Group;

static int channel_of(Rgba pixel, int channel) {
    return channel == 0 ? pixel.r : channel == 1 ? pixel.g : pixel.b;
}

static Group measure(Rgba *pixels, size_t count) {
    Group group = {.pixels = pixels, .count = count};
    for (int channel = 0; channel < 3; channel++) {
        uint64_t sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++) {
            const uint64_t value = (uint64_t)channel_of(pixels[i], channel);
            sum += value;
            squares += value * value;
        }
        const uint64_t middle = sum / count;
        const double weight = (double)(squares + count * middle * middle - 2 * middle * sum);
        if (weight > group.weight)
            group = (Group){pixels, count, channel, (int)middle, weight};
    }
    return group;
}

// Leaves those up to the mean in the group, and returns the others.
static Group split(Group *group) {
    size_t low = 0;
    for (size_t i = 0; i < group->count; i++) {
        const Rgba pixel = group->pixels[i];
        if (channel_of(pixel, group->channel) <= group->middle) {
            group->pixels[i] = group->pixels[low];
            group->pixels[low++] = pixel;
        }
    }
    const Group high = measure(group->pixels + low, group->count - low);
    *group = measure(group->pixels, low);
    return high;
}

static Rgba mean_of(const Group *group) {
    uint64_t sums[3] = {group->count / 2, group->count / 2, group->count / 2};
    for (size_t i = 0; i < 3 * group->count; i++)
        sums[i % 3] += (uint64_t)channel_of(group->pixels[i / 3], (int)(i % 3));
    const size_t count = MAX(group->count, 1);
    return (Rgba){(uint8_t)(sums[0] / count), (uint8_t)(sums[1] / count),
                  (uint8_t)(sums[2] / count), 255};
}

// Splits whichever group is the worst served by a single colour, until none is or there are enough.
bool matcher_choose(Matcher *matcher, const Rgba *pixels, size_t count) {
    Rgba *opaque = calloc(count + 1, sizeof *opaque);
    if (!opaque)
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!counts_as_clear(pixels[i]))
            opaque[kept++] = pixels[i];
    Group groups[MOST_MATCHED_COLORS] = {measure(opaque, MAX(kept, 1))};
    *matcher = (Matcher){.count = 1};
    while (matcher->count < MOST_MATCHED_COLORS) {
        Group *worst = groups;
        for (Group *group = groups; group < groups + matcher->count; group++)
            worst = group->weight > worst->weight ? group : worst;
        if (worst->weight == 0)
            break;
        groups[matcher->count++] = split(worst);
    }
    for (uint32_t i = 0; i < matcher->count; i++)
        matcher->colors[i] = mean_of(&groups[i]);
    free(opaque);
    return true;
}

uint8_t matcher_nearest(Matcher *matcher, Rgba pixel) {
    const uint32_t rgb = (uint32_t)pixel.r << 16 | (uint32_t)pixel.g << 8 | pixel.b;
    uint32_t *remembered = &matcher->remembered[(rgb * 0x9e3779b9U >> 16) % REMEMBERED_MATCHES];
    if (*remembered >> 8 != rgb || (*remembered & 0xff) == 0) {
        int least = INT32_MAX;
        for (uint32_t i = 0; i < matcher->count; i++) {
            const Rgba color = matcher->colors[i];
            const int red = color.r - pixel.r, green = color.g - pixel.g, blue = color.b - pixel.b;
            const int distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
            *remembered = distance < least ? rgb << 8 | (i + 1) : *remembered;
            least = MIN(least, distance);
        }
    }
    return (uint8_t)((*remembered & 0xff) - 1);
}
