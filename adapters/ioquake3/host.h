// ioquake3's files, console and cvars, as wisp wants them.
#ifndef ADAPTERS_IOQUAKE3_HOST_H
#define ADAPTERS_IOQUAKE3_HOST_H

#include "adapters/ioquake3/interface.h"

#include <wisp/quake.h>

// The engine must outlive the host. It is the `user` of every callback, and of q3_read_cvar.
wisp_host q3_host(Q3Engine *engine);
double q3_read_cvar(void *engine, const char *name);

#endif
