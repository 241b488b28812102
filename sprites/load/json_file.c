#include "sprites/load/json_file.h"

#include "common/allocator.h"
#include "sprites/formats/sheet_packed.h"
#include "sprites/settings/values.h"

void json_file_free(JsonFile *file) {
    memory_free(file->name);
    cJSON_Delete(file->json);
    *file = (JsonFile){0};
}

static bool start_over(JsonFile *file, char *name) {
    json_file_free(file);
    file->fault.file = file->name = name;
    return name || report_no_memory(&file->fault);
}

static bool mentions_a_frame(Reader bytes) {
    for (size_t offset = 0; offset < bytes.size; offset++)
        if (reader_has(&bytes, offset, "\"frame\""))
            return true;
    return false;
}

static void parse(JsonFile *file, Reader bytes) {
    file->json = json_parse(bytes.data, bytes.size, &file->fault);
    file->content = hash_bytes((Hash){0}, bytes.data, bytes.size);
    file->is_empty = file->json && bytes.size == 0;
    file->is_packed_sheet = file->json ? is_packed_sheet(file->json) : mentions_a_frame(bytes);
}

void json_file_parse(JsonFile *file, char *name, Reader bytes) {
    if (start_over(file, name))
        parse(file, bytes);
}

void json_file_read(JsonFile *file, char *name, const Fetcher *fetcher) {
    wisp_file bytes;
    if (start_over(file, name) && fetch(fetcher, name, MAX_JSON_BYTES, &bytes, &file->fault)) {
        parse(file, file_reader(&bytes));
        fetch_release(fetcher, &bytes);
    } else if (file->fault.status != WISP_ERROR_NOT_FOUND) {
        file->content = hash_text((Hash){0}, "");
    }
}

bool json_file_is_unfinished(const JsonFile *file) {
    const wisp_status status = file->fault.status;
    return file->is_empty || (status != WISP_OK && status != WISP_ERROR_NOT_FOUND);
}
