// What went wrong while one sprite was built, gathered so that the caller decides what to log.
#ifndef SPRITES_DATA_REPORT_H
#define SPRITES_DATA_REPORT_H

#include "common/array.h"
#include "common/text.h"

#include <wisp/core.h>

typedef ARRAY(char *) Warnings;

typedef struct Report {
    const char *file; // named in front of each message
    wisp_status status;
    char cause[256];
    Warnings warnings; // owned
} Report;

// Both record the failure and return false, to be returned in turn.
bool report_fail(Report *report, wisp_status status, const char *format, ...) PRINTF_LIKE(3);
bool report_no_memory(Report *report);

// Says each thing once.
void report_warn(Report *report, const char *format, ...) PRINTF_LIKE(2);
void warnings_log(const Warnings *warnings, const wisp_host *host);
void warnings_free(Warnings *warnings);

void host_log(const wisp_host *host, wisp_log_level level, const char *format, ...) PRINTF_LIKE(3);

// Logs which argument of a public call was wrong, as "wisp_load_sprite: name is null", and returns
// WISP_ERROR_ARGUMENT. A null host, for a call that has none to reach, logs nothing.
wisp_status refuse_argument(const wisp_host *host, const char *call, const char *format, ...)
    PRINTF_LIKE(3);
// The same under the name of the function in which it stands.
#define REFUSE_ARGUMENT(host, ...) refuse_argument(host, __func__, __VA_ARGS__)

#endif
