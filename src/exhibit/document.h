/* Exhibit files and --set options as a list of lines, not yet interpreted, and the faults found in them. */
#pragma once

#include "exhibit/settings.h"
#include "exhibit/spelling.h"

/* Layers 0 to 2 are the built-in words, controls and exhibit. */
enum {
    FIRST_USER_LAYER = 3
};

/* The owner of lines under [every scene]. They count as [exhibit]'s, but win over a scene's own. */
#define EVERY_SCENE "every scene"

struct origin {
    const char *file; /* interned; "--set" for that option */
    int line;         /* 0 if there is none */
};

struct entry {
    struct origin origin;
    int layer;          /* counts files; later ones override earlier ones */
    const char *folder; /* interned: what paths are relative to, or NULL */
    enum section section;
    const char *owner; /* the folded name of the scene or preset, EVERY_SCENE, or "" */
    const char *key;   /* "" for a section's heading */
    const char *text;  /* the value as typed, for captions and labels */
    const char *value; /* the same without a trailing comment */
};

struct document {
    GArray *entries;
    GStringChunk *strings;
    int layers;
    GPtrArray *faults; /* "file:line: cause" */
};

void document_init(struct document *document);
void document_finish(struct document *document);

void document_add_text(struct document *document, const char *name, const char *folder, const char *text);
void document_add_file(struct document *document, const char *path);
/* One KEY=VALUE, filed under the section that the key belongs in. */
void document_add_override(struct document *document, const char *assignment);

/* Records a fault and frees `error`. */
void document_blame(struct document *document, struct origin origin, GError *error);

/* "file:line: message". The caller frees it. */
char *origin_describe(struct origin origin, const char *message);

static inline bool origin_equal(struct origin a, struct origin b)
{
    return a.file == b.file && a.line == b.line;
}

/* Whether it comes from --set, and not from a file. */
static inline bool origin_is_option(struct origin origin)
{
    return origin.file && origin.line == 0;
}

static inline const struct entry *document_entry(const struct document *document, guint index)
{
    return &g_array_index(document->entries, struct entry, index);
}
