#include "engine/inspector/marks.h"

#include "engine/edit/picking.h"
#include "engine/level/placing.h"

enum { CORNER_LENGTH = 9, CORNER_GAP = 3, HINT_HEIGHT = 18, HINT_MARGIN = 8, MOST_DOTS = 200 };

static const vec4s SHADE = {{0.02F, 0.03F, 0.05F, 0.7F}};

static bool project(const Ui *ui, const wisp_view *view, vec3s point, vec2s *at) {
    if (!view_project(view, point, at))
        return false;
    *at = glms_vec2_divs(*at, ui->scale);
    return true;
}

static void add_corners(Ui *ui, UiBox box, float thickness, vec4s color) {
    const float length = fminf(CORNER_LENGTH, fminf(box.width, box.height) / 3),
                half = thickness / 2;
    for (int i = 0; i < 4; i++) {
        const float x = box.x + (i % 2 ? box.width : 0), y = box.y + (i / 2 ? box.height : 0);
        ui_fill(ui,
                (UiBox){x - (i % 2 ? length : 0) - half, y - half, length + thickness, thickness},
                color);
        ui_fill(ui,
                (UiBox){x - half, y - (i / 2 ? length : 0) - half, thickness, length + thickness},
                color);
    }
}

// It goes around all of the sprite's images, so that it stands still while they play.
static void add_selection_box(Ui *ui, const Editor *editor, const wisp_view *view,
                              const wisp_entity *entity) {
    wisp_library *library = editor->level->services->library;
    wisp_entity solid = *entity;
    solid.alpha = 1;
    wisp_pose pose;
    if (wisp_get_pose(library, view, &solid, &pose) != WISP_OK)
        return;
    const vec3s corner = vector_of(pose.quad.corners[0]);
    const vec3s right = glms_vec3_scale_as(glms_vec3_sub(vector_of(pose.quad.corners[1]), corner),
                                           pose.quad.mirrored ? -1 : 1);
    const vec3s down = glms_vec3_normalize(glms_vec3_sub(vector_of(pose.quad.corners[3]), corner));
    const wisp_bounds bounds = entity_bounds(library, entity);
    vec2s least = {{INFINITY, INFINITY}}, most = {{-INFINITY, -INFINITY}}, at;
    for (int i = 0; i < 4; i++) {
        const vec3s point = glms_vec3_muladds(
            right, i % 2 ? bounds.right : -bounds.left,
            glms_vec3_muladds(down, i / 2 ? bounds.down : -bounds.up, vector_of(entity->origin)));
        if (!project(ui, view, point, &at))
            return;
        least = glms_vec2_minv(least, at);
        most = glms_vec2_maxv(most, at);
    }
    const UiBox box = {least.x - CORNER_GAP, least.y - CORNER_GAP,
                       most.x - least.x + 2 * CORNER_GAP, most.y - least.y + 2 * CORNER_GAP};
    add_corners(ui, box, 4, SHADE);
    add_corners(ui, box, 2, UI_ACCENT);
}

// A dotted line shows how high it is, which a picture alone does not.
static void add_height(Ui *ui, const Editor *editor, const wisp_view *view,
                       const wisp_entity *entity) {
    const Anchor floor = find_floor_under(editor->level, entity);
    const vec3s foot = anchor_under(editor->level->services->library, entity, floor.view_yaw).point;
    vec2s from, to;
    if (!floor.is_set || foot.z - floor.point.z < 1 || !project(ui, view, foot, &from) ||
        !project(ui, view, floor.point, &to))
        return;
    const int dots = (int)fminf(glms_vec2_distance(from, to) / 5, MOST_DOTS);
    for (int i = 1; i < dots; i++)
        ui_disc(ui, glms_vec2_lerp(from, to, (float)i / (float)dots), 1, UI_ACCENT);
    ui_disc(ui, to, 3.5F, SHADE);
    ui_disc(ui, to, 2.5F, UI_ACCENT);
}

static void add_lights(Ui *ui, const Editor *editor, const wisp_view *view) {
    const Entities *entities = &editor->level->entities;
    for (size_t i = 0; i < entities->info.count; i++) {
        vec2s at;
        if (!editor_light_mark(editor, view, i, &at))
            continue;
        at = glms_vec2_divs(at, ui->scale);
        const vec3s color = vector_of(entities->info.items[i].light.color);
        if (entities->info.items[i].id == entities->selected)
            ui_disc(ui, at, 8, UI_ACCENT);
        ui_disc(ui, at, 6, UI_BACKGROUND);
        ui_disc(ui, at, 4, glms_vec4(glms_vec3_divs(color, fmaxf(glms_vec3_max(color), 0.01F)), 1));
    }
}

const char *key_bound_to(const Console *console, const char *command) {
    static const char PREFIX[] = "EDIT+";
    for (size_t i = 0; i < console->binds.count; i++) {
        const DictionaryEntry *bind = &console->binds.items[i];
        if (text_equal_nocase(bind->text, command))
            return bind->name + (text_starts_with_nocase(bind->name, PREFIX) ? strlen(PREFIX) : 0);
    }
    return NULL;
}

// They fill rows from the bottom up.
static void add_hints(Ui *ui, const Editor *editor) {
    const char *key = key_bound_to(editor->console, "edit");
    const char *const hints[][2] = {
        {key ? key : "edit 0", "play"}, {"Right drag", "look"}, {"Shift drag", "lift"},
        {"Ctrl drag", "copy"},          {"Wheel", "size"},      {"Shift wheel", "turn"}};
    const size_t count = editor_selection(editor) == INDEX_NONE ? 2 : COUNT_OF(hints);
    UiBox box = {HINT_MARGIN, ui->height - HINT_MARGIN - HINT_HEIGHT, 0, HINT_HEIGHT};
    for (size_t i = 0; i < count; i++) {
        box.width = ui_text_width(hints[i][0]) + ui_text_width(hints[i][1]) + 2 * GLYPH_WIDTH + 4;
        if (box.x + box.width > ui->width - PANEL_UNITS - 2 && box.x > HINT_MARGIN)
            box = (UiBox){HINT_MARGIN, box.y - HINT_HEIGHT - 2, box.width, HINT_HEIGHT};
        const UiBox inside = {box.x + 5, box.y, box.width - 10, box.height};
        ui_rounded(ui, box, 4, SHADE);
        ui_text(ui, inside, ALIGN_LEFT, hints[i][0], UI_ACCENT);
        ui_text(ui, inside, ALIGN_RIGHT, hints[i][1], UI_TEXT);
        box.x += box.width + 2;
    }
}

void marks_add(Ui *ui, const Editor *editor) {
    const Entities *entities = &editor->level->entities;
    const wisp_view view = editor_view(editor);
    const size_t index = editor_selection(editor);
    if (index != INDEX_NONE && entities->drawn.items[index].animation.sprite.id) {
        const wisp_entity *entity = &entities->drawn.items[index];
        if (!anchor_is_flat(&entities->info.items[index].anchor, entities->library, entity))
            add_height(ui, editor, &view, entity);
        add_selection_box(ui, editor, &view, entity);
    }
    add_lights(ui, editor, &view);
    add_hints(ui, editor);
}
