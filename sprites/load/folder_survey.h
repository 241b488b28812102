// The files of one folder, each with the sprite that claims it, if any does.
#ifndef SPRITES_LOAD_FOLDER_SURVEY_H
#define SPRITES_LOAD_FOLDER_SURVEY_H

#include "sprites/load/listing.h"

typedef struct FolderSurvey {
    char *folder;        // owned; empty, or ends in a slash
    Listing entries;     // files and subfolders
    Index index;         // of the entries, in any letter case
    const char **owners; // one for each entry, or null; the names are in `sprites`
    Listing sprites;
} FolderSurvey;

// These fail only when memory runs out. A folder that cannot be listed has no entries.

// Lists the folder, whose name it takes ownership of. Free the survey even on failure.
bool survey_open(FolderSurvey *survey, const Fetcher *fetcher, char *folder, Report *report);
// Lets each atlas, .sp2 and .spr claim the files that it reads. A picture that has a JSON file of
// its own claims itself, so that it is not taken for a frame.
bool survey_claim_named_files(FolderSurvey *survey, const Fetcher *fetcher, Report *report);
// Lets each Doom sprite claim its lumps.
bool survey_claim_lumps(FolderSurvey *survey, Report *report);
// Lets each sprite claim the brightmap and the normal map that are named after it. Call it last.
bool survey_claim_maps(FolderSurvey *survey, Report *report);

// Takes ownership of a sprite's name, which may be the null of a failed allocation, and returns it.
const char *survey_keep_name(FolderSurvey *survey, char *name, Report *report);
// Gives the entry that owner, if it exists and has none yet.
void survey_claim(FolderSurvey *survey, const char *entry, const char *owner);
// Returns null if there is no such entry, or nothing has claimed it.
const char *survey_owner(const FolderSurvey *survey, const char *entry);

void survey_free(FolderSurvey *survey);

#endif
