// The index and the dictionary, against plain arrays that are searched from end to end.
#include "engine/base/dictionary.h"
#include "tests/support/images.h"

#include <stdio.h>

enum { KEYS = 40, STEPS = 4000 };

static void assert_finds(const Index *index, const uint32_t *keys, size_t count, uint32_t key) {
    size_t expected = 0;
    for (size_t i = 0; i < count; i++)
        expected += keys[i] == key;
    const IndexList found = index_find_all(index, number_key(key));
    assert_int_equal(found.count, expected);
    for (size_t i = 0; i < found.count; i++)
        assert_true(found.items[i] < count && keys[found.items[i]] == key);
    free(found.items);
}

TEST(an_index_finds_every_place_of_a_key_through_any_changes) {
    static uint32_t keys[STEPS];
    size_t count = 0;
    Index index = {0};
    uint64_t seed = 1;
    for (int step = 0; step < STEPS; step++) {
        const uint32_t key = next_random(&seed, KEYS), action = next_random(&seed, 4);
        const size_t place = next_random(&seed, (uint32_t)MAX(count, 1));
        if (count == 0 || action < (step < STEPS / 4 ? 2 : 1)) {
            keys[count++] = key;
            MUST(index_push(&index, number_key(key)));
        } else if (action == 2) {
            keys[place] = key;
            index_change(&index, place, number_key(key));
        } else {
            keys[place] = keys[--count];
            index_remove(&index, place);
        }
        for (uint32_t each = 0; each < KEYS; each++)
            assert_finds(&index, keys, count, each);
    }
    index_free(&index);
}

TEST(a_dictionary_holds_the_last_text_of_each_name_in_any_case) {
    const char *const choices[] = {NULL, "one", "two"}, *texts[KEYS] = {0};
    Dictionary dictionary = {0};
    uint64_t seed = 1;
    char name[16];
    for (int step = 0; step < STEPS; step++) {
        uint32_t key = next_random(&seed, KEYS);
        texts[key] = choices[next_random(&seed, 3)];
        snprintf(name, sizeof name, step % 2 ? "az%u" : "AZ%u", key);
        dictionary_set(&dictionary, name, texts[key]);
        key = next_random(&seed, KEYS);
        snprintf(name, sizeof name, "aZ%u", key);
        const char *text = dictionary_get(&dictionary, name);
        assert_string_equal(text ? text : "none", texts[key] ? texts[key] : "none");
    }
    dictionary_free(&dictionary);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_finds_every_place_of_a_key_through_any_changes),
        cmocka_unit_test(a_dictionary_holds_the_last_text_of_each_name_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
