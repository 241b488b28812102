// Puts the texels that a job has made onto the pages, a few rows at a time.
#ifndef RENDERER_ATLAS_UPLOAD_H
#define RENDERER_ATLAS_UPLOAD_H

#include "renderer/atlas/page_fit.h"
#include "renderer/atlas/texel_job.h"

// To begin, set `job` and zero the rest. A zeroed one means that there is none.
typedef struct PendingUpload {
    TexelJob *job;              // borrowed; it must have ended
    ARRAY(AtlasImage *) images; // a reference for each of the job's LODs that has its slots
    size_t lod, position;       // the one being written, and the start of its data
    WriteCursor cursor;
} PendingUpload;

// Once it is done, the store has all of the job's LODs until the upload is destroyed. It fails if
// the process or the driver has no memory.
UploadStatus pending_upload_continue(PendingUpload *upload, PageFit *fit,
                                     UploadBudget *upload_budget);
void pending_upload_destroy(PendingUpload *upload, ImageStore *store);

#endif
