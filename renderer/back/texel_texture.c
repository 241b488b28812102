#include "renderer/back/texel_texture.h"

#include "renderer/atlas/gl_errors.h"
#include "renderer/back/texture_sides.h"
#include "sprites/data/report.h"

#include <string.h>

// A texture that is far too large is replaced too, unless it is small anyway.
static bool suits(const TexelTexture *texture, size_t count) {
    return texture->texture && count <= texture->capacity &&
           texture->capacity <= MAX(16 * count, (size_t)2 * LAYER_TEXELS);
}

static bool allocate(TexelTexture *texture, const GladGLContext *gl, size_t count) {
    const size_t wanted = MIN(count + count / 2 + 1, MAX_ADDRESS);
    const size_t rows = (size_t)power_of_two_at_least(
        (int32_t)((MIN(wanted, LAYER_TEXELS) + ROW_TEXELS - 1) / ROW_TEXELS));
    const size_t layers = (wanted + LAYER_TEXELS - 1) / LAYER_TEXELS;
    gl->DeleteTextures(1, &texture->texture);
    gl_take_errors(gl);
    gl->GenTextures(1, &texture->texture);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture->texture);
    // Some drivers judge a texture's completeness without looking at the sampler.
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA32UI, ROW_TEXELS, (GLsizei)rows, (GLsizei)layers,
                   0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
    texture->capacity = ROW_TEXELS * rows * layers;
    return !gl_take_errors(gl);
}

// Uploads the texels from `first` up to `end`, in as few rectangles as it can.
static void upload(const GladGLContext *gl, const Texel *texels, size_t first, size_t end) {
    while (first < end) {
        const size_t column = first % ROW_TEXELS, in_layer = first % LAYER_TEXELS;
        const size_t width = MIN(end - first, ROW_TEXELS - column);
        const size_t rows =
            width < ROW_TEXELS ? 1 : MIN(end - first, LAYER_TEXELS - in_layer) / ROW_TEXELS;
        gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, (GLint)column, (GLint)(in_layer / ROW_TEXELS),
                          (GLint)(first / LAYER_TEXELS), (GLsizei)width, (GLsizei)rows, 1,
                          GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels + first);
        first += width * rows;
    }
}

// A driver may report that it has no memory only at the first write.
static bool recreate(TexelTexture *texture, const GladGLContext *gl, const wisp_host *host,
                     const Texels *texels) {
    if (!backoff_allows(&texture->backoff, texels->count))
        return false;
    const bool is_allocated = allocate(texture, gl, texels->count);
    if (is_allocated)
        upload(gl, texels->items, 0, texels->count);
    if (is_allocated && !gl_take_errors(gl)) {
        backoff_record_success(&texture->backoff, texels->count);
        return true;
    }
    gl->DeleteTextures(1, &texture->texture);
    texture->texture = 0;
    if (backoff_record_refusal(&texture->backoff, texels->count))
        host_log(host, WISP_LOG_ERROR,
                 "the driver refused a table of %zu bytes, so some sprites are not drawn",
                 texels->count * sizeof(Texel));
    return false;
}

bool texel_texture_replace(TexelTexture *texture, const GladGLContext *gl, const wisp_host *host,
                           const Texels *texels) {
    if (!suits(texture, texels->count))
        return recreate(texture, gl, host, texels);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture->texture);
    upload(gl, texels->items, 0, texels->count);
    return true;
}

// Changes that lie close together are uploaded as one, which costs less than a call for each.
static void upload_changes(const GladGLContext *gl, const TexelTable *table) {
    enum { MAX_GAP = ROW_TEXELS / 4 };
    size_t first = 0, end = 0;
    for (size_t row = 0; row < table->changes.count; row++) {
        const RowChange change = table->changes.items[row];
        if (change.end == 0)
            continue;
        if (end == 0 || row * ROW_TEXELS + change.first > end + MAX_GAP) {
            upload(gl, table->texels.items, first, MIN(end, table->texels.count));
            first = row * ROW_TEXELS + change.first;
        }
        end = row * ROW_TEXELS + change.end;
    }
    upload(gl, table->texels.items, first, MIN(end, table->texels.count));
}

bool texel_texture_update(TexelTexture *texture, const GladGLContext *gl, const wisp_host *host,
                          TexelTable *table) {
    if (suits(texture, table->texels.count)) {
        gl->BindTexture(GL_TEXTURE_2D_ARRAY, texture->texture);
        if (table->has_changes)
            upload_changes(gl, table);
    } else if (!recreate(texture, gl, host, &table->texels)) {
        return false;
    }
    if (table->has_changes)
        memset(table->changes.items, 0, table->changes.count * sizeof(RowChange));
    table->has_changes = false;
    return true;
}
