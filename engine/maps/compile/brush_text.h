// Parses a .map source. Each side of a brush is three points, a texture's name and its alignment:
//   standard:  ( x y z ) ( x y z ) ( x y z ) NAME s t rotation scale scale
//   Valve 220: ( x y z ) ( x y z ) ( x y z ) NAME [ x y z s ] [ x y z t ] rotation scale scale
#ifndef ENGINE_MAPS_COMPILE_BRUSH_TEXT_H
#define ENGINE_MAPS_COMPILE_BRUSH_TEXT_H

#include "common/reader.h"
#include "engine/maps/compile/compiler.h"

// Fills the map's entities, the compiler's brushes and sides, and the Bsp's texinfos and texture
// names. Logs a failure with its line.
bool brush_text_parse(MapCompiler *compiler, Reader file);

#endif
