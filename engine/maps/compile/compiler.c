#include "engine/maps/compile/compiler.h"

enum { MAX_LEAVES_AND_PORTALS = 3000000 };            // bounds the memory
static const uint64_t MAX_COMPILE_STEPS = 2000000000; // about ten seconds
// The total is not known beforehand, so progress is estimated from this.
static const double USUAL_STEPS_PER_BRUSH = 8000;
static const uint64_t STEPS_BETWEEN_REPORTS = 1 << 22;

bool compiler_count_steps(MapCompiler *compiler, size_t steps) {
    if (compiler->has_failed)
        return false;
    const uint64_t before = compiler->steps_taken;
    compiler->steps_taken += MIN(steps, MAX_COMPILE_STEPS);
    if (compiler->steps_taken >= MAX_COMPILE_STEPS ||
        compiler->portals.count + compiler->leaves.count > MAX_LEAVES_AND_PORTALS)
        compiler->has_failed =
            !bsp_load_fail(compiler->load, "its brushes cut each other into too many pieces");
    else if (compiler->steps_taken / STEPS_BETWEEN_REPORTS != before / STEPS_BETWEEN_REPORTS)
        compiler->has_failed = !map_request_progress(
            compiler->load->request, "brushes",
            (float)(1 - exp(-(double)compiler->steps_taken / USUAL_STEPS_PER_BRUSH /
                            (double)compiler->brushes.count)));
    return !compiler->has_failed;
}

void compiler_free(MapCompiler *compiler) {
    for (size_t i = 0; i < compiler->sides.count; i++)
        polygon_free(&compiler->sides.items[i].polygon);
    for (size_t i = 0; i < compiler->face_polygons.count; i++)
        polygon_free(&compiler->face_polygons.items[i].polygon);
    free(compiler->sides.items);
    free(compiler->brushes.items);
    free(compiler->planes.items);
    free(compiler->leaves.items);
    free(compiler->portals.items);
    free(compiler->face_polygons.items);
}
