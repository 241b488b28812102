#include "sprites/data/report.h"

#include "common/allocator.h"

#include <stdio.h>
#include <string.h>

enum { MAX_WARNINGS = 100 };

bool report_fail(Report *report, wisp_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->cause, sizeof report->cause, format, arguments);
    va_end(arguments);
    report->status = status;
    return false;
}

bool report_no_memory(Report *report) {
    return report_fail(report, WISP_ERROR_MEMORY, "out of memory");
}

void report_warn(Report *report, const char *format, ...) {
    if (report->warnings.count > MAX_WARNINGS)
        return;
    char cause[512] = "further warnings are left out";
    if (report->warnings.count < MAX_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
    }
    char *warning = text_format("%s: %s", report->file, cause);
    if (!warning || warnings_contain(&report->warnings, warning) ||
        !ARRAY_PUSH(report->warnings, warning))
        memory_free(warning);
}

bool warnings_contain(const Warnings *warnings, const char *warning) {
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i], warning) == 0)
            return true;
    return false;
}

bool warnings_copy(const Warnings *from, size_t start, Warnings *to) {
    for (size_t i = start; i < from->count; i++) {
        if (warnings_contain(to, from->items[i]))
            continue;
        char *copy = text_copy(from->items[i]);
        if (!copy || !ARRAY_PUSH(*to, copy)) {
            memory_free(copy);
            return false;
        }
    }
    return true;
}

void warnings_log(const Warnings *warnings, const wisp_host *host) {
    for (size_t i = 0; i < warnings->count; i++)
        host_log(host, WISP_LOG_WARNING, "%s", warnings->items[i]);
}

void warnings_free(Warnings *warnings) {
    for (size_t i = 0; i < warnings->count; i++)
        memory_free(warnings->items[i]);
    memory_free(warnings->items);
    *warnings = (Warnings){0};
}

void host_log(const wisp_host *host, wisp_log_level level, const char *format, ...) {
    if (!host->log)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *message = text_format_list(format, arguments);
    va_end(arguments);
    host->log(host->user, level, message ? message : "out of memory");
    memory_free(message);
}

wisp_status refuse_argument(const wisp_host *host, const char *call, const char *format, ...) {
    char fault[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    if (host)
        host_log(host, WISP_LOG_ERROR, "%s: %s", call, fault);
    return WISP_ERROR_ARGUMENT;
}
