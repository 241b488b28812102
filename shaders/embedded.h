// The files of this folder as strings; the Makefile generates their definitions. A stage is
// compiled as its variant's features, common.glsl, lighting.glsl, for a vertex shader casting.glsl,
// and then its own file.
#ifndef SHADERS_EMBEDDED_H
#define SHADERS_EMBEDDED_H

typedef struct ShaderFile {
    const char *name, *text;
} ShaderFile;

extern const ShaderFile SHADER_FILES[];
extern const unsigned SHADER_FILE_COUNT;

#endif
