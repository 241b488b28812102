// Seeded trials of the packer and the sort.
#include "renderer/atlas/layout.h"
#include "renderer/atlas/packer.h"
#include "renderer/front/sort.h"
#include "tests/support/check.h"

enum { SIDE = 256, SLOTS = 400 };

static bool overlap(AtlasSlot a, AtlasSlot b) {
    return a.page == b.page && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

TEST(slots_never_overlap_and_freed_space_is_used_again) {
    ShelfPacker packer = {.side = SIDE};
    AtlasSlot slots[SLOTS] = {{0}};
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        AtlasSlot *slot = &slots[next_random(&seed, SLOTS)];
        if (slot->width > 0)
            packer_remove(&packer, *slot);
        const int32_t width = 4 + 4 * (int32_t)next_random(&seed, 16);
        const int32_t height = 4 + 4 * (int32_t)next_random(&seed, 16);
        assert_true(packer_add(&packer, width, height, slot));
        assert_true(slot->x + width <= SIDE && slot->y + height <= SIDE);
        for (const AtlasSlot *other = slots; other < slots + SLOTS; other++)
            assert_true(other == slot || other->width == 0 || !overlap(*slot, *other));
    }
    // 400 slots of 34x34 on average fill 7 pages; without reuse it would be 350.
    assert_in_range(packer.pages.count, 7, 14);
    for (size_t i = 0; i < SLOTS; i++)
        packer_remove(&packer, slots[i]);
    assert_int_equal(packer.pages.count, 0);
    packer_free(&packer);
}

// Returns the share of 24 pages that square images of one size fill.
static double filled_share(int32_t side, LayoutRules rules) {
    enum { PAGES = 24 };
    Image image = {.info = {.width = side, .height = side}, .trim = {0, 0, side, side}};
    AtlasImageLayout lods[MAX_LODS];
    const uint32_t count = layout_lods(&(Sprite){.images = {&image, 1}}, 0, rules, lods);
    ShelfPacker packer = {.side = rules.page_side};
    double texels = 0;
    for (uint32_t i = 0; packer.pages.count <= PAGES; i = (i + 1) % count) {
        for (int32_t tile = 0; tile < lods[i].columns * lods[i].rows; tile++) {
            const wisp_rect rect = layout_tile(&lods[i], tile);
            AtlasSlot slot;
            assert_true(packer_add(&packer, rect.width, rect.height, &slot));
            texels += slot.page < PAGES ? rect.width * rect.height : 0;
        }
    }
    packer_free(&packer);
    return texels / PAGES / rules.page_side / rules.page_side;
}

// The pages may take at most half as much again as the images on them.
TEST(images_of_any_one_size_fill_two_thirds_of_their_pages) {
    for (int32_t side = 40; side <= 800; side += ATLAS_GRID) {
        for (int is_compressed = 0; is_compressed < 2; is_compressed++) {
            const double share =
                filled_share(side, (LayoutRules){{0, is_compressed}, DEFAULT_PAGE_SIDE});
            require(share >= 2.0 / 3, "a side of %d fills %.3f", side, share);
        }
    }
}

TEST(the_sort_orders_by_number_and_keeps_ties_in_order) {
    enum { COUNT = 5000 };
    static float numbers[COUNT];
    SortList list = {0}, scratch = {0};
    uint64_t seed = 2;
    for (uint32_t i = 0; i < COUNT; i++) {
        numbers[i] = ((float)next_random(&seed, 200) - 100) * (i % 2 ? 1e-3F : -1e4F);
        require(ARRAY_PUSH(list, (SortItem){sort_key_of(numbers[i]), i}), "out of memory");
    }
    assert_true(sort_items(&list, &scratch));
    for (size_t i = 1; i < COUNT; i++) {
        const uint32_t a = list.items[i - 1].index, b = list.items[i].index;
        assert_true(numbers[a] < numbers[b] || (numbers[a] == numbers[b] && a < b));
    }
    free(list.items);
    free(scratch.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_never_overlap_and_freed_space_is_used_again),
        cmocka_unit_test(images_of_any_one_size_fill_two_thirds_of_their_pages),
        cmocka_unit_test(the_sort_orders_by_number_and_keeps_ties_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
