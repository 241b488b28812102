// Decides how many pages the two arrays have. They grow in large steps, because each step copies
// them. Once the uploads have ended they shrink, if they are over either of two bounds:
//
//     CAP_ALLOWANCE * the total budget + one page
//     USE_ALLOWANCE * the size of the images + the spare room + one page
//
// Sprites that are exempt from the budget count as an addition to it.
#ifndef RENDERER_ATLAS_PAGE_FIT_H
#define RENDERER_ATLAS_PAGE_FIT_H

#include "renderer/atlas/memory_budget.h"
#include "renderer/atlas/repack.h"

#define CAP_ALLOWANCE 1.25
#define USE_ALLOWANCE 1.5

// To begin, set the first two fields and zero the rest.
typedef struct PageFit {
    ImageStore *store;
    const BudgetPlan *plan;
    uint64_t spare_bytes; // the room to keep free among the uncompressed pages
    Repack repack;
    bool has_moved;  // a repack has changed the images' slots; the caller clears it
    bool has_failed; // the last fit left the pages over a bound
} PageFit;

// Grows the array until it holds every slot. It fails if the driver has no memory.
UploadStatus page_fit_grow(PageFit *fit, PageArray *array, UploadBudget *upload_budget);
// Goes on with a repack, if there is one. No image may be added until it returns true.
bool page_fit_continue_repack(PageFit *fit, UploadBudget *upload_budget);
// Brings the pages within their bounds, as far as packing and the driver allow. Returns false if
// the upload budget runs out first.
bool page_fit_shrink(PageFit *fit, UploadBudget *upload_budget);
// Adds the spare room at once, as far as the bounds allow. Returns false if the driver refuses.
bool page_fit_add_spare(PageFit *fit);

// Returns the first bound, in bytes.
double page_fit_cap(const PageFit *fit);

#endif
