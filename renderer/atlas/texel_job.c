#include "renderer/atlas/texel_job.h"

#include "common/allocator.h"
#include "renderer/atlas/texel_cache.h"
#include "sprites/library/slots.h"

#include <string.h>

enum {
    // Below this many bytes of pixels, doing the work again is as quick as reading a cache entry.
    BYTES_WORTH_CACHING = 64 << 10,
    // Texels at full quality are quickly made from the pixels that a load has cached. A sprite of
    // this size has none there.
    BYTES_WORTH_CACHING_AT_FULL_QUALITY = 64 << 20,
};

static size_t data_bytes(const TexelJob *job) {
    return job->request.is_measurement ? sizeof job->halving_wins
                                       : job->starts[stored_image_count(job->reader.sprite)].byte;
}

static uint64_t visible_pixel_bytes(const Sprite *sprite) {
    uint64_t count = 0;
    for (size_t i = 0; i < sprite->images.count; i++)
        count += (uint64_t)sprite->images.items[i].trim.width * sprite->images.items[i].trim.height;
    return count * sizeof(Rgba) * (sprite->surface_map.sprite ? 2 : 1);
}

static bool is_worth_caching(const TexelJob *job) {
    const bool is_full_quality =
        !job->request.is_measurement && quality_equal(job->request.rules.quality, (Quality){0});
    return visible_pixel_bytes(job->reader.sprite) >=
           (is_full_quality ? BYTES_WORTH_CACHING_AT_FULL_QUALITY : BYTES_WORTH_CACHING);
}

// Lists the LODs, and wants the images that they come from. Returns false if memory runs out.
static bool lay_out(TexelJob *job) {
    const Sprite *sprite = job->reader.sprite;
    job->starts = memory_zeroed(stored_image_count(sprite) + 1, sizeof *job->starts);
    if (!job->starts || !layout_sprite(sprite, job->request.rules, &job->lods))
        return false;
    ImageStart end = {0};
    for (size_t i = 0; i < stored_image_count(sprite); i++) {
        for (; end.lod < job->lods.count && job->lods.items[end.lod].image == i; end.lod++)
            end.byte += lod_data_bytes(&job->lods.items[end.lod].layout);
        job->starts[i + 1] = end;
        job->is_wanted[i] = end.lod > job->starts[i].lod;
    }
    return true;
}

static void free_data(void *data) {
    TexelJob *job = data;
    if (job->cached.data)
        job->task.host.release_cache(job->task.host.user, &job->cached);
    memory_free(job->made);
    job->cached = (wisp_file){0};
    job->data = job->made = NULL;
}

static bool read_from_cache(TexelJob *job) {
    if (!is_worth_caching(job) ||
        !texel_cache_read(&job->task.host, job->cache_key, data_bytes(job), &job->cached))
        return false;
    const uint8_t *data = job->data = job->cached.data;
    for (size_t i = 0; i < job->lods.count; data += lod_data_bytes(&job->lods.items[i++].layout)) {
        if (!lod_data_is_valid(&job->lods.items[i].layout, data)) {
            free_data(job);
            return false;
        }
    }
    return true;
}

// Returns false if memory runs out.
static bool begin(TexelJob *job) {
    const TexelRequest *request = &job->request;
    const Sprite *sprite = job->reader.sprite;
    job->is_wanted = memory_zeroed(stored_image_count(sprite), sizeof(bool));
    if (!job->is_wanted || (!request->is_measurement && !lay_out(job)))
        return false;
    const uint64_t rules[] = {request->rules.quality.halvings, request->rules.quality.is_compressed,
                              request->rules.page_side};
    job->cache_key = request->texel_key;
    if (request->is_measurement)
        compare_pick_images(sprite, job->is_wanted);
    else
        job->cache_key = hash_bytes(job->cache_key, rules, sizeof rules);
    if (read_from_cache(job))
        return true;
    for (size_t i = 0; i < stored_image_count(sprite); i++)
        job->wanted_count += job->is_wanted[i];
    job->data = job->made = memory_allocate(data_bytes(job) + TEXEL_CACHE_CHECK_BYTES);
    return job->made != NULL;
}

static UploadStatus take_image(TexelJob *job, uint32_t index, const Image *image,
                               UploadBudget *upload_budget) {
    if (!job->is_wanted[index])
        return UPLOAD_DONE;
    if (*upload_budget <= 0)
        return UPLOAD_PAUSED;
    const bool is_cutout = sprite_is_cutout(job->reader.sprite);
    UploadStatus status;
    if (job->request.is_measurement) {
        *upload_budget -= 4 * (UploadBudget)sizeof(Rgba) * image->trim.width * image->trim.height;
        status = compare_add_image(&job->errors, image, is_cutout) ? UPLOAD_DONE : UPLOAD_FAILED;
    } else {
        const ImageStart start = job->starts[index];
        status = texel_maker_continue(&job->maker, image, is_cutout, job->lods.items + start.lod,
                                      job->starts[index + 1].lod - start.lod,
                                      job->made + start.byte, upload_budget);
    }
    if (status != UPLOAD_PAUSED)
        texel_maker_reset(&job->maker);
    if (status == UPLOAD_DONE) {
        job->is_wanted[index] = false;
        job->wanted_count--;
    }
    return status;
}

// The images of `held` are the stored ones from number `first` on.
static UploadStatus take_held_images(TexelJob *job, const Sprite *held, size_t first,
                                     UploadBudget *upload_budget) {
    UploadStatus status = UPLOAD_DONE;
    while (status == UPLOAD_DONE && job->wanted_count > 0 &&
           job->image < first + held->images.count) {
        const Image *image = &held->images.items[job->image - first];
        status = is_cancelled(&job->task.is_dropped)
                     ? UPLOAD_FAILED
                     : take_image(job, job->image, image, upload_budget);
        job->image += status == UPLOAD_DONE;
    }
    return status;
}

// The layout comes from the loaded sprite, which a damaged cache may have described wrongly.
static bool take_decoded_image(void *user, uint32_t index, const Image *image) {
    TexelJob *job = user;
    const Sprite *sprite = job->reader.sprite;
    if (index >= sprite->images.count)
        return false;
    const Image *loaded = &sprite->images.items[index];
    if (job->is_wanted[index] &&
        (image->info.width != loaded->info.width || image->info.height != loaded->info.height ||
         memcmp(&image->trim, &loaded->trim, sizeof image->trim) != 0))
        return false;
    return take_image(job, index, image, &(UploadBudget){UNLIMITED_UPLOAD}) == UPLOAD_DONE &&
           job->wanted_count > 0;
}

static bool wants_image(void *user, uint32_t index) {
    const TexelJob *job = user;
    return index >= job->reader.sprite->images.count || job->is_wanted[index];
}

// A decoder cannot be paused, so this takes no upload budget.
static UploadStatus take_decoded_images(TexelJob *job) {
    const ImageVisitor visitor = {.visit = take_decoded_image, .user = job, .wants = wants_image};
    const size_t count = job->reader.sprite->images.count;
    image_reader_decode(&job->reader, &job->task.host, visitor, &job->task.is_dropped);
    while (job->image < count && !job->is_wanted[job->image])
        job->image++;
    return job->image == count ? UPLOAD_DONE : UPLOAD_FAILED;
}

static UploadStatus take_images(TexelJob *job, UploadBudget *upload_budget) {
    ImageReader *reader = &job->reader;
    const size_t count = reader->sprite->images.count;
    UploadStatus status = UPLOAD_DONE;
    if (job->wanted_count > 0 && job->image < count)
        status = reader->held ? take_held_images(job, reader->held, 0, upload_budget)
                              : take_decoded_images(job);
    if (status != UPLOAD_DONE || job->wanted_count == 0)
        return status;
    return image_reader_hold_surface(reader, &job->task.host, &job->task.is_dropped)
               ? take_held_images(job, reader->held_surface, count, upload_budget)
               : UPLOAD_FAILED;
}

static void finish(TexelJob *job) {
    if (job->request.is_measurement && job->made)
        memcpy(job->made, &(uint32_t){compare_result(&job->errors)}, sizeof job->halving_wins);
    if (job->request.is_measurement)
        memcpy(&job->halving_wins, job->data, sizeof job->halving_wins);
    if (job->made && is_worth_caching(job))
        texel_cache_write(&job->task.host, job->cache_key, job->made, data_bytes(job));
}

static void work(TexelJob *job, UploadBudget *upload_budget) {
    if (!job->is_wanted && !begin(job))
        job->status = UPLOAD_FAILED;
    else
        job->status = take_images(job, upload_budget);
    if (job->status == UPLOAD_DONE)
        finish(job);
}

static void work_to_the_end(void *data) {
    TexelJob *job = data;
    if (!is_cancelled(&job->task.is_dropped))
        work(job, &(UploadBudget){UNLIMITED_UPLOAD});
}

TexelJob *texel_job_create(wisp_library *library, TexelRequest request) {
    TexelJob *job = memory_zeroed(1, sizeof *job);
    if (!job || !image_reader_open(&job->reader, library, request.slot)) {
        memory_free(job);
        return NULL;
    }
    job->request = request;
    job->status = UPLOAD_PAUSED;
    worker_task_init(&job->task, library_host(library), work_to_the_end, job);
    return job;
}

UploadBudget texel_job_cost(const TexelJob *job) {
    const TexelRequest *request = &job->request;
    if (job->reader.source || request->is_measurement)
        return UNLIMITED_UPLOAD;
    return (UploadBudget)(2 * visible_pixel_bytes(job->reader.sprite) + request->bytes +
                          texel_making_cost(request->bytes, request->rules.quality.is_compressed));
}

void texel_job_offer(TexelJob *job) {
    job->was_offered = worker_task_offer(&job->task);
}

bool texel_job_claim(TexelJob *job) {
    job->runs_here = job->runs_here || worker_task_claim(&job->task);
    return job->runs_here;
}

UploadStatus texel_job_continue(TexelJob *job, UploadBudget *upload_budget) {
    if (!job->runs_here && !worker_task_poll(&job->task))
        return UPLOAD_PAUSED;
    if (job->status == UPLOAD_PAUSED && *upload_budget > 0 && texel_job_claim(job))
        work(job, upload_budget);
    return job->status;
}

// No worker may be running the job. Freeing a large block can take longer than a frame, so that is
// left to one.
static void release_memory(TexelJob *job, wisp_library *library, bool keeps_pixels) {
    if (!job->reader.sprite)
        return;
    const bool is_large = job->data && data_bytes(job) >= BYTES_WORTH_FREEING_ON_A_WORKER;
    image_reader_close(&job->reader, library, keeps_pixels);
    texel_maker_reset(&job->maker);
    memory_free(job->lods.items);
    memory_free(job->starts);
    memory_free(job->is_wanted);
    if (is_large && worker_task_poll(&job->task)) {
        worker_task_init(&job->task, library_host(library), free_data, job);
        if (worker_task_offer(&job->task))
            return;
    }
    free_data(job);
}

void texel_job_retire(TexelJob *job, TexelJob **retired, wisp_library *library, bool keeps_pixels) {
    job->task.is_dropped = true;
    if (texel_job_claim(job) || worker_task_poll(&job->task))
        release_memory(job, library, keeps_pixels);
    job->next_retired = *retired;
    *retired = job;
}

void texel_jobs_reap(TexelJob **retired, wisp_library *library, bool waits) {
    while (*retired) {
        TexelJob *job = *retired;
        if (waits)
            worker_task_await(&job->task);
        if (!worker_task_poll(&job->task)) {
            retired = &job->next_retired;
        } else if (job->reader.sprite) {
            release_memory(job, library, false);
        } else {
            *retired = job->next_retired;
            memory_free(job);
        }
    }
}
