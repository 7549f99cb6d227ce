#include "import/textures.h"

#include "import/files.h"

enum {
    TOTAL_TEXELS = 12 << 20, /* for one model: 64 MiB with mipmaps, a quarter of a Pi 3's GPU memory */
    ALPHA_STEPS = 100,       /* factors are rounded to these, so that like materials share an image */
    RAMP_WIDTH = 256,
};

void texture_clear(void *data)
{
    struct texture *texture = data;
    g_free((char *)texture->name);
    g_bytes_unref(texture->file);
    g_bytes_unref(texture->mask);
}

GBytes *textures_read_file(struct job *job, const char *folder, const char *reference)
{
    g_autoptr(GError) error = NULL;
    GBytes *file = reference ? files_read(job, folder, reference, picture_extensions, &error) : NULL;
    if (error)
        job_lack(job, "%s", error->message);
    return file;
}

/* Reads the header of *file, and forgets a file that is no image. */
static struct picture probe(struct job *job, const char *name, GBytes **file)
{
    g_autoptr(GError) error = NULL;
    struct picture picture = {0};
    if (*file && !picture_probe(job, *file, &picture, &error)) {
        job_lack(job, "texture %s %s", name, error->message);
        *file = NULL;
    }
    return *file ? picture : (struct picture){1, 1, false, NULL};
}

static bool are_alike(const struct texture *a, const struct texture *b)
{
    return a->file == b->file && a->mask == b->mask && a->ramp == b->ramp && a->opacity == b->opacity &&
           a->alpha == b->alpha && a->cutoff == b->cutoff && a->blocky == b->blocky &&
           memcmp(a->wrap, b->wrap, sizeof a->wrap) == 0;
}

uint8_t textures_add(struct job *job, struct texture texture)
{
    bool own_mask = texture.mask == texture.file;
    struct picture picture = probe(job, texture.name, &texture.file);
    if (texture.opacity == OPACITY_SOLID || (own_mask && !picture.has_alpha))
        texture.mask = NULL;
    struct picture mask = probe(job, texture.name, &texture.mask);
    texture.width = texture.ramp ? RAMP_WIDTH : texture.file ? picture.width : mask.width;
    texture.height = texture.file ? picture.height : mask.height;

    texture.alpha = roundf(glm_clamp_zo(texture.alpha) * ALPHA_STEPS) / ALPHA_STEPS;
    if (!texture.mask && !texture.ramp &&
        texture.alpha >= (texture.opacity == OPACITY_CUT_OUT ? texture.cutoff : 1))
        texture.opacity = OPACITY_SOLID;
    if (texture.opacity == OPACITY_SOLID)
        texture.alpha = 1;
    if (texture.opacity != OPACITY_CUT_OUT)
        texture.cutoff = 0;
    if (!texture.file && texture.opacity == OPACITY_SOLID)
        return 0;

    for (guint i = 0; i < job->textures->len; i++)
        if (are_alike(&g_array_index(job->textures, struct texture, i), &texture))
            return (uint8_t)(i + 1);
    if (job->textures->len == MAX_TEXTURES) {
        job_warn(job, "textures past the first %d are left out", MAX_TEXTURES);
        return 0;
    }
    texture.name = g_strdup(texture.name);
    texture.file = texture.file ? g_bytes_ref(texture.file) : NULL;
    texture.mask = texture.mask ? g_bytes_ref(texture.mask) : NULL;
    return (uint8_t)g_array_append_val(job->textures, texture)->len;
}

struct fit textures_fit(const struct job *job)
{
    /* The largest share with which they all fit: what small ones do not need goes to the others. */
    struct fit fit = {.side = MAX_TEXTURE_SIZE, .texels = MAX_TEXTURE_SIZE * MAX_TEXTURE_SIZE};
    for (;; fit.texels /= 2) {
        int total = 0;
        for (guint i = 0; i < job->textures->len; i++) {
            const struct texture *texture = &g_array_index(job->textures, struct texture, i);
            struct picture picture = {.width = texture->width, .height = texture->height};
            picture_fit(&picture, fit);
            total += picture.width * picture.height;
        }
        if (total <= TOTAL_TEXELS)
            return fit;
    }
}

/* Decodes a file of the texture's. With none, the picture is white. */
static struct picture decode_or_white(struct job *job, const struct texture *texture, GBytes *file,
                                      struct fit fit)
{
    g_autoptr(GError) error = NULL;
    struct picture picture;
    if (file && picture_decode(job, file, fit, &picture, &error))
        return picture;
    if (error)
        job_lack(job, "texture %s %s", texture->name, error->message);
    picture = (struct picture){.width = error ? 1 : texture->width, .height = error ? 1 : texture->height};
    picture_fit(&picture, fit);
    size_t size = 4 * (size_t)picture.width * (size_t)picture.height;
    picture.pixels = memset(g_malloc(size), 255, size);
    return picture;
}

static void apply_mask(struct picture *picture, struct picture mask)
{
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            picture_pixel(picture, x, y)[3] =
                picture_pixel(&mask, x * mask.width / picture->width,
                              y * mask.height / picture->height)[mask.has_alpha ? 3 : 1];
    g_free(mask.pixels);
}

/* Works the factor in. A cut-off is moved to a half along a straight line, which filtering leaves true. */
static void scale_alpha(struct picture *picture, const struct texture *texture)
{
    uint8_t table[256];
    for (int i = 0; i < 256; i++) {
        float alpha = (float)i / 255 * texture->alpha, cutoff = texture->cutoff;
        if (texture->opacity == OPACITY_CUT_OUT)
            alpha = 0.5f + (alpha - cutoff) / (2 * fmaxf(cutoff, 1 - cutoff));
        table[i] = (uint8_t)lroundf(255 * glm_clamp_zo(alpha));
    }
    for (uint8_t *pixel = picture->pixels; pixel < picture_pixel(picture, 0, picture->height); pixel += 4)
        pixel[3] = table[pixel[3]];
}

struct picture texture_decode(struct job *job, const struct texture *texture, struct fit fit)
{
    fit.alpha = texture->mask && texture->mask == texture->file;
    struct picture picture = decode_or_white(job, texture, texture->file, fit);
    fit.alpha = true;
    if (texture->mask && texture->mask != texture->file)
        apply_mask(&picture, decode_or_white(job, texture, texture->mask, fit));
    for (int x = 0; texture->ramp && x < picture.width; x++)
        picture_pixel(&picture, x, 0)[3] = (uint8_t)x;
    if (texture->opacity != OPACITY_SOLID)
        scale_alpha(&picture, texture);
    return picture;
}

static void pack(struct job *job, struct picture picture, struct image image)
{
    /* Exporters mark a material as see-through whenever its picture has an alpha channel. */
    uint8_t least = 255;
    for (const uint8_t *pixel = picture.pixels;
         image.opacity != OPACITY_SOLID && pixel < picture_pixel(&picture, 0, picture.height); pixel += 4)
        least = MIN(least, pixel[3]);
    if (least == 255)
        image.opacity = OPACITY_SOLID;
    image.width = (uint32_t)picture.width;
    image.height = (uint32_t)picture.height;
    packer_add_image(&job->packer, picture.pixels, image);
    g_free(picture.pixels);
}

void textures_pack(struct job *job)
{
    struct fit fit = textures_fit(job);
    for (guint i = 0; i < job->textures->len; i++) {
        const struct texture *texture = &g_array_index(job->textures, struct texture, i);
        pack(job, texture_decode(job, texture, fit),
             (struct image){.wrap = {texture->wrap[0], texture->wrap[1]},
                            .opacity = (uint8_t)texture->opacity,
                            .blocky = texture->blocky});
    }
}

static void pack_main(struct job *job, struct fit fit, struct image image)
{
    g_autoptr(GBytes) file = files_read_main(job);
    GError *error = NULL;
    struct picture picture;
    fit.alpha = true;
    if (!picture_decode(job, file, fit, &picture, &error))
        job_fail(job, "%s", error->message);
    picture_turn_upright(&picture, file);
    pack(job, picture, image);
}

void textures_pack_main(struct job *job)
{
    pack_main(job, textures_fit(job), (struct image){0});
}

void textures_pack_logo(struct job *job, const char *box)
{
    struct fit fit = textures_fit(job);
    char *end;
    fit.box_width = (int)MIN(g_ascii_strtoull(box, &end, 10), MAX_TEXTURE_SIZE);
    fit.box_height = *end ? (int)MIN(g_ascii_strtoull(end + 1, NULL, 10), MAX_TEXTURE_SIZE) : 0;
    pack_main(job, fit, (struct image){.wrap = {WRAP_CLAMP, WRAP_CLAMP}});
}
