#include "engine/platform/system.h"

#include "engine/platform/win32.h"

#include <ctype.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

// The root of a network path is //server/share/.
size_t path_root_length(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':' && is_separator(path[2]))
        return 3;
    if (!is_separator(path[0]) || !is_separator(path[1]))
        return is_separator(path[0]);
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, "/\\");
        length += path[length] != '\0';
    }
    return length;
}

void path_use_slashes(char *path) {
    for (; (path = strchr(path, '\\')); path++)
        *path = '/';
}

char *path_real(const char *path) {
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    WCHAR wide[32768];
    const DWORD length = GetFinalPathNameByHandleW(file, wide, COUNT_OF(wide), 0);
    CloseHandle(file);
    // Some drivers, such as those of RAM disks, cannot give a final path.
    char *found = length > 0 && length < COUNT_OF(wide) ? win32_to_utf8(wide, length)
                                                        : must(_fullpath(NULL, path, 0));
    path_use_slashes(found);
    static const char NETWORK[] = "//?/UNC/", DRIVE[] = "//?/";
    char *real =
        text_starts_with_nocase(found, NETWORK)
            ? string_format("//%s", found + strlen(NETWORK))
            : string_copy(found + (text_starts_with_nocase(found, DRIVE) ? strlen(DRIVE) : 0));
    free(found);
    return real;
}

const char *system_home_folder(void) {
    return getenv("USERPROFILE");
}

char *system_user_folder(void) {
    const char *data = getenv("APPDATA");
    char *folder = data && *data ? string_format("%s/wisp", data) : string_copy(".wisp");
    path_use_slashes(folder);
    return folder;
}

uint64_t system_process_id(void) {
    return GetCurrentProcessId();
}

static UINT earlier_input_page, earlier_output_page;

// The console outlives the program.
static void restore_code_pages(void) {
    SetConsoleCP(earlier_input_page);
    SetConsoleOutputCP(earlier_output_page);
}

static bool is_connected(FILE *stream) {
    return _fileno(stream) >= 0 && _get_osfhandle(_fileno(stream)) > 0;
}

// wisp.exe has no console of its own. Streams that were not redirected go to that of the terminal
// which started it, or else nowhere.
void system_open_streams(void) {
    FILE *const streams[] = {stdin, stdout, stderr};
    const bool has_console = GetConsoleCP() != 0 || AttachConsole(ATTACH_PARENT_PROCESS);
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        const bool reads = streams[i] == stdin;
        const char *device = !has_console ? "NUL" : reads ? "CONIN$" : "CONOUT$";
        if (is_connected(streams[i]) || freopen(device, reads ? "r" : "w+", streams[i]))
            _setmode(_fileno(streams[i]), _O_BINARY);
    }
    earlier_input_page = GetConsoleCP();
    earlier_output_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) && SetConsoleCP(CP_UTF8))
        atexit(restore_code_pages);
}

// Of the devices, _isatty cannot tell a console from NUL.
static bool is_console(FILE *stream) {
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
    return GetConsoleMode(handle, &(DWORD){0});
}

bool system_has_output(void) {
    return !_isatty(_fileno(stderr)) || GetConsoleCP() != 0;
}

bool system_output_is_terminal(void) {
    return is_console(stdout);
}

char *system_read_line(size_t *length) {
    Writer line = {0};
    for (int c = 0; c != '\n' && (c = getchar()) != EOF;)
        write_u8(&line, (uint32_t)c);
    *length = line.size;
    return line.size > 0 ? string_take(&line) : NULL;
}

int64_t system_time(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return win32_nanoseconds((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime);
}

void system_set_thread_priority(ThreadPriority priority) {
    static const int LEVELS[PRIORITY_COUNT] = {[PRIORITY_NORMAL] = THREAD_PRIORITY_NORMAL,
                                               [PRIORITY_LOW] = THREAD_PRIORITY_BELOW_NORMAL,
                                               [PRIORITY_IDLE] = THREAD_PRIORITY_IDLE};
    SetThreadPriority(GetCurrentThread(), LEVELS[priority]);
}
