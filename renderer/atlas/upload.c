#include "renderer/atlas/upload.h"

#include "common/allocator.h"
#include "renderer/atlas/gl_errors.h"

enum { ACQUIRING_COST = 1024 }; // of one LOD, in bytes of the upload budget

static UploadStatus acquire_images(PendingUpload *upload, ImageStore *store,
                                   UploadBudget *upload_budget) {
    const SpriteLods *lods = &upload->job->lods;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!ARRAY_RESERVE(upload->images, lods->count))
        return UPLOAD_FAILED;
    for (; upload->images.count < lods->count; *upload_budget -= ACQUIRING_COST) {
        if (*upload_budget <= 0)
            return UPLOAD_PAUSED;
        AtlasImage *image = store_acquire(store, &lods->items[upload->images.count].layout);
        if (!image)
            return UPLOAD_FAILED;
        upload->images.items[upload->images.count++] = image;
    }
    return UPLOAD_DONE;
}

static UploadStatus write_images(PendingUpload *upload, ImageStore *store,
                                 UploadBudget *upload_budget) {
    const TexelJob *job = upload->job;
    for (; upload->lod < job->lods.count; upload->lod++) {
        AtlasImage *image = upload->images.items[upload->lod];
        if (!image->is_written && store_write(store, image, job->data + upload->position,
                                              &upload->cursor, upload_budget) != UPLOAD_DONE)
            return UPLOAD_PAUSED;
        upload->position += lod_data_bytes(&job->lods.items[upload->lod].layout);
        upload->cursor = (WriteCursor){0};
    }
    return UPLOAD_DONE;
}

UploadStatus pending_upload_continue(PendingUpload *upload, PageFit *fit,
                                     UploadBudget *upload_budget) {
    PageArray *array = store_pages(fit->store, upload->job->request.rules.quality.is_compressed);
    UploadStatus status = acquire_images(upload, fit->store, upload_budget);
    if (status == UPLOAD_DONE)
        status = page_fit_grow(fit, array, upload_budget);
    if (status != UPLOAD_DONE)
        return status;
    gl_take_errors(array->driver.gl);
    status = write_images(upload, fit->store, upload_budget);
    // A driver may defer an allocation, and report that it has no memory only at the first write.
    return gl_take_errors(array->driver.gl) ? UPLOAD_FAILED : status;
}

void pending_upload_destroy(PendingUpload *upload, ImageStore *store) {
    for (size_t i = 0; i < upload->images.count; i++)
        store_release(store, upload->images.items[i], false);
    memory_free(upload->images.items);
    *upload = (PendingUpload){0};
}
