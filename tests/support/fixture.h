// A library over files that are held in memory, with its log. There is one, made anew for each
// test.
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "tests/support/images.h"

extern wisp_library *library;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

// A host that reads and lists the fixture's files, and writes to its log.
wisp_host fixture_host(void);
wisp_status fixture_list_folder(void *user, const char *folder, wisp_add_entry *add, void *listing);

// Makes the library anew over the same files and log, with these optional callbacks.
void fixture_restart(wisp_host host);

// Takes ownership of the bytes, and replaces any file of that name.
void put_file(const char *name, Writer bytes);
void put_text(const char *name, const char *text);
void hide_file(const char *name);

// These two fail the test unless the sprite loads. In `settings`, which may be null, ' stands for
// ".
wisp_sprite load_file(Writer bytes, const char *settings);
wisp_sprite load_test_image(TestImage picture, const char *settings);
// Fails the test if the file loads, and otherwise returns the status.
wisp_status load_broken(Writer bytes);

// All that was logged since the last call, a line for each message.
const char *take_log(void);

// Returns the text with each ' turned into ". The result lasts until the next call.
const char *as_json(const char *text);

// These fail the test if what they ask for is not there.
const wisp_sprite_info *sprite_of(wisp_sprite sprite);
const wisp_image_info *image_of(wisp_sprite sprite, uint32_t index);
const wisp_sequence_info *sequence_of(wisp_sprite sprite, int32_t frame);
Rgba pixel_of(wisp_sprite sprite, uint32_t image, int32_t x, int32_t y);

#endif
