#include "input/quadrature.h"

#include <stdlib.h>

int quadrature_update(struct quadrature *encoder, unsigned state, int steps_per_detent)
{
    /* [from][to]. Forwards is 0, 1, 3, 2; both contacts changing at once says nothing. */
    static const int steps[4][4] = {{0, 1, -1, 0}, {-1, 0, 0, 1}, {1, 0, 0, -1}, {0, -1, 1, 0}};
    encoder->progress += steps[encoder->state][state];
    encoder->state = state;

    /* Counting starts again at every rest position, so a lost edge cannot put the knob out of step for good.
     */
    if (steps_per_detent != 1 && state != 0 && (steps_per_detent != 2 || state != 3))
        return 0;
    int progress = encoder->progress;
    encoder->progress = 0;
    return 2 * abs(progress) < steps_per_detent ? 0 : progress > 0 ? 1 : -1;
}
