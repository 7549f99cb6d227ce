#include "exhibit/uniform.h"

#include "base/log.h"
#include "exhibit/value.h"

static bool names_texture(const char *key)
{
    return g_str_has_prefix(key, "texture.");
}

bool uniform_is_key(const char *key)
{
    return g_str_has_prefix(key, "uniform.") || names_texture(key);
}

bool uniform_is_declared_by(const struct entry *entry)
{
    g_autofree char *plain = text_plain(entry->value);
    return names_texture(entry->key) || text_is_vector(plain) || strpbrk(plain, ", ");
}

static bool read_slider(const char *text, struct setting *setting, struct value *value, GError **error)
{
    float n[4] = {0};
    const int count = numbers_parse(text, n, 4);
    const float span = n[2] - n[0];
    if (count < 3 || n[0] > n[1] || n[1] > n[2] || span < 1e-6f || span > 1e9f ||
        (count == 4 && n[3] < span * 1e-6f))
        return fail(error,
                    "a uniform takes MIN, DEFAULT, MAX in rising order and perhaps a STEP, as in 2, 4, 12%s",
                    *numbers_advice(text) ? numbers_advice(text) : "; a vector goes between parentheses");
    if (count == 4 && g_regex_match_simple("^[^ .]+(, +[^ .]+){2}$", text, 0, 0))
        return fail(error,
                    "\"%.80s\" could be three numbers or four; write decimals with a point, and a space "
                    "after each comma",
                    text);

    setting->min = n[0];
    setting->max = n[2];
    setting->whole = !strpbrk(text, ".eE") && (count == 4 || span >= 3);
    setting->step = count == 4 ? n[3] : setting->whole ? ceilf(span / 32) : span / 20;
    *value = (struct value){.number = n[1]};
    return true;
}

static int count_textures(const struct scene *scene)
{
    int count = 0;
    for (int i = 0; i < scene->uniform_count; i++)
        count += scene->uniforms[i].type == TYPE_TEXTURE;
    return count;
}

bool uniform_declare(struct scene *scene, const struct entry *entry, GError **error)
{
    struct setting setting = {.name = g_intern_string(entry->key),
                              .type = names_texture(entry->key)      ? TYPE_TEXTURE
                                      : text_is_vector(entry->value) ? TYPE_VECTOR
                                                                     : TYPE_NUMBER};
    const char *name = uniform_name(&setting);
    if (strlen(name) > MAX_NAME || !g_regex_match_simple("^[A-Za-z_][A-Za-z0-9_]*$", name, 0, 0))
        return fail(error, "\"%.80s\" is not a GLSL name of up to %d letters", name, MAX_NAME);
    struct value value = {.text = NULL};
    if (setting.type == TYPE_NUMBER ? !read_slider(entry->value, &setting, &value, error)
                                    : !value_parse(&setting, entry->value, entry->folder, &value, error))
        return false;
    setting.size = value.size;
    setting.label = g_intern_string(name + (name[0] == 'u' && g_ascii_isupper(name[1])));

    int id = scene_find_setting(scene, entry->key);
    if (id < 0 && scene->uniform_count == MAX_UNIFORMS)
        return fail(error, "a scene has at most %d uniforms and textures", MAX_UNIFORMS);
    if (id < 0 && setting.type == TYPE_TEXTURE && count_textures(scene) == MAX_NAMED_TEXTURES)
        return fail(error, "a scene has at most %d named textures", MAX_NAMED_TEXTURES);
    if (id < 0)
        id = SETTING_COUNT + scene->uniform_count++;
    scene->uniforms[id - SETTING_COUNT] = setting;
    settings_put(&scene->settings, id, value);
    scene->origins[id] = entry->origin;
    return true;
}
