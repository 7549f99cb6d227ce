/* "Did you mean ...?": finds the name nearest to a misspelt one. */
#pragma once

struct spelling {
    const char *typed; /* the only field to fill in */
    int distance;
    char advice[96];
};

void spelling_consider(struct spelling *spelling, const char *name);
/* `names` is NULL-terminated, or NULL. */
void spelling_consider_all(struct spelling *spelling, const char *const *names);
/* The end of a message: `; did you mean "phong"?`, or "" when nothing was close. */
const char *spelling_advice(const struct spelling *spelling);
