// The console's text: printed to standard output or error, and kept for the screen.
#ifndef ENGINE_BASE_LOG_H
#define ENGINE_BASE_LOG_H

#include "common/text.h"

// In rising order; from LOG_NOTICE up a line also shows for a moment over the game.
typedef enum LogLevel { LOG_PLAIN, LOG_TYPED, LOG_NOTICE, LOG_WARNING, LOG_ERROR } LogLevel;

enum { LOG_LINES = 2048 };

typedef struct LogLine {
    char *text; // owned
    LogLevel level;
    double time; // Log.time when it was written
} LogLine;

// Zero is an empty one.
typedef struct Log {
    LogLine lines[LOG_LINES]; // a ring
    size_t written;
    size_t retired; // so many of the first lines are no longer shown as notices
    double time;    // seconds that frames have been shown for, paused or not
    bool is_silent; // keeps its lines without printing them, for another log to take over
} Log;

void log_write(Log *log, LogLevel level, const char *format, ...) PRINTF_LIKE(3);
#define log_print(log, ...) log_write(log, LOG_PLAIN, __VA_ARGS__)
#define log_warning(log, ...) log_write(log, LOG_WARNING, __VA_ARGS__)
// Evaluates to false, to be returned in turn.
#define log_error(log, ...) (log_write(log, LOG_ERROR, __VA_ARGS__), false)

// The line `age` lines before the newest; null past the oldest one kept.
const LogLine *log_line(const Log *log, size_t age);
void log_clear(Log *log);

#endif
