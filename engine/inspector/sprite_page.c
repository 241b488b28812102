#include "engine/edit/actions.h"
#include "engine/edit/images.h"
#include "engine/edit/presets.h"
#include "engine/inspector/picture.h"

enum { LABEL_WIDTH = 66, MOST_WARNINGS = 8, PLAY_WIDTH = 42 };

static void add_scrubber(RowLayout *layout, const wisp_sequence_info *sequence, uint32_t step,
                         bool is_held) {
    Ui *ui = layout->ui;
    const UiBox row = take_row(layout, ROW_HEIGHT);
    UiBox box = {row.x, row.y, ROW_HEIGHT, row.height};
    add_arrow(ui,
              (Control){CONTROL_BUTTON, box, "back", "Holds the image before this one",
                        .command = "scrub -1"},
              true);
    box = (UiBox){box.x + box.width + 2, row.y, PLAY_WIDTH, row.height};
    add_button(ui,
               (Control){CONTROL_BUTTON, box, is_held ? "play" : "hold",
                         "Holds the animation at this image, or plays on", .command = "scrub"},
               is_held ? BUTTON_CHOSEN : BUTTON_PLAIN);
    box = (UiBox){box.x + box.width + 2, row.y, ROW_HEIGHT, row.height};
    add_arrow(ui,
              (Control){CONTROL_BUTTON, box, "forward", "Holds the image after this one",
                        .command = "scrub +1"},
              false);
    char *count = string_format("%u/%u", sequence->steps, sequence->steps);
    box.x += box.width + ROW_GAP;
    box.width = row.x + row.width - box.x - ui_text_width(count) - ROW_GAP;
    free(count);
    add_slider(ui,
               (Control){CONTROL_SLIDER, box, "step", "Holds the animation at one of its images",
                         "scrub ", .range = {0, sequence->steps - 1, .is_whole = true}},
               step, false);
    count = string_format("%u/%u", step + 1, sequence->steps);
    ui_text(ui, row, ALIGN_RIGHT, count, UI_DIM);
    free(count);
}

// Steps through numbered things, which may have names.
static void add_numbered(RowLayout *layout, const RowSpec *row, uint32_t number, uint32_t count,
                         const char *name) {
    if (count < 2)
        return;
    char *shown = string_format("%s%s%u/%u", name, *name ? "  " : "", number + 1, count);
    char *before = string_format("%u", (number + count - 1) % count);
    char *after = string_format("%u", (number + 1) % count);
    stepper_row(layout, row, shown, before, after);
    free(after);
    free(before);
    free(shown);
}

static void add_animation(RowLayout *layout, const Entities *entities, const wisp_entity *entity,
                          const wisp_pose *pose) {
    const wisp_sprite_info *sprite = wisp_get_sprite(entities->library, entity->animation.sprite);
    const uint32_t frame = (uint32_t)entity->animation.frame < sprite->sequence_count
                               ? (uint32_t)entity->animation.frame
                               : 0;
    const uint32_t skin = (uint32_t)entity->skin < sprite->skin_count ? (uint32_t)entity->skin : 0;
    const wisp_sequence_info *sequence =
        wisp_get_sequence(entities->library, entity->animation.sprite, (int32_t)frame);
    if (sequence->steps > 1)
        add_scrubber(layout, sequence, pose->step, entities->is_held);
    add_numbered(layout,
                 &(RowSpec){"sequence", "The animation that this entity plays",
                            .command = "ent selected framerate=0 frame="},
                 frame, sprite->sequence_count, sequence->name);
    add_numbered(layout,
                 &(RowSpec){"view", "Turns the entity so that you see another of its sides",
                            .command = "showview "},
                 pose->view, sequence->rotations, "");
    add_numbered(layout,
                 &(RowSpec){"skin", "The set of layers that this entity shows",
                            .command = "ent selected skin="},
                 skin, sprite->skin_count, sprite->skin_count > 0 ? sprite->skins[skin] : "");
}

static void add_presets(RowLayout *layout) {
    add_heading(layout, "Presets");
    const UiBox row = take_row(layout, ROW_HEIGHT + 4);
    size_t count = 0;
    while (PRESETS[count].name)
        count++;
    for (size_t i = 0; i < count; i++) {
        char *command = string_format("preset selected %s", PRESETS[i].name);
        add_button(layout->ui,
                   (Control){CONTROL_BUTTON, split_row(row, i, count), PRESETS[i].name,
                             PRESETS[i].help, .command = command},
                   BUTTON_PLAIN);
        free(command);
    }
}

static void add_sprite_keys(RowLayout *layout, const Editor *editor, size_t index) {
    const wisp_entity *entity = &editor->level->entities.drawn.items[index];
    // The slider spans 4 to 512 units, however many pixels the art has.
    const wisp_bounds bounds =
        visible_bounds(editor->level->services->library, entity->animation.sprite);
    const double side = fmaxf(bounds.left + bounds.right, bounds.up + bounds.down);
    slider_row(layout,
               &(RowSpec){"size", "This entity's scale, which multiplies the sprite's own",
                          .command = "ent selected scale="},
               (SliderRange){4 / side, 512 / side, .is_logarithmic = true}, entity->scale);
    slider_row(layout,
               &(RowSpec){"turn", "The way that it faces, in degrees", .command = "turn to "},
               (SliderRange){0, 359, .is_whole = true}, editor_turn_of(editor, index));
    slider_row(layout,
               &(RowSpec){"alpha", "How opaque this entity is", .command = "ent selected alpha="},
               (SliderRange){.most = 1}, entity->alpha);
}

static void add_light_keys(RowLayout *layout, const wisp_light *light) {
    slider_row(layout,
               &(RowSpec){"radius", "How far the light reaches, in units",
                          .command = "ent selected radius="},
               (SliderRange){16, 2048, true, true}, light->radius);
    color_rows(layout, &(RowSpec){"color", "1 is full light", .command = "ent selected color="},
               light->color, 2);
    switch_row(layout,
               &(RowSpec){"shadow", "Whether sprites cast shadows in this light",
                          .command = "ent selected shadow="},
               light->shadow, light->shadow ? "0" : "1");
}

static void add_actions(RowLayout *layout) {
    static const Control ACTIONS[] = {
        {CONTROL_BUTTON, .label = "Copy", .help = "Puts a copy beside it", .command = "duplicate"},
        {CONTROL_BUTTON, .label = "To floor", .help = "Stands it on the floor below",
         .command = "tofloor"},
        {CONTROL_BUTTON, .label = "Delete", .help = "Removes this entity",
         .command = "remove selected"},
    };
    const UiBox row = take_row(layout, ROW_HEIGHT);
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        Control control = ACTIONS[i];
        control.box = split_row(row, i, COUNT_OF(ACTIONS));
        add_button(layout->ui, control, BUTTON_PLAIN);
    }
}

// Each warning begins with the sprite's name, which the header has already.
static void add_warnings(RowLayout *layout, const wisp_sprite_info *sprite) {
    if (sprite->warning_count > 0)
        add_heading(layout, "Warnings");
    for (uint32_t i = 0; i < MIN(sprite->warning_count, MOST_WARNINGS); i++) {
        const char *text = sprite->warnings[i], *rest = strstr(text, ": ");
        add_note(layout,
                 rest && strncmp(text, sprite->name, strlen(sprite->name)) == 0 ? rest + 2 : text,
                 UI_WARNING);
    }
    if (sprite->warning_count > MOST_WARNINGS)
        add_note(layout, "The console has more.", UI_DIM);
}

void add_sprite_page(RowLayout *layout, const Editor *editor, PictureTool tool) {
    const Entities *entities = &editor->level->entities;
    const size_t index = editor_selection(editor);
    layout->label_width = LABEL_WIDTH;
    const wisp_light *light = &entities->info.items[index].light;
    wisp_pose pose;
    const bool has_pose = editor_selection_pose(editor, &pose);
    if (has_pose) {
        add_picture_rows(layout, entities->library, &pose, tool);
        add_animation(layout, entities, &entities->drawn.items[index], &pose);
        add_presets(layout);
    }
    add_heading(layout, "This entity");
    if (light->radius > 0)
        add_light_keys(layout, light);
    else
        add_sprite_keys(layout, editor, index);
    add_actions(layout);
    if (has_pose)
        add_warnings(layout, wisp_get_sprite(entities->library, editor_selected_sprite(editor)));
}
