/* What the parts of `kmslight check` share. */
#pragma once

#include "cli/standalone.h"
#include "kiosk/vetting.h"
#include "render/programs.h"

struct checker {
    const struct exhibit *exhibit;
    GArray *states; /* each scene, with each of its presets and with each object */
    struct library *library;
    GHashTable *said;
    int status;
    bool has_gl;
    struct offscreen offscreen;
    struct programs programs;
    struct vetting *vetting;
};

/* Each message is said once. A refusal also makes the check fail. */
void checker_say(struct checker *checker, struct origin origin, const char *message);
void checker_refuse(struct checker *checker, struct origin origin, const char *cause);

/* By its text alone. */
void check_shader_file(struct checker *checker, const char *path, struct origin origin);
/* Compiles and tries a state's own shaders, and matches their uniforms with its lines. */
void check_shaders(struct checker *checker, const struct state *state);
/* Warns of the user's titles and captions that would be cut short. */
void check_text(struct checker *checker);
