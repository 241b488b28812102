#!/bin/sh
# Usage: packaging/cmake_package.sh FOLDER VERSION INCLUDE_FOLDER LIBRARY [IMPORT_LIBRARY]
# Writes the two files that find_package(wisp) reads into FOLDER. The last three arguments are paths
# from where those files will lie, so that an installed copy can be moved.
set -eu
cat >"$1/wispConfig.cmake" <<END
if(NOT TARGET wisp::wisp)
  add_library(wisp::wisp SHARED IMPORTED)
  set_target_properties(wisp::wisp PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "\${CMAKE_CURRENT_LIST_DIR}/$3"
    IMPORTED_LOCATION "\${CMAKE_CURRENT_LIST_DIR}/$4"${5:+
    IMPORTED_IMPLIB \"\${CMAKE_CURRENT_LIST_DIR\}/$5\"})
endif()
END
cat >"$1/wispConfigVersion.cmake" <<END
# Each release can stand in for all earlier ones.
set(PACKAGE_VERSION "$2")
if(NOT PACKAGE_FIND_VERSION VERSION_GREATER PACKAGE_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
END
