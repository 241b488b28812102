#include "tools/art/kit/materials.h"

#include "tools/art/kit/noise.h"

SdfSurface bone_material(vec3s at) {
    return (SdfSurface){.color =
                            mix(hex(0xb8a478), hex(0xf4ecd4), 0.75F + noise(times(at, 0.5F), 2)),
                        .gloss = 0.3F,
                        .bumpiness = 0.06F};
}

SdfSurface iron_material(vec3s at) {
    const float rust = smoothstep(0.1F, 0.6F, noise(times(at, 0.6F), 2));
    return (SdfSurface){.color = mix(hex(0x565a66), hex(0x6e4228), rust),
                        .gloss = 0.9F - 0.7F * rust,
                        .bumpiness = 0.12F};
}

SdfSurface gold_material(vec3s at) {
    return (SdfSurface){.color =
                            mix(hex(0x96601c), hex(0xe0ac44), 0.7F + noise(times(at, 0.7F), 2)),
                        .gloss = 1,
                        .bumpiness = 0.07F};
}

// The grain runs along Z.
SdfSurface wood_material(vec3s at) {
    const float grain = billow_noise(V3(at.x * 1.1F, at.y * 1.1F, at.z * 0.1F), 2);
    return (SdfSurface){.color = mix(hex(0x352012), hex(0x8c6038), 1.6F * grain),
                        .gloss = 0.2F,
                        .bumpiness = 0.15F};
}

SdfSurface leather_material(vec3s at) {
    return (SdfSurface){.color =
                            mix(hex(0x3c2218), hex(0x74482c), 0.5F + noise(times(at, 0.5F), 3)),
                        .gloss = 0.25F,
                        .bumpiness = 0.15F};
}

SdfSurface hollow_material(vec3s at) {
    (void)at;
    return (SdfSurface){.color = hex(0x1c1012)};
}
