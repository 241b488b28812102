// Baking a map's light on all cores, as finely as there is time for, and keeping it in the cache.
// The result is the lighting lump: a header with the size of a luxel, and then each lit face's
// part.
#include "common/hash.h"
#include "engine/files/cache.h"
#include "engine/maps/source/oven.h"
#include "engine/maps/source/source.h"
#include "engine/platform/jobs.h"

// Raise it with any change to what is baked.
enum { BAKE_VERSION = 1 };
enum { LUMP_HEADER_BYTES = 6, MOST_LUXELS = 4 << 20, COARSEST_LUXEL = 256 };
// A core casts some millions a second.
static const double RAYS_FOR_A_BAKE = 2e8, RAYS_FOR_A_SKETCH = 5e5, MOST_RAYS = 1e9;
static const double RAYS_BETWEEN_REPORTS = 1e6;

typedef struct Job {
    BspFace *face;
    uint32_t model;
    RayCount rays;
    Writer baked;
} Job;

typedef struct Bake {
    const BspLoad *load;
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
        hash = hash_add(hash, (uint32_t)bsp->leaves.items[i].contents);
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
    return (job->rays.each_luxel + job->rays.each_sample * samples) * job->face->luxels[0] *
           job->face->luxels[1];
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
    bake->jobs.items[index].rays = oven_count_rays(&bake->oven, bake->jobs.items[index].face);
}

static void bake_job(void *data, uint32_t index) {
    const Bake *bake = data;
    Job *job = &bake->jobs.items[bake->first + index];
    job->baked = oven_bake_face(&bake->oven, job->face, job->model);
}

static bool bake_lump(Bake *bake) {
    const BspLoad *load = bake->load;
    Writer *lump = &load->bsp->lighting;
    run_jobs(NULL, count_job, bake, (uint32_t)bake->jobs.count);
    double total = choose_quality(bake, RAYS_FOR_A_BAKE), done = 0;
    load->map->is_sketch = load->request->is_hurried && total > RAYS_FOR_A_SKETCH;
    if (total > MOST_RAYS)
        return bsp_fail(load, "too many lights reach each face: it would take over %.0e rays",
                        MOST_RAYS);
    if (load->map->is_sketch)
        total = choose_quality(bake, RAYS_FOR_A_SKETCH);
    write_f32(lump, load->bsp->luxel_units);
    write_u16(lump, 0);
    for (size_t end = 0; (bake->first = end) < bake->jobs.count;) {
        if (!bsp_report(load, "light", (float)(done / total)))
            return false;
        for (const double goal = done + RAYS_BETWEEN_REPORTS;
             end < bake->jobs.count && done < goal;)
            done += rays_of(bake, &bake->jobs.items[end++]);
        run_jobs(NULL, bake_job, bake, (uint32_t)(end - bake->first));
        for (size_t i = bake->first; i < end; i++) {
            write_bytes(lump, bake->jobs.items[i].baked.data, bake->jobs.items[i].baked.size);
            writer_free(&bake->jobs.items[i].baked);
        }
    }
    return adopt_lump(bake) || bsp_fail(load, "out of memory");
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
    Lighting lighting = {0};
    Bake bake = {.load = load, .oven = {.bsp = load->bsp, .lighting = &lighting}};
    bool is_done = lighting_read(&lighting, load);
    if (is_done && lighting.is_lit) {
        list_jobs(&bake);
        is_done = recall_or_bake(&bake);
    }
    lighting_free(&lighting);
    free(bake.oven.casters.items);
    free(bake.jobs.items);
    return is_done;
}
