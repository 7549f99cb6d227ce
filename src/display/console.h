/*
 * Sharing the screen with other virtual consoles. The console's own modes are never changed, since nothing
 * would put them back after kill -9; keys are kept from it by grabbing the devices instead.
 */
#pragma once

#include <stdbool.h>

struct console;

/* NULL if the process has no virtual console. `switched` is called before leaving it, and after coming back.
 */
struct console *console_create(void (*switched)(void *data, bool away), void *data);
void console_destroy(struct console *console);

void console_switch_to(struct console *console, int number);
