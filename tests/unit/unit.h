/* What the unit tests share. */
#pragma once

#include "base/clock.h"
#include "exhibit/texts.h"
#include "exhibit/visit.h"

/* Defines a test, and registers it under its file's name. */
#define TEST(name)                                                 \
    static void name(void);                                        \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        unit_register(__FILE__, #name, name);                      \
    }                                                              \
    static void name(void)

#define assert_near(a, b, within) g_assert_cmpfloat_with_epsilon((double)(a), (double)(b), within)

void unit_register(const char *file, const char *name, void (*test)(void));

/* Loads exhibit files with these texts, the second of which may be NULL. */
struct exhibit *try_exhibit(const char *first, const char *second, GError **error);
/* Loads one that must be valid. It is freed when the test ends. */
const struct exhibit *exhibit_of(const char *text);

struct action action_of(const char *text);
void press(struct state *state, const char *action);
