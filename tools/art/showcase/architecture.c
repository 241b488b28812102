#include "tools/art/showcase/architecture.h"

const Arch DOOR = {.half_width = 48, .spring = 80, .point = 16, .rim = 12};

static int arch_pieces(Arch arch) {
    return arch.half_width > 100 ? 5 : 3;
}

// Returns a corner of the curve on one side, as (y, z). Corner 0 is where the curve begins, and
// `outward` is the distance from the opening.
static vec2s arch_corner(Arch arch, int corner, float side, float outward) {
    const float radius = arch.half_width + arch.point + outward;
    const float angle = acosf(arch.point / radius) * corner / arch_pieces(arch);
    return V2(side * (radius * cosf(angle) - arch.point), arch.spring + radius * sinf(angle));
}

// The vault ends inside the rim, so that no face of one lies on a face of the other.
void build_vault(LocalSpace space, BrushMaterial material, Arch arch, float length, float top) {
    for (int i = 0; i < 2 * arch_pieces(arch); i++) {
        const vec2s low = arch_corner(arch, i / 2, i % 2 ? 1 : -1, arch.rim / 2);
        const vec2s high = arch_corner(arch, i / 2 + 1, i % 2 ? 1 : -1, arch.rim / 2);
        brush_extrusion(space, material, (vec2s[]){low, high, V2(high.x, top), V2(low.x, top)}, 0,
                        length);
    }
}

void build_rim(LocalSpace space, Arch arch, float near, float far) {
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < arch_pieces(arch); i++)
            brush_extrusion(space, DRESSED,
                            (vec2s[]){arch_corner(arch, i, side, 0),
                                      arch_corner(arch, i + 1, side, 0),
                                      arch_corner(arch, i + 1, side, arch.rim),
                                      arch_corner(arch, i, side, arch.rim)},
                            near, far);
        if (arch.sill < arch.spring)
            brush_box(space, DRESSED, V3(near, side * arch.half_width, arch.sill),
                      V3(far, side * (arch.half_width + arch.rim), arch.spring));
    }
}

void build_wall(LocalSpace space, Wall wall) {
    brush_box(space, wall.material, V3(0, -wall.width / 2, 0),
              V3(wall.thickness, wall.width / 2, wall.height));
}

void build_wall_with_arch(LocalSpace space, Wall wall, Arch arch) {
    const float half = arch.half_width + arch.rim / 2, outer = arch.half_width + arch.rim + 4;
    for (int side = -1; side <= 1; side += 2)
        brush_box(space, wall.material, V3(0, side * half, 0),
                  V3(wall.thickness, side * wall.width / 2, wall.height));
    if (arch.sill > 0) {
        brush_box(space, wall.material, V3(0, -half, 0), V3(wall.thickness, half, arch.sill - 8));
        brush_box(space, DRESSED, V3(-8, -outer, arch.sill - 8),
                  V3(wall.thickness + 4, outer, arch.sill));
    }
    build_vault(space, wall.material, arch, wall.thickness, wall.height);
    build_rim(space, arch, -4, wall.thickness + 4);
}

static void close_opening(LocalSpace space, Wall wall, Arch arch, BrushMaterial material) {
    const float half = arch.half_width + arch.rim;
    brush_box(space, material, V3(wall.thickness, -half, arch.sill - 8),
              V3(wall.thickness + 16, half, arch_corner(arch, arch_pieces(arch), 1, arch.rim).y));
}

void build_niche(LocalSpace space, Wall wall, Arch arch, BrushMaterial back) {
    build_wall_with_arch(space, wall, arch);
    close_opening(space, wall, arch, back);
}

void build_window(LocalSpace space, Wall wall, Arch arch) {
    build_niche(space, wall, arch, SKY);
    brush_box(space, DRESSED, V3(12, -4, arch.sill),
              V3(20, 4, arch_corner(arch, arch_pieces(arch), 1, 0).y));
    brush_box(space, DRESSED, V3(14, -arch.half_width, arch.spring - 8),
              V3(18, arch.half_width, arch.spring));
}

void build_passage(LocalSpace space, float length, float drop) {
    enum { TOP = 160, STEP = 12 };
    const float half = DOOR.half_width + DOOR.rim / 2;
    const int treads = 1 + (int)(drop / STEP);
    for (int side = -1; side <= 1; side += 2)
        brush_box(space, STONE, V3(0, side * half, -drop),
                  V3(length, side * (half + THICKNESS), TOP));
    build_vault(space, BRICK, DOOR, length, TOP);
    for (int i = 0; i < treads; i++)
        brush_box(space, FLAGSTONES, V3(length * i / treads, -half, -drop - THICKNESS),
                  V3(length * (i + 1) / treads, half, -STEP * i));
}

void build_band(LocalSpace space, float width, float z) {
    brush_box(space, TRIM, V3(-6, -width / 2, z), V3(0, width / 2, z + 16));
}

void build_pillar(LocalSpace space, float radius, float height) {
    const float wide = radius + 8;
    brush_box(space, DRESSED, V3(-wide, -wide, 0), V3(wide, wide, 12));
    brush_cylinder(space, DRESSED, V2(wide - 1, 12), V2(radius, 22));
    brush_cylinder(space, DRESSED, V2(radius, 22), V2(radius, height - 28));
    brush_cylinder(space, DRESSED, V2(radius, height - 28), V2(wide - 1, height - 16));
    brush_box(space, TRIM, V3(-wide, -wide, height - 16), V3(wide, wide, height));
}

LocalSpace build_pedestal(LocalSpace space, float height) {
    brush_cylinder(space, DRESSED, V2(22, 0), V2(17, 6));
    brush_cylinder(space, TRIM, V2(14, 6), V2(14, height - 6));
    brush_cylinder(space, DRESSED, V2(17, height - 6), V2(22, height));
    return space_at(space, 0, 0, height, 0);
}

void place_light(LocalSpace space, const char *color, int light, float wait) {
    place_entity(space, "light", "light=%d|wait=%g|_color=%s", light, wait, color);
}

// Picks one of Quake's two flickering styles, so that neighbours differ.
static int flicker_at(LocalSpace space) {
    return space.origin.y > 0 ? 1 : 6;
}

// The light stands off from the flame, or it would only graze the wall.
void place_torch(LocalSpace space) {
    brush_box(space, METAL, V3(-2, -4, -22), V3(0, 4, -6));
    brush_box(space, METAL, V3(-9, -1, -15), V3(-2, 1, -13));
    place_entity(space_at(space, -11, 0, 0, 0), "misc_sprite", "model=gfx/samples/torch.webp");
    place_entity(space_at(space, -28, 0, 12, 0), "light",
                 "light=260|wait=1.1|_color=1 0.62 0.3|style=%d", flicker_at(space));
}

void place_brazier(LocalSpace space) {
    brush_cylinder(space, DRESSED, V2(20, 0), V2(10, 10));
    brush_cylinder(space, METAL, V2(7, 10), V2(7, 28));
    brush_cylinder(space, BRAZIER, V2(10, 28), V2(24, 44));
    place_entity(space_at(space, 0, 0, 40, 0), "misc_sprite",
                 "model=gfx/samples/flame.apng|scale=1.3");
    place_entity(space_at(space, 4, 0, 84, 0), "misc_sprite",
                 "model=gfx/samples/smoke.spr|scale=1.8|alpha=0.6|tint=0.8 0.66 0.56");
    place_entity(space_at(space, 0, 0, 92, 0), "light",
                 "light=290|wait=1|_color=1 0.58 0.26|style=%d", flicker_at(space));
}

void place_wisp(LocalSpace space) {
    place_entity(space, "misc_sprite", "model=gfx/samples/wisp.webp");
    place_light(space, "0.2 0.7 1", 140, 1);
}
