// engine/base has the small things that all of the engine uses: allocation and strings (memory.h),
// dictionaries, numbers as people type them, the command line (flags.h), and this log.
//
// Every message goes to a Log. It prints each line to standard output or error, and keeps the
// latest lines for the console to draw. A Log is used by one thread at a time.
#ifndef ENGINE_BASE_LOG_H
#define ENGINE_BASE_LOG_H

#include "common/text.h"

// The levels are in rising order. From LOG_NOTICE up, a line also shows briefly over the game, and
// from LOG_WARNING up it is printed to standard error.
typedef enum LogLevel { LOG_PLAIN, LOG_TYPED, LOG_NOTICE, LOG_WARNING, LOG_ERROR } LogLevel;

enum { LOG_LINES = 2048 };

typedef struct LogLine {
    char *text; // owned
    LogLevel level;
    double time; // Log.time when it was written
} LogLine;

// A zeroed Log is empty.
typedef struct Log {
    LogLine lines[LOG_LINES]; // a ring buffer
    size_t written;           // the count of lines so far, including those that are no longer kept
    size_t retired;           // the count of earliest lines that are no longer shown over the game
    double time;    // in seconds; it advances with each frame, even while the game is paused
    bool is_silent; // keeps its lines without printing them, for another log to take over
} Log;

void log_write(Log *log, LogLevel level, const char *format, ...) PRINTF_LIKE(3);
#define log_print(log, ...) log_write(log, LOG_PLAIN, __VA_ARGS__)
#define log_warning(log, ...) log_write(log, LOG_WARNING, __VA_ARGS__)
// This evaluates to false, so that a function can log and fail in one statement.
#define log_error(log, ...) (log_write(log, LOG_ERROR, __VA_ARGS__), false)

// The line `age` lines before the newest; null past the oldest one kept.
const LogLine *log_line(const Log *log, size_t age);
void log_clear(Log *log);

#endif
