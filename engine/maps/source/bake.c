// Baking a map's light on all cores, as finely as there is time for, and keeping it in the cache.
// The result is the lighting lump: a header with the size of a luxel, and then each lit face's
// part.
#include "common/hash.h"
#include "engine/files/cache.h"
#include "engine/maps/source/oven.h"
#include "engine/maps/source/source.h"
#include "engine/platform/jobs.h"

// Raise it with any change to what is baked.
enum { BAKE_VERSION = 3 };
enum { LUMP_HEADER_BYTES = 6, MOST_LUXELS = 4 << 20, COARSEST_LUXEL = 256 };
enum { PATCHES_FOR_A_BAKE = 1024, PATCHES_FOR_A_SKETCH = 128 };
static const float PATCH_SPACING = 64;
// A core casts some millions a second.
static const double RAYS_FOR_A_BAKE = 2e8, RAYS_FOR_A_SKETCH = 3e5, MOST_RAYS = 1e9;
static const double RAYS_BETWEEN_REPORTS = 1e6;

typedef struct Job {
    BspFace *face;
    uint32_t model;
    RayCount rays;
    Lights patches;
    Writer baked;
} Job;

typedef struct Bake {
    const BspLoad *load;
    Lighting lighting;
    Oven oven;
    ARRAY(Job) jobs;
    size_t first; // of the jobs now running
} Bake;

static void list_jobs(Bake *bake) {
    Bsp *bsp = bake->load->bsp;
    for (uint32_t model = 0; model < bsp->models.count; model++) {
        const Run faces = bsp->models.items[model].faces;
        for (uint32_t i = faces.first; i < faces.first + faces.count; i++) {
            BspFace *face = &bsp->faces.items[i];
            if (face->edges.count >= 3 && bsp_face_texture(bsp, face)->role <= ROLE_FENCE)
                MUST_PUSH(bake->jobs, (Job){.face = face, .model = model});
        }
        if (bake->oven.lighting->models[model].casts_shadows)
            MUST_PUSH(bake->oven.casters, model);
    }
}

// Of all that the light depends on and nothing else, so that moving a sprite costs no bake.
static char *key_of(const Bake *bake) {
    const Bsp *bsp = bake->load->bsp;
    const Lighting *lighting = bake->oven.lighting;
    Hash hash = hash_bytes((Hash){0}, &lighting->settings, sizeof lighting->settings);
    hash = hash_bytes(hash, lighting->lights.items, lighting->lights.count * sizeof(Light));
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
        hash = hash_bytes(hash, &bake->jobs.items[i].face->edges, sizeof(Run));
    return string_format("light %d %s", BAKE_VERSION, hash_digits(hash).text);
}

// Points the faces into the lump. False if it does not fit them.
static bool adopt_lump(const Bake *bake) {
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

static double rays_of(const Bake *bake, const Job *job) {
    const int32_t samples = bake->oven.across * bake->oven.across;
    if (oven_skimps_on(&bake->oven, job->face))
        return job->rays.each_luxel + job->rays.each_sample + job->rays.each_stride;
    const double width = job->face->luxels[0], height = job->face->luxels[1];
    return (job->rays.each_luxel + job->rays.each_sample * samples) * width * height +
           job->rays.each_stride * (width / BOUNCE_STRIDE + 1.5) * (height / BOUNCE_STRIDE + 1.5);
}

// Gives up smooth edges and then detail, until the work fits. Returns the rays that it will take.
static double choose_quality(Bake *bake, double allowed) {
    Bsp *bsp = bake->load->bsp;
    bsp->luxel_units = bake->oven.lighting->settings.luxel_units;
    for (bake->oven.across = 2;; bake->oven.across = 1) {
        double rays = 0, luxels = 0;
        for (size_t i = 0; i < bake->jobs.count; i++) {
            const Job *job = &bake->jobs.items[i];
            bsp_measure_face(bsp, job->face);
            rays += rays_of(bake, job);
            luxels += job->face->luxels[0] * job->face->luxels[1];
        }
        if ((rays <= allowed && luxels <= MOST_LUXELS) || bsp->luxel_units >= COARSEST_LUXEL)
            return rays;
        bsp->luxel_units *= bake->oven.across == 1 ? 2 : 1;
    }
}

static void count_job(void *data, uint32_t index) {
    const Bake *bake = data;
    Job *job = &bake->jobs.items[bake->first + index];
    job->rays = oven_count_rays(&bake->oven, job->face);
}

static void bake_job(void *data, uint32_t index) {
    const Bake *bake = data;
    Job *job = &bake->jobs.items[bake->first + index];
    job->baked = oven_bake_face(&bake->oven, job->face, job->model);
}

static void patch_job(void *data, uint32_t index) {
    const Bake *bake = data;
    Job *job = &bake->jobs.items[bake->first + index];
    job->patches = oven_find_patches(&bake->oven, job->face,
                                     fmaxf(PATCH_SPACING, bake->oven.bsp->luxel_units));
}

// Runs a job for every face, in batches, between which it reports. `share` is of a whole bake.
static bool run_in_batches(Bake *bake, wisp_job *job, const char *step, double share) {
    double total = 0, done = 0;
    for (size_t i = 0; i < bake->jobs.count; i++)
        total += rays_of(bake, &bake->jobs.items[i]);
    for (size_t end = 0; (bake->first = end) < bake->jobs.count;) {
        if (!bsp_report(bake->load, step, (float)(done / total)))
            return false;
        for (const double goal = done + RAYS_BETWEEN_REPORTS / share;
             end < bake->jobs.count && done < goal;)
            done += rays_of(bake, &bake->jobs.items[end++]);
        run_jobs(NULL, job, bake, (uint32_t)(end - bake->first));
    }
    return true;
}

static bool plan_work(Bake *bake) {
    bake->first = 0;
    run_jobs(NULL, count_job, bake, (uint32_t)bake->jobs.count);
    const double rays = choose_quality(bake, RAYS_FOR_A_BAKE);
    if (rays > MOST_RAYS)
        return bsp_fail(bake->load, "its lights and shadows are over the limit of a billion rays");
    Map *map = bake->load->map;
    if (bake->load->request->is_hurried && rays > RAYS_FOR_A_SKETCH && !map->is_sketch) {
        map->is_sketch = bake->oven.is_rough = true;
        lighting_roughen(&bake->lighting);
        return plan_work(bake);
    }
    if (map->is_sketch)
        choose_quality(bake, RAYS_FOR_A_SKETCH);
    return true;
}

// Too many patches are thinned out: one stands for each equal share of their light.
static void gather_patches(Bake *bake) {
    double total = 0, owed = 0;
    size_t count = 0;
    for (size_t i = 0; i < bake->jobs.count; i++)
        for (size_t k = 0; k < bake->jobs.items[i].patches.count; k++, count++)
            total += bake->jobs.items[i].patches.items[k].level;
    const size_t most = bake->load->map->is_sketch ? PATCHES_FOR_A_SKETCH : PATCHES_FOR_A_BAKE;
    const double share = count > most ? total / (double)most : 0;
    for (size_t i = 0; i < bake->jobs.count; i++) {
        for (size_t k = 0; k < bake->jobs.items[i].patches.count; k++) {
            Light patch = bake->jobs.items[i].patches.items[k];
            if (patch.level < share) {
                if ((owed += patch.level) < share / 2)
                    continue;
                owed -= share;
                patch.level = (float)share;
            }
            patch.reach = light_reach(&patch, FAINTEST_BOUNCE);
            MUST_PUSH(bake->oven.patches, patch);
        }
    }
}

static bool bake_lump(Bake *bake) {
    const Lights *lights = &bake->oven.lighting->lights;
    bool bounces = false;
    for (size_t i = 0; i < lights->count; i++)
        bounces |= lights->items[i].bounce > 0;
    if (!plan_work(bake) || (bounces && !run_in_batches(bake, patch_job, "bounce", 1.0 / 16)))
        return false;
    gather_patches(bake);
    if ((bounces && !plan_work(bake)) || !run_in_batches(bake, bake_job, "light", 1))
        return false;
    Writer *lump = &bake->load->bsp->lighting;
    write_f32(lump, bake->oven.bsp->luxel_units);
    write_u16(lump, 0);
    for (size_t i = 0; i < bake->jobs.count; i++)
        write_bytes(lump, bake->jobs.items[i].baked.data, bake->jobs.items[i].baked.size);
    return adopt_lump(bake) || bsp_fail(bake->load, "out of memory");
}

static bool recall_or_bake(Bake *bake) {
    Cache *cache = bake->load->request->cache;
    Writer *lump = &bake->load->bsp->lighting;
    char *key = key_of(bake);
    wisp_file kept = {0};
    if (cache_read(cache, key, &kept))
        *lump = (Writer){.data = (uint8_t *)kept.data, .size = kept.size, .capacity = kept.size};
    bool is_lit = adopt_lump(bake);
    if (!is_lit) {
        writer_free(lump);
        is_lit = bake_lump(bake);
        if (is_lit && !bake->load->map->is_sketch)
            cache_write(cache, key, lump->data, lump->size);
    }
    free(key);
    return is_lit;
}

bool source_bake(const BspLoad *load) {
    Bake bake = {.load = load, .oven = {.bsp = load->bsp, .lighting = &bake.lighting}};
    bool is_done = lighting_read(&bake.lighting, load);
    if (is_done && bake.lighting.is_lit) {
        list_jobs(&bake);
        is_done = recall_or_bake(&bake);
    }
    lighting_free(&bake.lighting);
    for (size_t i = 0; i < bake.jobs.count; i++) {
        free(bake.jobs.items[i].patches.items);
        writer_free(&bake.jobs.items[i].baked);
    }
    free(bake.oven.patches.items);
    free(bake.oven.casters.items);
    free(bake.jobs.items);
    return is_done;
}
