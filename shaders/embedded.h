// The files of this folder as strings; the Makefile generates their definitions. A stage is
// compiled as its variant's features, common.glsl, lighting.glsl, for a vertex shader casting.glsl,
// and then its own file.
#ifndef SHADERS_EMBEDDED_H
#define SHADERS_EMBEDDED_H

extern const char SHADER_COMMON_GLSL[], SHADER_LIGHTING_GLSL[], SHADER_CASTING_GLSL[];
extern const char SHADER_SPRITE_VERT[], SHADER_SPRITE_FRAG[];
extern const char SHADER_WORLD_VERT[], SHADER_WORLD_FRAG[];
extern const char SHADER_PICTURE_VERT[], SHADER_PICTURE_FRAG[];
extern const char SHADER_BLOCKER_VERT[], SHADER_BLOCKER_FRAG[];
extern const char SHADER_SCREEN_VERT[], SHADER_DARKEN_FRAG[], SHADER_SHADOW_MAPS_FRAG[];

#endif
