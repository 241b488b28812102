#include "engine/maps/bsp/bsp_load.h"

bool bsp_load_fail(const BspLoad *load, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = must(text_format_list(format, arguments));
    va_end(arguments);
    log_write(load->request->log, LOG_ERROR, "%s: %s", load->map->name, cause);
    free(cause);
    return false;
}
