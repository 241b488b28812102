// Where the data that comes with wisp is.
#ifndef ENGINE_FILES_BUNDLED_H
#define ENGINE_FILES_BUNDLED_H

// The assets/ folder that belongs to this program, installed or in a checkout; maps/ lies beside
// it. Null if there is none. The caller frees it.
char *bundled_find_assets(void);

#endif
