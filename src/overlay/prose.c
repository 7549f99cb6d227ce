#include "overlay/prose.h"

/* The gap between paragraphs, in lines. */
#define GAP 0.3

/* Chinese and Japanese have no spaces, so their letters may touch the asterisks from outside. */
#define IN_A_WORD "\\p{Latin}\\p{Greek}\\p{Cyrillic}\\p{N}*"
#define ITALICS "(?<![" IN_A_WORD ")\\]])\\*([\\p{L}\\p{N}\"“«„‘¿¡][^*]*(?<!\\s))\\*(?![" IN_A_WORD "(])"
#define BREAK "\\s+//\\s+"

static void apply(PangoAttrList *attributes, PangoAttribute *attribute, size_t start, size_t end)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)end;
    pango_attr_list_insert(attributes, attribute);
}

/* Line separators, since Pango would give each true paragraph a line even where there is no room left. */
static void append_break(GString *out, PangoAttrList *attributes)
{
    const size_t start = g_string_append(out, "\u2028")->len;
    apply(attributes, pango_attr_scale_new(GAP), start, g_string_append(out, "\u00a0\u2028")->len);
}

void prose_append(GString *out, const char *typed, PangoAttrList *attributes)
{
    if (!strchr(typed, '*') && !strstr(typed, "//")) {
        g_string_append(out, typed);
        return;
    }
    g_autoptr(GRegex) signs = g_regex_new(ITALICS "|" BREAK, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0, start, end;
    for (g_regex_match(signs, typed, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        const size_t length = g_string_append_len(out, typed + done, start - done)->len;
        if (typed[start] == '*')
            apply(attributes, pango_attr_style_new(PANGO_STYLE_ITALIC), length,
                  g_string_append_len(out, typed + start + 1, end - start - 2)->len);
        else
            append_break(out, attributes);
        done = end;
    }
    g_string_append(out, typed + done);
}
