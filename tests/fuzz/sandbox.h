// A whole engine with the fake OpenGL, whose user directory is a scratch folder. While it runs, the
// linker's --wrap refuses to read or write any file outside that folder.
#ifndef TESTS_FUZZ_SANDBOX_H
#define TESTS_FUZZ_SANDBOX_H

#include "engine/runtime/engine.h"
#include "tests/fuzz/fuzz.h"

// A pattern in the temporary folder, for mkstemp or mkdtemp. The caller frees it.
char *scratch_pattern(void);

// The folder has the bundle's files, a font, gfx/a.ase, textures/wall.png and a sky box called box.
Engine *sandbox_open(const FuzzInput *input);
// Gives how many files outside the folder were asked for.
size_t sandbox_close(Engine *engine);

// Writes a file into the sandbox's folder, and frees the bytes.
void sandbox_put(const char *name, Writer bytes);
bool sandbox_has_logged(const Engine *engine, const char *part);

// Runs the text's first few dozen commands, confined, with one frame for any `wait`. False if one
// fails.
bool sandbox_run(Engine *engine, const char *text);

#endif
