#include "engine/base/log.h"

#include "engine/base/memory.h"

#include <stdio.h>

void log_write(Log *log, LogLevel level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = must(text_format_list(format, arguments));
    va_end(arguments);
    // A name from a file must not be able to drive the terminal, or to forge a second line.
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = *c == '\t' ? ' ' : '?';

    if (!log->is_silent) {
        FILE *stream = level >= LOG_WARNING ? stderr : stdout;
        fprintf(stream, "%s\n", text);
        fflush(stream); // a script at the other end of a pipe may be waiting for this line
    }

    LogLine *line = &log->lines[log->written++ % LOG_LINES];
    free(line->text);
    *line = (LogLine){text, level, log->time};
}

const LogLine *log_line(const Log *log, size_t age) {
    return age < MIN(log->written, LOG_LINES) ? &log->lines[(log->written - 1 - age) % LOG_LINES]
                                              : NULL;
}

void log_clear(Log *log) {
    for (size_t i = 0; i < LOG_LINES; i++) {
        free(log->lines[i].text);
        log->lines[i].text = NULL;
    }
    log->written = log->retired = 0;
}
