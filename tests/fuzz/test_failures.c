// Fails the nth allocation, for every n: in the process, and then in the driver. The call must give
// WISP_ERROR_MEMORY or the whole result, and work when it is tried again. ASan finds the leaks.
#include "common/hash.h"
#include "tests/fuzz/allocations.h"
#include "tests/fuzz/fake_gl.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/use_sprite.h"

#include <wisp/layers.h>
#include <wisp/set.h>
#include <wisp/shadow.h>

typedef struct FailureTrial {
    FuzzInput files;
    const char *name;
    wisp_host host;
    wisp_library *library;
    wisp_renderer *renderer;
    wisp_sprite sprite;
    Hash result;
} FailureTrial;

// A scenario makes only what the trial still lacks, so that it can run again after a failure.
typedef wisp_status Scenario(FailureTrial *trial);

static Hash digest(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    const double facts[] = {
        info->scale,          info->blend,        info->damaged,
        info->sequence_count, info->region_count, info->skin_count,
        info->bounds.left,    info->bounds.up,    wisp_get_sequence(library, sprite, 0)->cycle};
    Hash hash = hash_bytes((Hash){0}, facts, sizeof facts);
    const wisp_image_info *image;
    for (uint32_t i = 0; (image = wisp_get_image(library, sprite, i)); i++)
        hash = hash_bytes(hash, image->pixels, sizeof(Rgba) * image->width * image->height);
    return hash;
}

static wisp_status load_with(FailureTrial *trial, uint32_t flags) {
    wisp_status status =
        trial->library ? WISP_OK : wisp_create_library(&trial->host, &trial->library);
    return status ? status : wisp_load_sprite(trial->library, trial->name, flags, &trial->sprite);
}

static wisp_status load(FailureTrial *trial) {
    const wisp_status status = load_with(trial, WISP_LOAD_KEEP_PIXELS);
    trial->result = status ? trial->result : digest(trial->library, trial->sprite);
    return status;
}

static wisp_status load_on_demand(FailureTrial *trial) {
    wisp_status status = load_with(trial, WISP_LOAD_KEEP_PIXELS | WISP_LOAD_ON_DEMAND);
    if (status != WISP_OK)
        return status;
    wisp_finish_loads(trial->library);
    for (wisp_load_event event; wisp_poll_load(trial->library, &event);)
        status = event.status;
    return status ? status : load(trial);
}

static wisp_status change_and_reload(FailureTrial *trial) {
    wisp_status status = load(trial);
    status = status ? status : wisp_reload_sprite(trial->library, trial->sprite);
    status = status ? status : wisp_set_setting(trial->library, trial->sprite, "origin", "[5, 3]");
    status = status ? status : wisp_set_setting(trial->library, trial->sprite, "scale", "3");
    return status ? status : load(trial);
}

static wisp_status find_owners(FailureTrial *trial) {
    const wisp_status status =
        trial->library ? WISP_OK : wisp_create_library(&trial->host, &trial->library);
    return status ? status : find_tree_owners(trial->library, &trial->result);
}

static wisp_status start_renderer(FailureTrial *trial) {
    const wisp_status status = load_with(trial, 0);
    return status || trial->renderer ? status
                                     : create_fake_renderer(trial->library, &trial->renderer);
}

static wisp_status play_and_draw(FailureTrial *trial) {
    wisp_status status = start_renderer(trial);
    status = status ? status : use_sprite(trial->library, trial->renderer, trial->sprite);
    if (status == WISP_OK)
        trial->result = hash_number((Hash){0}, wisp_get_stats(trial->renderer)->sprites);
    return status;
}

static wisp_status draw_passes(wisp_renderer *renderer, wisp_world *world, wisp_sprite sprite) {
    const wisp_entity entity = wisp_make_entity(sprite, 0);
    const wisp_view view = plain_view();
    wisp_status status = wisp_prepare_frame(renderer, &view, &entity, 1);
    status = status ? status : wisp_draw_shadows(renderer, world);
    status = status ? status : wisp_draw_world(renderer, world, NULL, WISP_ALL_SURFACES);
    status = status ? status : wisp_darken_frame(renderer, 1);
    status = status ? status : wisp_draw_translucent(renderer, world, NULL, WISP_ALL_SURFACES);
    status = status ? status : wisp_draw_casters(renderer, &view, WISP_LIGHT_POINT, &entity, 1);
    status = status ? status : wisp_draw_shadow_maps(renderer, view.viewport);
    return status ? status : wisp_draw_atlas(renderer, view.viewport);
}

static wisp_status draw_world(FailureTrial *trial) {
    static const uint8_t TEXELS[2 * 2 * 4] = {1};
    static const wisp_vertex VERTICES[] = {
        {.position = {0, 0, -9}}, {.position = {9, 0, -9}}, {.position = {0, 9, -9}}};
    static const wisp_surface SURFACES[] = {
        {0, 3, .material = 0}, {0, 3, .material = 1}, {0, 3, .material = 2}};
    static const wisp_material MATERIALS[] = {
        {WISP_MATERIAL_LIT, 2, 2, .pixels = TEXELS},
        {WISP_MATERIAL_LIQUID, 2, 2, TEXELS, .clearness = 0.5F},
        {WISP_MATERIAL_PICTURE, 2, 2, .pixels = TEXELS}};
    const wisp_world_desc desc = {
        VERTICES, (const uint32_t[]){0, 1, 2}, SURFACES, MATERIALS, 3, 3, 3, 3, TEXELS,
        2,        .lightmap_height = 2};
    wisp_world *world = NULL;
    wisp_status status = start_renderer(trial);
    status = status ? status : wisp_create_world(trial->renderer, &desc, &world);
    status = status ? status : draw_passes(trial->renderer, world, trial->sprite);
    if (world)
        wisp_destroy_world(trial->renderer, world);
    return status;
}

static uint32_t full_light(void *user, const float origin[3],
                           wisp_light_part parts[WISP_MAX_LIGHT_PARTS]) {
    (void)user, (void)origin;
    parts[0] = (wisp_light_part){{1, 1, 1}, .style = 0};
    return 1;
}

// A frame that fails is prepared again with the same set, which must have lost nothing.
static wisp_status draw_set(FailureTrial *trial) {
    enum { MEMBERS = 300, ROUNDS = 2 };
    wisp_set *set = NULL;
    wisp_view view = plain_view();
    view.sets = &set;
    view.set_count = 1;
    view.styled_light = full_light;
    wisp_status status = start_renderer(trial);
    status = status ? status : wisp_set_setting(trial->library, trial->sprite, "lit", "true");
    status = status ? status : wisp_create_set(trial->renderer, &set);
    for (uint32_t i = 1; status == WISP_OK && i <= ROUNDS * MEMBERS; i++) {
        const wisp_entity entity = wisp_make_entity(trial->sprite, 0);
        status = wisp_add_member(set, &entity, NULL);
        if (status != WISP_OK || i % MEMBERS != 0)
            continue;
        status = wisp_prepare_frame(trial->renderer, &view, NULL, 0);
        if (status != WISP_OK && wisp_prepare_frame(trial->renderer, &view, NULL, 0) == WISP_OK)
            assert_int_equal(wisp_get_stats(trial->renderer)->sprites, i);
        trial->result = hash_number((Hash){0}, wisp_get_stats(trial->renderer)->sprites);
    }
    status = status ? status : wisp_draw_cutouts(trial->renderer);
    status = status ? status : wisp_draw_blended(trial->renderer);
    wisp_destroy_set(trial->renderer, set);
    return status;
}

static wisp_status paint_layers(FailureTrial *trial) {
    const wisp_file *file = &trial->files.files[0];
    uint8_t pixels[6 * 4 * 4] = {0};
    wisp_layers *layers = NULL;
    wisp_status status = wisp_open_layers(&trial->host, "a", file->data, file->size, &layers);
    status = status ? status : wisp_paint_layers(layers, (bool[]){true, true, true, true}, pixels);
    trial->result = hash_bytes((Hash){0}, pixels, sizeof pixels);
    wisp_close_layers(layers);
    return status;
}

static void end_trial(FailureTrial *trial) {
    wisp_destroy_renderer(trial->renderer);
    wisp_destroy_library(trial->library);
    assert_int_equal(fake_gl.objects, 0);
}

typedef enum ScarceResource { MEMORY, DRIVER_MEMORY } ScarceResource;

// Returns false once the scenario makes too few allocations to reach the one that should fail.
static bool fail_nth(FailureTrial trial, Scenario *scenario, ScarceResource scarce, size_t n,
                     bool stays_failing) {
    const Hash expected = trial.result;
    limit_allocations(scarce == MEMORY ? (AllocationLimits){n, stays_failing, 0}
                                       : (AllocationLimits){0});
    fake_gl =
        scarce == MEMORY ? (FakeGl){0} : (FakeGl){.failing = n, .stays_failing = stays_failing};
    const wisp_status status = scenario(&trial);
    const bool has_failed = end_allocation_limits().refused + fake_gl.refused > 0;
    const bool must_fail = fake_gl.refused > fake_gl.refused_arrays; // fewer pages may do
    const bool is_unnoticed = fake_gl.has_error;
    fake_gl = (FakeGl){.objects = fake_gl.objects};
    const bool is_right = status ? status == WISP_ERROR_MEMORY && has_failed
                                 : hash_equal(trial.result, expected) && !must_fail;
    wisp_sprite skin;
    if (trial.library && wisp_load_skin(trial.library, trial.sprite, 1, &skin) == WISP_OK)
        assert_non_null(wisp_get_sprite(trial.library, skin));
    if (status != WISP_OK && trial.library) // for what now draws as a placeholder
        wisp_reload_sprite(trial.library, trial.sprite);
    const wisp_status again = scenario(&trial);
    const char *fault = !is_right                                      ? "gave a wrong result"
                        : is_unnoticed                                 ? "left a GL error"
                        : again || !hash_equal(trial.result, expected) ? "did not recover"
                                                                       : NULL;
    end_trial(&trial);
    require(!fault, "%s: when allocation %zu%s failed, it %s, with %s", trial.name, n,
            stays_failing ? " and the rest" : "", fault, wisp_status_name(status));
    return has_failed;
}

static void fail_each(FailureTrial trial, Scenario *scenario, ScarceResource scarce) {
    trial.host = trial.files.names == FOLDER_TARGET.files ? folder_host(&trial.files)
                                                          : bundle_host(&trial.files);
    FailureTrial whole = trial;
    fake_gl = (FakeGl){0};
    assert_int_equal(scenario(&whole), WISP_OK);
    trial.result = whole.result;
    end_trial(&whole);
    size_t n = 1;
    while (fail_nth(trial, scenario, scarce, n, false) &&
           fail_nth(trial, scenario, scarce, n, true))
        n++;
    require(n > 3, "%s: only %zu allocations could be failed", trial.name, n - 1);
}

// Tries one in every `stride` of the target's seeds.
static void fail_seeds(const FuzzTarget *target, size_t stride, Scenario *scenario) {
    Seeds seeds = {0};
    target->seed(&seeds);
    for (size_t i = 0; i < seeds.count; i += stride) {
        FuzzInput files = fuzz_input_open(target, seeds.items[i].data, seeds.items[i].size);
        const char *name = target == &PALETTED_TARGET ? name_paletted(&files) : files.names[0];
        FailureTrial trial = {.files = files, .name = name};
        if (target == &SETTINGS_TARGET)
            trial.name =
                place_json(&trial.files, files.files[0],
                           strstr(writer_text(&seeds.items[i]), "b.png") ? AS_SPRITE : BESIDE_PNG);
        if (target == &FOLDER_TARGET)
            trial.name = open_folder_tree(&files);
        fail_each(trial, scenario, MEMORY);
        fuzz_input_close(&files);
    }
    seeds_free(&seeds);
}

static void fail_figure(Scenario *scenario, ScarceResource scarce) {
    Writer json = quoted("{'shadow': true, 'soft': 4, 'lit': true, 'interpolate': true,"
                         " 'normal': 'auto', 'brightmap': 'fullbright',"
                         " 'skins': {'bare': [0], 'dressed': {'layers': [0, 1], 'hue': 9}}}");
    FailureTrial trial = {0};
    trial.name = place_json(&trial.files, (wisp_file){.data = json.data, .size = json.size},
                            BESIDE_ASEPRITE);
    fail_each(trial, scenario, scarce);
    writer_free(&json);
}

TEST(each_format_loads) {
    fail_seeds(&GIF_TARGET, 2, load);
    fail_seeds(&PNG_TARGET, 2, load);
    fail_seeds(&ASEPRITE_TARGET, 3, load);
    fail_seeds(&PALETTED_TARGET, 1, load);
    fail_seeds(&STILLS_TARGET, 2, load);
    fail_seeds(&ATLAS_TARGET, 1, load);
    fail_seeds(&QUAKE_PICTURES_TARGET, 1, load);
}

TEST(settings_and_sheets_load) {
    fail_seeds(&SETTINGS_TARGET, 1, load);
}

TEST(folders_patterns_and_mods_load) {
    fail_seeds(&FOLDER_TARGET, 1, load);
}

TEST(files_find_their_owners) {
    fail_seeds(&FOLDER_TARGET, 1, find_owners);
}

TEST(a_sprite_loads_on_demand) {
    fail_figure(load_on_demand, MEMORY);
}

TEST(a_sprite_is_reloaded_and_given_settings) {
    fail_figure(change_and_reload, MEMORY);
}

TEST(layers_are_painted) {
    fail_figure(paint_layers, MEMORY);
}

TEST(skins_and_playbacks_are_drawn) {
    fail_figure(play_and_draw, MEMORY);
}

TEST(a_world_is_drawn) {
    fail_figure(draw_world, MEMORY);
}

TEST(a_set_is_drawn) {
    fail_figure(draw_set, MEMORY);
}

TEST(the_driver_runs_out_for_sprites) {
    fail_figure(play_and_draw, DRIVER_MEMORY);
}

TEST(the_driver_runs_out_for_a_world) {
    fail_figure(draw_world, DRIVER_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_loads),
        cmocka_unit_test(settings_and_sheets_load),
        cmocka_unit_test(folders_patterns_and_mods_load),
        cmocka_unit_test(files_find_their_owners),
        cmocka_unit_test(a_sprite_loads_on_demand),
        cmocka_unit_test(a_sprite_is_reloaded_and_given_settings),
        cmocka_unit_test(layers_are_painted),
        cmocka_unit_test(skins_and_playbacks_are_drawn),
        cmocka_unit_test(a_world_is_drawn),
        cmocka_unit_test(a_set_is_drawn),
        cmocka_unit_test(the_driver_runs_out_for_sprites),
        cmocka_unit_test(the_driver_runs_out_for_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
