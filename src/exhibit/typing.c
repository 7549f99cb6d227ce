#include "exhibit/typing.h"

#include <math.h>

static bool is_blank(gunichar c)
{
    return g_unichar_isspace(c) || c == 0x200b || c == 0xfeff;
}

char *text_trim(char *text)
{
    char *start = text, *end = text + strlen(text);
    while (start < end && is_blank(g_utf8_get_char(start)))
        start = g_utf8_next_char(start);
    while (start < end && is_blank(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    *end = '\0';
    return memmove(text, start, (size_t)(end - start) + 1);
}

char *text_plain(const char *text)
{
    static const char *const signs[][2] = {{"−", "-"},  {"–", "-"},  {"‐", "-"}, {"“", "\""},
                                           {"”", "\""}, {"„", "\""}, {"×", "x"}};
    g_autofree char *normal = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *plain = g_string_new(normal);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        g_string_replace(plain, signs[i][0], signs[i][1], 0);
    return g_string_free(plain, false);
}

char *text_fold(const char *text)
{
    /* Not g_utf8_strdown(), which follows the locale. */
    g_autofree char *plain = text_plain(text);
    GString *folded = g_string_new("");
    for (const char *at = plain; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(folded, g_unichar_tolower(g_utf8_get_char(at)));
    return g_string_free(folded, false);
}

char *text_unquote(char *text)
{
    char *close = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    if (!close || close[1])
        return text;
    *close = '\0';
    return memmove(text, text + 1, (size_t)(close - text));
}

char **text_split_list(const char *text)
{
    g_autofree char *plain = text_unquote(text_plain(text));
    char **items = g_strsplit(plain, ",", -1), **kept = items;
    for (char **item = items; *item; item++) {
        if (*text_unquote(text_trim(*item)))
            *kept++ = *item;
        else
            g_free(*item);
    }
    *kept = NULL;
    return items;
}

bool text_is_language(const char *text)
{
    size_t letters = strspn(text, "abcdefghijklmnopqrstuvwxyz"), length = strlen(text);
    return (letters == 2 || letters == 3) && (!text[letters] || text[letters] == '-') && length <= 16 &&
           strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-") == length;
}

int numbers_parse(const char *text, float *numbers, int most)
{
    /* Commas throughout or spaces throughout: "0,5 0,5" has decimal commas and must not become four. */
    g_autofree char *plain = text_plain(text);
    bool commas = strchr(plain, ',');
    const char *at = plain;
    for (int count = 0; count < most;) {
        char *end;
        float number = (float)g_ascii_strtod(at, &end);
        if (end == at || !isfinite(number))
            return -1;
        numbers[count++] = number;
        at = end + strspn(end, " \t");
        if (!*at)
            return count;
        if (commas ? *at++ != ',' : at == end)
            return -1;
    }
    return -1;
}

const char *numbers_advice(const char *text)
{
    g_autofree char *plain = text_plain(text);
    if (g_regex_match_simple("^[1-9][0-9]{0,2}([ ,.'’_][0-9]{3})+$", plain, 0, 0))
        return "; write thousands with no separator, and decimals with a point";
    return g_regex_match_simple("^[^,]*[0-9],[0-9][^,]*$|[0-9],[0-9].*[ ;]|[ ;].*[0-9],[0-9]", plain, 0, 0)
               ? "; write decimals with a point"
               : "";
}
