/* The [object NAME] sections: a museum's own things, which take turns under any scene's shading. */
#pragma once

#include "exhibit/exhibit.h"

/* Fills in the exhibit's objects. Faults go into the document. */
void objects_read(struct exhibit *exhibit, struct document *document);
