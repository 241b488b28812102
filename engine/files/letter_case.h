// Finding files on disk in any letter case, as Quake's data was made on systems that ignore case.
#ifndef ENGINE_FILES_LETTER_CASE_H
#define ENGINE_FILES_LETTER_CASE_H

// The path of `folder`/`name` as the disk spells it, with each part of `name` matched in any case,
// or null if there is none. Any thread may ask. The caller frees the result.
char *match_any_case(const char *folder, const char *name);

#endif
