#include "import/mtl.h"

#include "import/builder.h"
#include "import/files.h"

static void free_material(void *data)
{
    struct mtl_material *material = data;
    g_free(material->folder);
    g_free(material->diffuse_map.name);
    g_free(material->emission_map.name);
    g_free(material->alpha_map.name);
    g_free(material);
}

GHashTable *mtl_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_material);
}

static void read_color(struct text line, vec3s *color)
{
    double n[3];
    int count = text_numbers(&line, n, 3);
    if (count > 0)
        *color = count == 3 ? VEC3((float)n[0], (float)n[1], (float)n[2]) : glms_vec3_broadcast((float)n[0]);
    if (glms_vec3_max(*color) > 2)
        *color = glms_vec3_divs(*color, 255);
}

static bool is_one_of(struct text word, const char *const *keywords)
{
    while (*keywords && !text_is(word, *keywords))
        keywords++;
    return *keywords;
}

/* Options, and then a name that may have spaces in it. */
static void read_map(struct text line, struct mtl_map *map)
{
    static const char *const with_numbers[] = {"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres", NULL};
    static const char *const with_a_word[] = {"-clamp",   "-blendu", "-blendv",     "-cc",
                                              "-imfchan", "-type",   "-colorspace", NULL};
    g_free(map->name);
    *map = (struct mtl_map){.scale = VEC2(1, 1)};
    for (struct text rest = line;; line = rest) {
        struct text option = text_word(&rest);
        if (is_one_of(option, with_numbers)) {
            vec2s *vector = text_is(option, "-s") ? &map->scale : text_is(option, "-o") ? &map->offset : NULL;
            double n[3];
            int count = text_numbers(&rest, n, 3);
            for (int i = 0; vector && i < MIN(count, 2); i++)
                vector->raw[i] = (float)n[i];
        } else if (is_one_of(option, with_a_word)) {
            map->clamped |= text_is(text_word(&rest), "on") && text_is(option, "-clamp");
        } else {
            map->name = text_length(option) > 0 ? text_rest(line) : NULL;
            return;
        }
    }
}

static void read_property(struct mtl_material *material, struct text keyword, struct text line)
{
    double number;
    if (text_is(keyword, "kd")) {
        read_color(line, &material->diffuse);
    } else if (text_is(keyword, "ke")) {
        read_color(line, &material->emission);
    } else if (text_is(keyword, "d") && text_number(&line, &number)) {
        material->alpha = (float)number;
        material->has_dissolve = true;
    } else if (text_is(keyword, "tr") && !material->has_dissolve && text_number(&line, &number)) {
        material->alpha = 1 - (float)number;
    } else if (text_is(keyword, "map_kd")) {
        read_map(line, &material->diffuse_map);
    } else if (text_is(keyword, "map_ke")) {
        read_map(line, &material->emission_map);
    } else if (text_is(keyword, "map_d")) {
        read_map(line, &material->alpha_map);
    } else if (is_one_of(keyword,
                         (const char *const[]){"bump", "map_bump", "norm", "map_kn", "disp", NULL})) {
        material->left_out = "bump maps";
    }
}

static bool read_library(struct job *job, GHashTable *materials, const char *name, GError **error)
{
    GBytes *kept = files_read(job, job->folder, name, (const char *const[]){".mtl", NULL}, error);
    if (!kept)
        return false;
    g_autofree char *path = files_find(job, job->folder, name);
    g_autoptr(GBytes) file = g_bytes_ref(kept);
    struct mtl_material *material = NULL;
    for (struct text text = text_open(&file), line; text_statement(&text, &line);) {
        struct text keyword = text_word(&line);
        if (text_is(keyword, "newmtl")) {
            material = g_new(struct mtl_material, 1);
            *material = (struct mtl_material){
                .folder = g_path_get_dirname(path ? path : job->path), .diffuse = VEC3(1, 1, 1), .alpha = 1};
            g_hash_table_replace(materials, text_rest(line), material);
        } else if (material) {
            read_property(material, keyword, line);
        }
    }
    return true;
}

/* Names may have spaces in them, so each runs to the word that ends in ".mtl". */
static char *take_name(struct text *names)
{
    const char *start = names->at;
    for (struct text word; word = text_word(names), text_length(word) > 0;) {
        word.end -= word.end[-1] == '"';
        if (text_length(word) >= strlen(".mtl") &&
            text_is((struct text){word.end - strlen(".mtl"), word.end}, ".mtl"))
            break;
    }
    return text_rest((struct text){start, names->at});
}

bool mtl_read(struct job *job, GHashTable *materials, struct text names)
{
    /* A model and its library are often renamed together, with the old name left inside. */
    g_autofree char *own = g_path_get_basename(job->path);
    g_autofree char *namesake = g_strdup_printf("%.*s.mtl", (int)(strlen(own) - strlen(".obj")), own);
    bool complete = true;
    while (text_length(names) > 0 && *names.at != '#') {
        g_autofree char *name = take_name(&names);
        g_autoptr(GError) error = NULL;
        if (*name == '#')
            break;
        if (!read_library(job, materials, name, &error) && !read_library(job, materials, namesake, NULL)) {
            job_lack(job, "%s", error->message);
            complete = false;
        }
    }
    return complete;
}

void mtl_prepare(struct job *job, struct mtl_material *material)
{
    if (material->prepared)
        return;
    material->prepared = true;
    if (material->left_out)
        job_leave_out(job, material->left_out);

    /* A scan that is not meant to be lit has its picture as a glow. */
    vec3s color = material->diffuse;
    if (!material->diffuse_map.name && material->emission_map.name) {
        material->diffuse_map = material->emission_map;
        material->emission_map.name = NULL;
        color = glms_vec3_one();
    } else if (!material->diffuse_map.name && glms_vec3_eq(color, 0)) {
        color = material->emission;
    } else if (material->emission_map.name) {
        job_leave_out(job, "glow");
    }
    /* Converters write 0.6 grey for no color at all, and some exporters write black beside a texture. */
    const struct mtl_map *map = &material->diffuse_map;
    if (glms_vec3_eq(color, 0.6f) || (map->name && glms_vec3_eq(color, 0)))
        color = glms_vec3_one();
    for (int i = 0; i < 3; i++)
        material->color[i] = color_byte(color.raw[i]);

    /* Exporters disagree on which way d and Tr run, and none means a part to be invisible. */
    struct texture texture = {.name = map->name ? map->name : material->alpha_map.name,
                              .file = textures_read_file(job, material->folder, map->name),
                              .mask = textures_read_file(job, material->folder, material->alpha_map.name),
                              .alpha = material->alpha > 0 ? material->alpha : 1,
                              .opacity = OPACITY_BLENDED};
    texture.wrap[0] = texture.wrap[1] = map->clamped ? WRAP_CLAMP : WRAP_REPEAT;
    material->texture = textures_add(job, texture);
}
