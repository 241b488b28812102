// Whether the library may use GCC's vector types and builtins. Each use has plain C beside it, for
// compilers such as MSVC. Defining WISP_PLAIN_C chooses the plain C on any compiler.
#ifndef COMMON_COMPILER_H
#define COMMON_COMPILER_H

#if defined(__GNUC__) && !defined(WISP_PLAIN_C)
#define HAS_GNU_EXTENSIONS 1
#else
#define HAS_GNU_EXTENSIONS 0
#endif

#endif
