#include "import/codecs.h"

#include "base/log.h"

enum {
    MAX_SOURCE_SIZE = 16384
};

const char *const picture_extensions[] = {".png",  ".jpg", ".jpeg", ".webp", ".tif",
                                          ".tiff", ".tga", ".bmp",  ".gif",  NULL};

void picture_fit(struct picture *picture, struct fit fit)
{
    if (fit.box_width > 0) {
        const double scale =
            fmin(fmin((double)fit.box_width / picture->width, (double)fit.box_height / picture->height), 1);
        picture->width = MAX((int)lround(scale * picture->width), 1);
        picture->height = MAX((int)lround(scale * picture->height), 1);
    }
    picture->width = MIN(picture->width, fit.side);
    picture->height = MIN(picture->height, fit.side);
    while (picture->width * picture->height > fit.texels) {
        picture->width = (picture->width + 1) / 2;
        picture->height = (picture->height + 1) / 2;
    }
}

bool decoding_begin(struct decoding *decoding, uint32_t width, uint32_t height, bool has_alpha)
{
    if (MIN(width, height) == 0 || MAX(width, height) > MAX_SOURCE_SIZE) {
        g_snprintf(decoding->failure, sizeof decoding->failure,
                   "it is %u by %u pixels, and the limit is %d a side", width, height, MAX_SOURCE_SIZE);
        return false;
    }
    *decoding->picture = (struct picture){(int)width, (int)height, has_alpha, NULL};
    if (decoding->fit)
        picture_fit(decoding->picture, *decoding->fit);
    return decoding->fit;
}

void decoding_expect(struct decoding *decoding, uint32_t width, uint32_t height)
{
    struct picture *picture = decoding->picture;
    decoding->width = (int)width;
    decoding->height = (int)height;
    decoding->row = g_malloc_n(width, 4);
    decoding->sums = g_new0(float, 4 * (size_t)picture->width);
    picture->pixels = g_malloc0_n((size_t)picture->width * (size_t)picture->height, 4);
}

/*
 * Adds a row, times a weight, to the sums. Each pixel of the picture is the mean of the area that it covers:
 * in units that make both whole, a source pixel is picture->width wide and a target pixel decoding->width.
 */
static void accumulate(struct decoding *decoding, const uint8_t *row, float weight)
{
    const int source = decoding->picture->width, target = decoding->width;
    const bool alpha = decoding->fit->alpha && decoding->picture->has_alpha;
    float *sum = decoding->sums;
    for (int x = 0, room = target; x < decoding->width; x++, row += 4) {
        /* A little weight keeps a color where all is clear, for the GPU to filter with. */
        float cover = weight * (alpha ? (float)row[3] + 0.01f : 255);
        const float pixel[4] = {row[0], row[1], row[2], 1};
        for (int left = source, share; left > 0; left -= share) {
            share = MIN(left, room);
            for (int c = 0; c < 4; c++)
                sum[c] += pixel[c] * cover * (float)share;
            room -= share;
            if (room == 0) {
                room = target;
                sum += 4;
            }
        }
    }
}

static void finish_row(struct decoding *decoding, uint8_t *out)
{
    const float area = (float)decoding->width * (float)decoding->height;
    size_t length = 4 * (size_t)decoding->picture->width;
    for (const float *sum = decoding->sums; sum < decoding->sums + length; sum += 4, out += 4) {
        float share = 1 / sum[3];
        for (int c = 0; c < 3; c++)
            out[c] = (uint8_t)(int)(sum[c] * share + 0.499f);
        out[3] = (uint8_t)(int)(sum[3] / area + 0.48f);
    }
    memset(decoding->sums, 0, length * sizeof *decoding->sums);
}

void decoding_take_row(struct decoding *decoding, const uint8_t *row)
{
    const struct picture *picture = decoding->picture;
    int top = decoding->rows_taken++ * picture->height, y = top / decoding->height;
    uint8_t *out = picture_pixel(picture, 0, picture->height - 1 - y);
    if (decoding->width == picture->width && decoding->height == picture->height) {
        memcpy(out, row, 4 * (size_t)picture->width);
        for (int x = 0; !decoding->fit->alpha && x < picture->width; x++)
            out[4 * x + 3] = 255;
        return;
    }
    int room = (y + 1) * decoding->height - top;
    accumulate(decoding, row, (float)MIN(room, picture->height));
    if (room <= picture->height)
        finish_row(decoding, out);
    if (room < picture->height)
        accumulate(decoding, row, (float)(picture->height - room));
}

static bool run(const struct job *job, GBytes *file, const struct fit *fit, struct picture *picture,
                GError **error)
{
    struct decoding decoding = {.job = job, .fit = fit, .picture = picture};
    *picture = (struct picture){0};
    decoding.data = g_bytes_get_data(file, &decoding.size);
    codecs_decode(&decoding);
    g_free(decoding.row);
    g_free(decoding.sums);
    if (!*decoding.failure && picture->width > 0 &&
        (!fit || (picture->pixels && decoding.rows_taken == decoding.height)))
        return true;
    g_clear_pointer(&picture->pixels, g_free);
    return fail(error, "cannot be decoded: %s", *decoding.failure ? decoding.failure : "it is damaged");
}

bool picture_probe(const struct job *job, GBytes *file, struct picture *picture, GError **error)
{
    return run(job, file, NULL, picture, error);
}

bool picture_decode(const struct job *job, GBytes *file, struct fit fit, struct picture *picture,
                    GError **error)
{
    return run(job, file, &fit, picture, error);
}

void picture_turn_upright(struct picture *picture, GBytes *file)
{
    /* For each orientation, what is done to the stored picture: first the flips, and then the exchange. */
    static const struct {
        bool flip_x, flip_y, exchange;
    } turns[] = {[2] = {true, false, false}, [3] = {true, true, false}, [4] = {false, true, false},
                 [5] = {true, true, true},   [6] = {true, false, true}, [7] = {false, false, true},
                 [8] = {false, true, true}};
    int orientation = codecs_orientation(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    if (orientation < 2 || orientation >= (int)G_N_ELEMENTS(turns))
        return;

    const struct picture stored = *picture;
    bool exchange = turns[orientation].exchange;
    picture->width = exchange ? stored.height : stored.width;
    picture->height = exchange ? stored.width : stored.height;
    picture->pixels = g_malloc_n((size_t)stored.width * (size_t)stored.height, 4);
    for (int y = 0; y < stored.height; y++) {
        for (int x = 0; x < stored.width; x++) {
            int across = turns[orientation].flip_x ? stored.width - 1 - x : x;
            int up = turns[orientation].flip_y ? stored.height - 1 - y : y;
            memcpy(picture_pixel(picture, exchange ? up : across, exchange ? across : up),
                   picture_pixel(&stored, x, y), 4);
        }
    }
    g_free(stored.pixels);
}
