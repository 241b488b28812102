#include "engine/inspector/picture.h"

enum { PICTURE_HEIGHT = 143, CHECKER_SIDE = 13, MARGIN = 6 };

static const vec4s CHECKER_COLORS[] = {{{0.1F, 0.115F, 0.16F, 1}}, {{0.13F, 0.15F, 0.2F, 1}}};
static const vec4s CANVAS_COLOR = {{1, 1, 1, 0.16F}}, ORIGIN_COLOR = {{1, 0.4F, 0.35F, 1}};

static const struct {
    const char *label, *help, *command;
} TOOLS[TOOL_COUNT] = {
    [TOOL_ORIGIN] = {"origin",
                     "Click or drag on the picture to set the point that sits on the entity",
                     "setorigin "},
    [TOOL_KEY_COLOR] =
        {"key colour",
         "Click a colour in the picture to make it clear. Its tolerance is under Settings",
         "setkeycolor "},
};

static void add_checker(Ui *ui, UiBox box) {
    ui_fill(ui, box, CHECKER_COLORS[0]);
    for (int row = 0; row < (int)box.height / CHECKER_SIDE; row++)
        for (int column = row % 2; column < (int)box.width / CHECKER_SIDE; column += 2)
            ui_fill(ui,
                    (UiBox){box.x + (float)(column * CHECKER_SIDE),
                            box.y + (float)(row * CHECKER_SIDE), CHECKER_SIDE, CHECKER_SIDE},
                    CHECKER_COLORS[1]);
}

static void add_outline(Ui *ui, UiBox box, vec4s color) {
    ui_fill(ui, (UiBox){box.x - 1, box.y - 1, box.width + 2, 1}, color);
    ui_fill(ui, (UiBox){box.x - 1, box.y + box.height, box.width + 2, 1}, color);
    ui_fill(ui, (UiBox){box.x - 1, box.y, 1, box.height}, color);
    ui_fill(ui, (UiBox){box.x + box.width, box.y, 1, box.height}, color);
}

// Its lines cross the whole picture, so that one of them shows even if the origin is outside it.
static void add_origin(Ui *ui, UiBox box, vec2s origin) {
    vec4s faint = ORIGIN_COLOR;
    faint.w = 0.45F;
    if (box_contains(box, (vec2s){{box.x, origin.y}}))
        ui_fill(ui, (UiBox){box.x, origin.y - 0.5F, box.width, 1}, faint);
    if (box_contains(box, (vec2s){{origin.x, box.y}}))
        ui_fill(ui, (UiBox){origin.x - 0.5F, box.y, 1, box.height}, faint);
    if (box_contains(box, origin)) {
        ui_disc(ui, origin, 4, UI_BACKGROUND);
        ui_disc(ui, origin, 3, ORIGIN_COLOR);
    }
}

// The sprite's bounds fill the box, so the images line up as they do in the map.
static void add_picture(Ui *ui, UiBox box, const wisp_library *library, const wisp_pose *pose,
                        PictureTool tool) {
    const wisp_sprite_info *sprite = wisp_get_sprite(library, pose->sprite);
    const wisp_image_info *image = wisp_get_image(library, pose->sprite, pose->quad.image);
    const wisp_bounds bounds = sprite->bounds;
    const float zoom = fminf((box.width - 2 * MARGIN) / (bounds.left + bounds.right),
                             (box.height - 2 * MARGIN) / (bounds.up + bounds.down));
    const vec2s origin = {{box.x + (box.width + zoom * (bounds.left - bounds.right)) / 2,
                           box.y + (box.height + zoom * (bounds.up - bounds.down)) / 2}};
    const float across = zoom * (float)sprite->scale * (pose->quad.mirrored ? -1.0F : 1.0F);
    const float down = zoom * (float)(sprite->scale * sprite->aspect);
    const UiBox track = {origin.x - across * (float)image->origin[0],
                         origin.y - down * (float)image->origin[1], across * (float)image->width,
                         down * (float)image->height};
    const UiBox canvas = {fminf(track.x, track.x + track.width), track.y, fabsf(track.width),
                          track.height};
    add_checker(ui, box);
    add_outline(ui, canvas, CANVAS_COLOR);
    ui_picture(ui, canvas,
               (wisp_picture){pose->sprite, pose->quad.image, .color = {1, 1, 1, 1},
                              .mirrored = pose->quad.mirrored});
    add_origin(ui, box, origin);
    char *suffix = string_format(" %u", pose->quad.image);
    ui_add_control(ui, (Control){CONTROL_PICTURE, tool == TOOL_ORIGIN ? box : canvas,
                                 TOOLS[tool].label, TOOLS[tool].help, TOOLS[tool].command, suffix,
                                 track, .image_size = {{(float)image->width, (float)image->height}},
                                 .snaps_to_corners = tool == TOOL_ORIGIN});
    free(suffix);
}

void add_picture_rows(RowLayout *layout, const wisp_library *library, const wisp_pose *pose,
                      PictureTool tool) {
    add_picture(layout->ui, take_row(layout, PICTURE_HEIGHT), library, pose, tool);
    const UiBox row = begin_row(layout, &(RowSpec){.label = "click sets"});
    for (PictureTool each = 0; each < TOOL_COUNT; each++)
        add_button(layout->ui,
                   (Control){CONTROL_TOOL, split_row(row, each, TOOL_COUNT), TOOLS[each].label,
                             TOOLS[each].help, .tool = (int32_t)each},
                   each == tool ? BUTTON_CHOSEN : BUTTON_PLAIN);
}
