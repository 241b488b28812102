#include "engine/tools/pack_state.h"

void pack_refuse(Pack *pack, const char *name, const char *cause) {
    char *path = tool_path_in(pack->job->input, name);
    log_write(pack->job->log, LOG_ERROR, "%s: %s", path, cause);
    free(path);
    dictionary_set(&pack->refused, name, "");
    pack->fault_count++;
}

void pack_free(Pack *pack) {
    strings_free(&pack->names);
    dictionary_free(&pack->refused);
    dictionary_free(&pack->whole_sprites);
    constants_free(&pack->constants);
}
