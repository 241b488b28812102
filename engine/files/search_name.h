// A search name, such as gfx/flame.gif, is relative to the search path and cannot leave it.
#ifndef ENGINE_FILES_SEARCH_NAME_H
#define ENGINE_FILES_SEARCH_NAME_H

// The name with forward slashes and without empty or "." parts. Null if it begins with a slash of
// either kind or has a ".." part. The caller frees it.
char *search_name_clean(const char *name);

#endif
