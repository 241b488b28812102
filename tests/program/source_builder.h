// Writes the text of .map sources. Every string that is returned lasts until source_texts_free.
#ifndef TESTS_PROGRAM_SOURCE_BUILDER_H
#define TESTS_PROGRAM_SOURCE_BUILDER_H

#include "common/writer.h"

const char *source_text(const char *format, ...) PRINTF_LIKE(1);
void source_texts_free(void);

// An axis-aligned brush. `face` is a texture's name, followed by its alignment unless that is the
// default, "0 0 0 1 1".
const char *box(double x0, double y0, double z0, double x1, double y1, double z1, const char *face);
// A brush with a corner at `origin` and these three edges from it, in right-handed order.
const char *slanted_box(const double origin[3], double edges[3][3], const char *face);
// Six walls, 16 thick, that enclose x and y from -128 to 128 and z from 0 to 128.
const char *room(const char *face, const char *ceiling);

// `keys` is written as in the file, but with ' in place of ".
const char *entity(const char *class, const char *keys, const char *brushes);
#define WORLD(keys, brushes) entity("worldspawn", keys, brushes)
#define JOIN(...) source_join((const char *[]){__VA_ARGS__, NULL})
const char *source_join(const char *const *parts);

#endif
