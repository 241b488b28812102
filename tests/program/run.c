#include "tests/program/run.h"

#include <ftw.h>
#include <stb_image.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_KEPT = 64 };

Outcome ran;
static char *folder;
static Sketch pictures[MOST_KEPT];
static cJSON *documents[MOST_KEPT];
static size_t picture_count, document_count;

int folder_set_up(void **state) {
    (void)state;
    folder = text_format("%s/wisp-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    return getenv("WISP") && mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void forget_outcome(void) {
    free(ran.out);
    free(ran.err);
    ran = (Outcome){0};
}

int folder_tear_down(void **state) {
    (void)state;
    forget_outcome();
    while (picture_count > 0)
        sketch_free(&pictures[--picture_count]);
    while (document_count > 0)
        cJSON_Delete(documents[--document_count]);
    const int status = chdir("/") + nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(folder);
    return status;
}

void save_file(const char *path, Writer bytes) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char *above = strndup(path, (size_t)(slash - path));
        mkdir(above, 0777);
        free(above);
    }
    FILE *stream = fopen(path, "wb");
    require(stream, "cannot write %s", path);
    assert_int_equal(fwrite(writer_text(&bytes), 1, bytes.size, stream), bytes.size);
    fclose(stream);
    writer_free(&bytes);
}

void save_text(const char *path, const char *text) {
    Writer bytes = {0};
    write_text(&bytes, text);
    save_file(path, bytes);
}

void save_square(const char *path, Rgba color) {
    save_file(path, sketch_encode(sketch_solid(16, 16, color), encode_png));
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

char *read_text(const char *path) {
    Writer text = {0};
    FILE *stream = fopen(path, "rb");
    require(stream, "cannot read %s", path);
    for (int c; (c = getc(stream)) != EOF;)
        write_u8(&text, (uint32_t)c);
    write_text(&text, "");
    fclose(stream);
    return (char *)text.data;
}

int run_wisp(const char *arguments, const char *input) {
    forget_outcome();
    save_text(".in", input);
    char *command = text_format("unset XDG_DATA_HOME; XDG_CACHE_HOME=\"${WISP%%/*}/test-cache\" "
                                "HOME=\"$PWD\" timeout 120 \"$WISP\" %s <.in >.out 2>.err",
                                arguments);
    const int status = system(command); // NOLINT(cert-env33-c): the shell is what users run it from
    free(command);
    ran = (Outcome){WEXITSTATUS(status), read_text(".out"), read_text(".err")};
    require(ran.status <= 2, "it crashed or hung with status %d:\n%s", ran.status, ran.err);
    return ran.status;
}

// tan(106.26 / 2) is 4/3, which makes the 4:3 window's height, and so this picture, 90 degrees.
int run_commands(const char *arguments, const char *commands) {
    char *all =
        text_format("-headless -width 128 -height 128 +fov 106.2602 +map void %s", arguments);
    run_wisp(all, commands);
    free(all);
    return ran.status;
}

const Sketch *open_picture(const char *path) {
    require(picture_count < MOST_KEPT, "too many pictures");
    Sketch *picture = &pictures[picture_count++];
    picture->count = 1;
    picture->pixels = (Rgba *)stbi_load(path, &picture->width, &picture->height, NULL, 4);
    require(picture->pixels, "%s is no picture", path);
    return picture;
}

const cJSON *printed_json(int index) {
    const char *line = ran.out;
    while (line && (*line != '{' || index-- > 0))
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    require(line && document_count < MOST_KEPT, "too little JSON in:\n%s", ran.out);
    documents[document_count] = cJSON_Parse(line);
    require(documents[document_count], "broken JSON: %s", line);
    return documents[document_count++];
}

const cJSON *json_at(const cJSON *json, const char *path) {
    for (const char *part = path; *part; part += *part == '.') {
        char *key = strndup(part, strcspn(part, "."));
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(json, key);
        free(key);
        part += strcspn(part, ".");
    }
    require(json, "the JSON has no %s", path);
    return json;
}

double json_number(const cJSON *json, const char *path) {
    return cJSON_GetNumberValue(json_at(json, path));
}
