// The selection's picture in the panel, with its origin.
#ifndef ENGINE_INSPECTOR_PICTURE_H
#define ENGINE_INSPECTOR_PICTURE_H

#include "engine/inspector/pages.h"

#include <wisp/pick.h>

void add_picture_rows(RowLayout *layout, const wisp_library *library, const wisp_pose *pose,
                      PictureTool tool);

#endif
