#include "sprites/data/relief.h"

#include "common/allocator.h"
#include "sprites/data/visible_rows.h"

#include <math.h>

enum {
    SWEEPS = 10,
    SMALLEST_GRID = 4,
    MAX_GRIDS = 15,   // enough to reduce MAX_SIDE to the smallest
    DETAIL_SIDE = 96, // the shading of a larger image is sampled as if it had this size
};

// A source of 2 makes a long strip a half cylinder, and one of 4 makes a disc a half sphere.
static const float SOURCE = 3;
// The slope for a step from black to white.
static const float DETAIL_SLOPE = 1.5F;

// The cells are surrounded by a border of one cell that lies outside the outline.
typedef struct ReliefGrid {
    int32_t width, height; // without the border
    uint8_t *is_inside;    // owned
    float *squared_height; // owned; in cells
} ReliefGrid;

static size_t cell_at(const ReliefGrid *grid, int32_t x, int32_t y) {
    return (size_t)(y + 1) * (size_t)(grid->width + 2) + (size_t)(x + 1);
}

static bool create_grid(ReliefGrid *grid, int32_t width, int32_t height) {
    const size_t count = (size_t)(width + 2) * (size_t)(height + 2);
    *grid =
        (ReliefGrid){width, height, memory_zeroed(count, 1), memory_zeroed(count, sizeof(float))};
    return grid->is_inside && grid->squared_height;
}

static void mark_outline(const ReliefGrid *grid, const Image *image) {
    for (int32_t y = 0; y < grid->height; y++) {
        const Rgba *row = image_pixel(image, image->trim.x, image->trim.y + y);
        for (int32_t x = 0; x < grid->width; x++)
            grid->is_inside[cell_at(grid, x, y)] = row[x].a >= FAINTEST_ALPHA_TESTED;
    }
}

static void reduce_outline(const ReliefGrid *coarse, const ReliefGrid *fine) {
    for (int32_t y = 0; y < coarse->height; y++) {
        for (int32_t x = 0; x < coarse->width; x++) {
            const uint8_t *top = fine->is_inside + cell_at(fine, 2 * x, 2 * y);
            const uint8_t *bottom = top + fine->width + 2;
            coarse->is_inside[cell_at(coarse, x, y)] = top[0] & top[1] & bottom[0] & bottom[1];
        }
    }
}

// The coarser grid's solution is the first guess. Its cells are twice as long, so a squared height
// counts four times.
static void guess_from(const ReliefGrid *fine, const ReliefGrid *coarse) {
    for (int32_t y = 0; y < fine->height; y++) {
        const float *near = coarse->squared_height + cell_at(coarse, 0, y / 2);
        const float *far = coarse->squared_height + cell_at(coarse, 0, y / 2 + (y % 2 ? 1 : -1));
        for (int32_t x = 0; x < fine->width; x++) {
            const int32_t own = x / 2, other = own + (x % 2 ? 1 : -1);
            const size_t cell = cell_at(fine, x, y);
            if (fine->is_inside[cell])
                fine->squared_height[cell] =
                    (9 * near[own] + 3 * (near[other] + far[own]) + far[other]) / 4;
        }
    }
}

// Red-black Gauss-Seidel, which favours no direction.
static void relax(const ReliefGrid *grid) {
    const ptrdiff_t stride = grid->width + 2;
    for (int32_t half = 0; half < 2 * SWEEPS; half++) {
        for (int32_t y = 0; y < grid->height; y++) {
            const uint8_t *is_inside = grid->is_inside + cell_at(grid, 0, y);
            float *row = grid->squared_height + cell_at(grid, 0, y);
            for (ptrdiff_t x = (y + half) % 2; x < grid->width; x += 2)
                if (is_inside[x])
                    row[x] =
                        (row[x - 1] + row[x + 1] + row[x - stride] + row[x + stride] + SOURCE) / 4;
        }
    }
}

// Returns the luma from 0 to 1 at a place in the trim, or `outside` if that is outside the outline.
static float luma_at(const ReliefGrid *grid, const Image *image, int32_t x, int32_t y,
                     float outside) {
    if (x < 0 || y < 0 || x >= grid->width || y >= grid->height ||
        !grid->is_inside[cell_at(grid, x, y)])
        return outside;
    const Rgba pixel = *image_pixel(image, image->trim.x + x, image->trim.y + y);
    return (float)(77 * pixel.r + 150 * pixel.g + 29 * pixel.b) / (256 * 255);
}

static void write_normal(const ReliefGrid *grid, const Image *image, int32_t x, int32_t y,
                         Rgba *out) {
    const int32_t step = MAX(MAX(image->info.width, image->info.height) / DETAIL_SIDE, 1);
    const ptrdiff_t stride = grid->width + 2;
    const float *squared = grid->squared_height + cell_at(grid, x, y);
    const float luma = luma_at(grid, image, x, y, 0);
    const float to_right =
        luma_at(grid, image, x + step, y, luma) - luma_at(grid, image, x - step, y, luma);
    const float upward =
        luma_at(grid, image, x, y - step, luma) - luma_at(grid, image, x, y + step, luma);
    // The normal is (-dh/dx, -dh/dy, 1). Times h, it stays finite at the outline.
    const float height = sqrtf(*squared), detail = DETAIL_SLOPE / 2 * height;
    const float right = (squared[-1] - squared[1]) / 4 - detail * to_right;
    const float up = (squared[stride] - squared[-stride]) / 4 - detail * upward;
    const float length = sqrtf(right * right + up * up + *squared + 1e-12F);
    out->r = encode_normal(right / length);
    out->g = encode_normal(up / length);
}

bool relief_estimate(const Image *image, Rgba *surface) {
    ReliefGrid grids[MAX_GRIDS];
    size_t count = 1;
    bool has_memory = create_grid(&grids[0], image->trim.width, image->trim.height);
    if (has_memory)
        mark_outline(&grids[0], image);
    while (has_memory && MIN(grids[count - 1].width, grids[count - 1].height) > SMALLEST_GRID) {
        const ReliefGrid *fine = &grids[count - 1];
        ReliefGrid *coarse = &grids[count++];
        has_memory = create_grid(coarse, (fine->width + 1) / 2, (fine->height + 1) / 2);
        if (has_memory)
            reduce_outline(coarse, fine);
    }
    for (size_t i = count; has_memory && i-- > 0;) {
        if (i + 1 < count)
            guess_from(&grids[i], &grids[i + 1]);
        relax(&grids[i]);
    }
    for (int32_t y = 0; has_memory && y < grids[0].height; y++)
        for (int32_t x = 0; x < grids[0].width; x++, surface++)
            if (surface->a > 0)
                write_normal(&grids[0], image, x, y, surface);
    for (size_t i = 0; i < count; i++) {
        memory_free(grids[i].is_inside);
        memory_free(grids[i].squared_height);
    }
    return has_memory;
}
