// A short pass over every fuzz target that is the same each time: its seeds, then mutants of them.
#include "tests/fuzz/fuzz.h"

enum { MUTANTS = 400, MOST_EDITS = 4, LONGEST_RUN = 24 };

static void splice(Writer *input, size_t at, size_t removed, const void *bytes, size_t count) {
    Writer result = {0};
    write_bytes(&result, input->data, at);
    write_bytes(&result, bytes, count);
    removed = MIN(removed, input->size - at);
    write_bytes(&result, input->data + at + removed, input->size - at - removed);
    writer_free(input);
    *input = result;
}

static void mutate(Writer *input, uint64_t *seed) {
    static const uint8_t FIELDS[][4] = {
        {0}, {1}, {255, 255, 255, 255}, {255, 255, 255, 127}, {0, 0, 0, 128}, {0, 64, 0, 64}};
    static const char *const WORDS[] = {"-1",   "e30", "9999999999", "nan", "\"",
                                        "%n%s", "../", "{",          "[]",  ";"};
    const size_t at = next_random(seed, (uint32_t)input->size);
    const size_t from = next_random(seed, (uint32_t)input->size),
                 run = 1 + next_random(seed, LONGEST_RUN);
    const char *word = WORDS[next_random(seed, COUNT_OF(WORDS))];
    const uint32_t kind = next_random(seed, 8);
    if (kind < 3)
        input->data[at] ^= (uint8_t)(1 << run % 8);
    else if (kind < 5)
        memcpy(input->data + at, FIELDS[from % COUNT_OF(FIELDS)],
               MIN(1U << run % 3, input->size - at));
    else if (kind == 5)
        splice(input, at, 0, word, strlen(word));
    else
        splice(input, at, kind == 6 ? run : SIZE_MAX, input->data + from,
               MIN(run, input->size - from));
}

static void fuzz(void **state) {
    const FuzzTarget *target = *state;
    Seeds seeds = {0};
    target->seed(&seeds);
    require(seeds.count > 0, "it has no seeds");
    for (size_t i = 0; i < seeds.count; i++)
        require(target_run(target, seeds.items[i].data, seeds.items[i].size), "seed %zu is refused",
                i);
    uint64_t seed = 1;
    size_t accepted = 0;
    for (size_t i = 0; i < MUTANTS; i++) {
        Writer input = {0};
        write_bytes(&input, seeds.items[i % seeds.count].data, seeds.items[i % seeds.count].size);
        for (uint32_t edits = 1 + next_random(&seed, MOST_EDITS); edits > 0; edits--)
            mutate(&input, &seed);
        accepted += target_run(target, input.data, input.size);
        writer_free(&input);
    }
    seeds_free(&seeds);
    require(accepted > 0, "no mutant got past the parser");
}

int main(void) {
    struct CMUnitTest tests[TARGET_COUNT];
    for (size_t i = 0; i < TARGET_COUNT; i++)
        tests[i] = (struct CMUnitTest){TARGETS[i]->name, fuzz, .initial_state = (void *)TARGETS[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
