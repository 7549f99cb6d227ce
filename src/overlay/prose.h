/*
 * The two signs that mean something in titles, captions and credits. Whatever else is typed is only text.
 *
 *   *Homo sapiens*   italics: the asterisks hug the words, and touch no Latin, Greek or Cyrillic word outside
 *   one // two       a new paragraph: the slashes stand between spaces
 */
#pragma once

#include <pango/pango.h>

/* Appends the text without those signs, and adds what they stood for to `attributes`. */
void prose_append(GString *out, const char *typed, PangoAttrList *attributes);
