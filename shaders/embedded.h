// The files of this folder as strings; the Makefile generates their definitions. Each stage is
// compiled as its variant's #defines (each 0 or 1), then common.glsl, then its own file.
#ifndef SHADERS_EMBEDDED_H
#define SHADERS_EMBEDDED_H

extern const char SHADER_COMMON_GLSL[];
extern const char SHADER_SPRITE_VERT[], SHADER_SPRITE_FRAG[];
extern const char SHADER_WORLD_VERT[], SHADER_WORLD_FRAG[];

#endif
