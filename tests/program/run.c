#include "tests/program/run.h"

#include "tests/support/fixture.h"

#include <ftw.h>
#include <stb_image.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_KEPT = 128 };

Outcome ran;
static char *folder;
static TestImage pictures[MOST_KEPT];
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

// Lines of progress come only when the machine happens to be slow, so no test may depend on them.
static void drop_progress_lines(char *text, const char *start) {
    for (char *line = text; (line = strstr(line, start));) {
        const char *next = line + strcspn(line, "\n");
        next += *next == '\n';
        memmove(line, next, strlen(next) + 1);
    }
}

void set_outcome(Outcome outcome) {
    if (outcome.err) {
        drop_progress_lines(outcome.err, "preparing the map's ");
        drop_progress_lines(outcome.err, "recording: ");
    }
    free(ran.out);
    free(ran.err);
    ran = outcome;
}

int folder_tear_down(void **state) {
    (void)state;
    set_outcome((Outcome){0});
    while (picture_count > 0)
        test_image_free(&pictures[--picture_count]);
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

void save_quoted(const char *path, const char *text) {
    save_text(path, as_json(text));
}

void save_square(const char *path, Rgba color) {
    save_file(path, test_image_encode(test_image_solid(16, 16, color), encode_png));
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

bool is_windows_build(void) {
    char *program = text_format("%s.exe", getenv("WISP"));
    const bool is_there = exists(program);
    free(program);
    return is_there;
}

// Wine shows the root as drive Z:.
char *wisp_command(const char *arguments, const char *redirections) {
    return text_format("unset XDG_DATA_HOME; XDG_CACHE_HOME=\"${WISP%%/*}/test-cache\" "
                       "APPDATA=\"Z:$PWD/.local/share\" USERPROFILE=\"Z:$PWD\" "
                       "HOME=\"$PWD\" timeout 120 \"$WISP\" %s %s",
                       arguments, redirections);
}

// tan(106.26 / 2) is 4/3, which makes the 4:3 window's height, and so this picture, 90 degrees.
char *headless_arguments(const char *arguments) {
    return text_format("-headless -width 128 -height 128 +fov 106.2602 +map void %s", arguments);
}

int run_wisp(const char *arguments, const char *input) {
    save_text(".in", input);
    char *command = wisp_command(arguments, "<.in >.out 2>.err");
    const int status = system(command); // NOLINT(cert-env33-c): the shell is what users run it from
    free(command);
    set_outcome((Outcome){WEXITSTATUS(status), read_text(".out"), read_text(".err")});
    require(ran.status <= 2, "it crashed or hung with status %d:\n%s", ran.status, ran.err);
    return ran.status;
}

int run_commands(const char *arguments, const char *commands) {
    char *all = headless_arguments(arguments);
    run_wisp(all, commands);
    free(all);
    return ran.status;
}

const TestImage *open_picture(const char *path) {
    require(picture_count < MOST_KEPT, "too many pictures");
    TestImage *picture = &pictures[picture_count++];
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

double printed_viewpos(int index, int field) {
    const char *line = strstr(ran.out, "viewpos ");
    while (line && index-- > 0)
        line = strstr(line + 1, "viewpos ");
    require(line, "too few viewpos lines in:\n%s", ran.out);
    char *next = strchr(line, ' ');
    double number = 0;
    for (int i = 0; i <= field; i++)
        number = strtod(next, &next);
    return number;
}
