#include "tests/program/source_builder.h"

#include "tests/support/check.h"

static ARRAY(char *) texts;

static const char *keep(char *text) {
    require(text && ARRAY_PUSH(texts, text), "out of memory");
    return text;
}

const char *source_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return keep(text);
}

void source_texts_free(void) {
    while (texts.count > 0)
        free(texts.items[--texts.count]);
}

const char *source_join(const char *const *parts) {
    Writer all = {0};
    for (write_text(&all, ""); *parts; parts++)
        write_text(&all, *parts);
    return keep((char *)all.data);
}

// A side's points run clockwise from outside, and its normal is (first - second) x (third -
// second).
const char *slanted_box(const double origin[3], double edges[3][3], const char *face) {
    Writer text = {0};
    write_text(&text, "{\n");
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2, is_far = side % 2;
        const double *arms[] = {edges[(axis + 2 - is_far) % 3], (double[3]){0},
                                edges[(axis + 1 + is_far) % 3]};
        for (int i = 0; i < 9; i++)
            write_format(&text, "%s%.9g %s", i % 3 == 0 ? "( " : "",
                         origin[i % 3] + is_far * edges[axis][i % 3] + arms[i / 3][i % 3],
                         i % 3 == 2 ? ") " : "");
        write_format(&text, "%s%s\n", face, strchr(face, ' ') ? "" : " 0 0 0 1 1");
    }
    write_text(&text, "}\n");
    return keep((char *)text.data);
}

const char *box(double x0, double y0, double z0, double x1, double y1, double z1,
                const char *face) {
    return slanted_box((double[]){x0, y0, z0},
                       (double[3][3]){{x1 - x0, 0, 0}, {0, y1 - y0, 0}, {0, 0, z1 - z0}}, face);
}

const char *room(const char *face, const char *ceiling) {
    return JOIN(box(-144, -144, -16, 144, 144, 0, face),
                box(-144, -144, 128, 144, 144, 144, ceiling),
                box(-144, -144, 0, -128, 144, 128, face), box(128, -144, 0, 144, 144, 128, face),
                box(-144, -144, 0, 144, -128, 128, face), box(-144, 128, 0, 144, 144, 128, face));
}

const char *entity(const char *class, const char *keys, const char *brushes) {
    char *text = (char *)source_text("{\n'classname' '%s' %s\n%s}\n", class, keys, brushes);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}
