// The program's manifest makes UTF-8 the code page, so the narrow calls take paths as they are.
#include "engine/platform/file_system.h"

#include "common/index.h"
#include "engine/base/memory.h"
#include "engine/platform/system.h"
#include "engine/platform/win32.h"

#include <stdalign.h>

// wisp never keeps another program from saving over, renaming or deleting a file.
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };
enum { MOST_BYTES_IN_A_CALL = 1 << 30 };

// Each cause is formatted once and kept, because a failed read passes it to other threads.
static const char *describe(DWORD code) {
    static struct {
        DWORD code;
        char text[256];
    } causes[64];
    static size_t count;
    static SRWLOCK lock = SRWLOCK_INIT;
    AcquireSRWLockExclusive(&lock);
    size_t i = 0;
    while (i < count && causes[i].code != code)
        i++;
    if (i == count && count < COUNT_OF(causes)) {
        char *text = causes[count].text;
        causes[count++].code = code;
        DWORD length = FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                          FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                      NULL, code, 0, text, sizeof causes[0].text, NULL);
        while (length > 0 && strchr(". ", text[length - 1]))
            text[--length] = '\0';
    }
    const char *cause = i < count && *causes[i].text ? causes[i].text : "an unknown error";
    ReleaseSRWLockExclusive(&lock);
    SetLastError(code);
    return cause;
}

// Takes the outcome of a system call, and keeps the reason if it failed.
static bool check(bool succeeded) {
    return succeeded || disk_fail(describe(GetLastError()));
}

static HANDLE handle_of(NativeFile file) {
    return (HANDLE)file; // NOLINT(performance-no-int-to-ptr)
}

// Opens a folder too.
static NativeFile open_with(const char *path, DWORD access, DWORD disposition) {
    HANDLE handle =
        CreateFileA(path, access, SHARE_ALL, NULL, disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return check(handle != INVALID_HANDLE_VALUE) ? (NativeFile)handle : NO_FILE;
}

static FileKind kind_of(DWORD attributes) {
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_PLAIN;
}

// FAT keeps no time of change, so the stamp has the time of writing too.
static void add_times(FileStatus *status, LARGE_INTEGER written, LARGE_INTEGER changed) {
    status->modified = win32_nanoseconds(written.QuadPart);
    status->changed = changed.QuadPart ? win32_nanoseconds(changed.QuadPart) : status->modified;
    status->stamp =
        hash_number(hash_number(status->identity, status->size), (uint64_t)status->changed);
    status->stamp = hash_number(status->stamp, (uint64_t)status->modified);
}

static FileStatus status_of(NativeFile file) {
    BY_HANDLE_FILE_INFORMATION info;
    FILE_BASIC_INFO times;
    if (GetFileType(handle_of(file)) != FILE_TYPE_DISK ||
        !GetFileInformationByHandle(handle_of(file), &info) ||
        !GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &times, sizeof times))
        return (FileStatus){.kind = FILE_SPECIAL};
    FileStatus status = {.kind = kind_of(info.dwFileAttributes),
                         .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                         .identity =
                             hash_number(number_key(info.dwVolumeSerialNumber),
                                         (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow)};
    add_times(&status, times.LastWriteTime, times.ChangeTime);
    return status;
}

FileStatus disk_status(const char *path) {
    const NativeFile file = open_with(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == NO_FILE)
        return (FileStatus){0};
    const FileStatus status = status_of(file);
    CloseHandle(handle_of(file));
    return status;
}

// A junction counts as a link. Other reparse points, such as OneDrive's files, do not.
bool disk_is_link(const char *path) {
    const DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    WIN32_FIND_DATAA found;
    HANDLE search = FindFirstFileA(path, &found);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           IsReparseTagNameSurrogate(found.dwReserved0);
}

bool disk_check_writable(const char *path) {
    const DWORD attributes = GetFileAttributesA(path);
    return attributes == INVALID_FILE_ATTRIBUTES || kind_of(attributes) == FILE_FOLDER ||
           !(attributes & FILE_ATTRIBUTE_READONLY) || disk_fail("the file is read-only");
}

void disk_touch(const char *path) {
    const NativeFile file = open_with(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (file == NO_FILE)
        return;
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    SetFileTime(handle_of(file), NULL, NULL, &now);
    CloseHandle(handle_of(file));
}

bool disk_remove(const char *path) {
    return check(DeleteFileA(path));
}

bool native_was_denied(void) {
    return GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
}

NativeFile native_open(const char *path, FileStatus *status) {
    const NativeFile file = open_with(path, GENERIC_READ, OPEN_EXISTING);
    if (file != NO_FILE)
        *status = status_of(file);
    return file;
}

bool native_read_at(NativeFile file, uint64_t offset, void *buffer, size_t *size) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    const bool succeeded =
        ReadFile(handle_of(file), buffer, (DWORD)MIN(*size, MOST_BYTES_IN_A_CALL), &count, &place);
    *size = count;
    return check(succeeded || GetLastError() == ERROR_HANDLE_EOF);
}

// A new file takes its permissions from its folder, and native_rename gives it those of the file
// that it replaces. The user's folder is private already.
NativeFile native_create(const char *path, const char *model) {
    (void)model;
    return open_with(path, GENERIC_WRITE, CREATE_NEW);
}

NativeFile native_open_device(const char *path) {
    return open_with(path, GENERIC_WRITE, OPEN_EXISTING);
}

bool native_write(NativeFile file, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        DWORD count;
        if (!check(WriteFile(handle_of(file), (const uint8_t *)data + done,
                             (DWORD)MIN(size - done, MOST_BYTES_IN_A_CALL), &count, NULL)))
            return false;
        done += count;
    }
    return true;
}

bool native_rewind(NativeFile file) {
    return check(SetFilePointerEx(handle_of(file), (LARGE_INTEGER){0}, NULL, FILE_BEGIN));
}

bool native_sync(NativeFile file) {
    return check(FlushFileBuffers(handle_of(file)));
}

bool native_close(NativeFile file) {
    return check(CloseHandle(handle_of(file)));
}

// MoveFileEx cannot replace a file that is open, and ReplaceFile needs one to exist. ReplaceFile
// moves the old file aside first; with a name for that, it is never lost if the rest fails. A virus
// scanner may hold either file for a moment, so a refusal is tried again.
bool native_rename(const char *path, const char *new_path) {
    enum { TRIES = 5, PAUSE_MS = 40 };
    char *aside = string_format("%s.old", path);
    bool renamed = false;
    for (int i = 0; !renamed && i < TRIES && (i == 0 || native_was_denied()); i++) {
        if (i > 0)
            Sleep(PAUSE_MS);
        renamed = disk_status(new_path).kind == FILE_PLAIN
                      ? check(ReplaceFileA(new_path, path, aside, REPLACEFILE_IGNORE_MERGE_ERRORS,
                                           NULL, NULL))
                      : check(MoveFileExA(path, new_path, MOVEFILE_REPLACE_EXISTING));
    }
    if (renamed)
        DeleteFileA(aside);
    else
        MoveFileA(aside, new_path);
    free(aside);
    return renamed;
}

bool native_make_folder(const char *path) {
    return CreateDirectoryA(path, NULL) ||
           (GetLastError() == ERROR_ALREADY_EXISTS ? disk_fail("Not a directory") : check(false));
}

char *native_link_target(const char *path) {
    return disk_is_link(path) ? path_real(path) : NULL;
}

static void visit_entry(const FILE_ID_BOTH_DIR_INFO *entry, EntryVisitor *visit, void *data) {
    char *name = win32_to_utf8(entry->FileName, entry->FileNameLength / sizeof(WCHAR));
    FileStatus status = {.kind = kind_of(entry->FileAttributes),
                         .size = (uint64_t)entry->EndOfFile.QuadPart,
                         .identity = number_key((uint64_t)entry->FileId.QuadPart)};
    add_times(&status, entry->LastWriteTime, entry->ChangeTime);
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
        visit(data, name, &status);
    free(name);
}

// The listing holds each file's stamp anyway.
bool native_list(const char *folder, ListDetail detail, EntryVisitor *visit, void *data) {
    (void)detail;
    const NativeFile listing = open_with(folder, FILE_LIST_DIRECTORY, OPEN_EXISTING);
    if (listing == NO_FILE)
        return false;
    alignas(FILE_ID_BOTH_DIR_INFO) uint8_t buffer[32768];
    while (GetFileInformationByHandleEx(handle_of(listing), FileIdBothDirectoryInfo, buffer,
                                        sizeof buffer)) {
        for (size_t at = 0, step = 1; step > 0; at += step) {
            const FILE_ID_BOTH_DIR_INFO *entry = (const void *)(buffer + at);
            visit_entry(entry, visit, data);
            step = entry->NextEntryOffset;
        }
    }
    const bool listed =
        check(GetLastError() == ERROR_NO_MORE_FILES || GetLastError() == ERROR_FILE_NOT_FOUND);
    CloseHandle(handle_of(listing));
    return listed;
}
