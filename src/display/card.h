/* Opening display cards, and explaining why one cannot be had. */
#pragma once

#include "display/output.h"

/*
 * Opens a card for atomic commits, or returns -1. A card that only renders fails with no error.
 * Opening a card that nobody holds makes the caller its master, so one that is not wanted must be closed.
 */
int card_open(const char *path, GError **error);

/* Fails if another program is the card's master, naming it and the way out. */
bool card_check_master(int fd, const char *path, GError **error);

struct card_search {
    const char *only; /* a path, or NULL for any card */
    const char *skip; /* one that is open already, or NULL */
    struct output_wish wish;
    int least_rank;
    /* Results. */
    char *path;
    struct output output;
    bool busy; /* it failed because another program holds the display */
};

/* Opens the card with the best output, or returns -1 and says what is missing. */
int card_search(struct card_search *search, GError **error);
