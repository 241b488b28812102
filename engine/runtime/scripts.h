// Runs console text: typed lines, binds, configs and +commands.
#ifndef ENGINE_RUNTIME_SCRIPTS_H
#define ENGINE_RUNTIME_SCRIPTS_H

#include "engine/runtime/engine.h"

// Runs the text as a new script, up to its end or its first `wait`. `origin` names its file for
// error messages, and may be null.
void engine_run(Engine *engine, const char *text, const char *origin);
// The same for text that may have come with a download: see ScriptFrame.is_confined.
void engine_run_as(Engine *engine, const char *text, const char *origin, bool is_confined);
// The same for what the user has typed, keyed or clicked: see question.h.
void engine_run_input(Engine *engine, const char *text, bool is_confined);
// Resumes the script that waits for an answer, or abandons it.
void engine_end_question(Engine *engine, bool goes_on);
// Counts one frame for each waiting script, and resumes those whose wait is over.
void engine_resume_scripts(Engine *engine);

// Makes the cvars take effect. A script calls it after each command.
void engine_apply_cvars(Engine *engine);

// Returns a config's text for the caller to free. Logs a failure, and then returns null.
char *engine_read_config(Engine *engine, const char *name);

#endif
