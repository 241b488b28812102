# The library alone, for a host that uses add_subdirectory and links wisp::wisp. The project's own
# build is the Makefile. Both compile every .c file under common/, sprites/ and renderer/.
cmake_minimum_required(VERSION 3.18)
file(STRINGS include/wisp/core.h version REGEX "^#define WISP_VERSION \"")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(wisp VERSION ${version} LANGUAGES C)

option(WISP_WEBP "Read WebP files, with libwebp" ON)
option(WISP_PLAIN_C "Use none of GCC's extensions, even where the compiler has them" OFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS common/*.c sprites/*.c renderer/*.c)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl shaders/*.vert shaders/*.frag)

find_program(WISP_GLAD glad REQUIRED DOC "glad 2, from pip install glad2")
set(glad_options "${PROJECT_SOURCE_DIR}/packaging/glad-options.txt")
file(STRINGS "${glad_options}" options)
separate_arguments(options)
add_custom_command(OUTPUT glad/include/glad/gl.h DEPENDS "${glad_options}"
  COMMAND "${WISP_GLAD}" ${options} --out-path glad c --mx --header-only VERBATIM)

# The same file as shaders/embed.sh writes, without a shell.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders} "${glad_options}")
set(embedded "#include \"shaders/embedded.h\"\nconst ShaderFile SHADER_FILES[] = {\n")
foreach(shader IN LISTS shaders)
  get_filename_component(name "${shader}" NAME)
  file(READ "${shader}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
  string(APPEND embedded "{\"${name}\", (const char[]){\n${bytes}0}},\n")
endforeach()
list(LENGTH shaders count)
string(APPEND embedded "};\nconst unsigned SHADER_FILE_COUNT = ${count};\n")
file(CONFIGURE OUTPUT shaders.c CONTENT "${embedded}" @ONLY)

add_library(wisp ${sources} "${PROJECT_BINARY_DIR}/shaders.c"
  "${PROJECT_BINARY_DIR}/glad/include/glad/gl.h")
add_library(wisp::wisp ALIAS wisp)
set_target_properties(wisp PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL WISP_BUILDING_DLL
  VERSION ${PROJECT_VERSION} SOVERSION 0)
target_include_directories(wisp PUBLIC include PRIVATE .)
target_include_directories(wisp SYSTEM PRIVATE "${PROJECT_BINARY_DIR}/glad/include")
target_compile_definitions(wisp PRIVATE
  $<$<NOT:$<BOOL:${WISP_WEBP}>>:WISP_NO_WEBP> $<$<BOOL:${WISP_PLAIN_C}>:WISP_PLAIN_C>)

if(MSVC)
  target_compile_options(wisp PRIVATE /utf-8 /experimental:c11atomics)
else()
  # On a corrupt JPEG, stb_image before 2.28 overflows its sums.
  set_source_files_properties(sprites/formats/stb_build.c PROPERTIES COMPILE_OPTIONS -fwrapv)
  target_link_libraries(wisp PRIVATE m)
endif()

# Few of these have a CMake package on every system, so this looks for their files.
function(wisp_use name header)
  find_path(WISP_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES cjson stb REQUIRED)
  target_include_directories(wisp SYSTEM PRIVATE "${WISP_${name}_INCLUDE_DIR}")
  foreach(library IN LISTS ARGN)
    find_library(WISP_${library}_LIBRARY NAMES ${library} lib${library} REQUIRED)
    target_link_libraries(wisp PRIVATE "${WISP_${library}_LIBRARY}")
  endforeach()
endfunction()

wisp_use(cglm cglm/cglm.h)
wisp_use(stb stb_image.h)
wisp_use(xxhash xxhash.h)
wisp_use(gif gif_lib.h gif)
wisp_use(cjson cJSON.h cjson)
wisp_use(deflate libdeflate.h deflate)
if(WISP_WEBP)
  wisp_use(webp webp/demux.h webpdemux webp)
endif()
