// The public calls that let a host order the blended sprites against its own glass and water.
#include "renderer/back/sprite_pass.h"
#include "renderer/frame.h"

static const wisp_weighting USUAL_WEIGHTING = {.scale = 0.03F,
                                               .alpha_power = 1,
                                               .distance = 2000,
                                               .depth_power = 4,
                                               .least = 0.01F,
                                               .most = 3000};

// The blended sprites are sorted from far to near. This counts the entries at that depth or beyond.
static uint32_t count_from_depth(const wisp_renderer *renderer, const SpriteBatch *batch,
                                 float depth) {
    const FrameTexels *frame = renderer->scene.blended.frame;
    uint32_t low = 0, high = batch->entry_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const Instance *instance =
            frame_instance(frame, frame_entry(frame, batch->first_entry + middle)->reference);
        if (camera_depth(&renderer->camera, vec3_of(instance->origin)) >= depth)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

wisp_status wisp_draw_blended_slice(wisp_renderer *renderer, float nearest, float farthest) {
    const PublicCall call = THIS_CALL(renderer);
    if (!check_frame(call, renderer) ||
        !CHECK_ARGUMENT(call, nearest <= farthest, "nearest is over farthest, or one is NaN"))
        return WISP_ERROR_ARGUMENT;
    renderer->is_mid_frame &= nearest > 0;
    BatchList slice = renderer->scene.blended;
    if (slice.batch_count == 0)
        return WISP_OK;
    SpriteBatch *batch = &slice.batches[0];
    const uint32_t first =
        farthest > 0 ? count_from_depth(renderer, batch, farthest) : batch->entry_count;
    const uint32_t end =
        nearest > 0 ? count_from_depth(renderer, batch, nearest) : batch->entry_count;
    if (end <= first)
        return WISP_OK;
    batch->first_entry += first;
    batch->entry_count = end - first;
    const PassView pass = frame_pass(renderer);
    return draw_batch_list(renderer, &pass, &slice, DEPTH_TEST, &renderer->stats.sprite_draws);
}

static BatchList unordered_list(const wisp_renderer *renderer) {
    BatchList list = renderer->scene.blended;
    list.batches[0].features |= FEATURE_UNORDERED;
    return list;
}

static const BlendState SUM = {{GL_ONE, GL_ONE, GL_ONE, GL_ONE}, {GL_FUNC_ADD, GL_FUNC_ADD}};
static const BlendState PRODUCT = {
    {GL_ZERO, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA}, {GL_FUNC_ADD, GL_FUNC_ADD}};

// Before OpenGL 4.0 both buffers have the same blend function, so each needs a draw of its own.
static wisp_status draw_into_both(wisp_renderer *renderer, const PassView *pass,
                                  const BatchList *list) {
    RenderBackend *backend = &renderer->backend;
    const GlContext *context = &backend->context;
    uint32_t *draws = &renderer->stats.sprite_draws;
    gl_set_blend(context, SUM);
    if (!gl_blends_each_buffer(context)) {
        const wisp_status status = sprite_pass_draw(backend, pass, list, draws);
        context->calls.ColorMaski(0, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        context->calls.ColorMaski(1, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        gl_set_blend(context, PRODUCT);
        return first_error(status, sprite_pass_draw(backend, pass, list, draws));
    }
    const BlendState saved = gl_swap_buffer_blend(context, 1, PRODUCT);
    context->calls.ColorMaski(1, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    const wisp_status status = sprite_pass_draw(backend, pass, list, draws);
    gl_swap_buffer_blend(context, 1, saved);
    return status;
}

wisp_status wisp_draw_weighted(wisp_renderer *renderer, const wisp_weighting *weighting) {
    const PublicCall call = THIS_CALL(renderer);
    weighting = weighting ? weighting : &USUAL_WEIGHTING;
    if (!check_frame(call, renderer) || !CHECK_RESERVED(call, weighting->reserved) ||
        !CHECK_ARGUMENT(
            call,
            weighting->distance > 0 && weighting->least > 0 && weighting->most >= weighting->least,
            "weighting->distance and least must be over 0, and most must be at least that"))
        return WISP_ERROR_ARGUMENT;
    const BatchList list = unordered_list(renderer);
    if (list.batch_count == 0)
        return WISP_OK;
    PassView pass = frame_pass(renderer);
    pass.weighting = weighting;
    const GlState saved = gl_save_state(&renderer->backend.context);
    const wisp_status begun = begin_sprite_pass(renderer, &pass, &list, DEPTH_TEST);
    const wisp_status drawn = draw_into_both(renderer, &pass, &list);
    gl_restore_state(&renderer->backend.context, &saved);
    return first_error(drawn, begun);
}

wisp_status wisp_draw_additive(wisp_renderer *renderer) {
    if (!check_frame(THIS_CALL(renderer), renderer))
        return WISP_ERROR_ARGUMENT;
    renderer->is_mid_frame = false;
    const BatchList list = unordered_list(renderer);
    const PassView pass = frame_pass(renderer);
    return draw_batch_list(renderer, &pass, &list, DEPTH_TEST, &renderer->stats.sprite_draws);
}
