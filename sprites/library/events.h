// The queue of finished background loads that wisp_poll_load reports.
#ifndef SPRITES_LIBRARY_EVENTS_H
#define SPRITES_LIBRARY_EVENTS_H

#include "sprites/library/library.h"

// Queues an event for the asset, in place of any earlier one that the host has not polled.
void events_add(wisp_library *library, const Asset *asset, wisp_status status, bool was_ready);
// The same for the outcome of wisp_request_setting.
void events_add_setting(wisp_library *library, const Asset *asset, wisp_status status);
void events_forget(wisp_library *library, const Asset *asset);

#endif
