// <windows.h>, and the conversions that the *_windows.c files share.
#ifndef ENGINE_PLATFORM_WIN32_H
#define ENGINE_PLATFORM_WIN32_H

#include "engine/base/memory.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// The caller frees the result.
static inline char *win32_to_utf8(const WCHAR *text, size_t length) {
    enum { MOST_BYTES_FOR_A_UNIT = 3 };
    const size_t room = length * MOST_BYTES_FOR_A_UNIT;
    char *utf8 = must(calloc(room + 1, 1));
    WideCharToMultiByte(CP_UTF8, 0, text, (int)length, utf8, (int)room, NULL, NULL);
    return utf8;
}

// From Windows' ticks of 100 ns since 1601 to nanoseconds since 1970.
static inline int64_t win32_nanoseconds(int64_t ticks) {
    const int64_t ticks_before_1970 = INT64_C(116444736000000000);
    return CLAMP(ticks - ticks_before_1970, 0, INT64_MAX / 100) * 100;
}

#endif
