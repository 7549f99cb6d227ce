#include "exhibit/spelling.h"

#include <glib.h>

enum {
    LONGEST = 48
};

static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int replace = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            int insert = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = MIN(replace, insert);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void spelling_consider(struct spelling *spelling, const char *name)
{
    size_t typed_length = strlen(spelling->typed), name_length = strlen(name);
    /* A number that is one character off is not thereby close. */
    if (g_ascii_isdigit(*name) || typed_length > LONGEST || name_length > LONGEST)
        return;
    int distance = edit_distance(spelling->typed, (int)typed_length, name, (int)name_length);
    if (distance > (int)(typed_length + 1) / 3 || (*spelling->advice && distance >= spelling->distance))
        return;
    spelling->distance = distance;
    g_snprintf(spelling->advice, sizeof spelling->advice, "; did you mean \"%s\"?", name);
}

void spelling_consider_all(struct spelling *spelling, const char *const *names)
{
    for (; names && *names; names++)
        spelling_consider(spelling, *names);
}

const char *spelling_advice(const struct spelling *spelling)
{
    return spelling->advice;
}
