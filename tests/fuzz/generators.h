// Files with n of something, for the test of the limits and the benchmark of growth. Each function
// puts its files into the sandbox, and gives the commands that load them, or null to leave
// that to the watcher.
#ifndef TESTS_FUZZ_GENERATORS_H
#define TESTS_FUZZ_GENERATORS_H

#include "tests/fuzz/sandbox.h"

typedef const char *InputGenerator(uint32_t n);

// In sprite_heaps.c.
InputGenerator generate_gif_frames, generate_apng_frames, generate_webp_frames, generate_spr_frames,
    generate_aseprite_frames;
InputGenerator generate_pixels, generate_layers, generate_tags, generate_slices, generate_skins,
    generate_lumps, generate_numbered_frames, generate_numbered_stems, generate_mod_files;
InputGenerator generate_sheet_frames, generate_sequences, generate_regions,
    generate_repeated_settings;

// In engine_heaps.c.
InputGenerator generate_brushes, generate_sides, generate_textures, generate_lights,
    generate_entities, generate_keys, generate_classes;
InputGenerator generate_console_lines, generate_aliases, generate_spawns, generate_elements;
InputGenerator generate_loose_files, generate_packed_files, generate_spawned_files,
    generate_arriving_files;

// Appends the format n times with ' for ", giving it the number of each, from 0, up to three times.
void write_each(Writer *text, uint32_t n, const char *format);

#endif
