// The variables and functions that the manual's C snippets assume the host to have.
#ifndef TESTS_MANUAL_SNIPPET_H
#define TESTS_MANUAL_SNIPPET_H

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <wisp/wisp.h>

extern wisp_host host;
extern wisp_library *library;
extern wisp_renderer *renderer;
extern wisp_renderer_desc desc;
extern wisp_quake *quake;
extern wisp_world *world;
extern wisp_hud *hud;
extern wisp_sprite sprite;
extern wisp_view view;
extern wisp_entity *entities;
extern wisp_set *set;
extern wisp_member member;
extern size_t count;
extern double now;
extern wisp_options options;
extern uint32_t my_framebuffer;

wisp_status read_file(void *user, const char *name, size_t max_size, wisp_file *file);
void release_file(void *user, const wisp_file *file);
void print_message(void *user, wisp_log_level level, const char *message);
wisp_gl_function load_gl(void *user, const char *name);
void light_at(void *user, const float origin[3], float rgb[3]);
void make_new_context(void);

#endif
