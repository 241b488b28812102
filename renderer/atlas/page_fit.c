#include "renderer/atlas/page_fit.h"

#include <math.h>

// The pages that images take when they arrive in no particular order, over their own size.
static const double USUAL_WASTE = 1.12;

double page_fit_cap(const PageFit *fit) {
    return CAP_ALLOWANCE * ((double)fit->plan->budget.total + (double)fit->plan->exempt_bytes) +
           (double)page_bytes(&fit->store->pages);
}

static double allowed_bytes(const PageFit *fit, uint64_t used) {
    return fmin(page_fit_cap(fit), USE_ALLOWANCE * (double)used + (double)fit->spare_bytes +
                                       (double)page_bytes(&fit->store->pages));
}

static uint64_t used_bytes(const ImageStore *store) {
    return store->pages.used_bytes + store->compressed_pages.used_bytes;
}

static PageArray *other_array(const PageFit *fit, const PageArray *array) {
    return store_pages(fit->store, !array->is_compressed);
}

static uint32_t whole_layers(const PageArray *array, double bytes) {
    return (uint32_t)CLAMP(bytes / (double)page_bytes(array), 0, array->max_layers);
}

// Returns how many layers the array may have beside the other one.
static uint32_t allowed_layers(const PageFit *fit, const PageArray *array) {
    return whole_layers(array, allowed_bytes(fit, used_bytes(fit->store)) -
                                   (double)page_array_bytes(other_array(fit, array)));
}

static double spare_of(const PageFit *fit, const PageArray *array) {
    return array->is_compressed ? 0 : (double)fit->spare_bytes;
}

// Returns how many layers would hold the packer's slots and the spare room.
static double layers_with_spare(const PageFit *fit, const PageArray *array,
                                const ShelfPacker *packer) {
    const size_t count = packer->pages.count;
    const double last = count > 0 ? packer_rows_used(packer, count - 1) : array->side;
    return ceil((double)count - 1 + last / array->side +
                spare_of(fit, array) / (double)page_bytes(array));
}

// Returns the layers for all the sprites that are planned, and at least a quarter more than now. It
// stays within the bounds, or the array would shrink again after the uploads.
static uint32_t layers_to_grow_to(const PageFit *fit, const PageArray *array) {
    const BudgetPlan *plan = fit->plan;
    const uint64_t all = plan->budgeted_bytes + plan->exempt_bytes;
    const uint64_t own =
        array->is_compressed ? plan->compressed_bytes : all - plan->compressed_bytes;
    const double page = (double)page_bytes(array);
    const double wanted = fmax(USUAL_WASTE * (double)own + spare_of(fit, array) + page,
                               1.25 * (double)page_array_bytes(array));
    const PageArray *other = other_array(fit, array);
    const double others =
        all == own ? 0 : fmax(USUAL_WASTE * (double)(all - own), (double)page_bytes(other));
    return whole_layers(array, fmin(wanted, allowed_bytes(fit, all) - others));
}

static UploadStatus resize(PageArray *array, uint32_t layers, UploadBudget *upload_budget) {
    page_array_begin_resize(array, layers);
    return page_array_continue_resize(array, upload_budget);
}

UploadStatus page_fit_grow(PageFit *fit, PageArray *array, UploadBudget *upload_budget) {
    const uint32_t needed = (uint32_t)array->packer.pages.count;
    uint32_t tried = array->resize.layers;
    UploadStatus status = page_array_continue_resize(array, upload_budget);
    if (status == UPLOAD_DONE && needed > array->layers) {
        tried = MAX(layers_to_grow_to(fit, array), needed);
        status = resize(array, tried, upload_budget);
    }
    if (status == UPLOAD_FAILED && needed <= array->layers)
        return UPLOAD_DONE;
    return status == UPLOAD_FAILED && tried != needed ? resize(array, needed, upload_budget)
                                                      : status;
}

// Begins a resize to the packer's pages and the spare room, if that is fewer than there are now.
static bool begin_shrinking(PageFit *fit, PageArray *array, const ShelfPacker *packer) {
    const double wanted = fmin(layers_with_spare(fit, array, packer), allowed_layers(fit, array));
    const uint32_t layers = (uint32_t)fmax(wanted, (double)packer->pages.count);
    if (layers < array->layers)
        page_array_begin_resize(array, layers);
    return layers < array->layers;
}

bool page_fit_continue_repack(PageFit *fit, UploadBudget *upload_budget) {
    Repack *repack = &fit->repack;
    PageArray *array = repack->array;
    if (!array)
        return true;
    UploadStatus status = repack_place(repack, upload_budget);
    if (status == UPLOAD_DONE &&
        (array->resize.layers > 0 || (repack->packer.pages.count < array->packer.pages.count &&
                                      begin_shrinking(fit, array, &repack->packer)))) {
        status = repack_move(repack, upload_budget);
        fit->has_moved |= status == UPLOAD_DONE;
    }
    if (status == UPLOAD_PAUSED)
        return false;
    repack_end(repack, fit->store);
    return true;
}

static bool is_over_bounds(const PageFit *fit) {
    return (double)store_allocated_bytes(fit->store) > allowed_bytes(fit, used_bytes(fit->store));
}

// Some images cannot meet the bounds however they are packed, such as those that take just over
// half of a small page. If they are many, they are not tried again after every small change.
static bool is_worth_repacking(const PageFit *fit, const PageArray *array) {
    enum { FEW_IMAGES = 1000, SMALL_SHARE = 8 };
    return array->changed_bytes > 0 &&
           (!fit->has_failed || fit->store->images.count <= FEW_IMAGES ||
            array->changed_bytes > array->used_bytes / SMALL_SHARE);
}

// Returns false if the upload budget runs out.
static bool shrink_array(PageFit *fit, PageArray *array, UploadBudget *upload_budget) {
    if (is_over_bounds(fit) && is_worth_repacking(fit, array)) {
        array->changed_bytes = 0;
        if (!repack_begin(&fit->repack, fit->store, array))
            repack_end(&fit->repack, fit->store);
        if (!page_fit_continue_repack(fit, upload_budget))
            return false;
    }
    return !is_over_bounds(fit) || !begin_shrinking(fit, array, &array->packer) ||
           page_array_continue_resize(array, upload_budget) != UPLOAD_PAUSED;
}

static double wasted_bytes(const PageFit *fit, const PageArray *array) {
    return (double)page_array_bytes(array) - (double)array->used_bytes - spare_of(fit, array);
}

bool page_fit_shrink(PageFit *fit, UploadBudget *upload_budget) {
    PageArray *plain = &fit->store->pages, *compressed = &fit->store->compressed_pages;
    if (!page_fit_continue_repack(fit, upload_budget))
        return false;
    for (int is_compressed = 0; is_compressed < 2; is_compressed++) {
        PageArray *array = store_pages(fit->store, is_compressed);
        if (array->used_bytes == 0 && (array->layers > 0 || array->resize.layers > 0))
            page_array_clear(array);
        const UploadStatus status = page_array_continue_resize(array, upload_budget);
        if (status != UPLOAD_DONE) // after a failure, the same resize is not begun again
            return status == UPLOAD_FAILED;
    }
    PageArray *worse =
        wasted_bytes(fit, plain) >= wasted_bytes(fit, compressed) ? plain : compressed;
    if (!shrink_array(fit, worse, upload_budget) ||
        !shrink_array(fit, other_array(fit, worse), upload_budget))
        return false;
    fit->has_failed = is_over_bounds(fit);
    return true;
}

bool page_fit_add_spare(PageFit *fit) {
    PageArray *array = &fit->store->pages;
    const double wanted = layers_with_spare(fit, array, &array->packer);
    const uint32_t allowed = allowed_layers(fit, array);
    if (wanted <= array->layers)
        return true;
    const uint32_t layers = (uint32_t)fmin(fmax(wanted, 1.25 * array->layers), allowed);
    if (layers > array->layers &&
        resize(array, layers, &(UploadBudget){UNLIMITED_UPLOAD}) != UPLOAD_DONE)
        return false;
    return wanted <= array->max_layers || allowed < array->max_layers;
}
