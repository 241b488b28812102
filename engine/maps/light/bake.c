#include "engine/maps/light/bake.h"

#include "common/hash.h"
#include "common/reader.h"
#include "engine/files/cache.h"
#include "engine/maps/bsp/face.h"
#include "engine/maps/light/face_light.h"
#include "engine/maps/light/light_entities.h"
#include "engine/platform/jobs.h"

#include <stdatomic.h>

// This is part of the cache's key. Raise it with any change to the results of baking.
enum { BAKE_VERSION = 4 };
enum { LUMP_HEADER_BYTES = 6, MAX_BAKED_LUXELS = 4 << 20, MAX_LUXEL_UNITS = 256 };
enum { PATCHES_FOR_A_BAKE = 1024, PATCHES_FOR_A_PREVIEW = 128 };
static const float PATCH_SPACING = 64;
// The budgets that decide the quality. One core casts some tens of millions of rays a second.
static const double RAYS_FOR_A_BAKE = 2e8, RAYS_FOR_A_PREVIEW = 3e5, MAX_RAYS = 1e9;

typedef struct FaceJob {
    BspFace *face;
    uint32_t model;
    RayCount rays;
    uint64_t cost; // its weight in reports of progress; at least 1
    MapLights patches;
    Writer baked;
} FaceJob;

typedef struct LightBake {
    const BspLoad *load;
    MapLighting lighting;
    LightBaker baker;
    ARRAY(FaceJob) jobs;
} LightBake;

static void list_jobs(LightBake *bake) {
    Bsp *bsp = bake->load->bsp;
    for (uint32_t model = 0; model < bsp->models.count; model++) {
        const BspRange faces = bsp->models.items[model].faces;
        for (uint32_t i = faces.first; i < faces.first + faces.count; i++) {
            BspFace *face = &bsp->faces.items[i];
            if (face->edges.count >= 3 && bsp_face_texture(bsp, face)->role <= ROLE_FENCE)
                MUST_PUSH(bake->jobs, (FaceJob){.face = face, .model = model, .cost = 1});
        }
        if (bake->baker.lighting->models[model].casts_shadows)
            MUST_PUSH(bake->baker.casters, model);
    }
}

// The key covers everything that the light depends on and nothing else, so that moving a sprite
// does not cause a bake. The caller frees it.
static char *cache_key(const LightBake *bake) {
    const Bsp *bsp = bake->load->bsp;
    const MapLighting *lighting = bake->baker.lighting;
    Hash hash = hash_bytes((Hash){0}, &lighting->settings, sizeof lighting->settings);
    hash = hash_bytes(hash, lighting->lights.items, lighting->lights.count * sizeof(MapLight));
    hash = hash_bytes(hash, lighting->models, bsp->models.count * sizeof(ModelLight));
    hash = hash_bytes(hash, bsp->vertices.items, bsp->vertices.count * sizeof(vec3s));
    hash = hash_bytes(hash, bsp->edges.items, bsp->edges.count * sizeof(BspEdge));
    for (size_t i = 0; i < bsp->nodes.count; i++) {
        const BspNode *node = &bsp->nodes.items[i];
        hash = hash_bytes(hash, &bsp->planes.items[node->plane], sizeof(BspPlane));
        hash = hash_bytes(hash, node->children, sizeof node->children);
    }
    for (size_t i = 0; i < bsp->leaves.count; i++)
        hash = hash_number(hash, (uint32_t)bsp->leaves.items[i].contents);
    for (size_t i = 0; i < bake->jobs.count; i++)
        hash = hash_bytes(hash, &bake->jobs.items[i].face->edges, sizeof(BspRange));
    return string_format("light %d %s", BAKE_VERSION, hash_digits(hash).text);
}

// Sets each face's styles and light offset from the lighting lump, which is a header with the size
// of a luxel and then each lit face's part. Returns false if the lump does not fit the faces.
static bool point_faces_into_lump(const LightBake *bake) {
    Bsp *bsp = bake->load->bsp;
    Reader lump = reader_over(bsp->lighting.data, bsp->lighting.size);
    bsp->luxel_units = read_f32(&lump);
    read_bytes(&lump, LUMP_HEADER_BYTES - sizeof(float));
    for (size_t i = 0; i < bake->jobs.count; i++) {
        BspFace *face = bake->jobs.items[i].face;
        const uint8_t *header = read_bytes(&lump, FACE_HEADER_BYTES);
        if (!header || !bsp_measure_face(bsp, face))
            return false;
        memcpy(face->styles, header, FACE_STYLES);
        face->light_offset = (int32_t)(lump.position / 3);
        read_bytes(&lump, 3 * bsp_face_luxels(face));
    }
    return !lump.failed && reader_left(&lump) == 0;
}

static double rays_of(const LightBake *bake, const FaceJob *job) {
    const int32_t luxel_samples = bake->baker.samples_per_side * bake->baker.samples_per_side;
    if (baker_uses_one_sample(&bake->baker, job->face))
        return job->rays.each_luxel + job->rays.each_sample + job->rays.each_stride;
    const double width = job->face->luxels[0], height = job->face->luxels[1];
    return (job->rays.each_luxel + job->rays.each_sample * luxel_samples) * width * height +
           job->rays.each_stride * (width / BOUNCE_STRIDE + 1.5) * (height / BOUNCE_STRIDE + 1.5);
}

// Lowers the quality until the bake fits in `allowed` rays: first to one sample for each luxel, and
// then to ever larger luxels. Returns the rays that the bake will take.
static double choose_quality(LightBake *bake, double allowed) {
    Bsp *bsp = bake->load->bsp;
    bsp->luxel_units = bake->baker.lighting->settings.luxel_units;
    for (bake->baker.samples_per_side = 2;; bake->baker.samples_per_side = 1) {
        double rays = 0, luxels = 0;
        for (size_t i = 0; i < bake->jobs.count; i++) {
            FaceJob *job = &bake->jobs.items[i];
            bsp_measure_face(bsp, job->face);
            job->cost = 1 + (uint64_t)rays_of(bake, job);
            rays += rays_of(bake, job);
            luxels += job->face->luxels[0] * job->face->luxels[1];
        }
        if ((rays <= allowed && luxels <= MAX_BAKED_LUXELS) || bsp->luxel_units >= MAX_LUXEL_UNITS)
            return rays;
        bsp->luxel_units *= bake->baker.samples_per_side == 1 ? 2 : 1;
    }
}

static void count_rays(const LightBaker *baker, FaceJob *job) {
    job->rays = face_light_count_rays(baker, job->face);
}

static void bake_face(const LightBaker *baker, FaceJob *job) {
    job->baked = face_light_bake(baker, job->face, job->model);
}

static void find_patches(const LightBaker *baker, FaceJob *job) {
    job->patches =
        face_light_find_patches(baker, job->face, fmaxf(PATCH_SPACING, baker->bsp->luxel_units));
}

typedef void FaceWork(const LightBaker *baker, FaceJob *job);

// One step of the bake, while it runs on all cores.
typedef struct BakePass {
    const LightBake *bake;
    FaceWork *work;
    const char *step; // its name in reports of progress
    uint64_t total_cost;
    atomic_uint_fast64_t done_cost;
    atomic_bool is_cancelled;
} BakePass;

// The pass that this thread has started. Only the loading thread may report progress, and it takes
// its share of the faces like any other.
static _Thread_local const BakePass *own_pass;

static void run_face_job(void *data, uint32_t index) {
    BakePass *pass = data;
    FaceJob *job = &pass->bake->jobs.items[index];
    if (pass->is_cancelled)
        return;
    pass->work(&pass->bake->baker, job);
    const uint64_t done = atomic_fetch_add(&pass->done_cost, job->cost) + job->cost;
    if (own_pass == pass && !map_request_progress(pass->bake->load->request, pass->step,
                                                  (float)((double)done / (double)pass->total_cost)))
        pass->is_cancelled = true;
}

// Does the work for every face. Returns false if the load is cancelled.
static bool run_pass(const LightBake *bake, FaceWork *work, const char *step) {
    BakePass pass = {.bake = bake, .work = work, .step = step};
    for (size_t i = 0; i < bake->jobs.count; i++)
        pass.total_cost += bake->jobs.items[i].cost;
    if (!map_request_progress(bake->load->request, step, 0))
        return false;
    own_pass = &pass;
    run_jobs(NULL, run_face_job, &pass, (uint32_t)bake->jobs.count);
    own_pass = NULL;
    return !pass.is_cancelled;
}

// Counts the rays and chooses the quality. Returns false if the load is cancelled, or if even the
// lowest quality needs too many rays, which it logs.
static bool plan_work(LightBake *bake) {
    if (!run_pass(bake, count_rays, "rays"))
        return false;
    const double rays = choose_quality(bake, RAYS_FOR_A_BAKE);
    if (rays > MAX_RAYS)
        return bsp_load_fail(bake->load,
                             "its lights and shadows are over the limit of a billion rays");
    Map *map = bake->load->map;
    if (bake->load->request->wants_preview_light && rays > RAYS_FOR_A_PREVIEW &&
        !map->has_preview_light) {
        map->has_preview_light = bake->baker.is_preview = true;
        lighting_reduce_for_preview(&bake->lighting);
        return plan_work(bake);
    }
    if (map->has_preview_light)
        choose_quality(bake, RAYS_FOR_A_PREVIEW);
    return true;
}

// Collects the faces' patches. If there are too many, the faint ones are thinned out: each that is
// kept carries the light of those that were dropped before it.
static void gather_patches(LightBake *bake) {
    double total = 0, carried = 0;
    size_t count = 0;
    for (size_t i = 0; i < bake->jobs.count; i++)
        for (size_t k = 0; k < bake->jobs.items[i].patches.count; k++, count++)
            total += bake->jobs.items[i].patches.items[k].level;
    const size_t limit =
        bake->load->map->has_preview_light ? PATCHES_FOR_A_PREVIEW : PATCHES_FOR_A_BAKE;
    const double share = count > limit ? total / (double)limit : 0;
    for (size_t i = 0; i < bake->jobs.count; i++) {
        for (size_t k = 0; k < bake->jobs.items[i].patches.count; k++) {
            MapLight patch = bake->jobs.items[i].patches.items[k];
            if (patch.level < share) {
                if ((carried += patch.level) < share / 2)
                    continue;
                carried -= share;
                patch.level = (float)share;
            }
            patch.range = light_range(&patch, MIN_BOUNCE_LEVEL);
            MUST_PUSH(bake->baker.patches, patch);
        }
    }
}

static bool bake_lump(LightBake *bake) {
    const MapLights *lights = &bake->baker.lighting->lights;
    bool bounces = false;
    for (size_t i = 0; i < lights->count; i++)
        bounces |= lights->items[i].bounce > 0;
    if (!plan_work(bake) || (bounces && !run_pass(bake, find_patches, "bounce")))
        return false;
    gather_patches(bake);
    if ((bounces && !plan_work(bake)) || !run_pass(bake, bake_face, "light"))
        return false;
    Writer *lump = &bake->load->bsp->lighting;
    write_f32(lump, bake->baker.bsp->luxel_units);
    write_u16(lump, 0);
    for (size_t i = 0; i < bake->jobs.count; i++)
        write_bytes(lump, bake->jobs.items[i].baked.data, bake->jobs.items[i].baked.size);
    return point_faces_into_lump(bake) || bsp_load_fail(bake->load, "out of memory");
}

static bool read_cache_or_bake(LightBake *bake) {
    Cache *cache = bake->load->request->cache;
    Writer *lump = &bake->load->bsp->lighting;
    char *key = cache_key(bake);
    wisp_file cached = {0};
    if (cache_read(cache, key, &cached))
        *lump =
            (Writer){.data = (uint8_t *)cached.data, .size = cached.size, .capacity = cached.size};
    bool is_lit = point_faces_into_lump(bake);
    if (!is_lit) {
        writer_free(lump);
        is_lit = bake_lump(bake);
        if (is_lit && !bake->load->map->has_preview_light)
            cache_write(cache, key, lump->data, lump->size);
    }
    free(key);
    return is_lit;
}

bool bake_light(const BspLoad *load) {
    LightBake bake = {.load = load, .baker = {.bsp = load->bsp, .lighting = &bake.lighting}};
    bool is_done = lighting_read(&bake.lighting, load);
    if (is_done && bake.lighting.is_lit) {
        list_jobs(&bake);
        is_done = read_cache_or_bake(&bake);
    }
    lighting_free(&bake.lighting);
    for (size_t i = 0; i < bake.jobs.count; i++) {
        free(bake.jobs.items[i].patches.items);
        writer_free(&bake.jobs.items[i].baked);
    }
    free(bake.baker.patches.items);
    free(bake.baker.casters.items);
    free(bake.jobs.items);
    return is_done;
}
