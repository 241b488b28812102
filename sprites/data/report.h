// Collects the failure and the warnings of one load. Loads may run on any thread, where they cannot
// log, so the caller logs the report afterwards.
#ifndef SPRITES_DATA_REPORT_H
#define SPRITES_DATA_REPORT_H

#include "common/array.h"
#include "common/library_names.h"
#include "common/text.h"

#include <wisp/core.h>

typedef ARRAY(char *) Warnings;

typedef struct Report {
    const char *file; // the name that begins each message; borrowed
    wisp_status status;
    char cause[512];   // why it failed, without the name of the file
    Warnings warnings; // owned
} Report;

// Both record the failure and return false, so that a caller can `return report_fail(...)`.
bool report_fail(Report *report, wisp_status status, const char *format, ...) PRINTF_LIKE(3);
bool report_no_memory(Report *report);

// Adds a warning under the name of report->file, unless the report has the same one already.
void report_warn(Report *report, const char *format, ...) PRINTF_LIKE(2);
bool warnings_contain(const Warnings *warnings, const char *warning);
// Appends those from `start` on that the list does not have. Returns false if memory runs out.
bool warnings_copy(const Warnings *from, size_t start, Warnings *to);
void warnings_log(const Warnings *warnings, const wisp_host *host);
void warnings_free(Warnings *warnings);

// Sends one formatted line to the host's log, if it has one.
void host_log(const wisp_host *host, wisp_log_level level, const char *format, ...) PRINTF_LIKE(3);

// Logs which argument of a public call was wrong, as "wisp_load_sprite: name is null", and returns
// WISP_ERROR_ARGUMENT. A null host, for a call that has none to reach, logs nothing.
wisp_status refuse_argument(const wisp_host *host, const char *call, const char *format, ...)
    PRINTF_LIKE(3);
// Calls refuse_argument with the name of the enclosing function.
#define REFUSE_ARGUMENT(host, ...) refuse_argument(host, __func__, __VA_ARGS__)

#endif
