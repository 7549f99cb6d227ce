/* Shaders, the built-in exhibit and the teapot, compiled into the binary by tools/embed. */
#pragma once

struct embedded_file {
    const char *name, *text;
};

extern const struct embedded_file embedded_files[];

/* The text of the file with that base name, which must exist. */
const char *embedded_text(const char *name);
