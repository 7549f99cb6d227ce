/* The parsers that are this project's own, each behind one function. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct fuzz_target {
    const char *name;
    bool (*run)(const uint8_t *data, size_t size); /* says whether the input was accepted */
};

extern const struct fuzz_target fuzz_targets[];
