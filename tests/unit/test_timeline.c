#include "sprites/data/timeline.h"
#include "sprites/library/library.h"
#include "tests/support/fixture.h"

#include <stdio.h>

// The sequence covers four images of 100 ms, unless the keys say otherwise.
static const Sequence *sequence_with(const char *keys) {
    char *settings = text_format("{'sequences': [{%s}]}", keys);
    const wisp_sprite sprite = load_test_image(test_image_blank(1, 1, 4), settings);
    free(settings);
    const Asset *asset = library_asset(library, sprite);
    require(asset, "the sprite is not loaded");
    return sprite_sequence(asset->sprite, 0);
}

static TimelinePosition at(const Sequence *sequence, double seconds) {
    return timeline_at(sequence, sequence->info.repeat, seconds);
}

// Checks the step at each exact tenth of a second, and just before the next tenth.
static void assert_plays(const char *keys, const char *expected) {
    const Sequence *sequence = sequence_with(keys);
    char early[32] = "", late[32] = "";
    for (size_t i = 0; expected[i]; i++) {
        early[i] = (char)('0' + at(sequence, (double)i / 10).step);
        late[i] = (char)('0' + at(sequence, (double)i / 10 + 0.0999).step);
    }
    assert_string_equal(early, expected);
    assert_string_equal(late, expected);
}

TEST(endless_sequences_loop) {
    assert_plays("", "0123012301");
    assert_plays("'direction': 'reverse'", "3210321032");
    assert_plays("'direction': 'pingpong'", "0123210123210");
    assert_plays("'direction': 'pingpongReverse'", "3210123210123");
    assert_plays("'direction': 'pingpong', 'to': 1", "010101");
    assert_plays("'direction': 'pingpong', 'to': 0", "000");
}

TEST(a_finished_sequence_rests) {
    assert_plays("'repeat': 2", "01230123333");
    assert_plays("'repeat': 1, 'direction': 'reverse'", "3210000");
    assert_plays("'repeat': 1, 'direction': 'pingpong'", "012321000");
    assert_plays("'repeat': 2, 'direction': 'pingpongReverse'", "321012321012333");
}

TEST(a_loop_fades_into_its_start_and_the_last_play_does_not) {
    const Sequence *sequence = sequence_with("'repeat': 2");
    assert_near(at(sequence, 0.125).progress, 0.25, 1e-5);
    assert_int_equal(at(sequence, 0.125).next_step, 2);
    assert_near(at(sequence, 0.375).progress, 0.75, 1e-5);
    assert_int_equal(at(sequence, 0.375).next_step, 0);
    assert_near(at(sequence, 0.775).progress, 0, 0);
    assert_int_equal(at(sequence, 0.775).next_step, 3);
    assert_int_equal(at(sequence, -5).step, 0);
}

TEST(animation_is_exact_after_a_month) {
    const Sequence *sequence = sequence_with("'fps': 60, 'to': 2");
    const int64_t month = 30LL * 24 * 3600 * 60;
    for (int64_t tick = month; tick < month + 600; tick++)
        assert_int_equal(at(sequence, (double)tick / 60).step, tick % 3);
}

TEST(each_phase_has_its_clock) {
    const Sequence *sequence = sequence_with("");
    wisp_animation animation = {.start = 2};
    assert_near(timeline_elapsed(sequence, WISP_PHASE_SPAWN, &animation, 7), 5, 0);
    assert_near(timeline_elapsed(sequence, WISP_PHASE_GLOBAL, &animation, 7), 7, 0);
    uint32_t steps_seen = 0;
    for (animation.seed = 1; animation.seed <= 6; animation.seed++) {
        const double elapsed = timeline_elapsed(sequence, WISP_PHASE_RANDOM, &animation, 7);
        assert_near(timeline_elapsed(sequence, WISP_PHASE_RANDOM, &animation, 9) - elapsed, 2,
                    1e-9);
        steps_seen |= 1U << at(sequence, elapsed).step;
    }
    assert_int_equal(steps_seen, 0xf);
}

TEST(only_another_frame_or_sprite_restarts_an_animation) {
    wisp_animation animation = {0};
    wisp_animate(&animation, (wisp_sprite){5}, 0, 1);
    wisp_animate(&animation, (wisp_sprite){5}, 0, 2);
    assert_near(animation.start, 1, 0);
    wisp_animate(&animation, (wisp_sprite){5}, 1, 3);
    assert_near(animation.start, 3, 0);
    wisp_animate(&animation, (wisp_sprite){6}, 1, 4);
    assert_near(animation.start, 4, 0);
}

// Writes out every step of one cycle, each once for each of its milliseconds.
static size_t spell_out(char *cycle, const uint32_t *ms, int from, int to, wisp_direction way) {
    const bool goes_back = way == WISP_PLAY_REVERSE || way == WISP_PLAY_PINGPONG_REVERSE;
    const int first = goes_back ? to : from, last = goes_back ? from : to,
              stride = goes_back ? -1 : 1;
    size_t length = 0;
    for (int i = first; i != last + stride; length += ms[i], i += stride)
        memset(cycle + length, i - from, ms[i]);
    for (int i = last - stride; way >= WISP_PLAY_PINGPONG && from < to && i != first;
         length += ms[i], i -= stride)
        memset(cycle + length, i - from, ms[i]);
    return length;
}

TEST(random_sequences_play_as_if_spelt_out) {
    for (uint64_t round = 0, seed = 1; round < 300; round++) {
        uint32_t ms[6];
        for (size_t i = 0; i < COUNT_OF(ms); i++)
            ms[i] = 1 + next_random(&seed, 40);
        const int to = (int)next_random(&seed, 6), from = (int)next_random(&seed, (uint32_t)to + 1);
        const uint32_t way = next_random(&seed, 4), repeat = next_random(&seed, 4);
        char settings[256], cycle[400];
        snprintf(settings, sizeof settings,
                 "{'durations': [%u, %u, %u, %u, %u, %u], 'sequences': [{'from': %d, 'to': %d,"
                 "'direction': '%s', 'repeat': %u}]}",
                 ms[0], ms[1], ms[2], ms[3], ms[4], ms[5], from, to, wisp_direction_name(way),
                 repeat);
        const Asset *asset =
            library_asset(library, load_test_image(test_image_blank(1, 1, 6), settings));
        require(asset, "the sprite is not loaded");
        const size_t length = spell_out(cycle, ms, from, to, way);
        require(length > 0, "the cycle is empty");
        for (int i = 0; i < 200; i++) { // the later half reach to a week
            const size_t time = next_random(&seed, i < 100 ? 5 * (uint32_t)length : 604800000);
            const bool rests = repeat > 0 && time >= repeat * length;
            const size_t place = !rests                      ? time % length
                                 : way >= WISP_PLAY_PINGPONG ? 0
                                                             : length - 1;
            const TimelinePosition moment =
                at(sprite_sequence(asset->sprite, 0), (double)time / 1000);
            require((int)moment.step == cycle[place], "%s: step %u at %zu ms", settings,
                    moment.step, time);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(endless_sequences_loop),
        FIXTURE_TEST(a_finished_sequence_rests),
        FIXTURE_TEST(a_loop_fades_into_its_start_and_the_last_play_does_not),
        FIXTURE_TEST(animation_is_exact_after_a_month),
        FIXTURE_TEST(each_phase_has_its_clock),
        FIXTURE_TEST(only_another_frame_or_sprite_restarts_an_animation),
        FIXTURE_TEST(random_sequences_play_as_if_spelt_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
