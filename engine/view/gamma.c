#include "engine/view/gamma.h"

#include "common/array.h"

#include <glad/gl.h>

// One triangle covers the viewport.
static const char VERTEX_SHADER[] =
    "#version 330 core\n"
    "void main() {\n"
    "    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1);\n"
    "}\n";

static const char FRAGMENT_SHADER[] =
    "#version 330 core\n"
    "uniform sampler2D picture;\n"
    "uniform float gamma;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = vec4(pow(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb, vec3(gamma)), 1);\n"
    "}\n";

static void attach_shader(GLuint program, GLenum kind, const char *source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void create_objects(GammaPass *pass) {
    pass->program = glCreateProgram();
    attach_shader(pass->program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach_shader(pass->program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(pass->program);
    pass->gamma_location = glGetUniformLocation(pass->program, "gamma");
    glGenVertexArrays(1, &pass->vertex_array);
    glGenTextures(1, &pass->texture);
}

// The renderer restores no state, so this undoes whatever its last pass may have left.
static void set_state(int32_t width, int32_t height) {
    static const GLenum SWITCHES[] = {GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST,
                                      GL_STENCIL_TEST};
    for (size_t i = 0; i < COUNT_OF(SWITCHES); i++)
        glDisable(SWITCHES[i]);
    glViewport(0, 0, width, height);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void gamma_apply(GammaPass *pass, int32_t width, int32_t height, float gamma) {
    if (gamma == 1)
        return;
    if (!pass->program)
        create_objects(pass);
    set_state(width, height);
    glBindTexture(GL_TEXTURE_2D, pass->texture);
    if (pass->width != width || pass->height != height) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, width, height, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        pass->width = width;
        pass->height = height;
    }
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    glUseProgram(pass->program);
    glUniform1f(pass->gamma_location, gamma);
    glBindVertexArray(pass->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void gamma_free(GammaPass *pass) {
    if (!pass->program)
        return;
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->vertex_array);
    glDeleteTextures(1, &pass->texture);
    *pass = (GammaPass){0};
}
