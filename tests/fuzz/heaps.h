// Files with n of something, for the test of the limits and the benchmark of growth. Each function
// puts its files into the sandbox, and gives the commands that load them, or null to leave
// that to the watcher.
#ifndef TESTS_FUZZ_HEAPS_H
#define TESTS_FUZZ_HEAPS_H

#include "tests/fuzz/sandbox.h"

typedef const char *Heap(uint32_t n);

// In sprite_heaps.c.
Heap heap_gif_frames, heap_apng_frames, heap_webp_frames, heap_spr_frames, heap_aseprite_frames;
Heap heap_pixels, heap_layers, heap_tags, heap_slices, heap_skins, heap_lumps;
Heap heap_sheet_frames, heap_sequences, heap_regions, heap_repeated_settings;

// In engine_heaps.c.
Heap heap_brushes, heap_sides, heap_textures, heap_lights, heap_entities, heap_keys, heap_classes;
Heap heap_console_lines, heap_aliases, heap_spawns, heap_elements;
Heap heap_loose_files, heap_packed_files, heap_spawned_files, heap_arriving_files;

// Appends the format n times with ' for ", giving it the number of each, from 0, up to three times.
void write_each(Writer *text, uint32_t n, const char *format);

#endif
