// A headless engine in a fresh folder for each test.
#ifndef TESTS_ENGINE_ENGINE_FIXTURE_H
#define TESTS_ENGINE_ENGINE_FIXTURE_H

#include "engine/app/app.h"
#include "tests/program/run.h"

static Engine engine;

static int start_engine(void **state) {
    const Flags flags = {.userdir = "user", .width = 64, .height = 64, .headless = true};
    engine = (Engine){.services.log.is_silent = true};
    return folder_set_up(state) == 0 && engine_start(&engine, &flags) ? 0 : -1;
}

static int stop_engine(void **state) {
    engine_stop(&engine);
    return folder_tear_down(state);
}

#define ENGINE_TEST(name) cmocka_unit_test_setup_teardown(name, start_engine, stop_engine)

#endif
