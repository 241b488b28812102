// The GLSL files of this folder as strings. The Makefile generates their definitions with embed.sh.
//
// A shader stage is compiled from these parts in order: a macro for each Feature bit, common.glsl,
// lighting.glsl, casting.glsl if it is a vertex shader, sprite_table.glsl and sprite_pose.glsl if
// it reads the table, and its own file. Names that start with a_ are attributes, v_ varyings, u_
// uniforms and o_ outputs.
#ifndef SHADERS_EMBEDDED_H
#define SHADERS_EMBEDDED_H

// These have a prefix, like all names that the library links. See common/library_names.h.
#define SHADER_FILES wisp__SHADER_FILES
#define SHADER_FILE_COUNT wisp__SHADER_FILE_COUNT

typedef struct ShaderFile {
    const char *name, *text;
} ShaderFile;

extern const ShaderFile SHADER_FILES[];
extern const unsigned SHADER_FILE_COUNT;

#endif
