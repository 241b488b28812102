#include "engine/view/memory_report.h"

#include "engine/base/numbers.h"

static int compare_costs(const void *first, const void *second) {
    const SpriteCost *a = first, *b = second;
    const int order = (a->memory.bytes < b->memory.bytes) - (a->memory.bytes > b->memory.bytes);
    return order ? order : text_compare_nocase(a->held->name, b->held->name);
}

SpriteCosts memory_report(wisp_renderer *renderer, const SpriteSet *sprites) {
    SpriteCosts costs = {0};
    for (size_t i = 0; i < sprites->held.count; i++) {
        SpriteCost cost = {.held = &sprites->held.items[i]};
        wisp_get_sprite_memory(renderer, cost.held->sprite, &cost.memory);
        MUST_PUSH(costs, cost);
    }
    if (costs.count > 0)
        qsort(costs.items, costs.count, sizeof *costs.items, compare_costs);
    return costs;
}

static void print_cost(const wisp_library *library, const SpriteCost *cost, Log *log) {
    const wisp_sprite sprite = cost->held->sprite;
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    if (!info) {
        log_print(log, "%-37s  %5zu  %s",
                  wisp_get_state(library, sprite) == WISP_STATE_LOADING ? " loading" : "  failed",
                  cost->held->users, cost->held->name);
        return;
    }
    int32_t width = 0, height = 0;
    for (uint32_t i = 0; i < info->image_count; i++) {
        width = MAX(width, wisp_get_image(library, sprite, i)->width);
        height = MAX(height, wisp_get_image(library, sprite, i)->height);
    }
    char *quality =
        string_format("%u%s", cost->memory.halvings, cost->memory.compressed ? "+BC3" : "");
    log_print(log, "%8.2f  %8s  %6u %5dx%-4d  %5zu  %s", mebibytes(cost->memory.bytes), quality,
              info->image_count, width, height, cost->held->users, cost->held->name);
    free(quality);
}

void memory_report_print(wisp_renderer *renderer, const SpriteSet *sprites, Log *log) {
    const SpriteCosts costs = memory_report(renderer, sprites);
    log_print(log, "     MiB  halvings  images    size     users  file");
    for (size_t i = 0; i < costs.count; i++)
        print_cost(sprites->library, &costs.items[i], log);
    const wisp_stats *stats = wisp_get_stats(renderer);
    log_print(log, "%8.2f  for %zu sprite%s, on %u page%s of %.2f MiB in all",
              mebibytes(stats->texture_bytes), costs.count, plural(costs.count), stats->pages,
              plural(stats->pages), mebibytes(stats->allocated_bytes));
    free(costs.items);
}
