// The `sequences` setting. A bad key falls back to its default and the sequence stays, so that the
// sequences after it keep their frame numbers.
#ifndef SPRITES_SETTINGS_SEQUENCES_H
#define SPRITES_SETTINGS_SEQUENCES_H

#include "sprites/settings/state.h"

void settings_read_sequences(const Value *value, Settings *settings);

#endif
