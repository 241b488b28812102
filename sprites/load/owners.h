// Finds the sprite that a file is a part of, for wisp_find_owners.
//
// The first question about a file surveys its whole folder (folder_survey.h). Later questions about
// that folder are answered from the survey, so a batch takes time linear in its size.
#ifndef SPRITES_LOAD_OWNERS_H
#define SPRITES_LOAD_OWNERS_H

#include "sprites/load/folder_survey.h"

// A zeroed one with the first two fields set is ready for use.
typedef struct OwnerSearch {
    Fetcher fetcher;
    const char *root;
    Report report; // fails only when memory runs out

    ARRAY(FolderSurvey) surveys;
    Index survey_index; // by the folder's exact name
    // Whether each folder that has been judged is one sprite of frames.
    ARRAY(bool) verdicts;
    Index verdict_index;
} OwnerSearch;

// Returns the sprite's name, which lasts as long as the search, or null if the file stands alone.
const char *owner_search_find(OwnerSearch *search, const char *file);
void owner_search_free(OwnerSearch *search);

#endif
