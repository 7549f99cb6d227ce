#include "import/codecs.h"

#include <stdio.h> /* before jpeglib.h */

#include <errno.h>
#include <jerror.h>
#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <png.h>
#include <stb_image.h>
#include <tiffio.h>
#include <webp/decode.h>
#include <webp/demux.h>

#define STARTS(data, size, offset, magic) \
    ((size) >= (offset) + sizeof(magic) - 1 && memcmp((data) + (offset), magic, sizeof(magic) - 1) == 0)
#define IS_JPEG(data, size) STARTS(data, size, 0, "\xff\xd8")
#define IS_PNG(data, size) STARTS(data, size, 0, "\x89PNG")
#define IS_WEBP(data, size) STARTS(data, size, 8, "WEBP")

static void give_up(struct decoding *decoding, const char *cause)
{
    if (!*decoding->failure)
        g_strlcpy(decoding->failure, cause, sizeof decoding->failure);
}

/* For the libraries that read through a callback. */
struct stream {
    struct decoding *decoding;
    uint64_t position;
};

static size_t stream_read(struct stream *stream, void *buffer, size_t count)
{
    size_t position = (size_t)MIN(stream->position, stream->decoding->size);
    count = MIN(count, stream->decoding->size - position);
    memcpy(buffer, stream->decoding->data + position, count);
    stream->position += count;
    return count;
}

struct jpeg {
    struct jpeg_decompress_struct info;
    struct jpeg_error_mgr errors;
    struct decoding *decoding;
    jmp_buf escape;
};

static void on_jpeg_error(j_common_ptr info)
{
    struct jpeg *jpeg = (struct jpeg *)info;
    if (jpeg->errors.msg_code == JERR_OUT_OF_MEMORY)
        job_fail_for_memory(jpeg->decoding->job);
    G_STATIC_ASSERT(sizeof jpeg->decoding->failure >= JMSG_LENGTH_MAX);
    jpeg->errors.format_message(info, jpeg->decoding->failure);
    longjmp(jpeg->escape, 1);
}

/* Left to itself, libjpeg fills in the rest of a short file with grey. */
static void on_jpeg_message(j_common_ptr info, int level)
{
    const struct jpeg *jpeg = (struct jpeg *)info;
    if (level < 0 && jpeg->errors.msg_code == JWRN_JPEG_EOF &&
        jpeg->info.input_iMCU_row + 1 < jpeg->info.total_iMCU_rows)
        on_jpeg_error(info);
}

static void read_jpeg(struct jpeg_decompress_struct *info, struct decoding *decoding)
{
    jpeg_create_decompress(info);
    jpeg_mem_src(info, decoding->data, decoding->size);
    jpeg_read_header(info, true);
    if (!decoding_begin(decoding, info->image_width, info->image_height, false))
        return;
    bool inks = info->num_components == 4;
    info->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    /* Leaving out the high frequencies is the quickest way to shrink it. */
    while (info->scale_denom < 8 &&
           info->image_width / (2 * info->scale_denom) >= (unsigned)decoding->picture->width &&
           info->image_height / (2 * info->scale_denom) >= (unsigned)decoding->picture->height)
        info->scale_denom *= 2;
    jpeg_start_decompress(info);
    decoding_expect(decoding, info->output_width, info->output_height);
    uint8_t *row = decoding->row;
    while (info->output_scanline < info->output_height && jpeg_read_scanlines(info, &row, 1) == 1) {
        /* Adobe stores inks inverted. */
        for (size_t i = 0; inks && i < 4 * (size_t)info->output_width; i++)
            row[i] = (uint8_t)(i % 4 == 3 ? 255 : row[i] * row[i | 3] / 255);
        decoding_take_row(decoding, row);
    }
}

static void decode_jpeg(struct decoding *decoding)
{
    g_autofree struct jpeg *jpeg = g_new0(struct jpeg, 1);
    jpeg->decoding = decoding;
    jpeg->info.err = jpeg_std_error(&jpeg->errors);
    jpeg->errors.error_exit = on_jpeg_error;
    jpeg->errors.emit_message = on_jpeg_message;
    if (setjmp(jpeg->escape) == 0)
        read_jpeg(&jpeg->info, decoding);
    jpeg_destroy_decompress(&jpeg->info);
}

/* TGA, BMP, GIF and interlaced PNG, none of which comes row by row from the top. */
static void decode_whole(struct decoding *decoding)
{
    int width, height, channels;
    if (!stbi_info_from_memory(decoding->data, (int)decoding->size, &width, &height, &channels)) {
        give_up(decoding, "it is not a PNG, JPEG, SVG, WebP, TIFF, TGA, BMP or GIF image");
        return;
    }
    if (!decoding_begin(decoding, (uint32_t)width, (uint32_t)llabs(height), channels % 2 == 0))
        return;
    uint8_t *pixels =
        stbi_load_from_memory(decoding->data, (int)decoding->size, &width, &height, &channels, 4);
    if (!pixels && g_strcmp0(stbi_failure_reason(), "outofmem") == 0)
        job_fail_for_memory(decoding->job);
    if (!pixels)
        return;
    decoding_expect(decoding, (uint32_t)width, (uint32_t)height);
    for (int y = 0; y < height; y++)
        decoding_take_row(decoding, pixels + 4 * (size_t)y * (size_t)width);
    stbi_image_free(pixels);
}

static void on_png_error(png_structp png, const char *message)
{
    give_up(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, const char *message)
{
}

static void on_png_read(png_structp png, uint8_t *buffer, size_t count)
{
    if (stream_read(png_get_io_ptr(png), buffer, count) < count)
        png_error(png, "it is cut short");
}

static void *on_png_malloc(png_structp png, png_alloc_size_t size)
{
    return g_malloc(size);
}

static void read_png(png_structp png, png_infop info, struct decoding *decoding)
{
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    bool has_alpha =
        png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS);
    if (!decoding_begin(decoding, width, height, has_alpha))
        return;
    if (png_get_interlace_type(png, info) != PNG_INTERLACE_NONE) {
        decode_whole(decoding);
        return;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
    decoding_expect(decoding, width, height);
    for (uint32_t y = 0; y < height; y++) {
        png_read_row(png, decoding->row, NULL);
        decoding_take_row(decoding, decoding->row);
    }
}

static void decode_png(struct decoding *decoding)
{
    struct stream stream = {decoding, 0};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, decoding, on_png_error, on_png_warning,
                                               NULL, on_png_malloc, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &stream, on_png_read);
    if (setjmp(png_jmpbuf(png)) == 0)
        read_png(png, info, decoding);
    png_destroy_read_struct(&png, &info, NULL);
}

static void decode_webp(struct decoding *decoding)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config) ||
        WebPGetFeatures(decoding->data, decoding->size, &config.input) != VP8_STATUS_OK ||
        !decoding_begin(decoding, (uint32_t)config.input.width, (uint32_t)config.input.height,
                        config.input.has_alpha))
        return;
    const struct picture *picture = decoding->picture;
    config.output.colorspace = MODE_RGBA;
    config.options.use_scaling = picture->width < config.input.width || picture->height < config.input.height;
    config.options.scaled_width = picture->width;
    config.options.scaled_height = picture->height;
    VP8StatusCode status = WebPDecode(decoding->data, decoding->size, &config);
    if (status == VP8_STATUS_OUT_OF_MEMORY)
        job_fail_for_memory(decoding->job);
    if (status != VP8_STATUS_OK)
        return;
    decoding_expect(decoding, (uint32_t)picture->width, (uint32_t)picture->height);
    for (int y = 0; y < picture->height; y++)
        decoding_take_row(decoding, config.output.u.RGBA.rgba + y * config.output.u.RGBA.stride);
    WebPFreeDecBuffer(&config.output);
}

static tmsize_t on_tiff_read(void *stream, void *buffer, tmsize_t count)
{
    return (tmsize_t)stream_read(stream, buffer, (size_t)count);
}

static toff_t on_tiff_size(void *stream)
{
    return ((struct stream *)stream)->decoding->size;
}

static toff_t on_tiff_seek(void *handle, toff_t offset, int whence)
{
    struct stream *stream = handle;
    return stream->position = offset + (whence == SEEK_SET   ? 0
                                        : whence == SEEK_CUR ? stream->position
                                                             : on_tiff_size(stream));
}

static int on_tiff_map(void *stream, void **data, toff_t *size)
{
    *data = (void *)((struct stream *)stream)->decoding->data;
    *size = on_tiff_size(stream);
    return true;
}

static int on_tiff_close(void *stream)
{
    return 0;
}

/* Reads a band of rows at a time: one strip or one row of tiles. */
static void read_tiff(TIFF *tiff, TIFFRGBAImage *image, struct decoding *decoding)
{
    if (!decoding_begin(decoding, image->width, image->height, image->alpha))
        return;
    uint32_t band = 0;
    TIFFGetFieldDefaulted(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &band);
    band = image->orientation == ORIENTATION_TOPLEFT ? CLAMP(band, 1, image->height) : image->height;
    g_autofree uint32_t *pixels = g_malloc_n((size_t)band * image->width, sizeof *pixels);
    image->req_orientation = ORIENTATION_TOPLEFT;
    decoding_expect(decoding, image->width, image->height);
    for (uint32_t top = 0; top < image->height; top += band) {
        uint32_t rows = MIN(band, image->height - top);
        image->row_offset = (int)top;
        errno = 0;
        if (!TIFFRGBAImageGet(image, pixels, image->width, rows)) {
            if (errno == ENOMEM)
                job_fail_for_memory(decoding->job);
            return;
        }
        for (size_t y = 0; y < rows; y++)
            decoding_take_row(decoding, (const uint8_t *)(pixels + y * image->width));
    }
}

static void decode_tiff(struct decoding *decoding)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    struct stream stream = {decoding, 0};
    TIFF *tiff = TIFFClientOpen("", "r", &stream, on_tiff_read, on_tiff_read, on_tiff_seek, on_tiff_close,
                                on_tiff_size, on_tiff_map, NULL);
    if (!tiff)
        return;
    TIFFRGBAImage image;
    char cause[1024];
    if (TIFFRGBAImageBegin(&image, tiff, true, cause)) {
        read_tiff(tiff, &image, decoding);
        TIFFRGBAImageEnd(&image);
    } else {
        give_up(decoding, cause);
    }
    TIFFClose(tiff);
}

void codecs_decode(struct decoding *decoding)
{
    const uint8_t *data = decoding->data;
    size_t size = decoding->size;
    if (size == 0)
        give_up(decoding, "it is empty");
    else if (IS_JPEG(data, size))
        decode_jpeg(decoding);
    else if (IS_PNG(data, size))
        decode_png(decoding);
    else if (IS_WEBP(data, size))
        decode_webp(decoding);
    else if (STARTS(data, size, 0, "II*\0") || STARTS(data, size, 0, "MM\0*"))
        decode_tiff(decoding);
    else if (svg_is_one(data, size))
        svg_decode(decoding);
    else
        decode_whole(decoding);
}

/* Appends the contents of the Exif chunk of a PNG or WebP file. */
static void append_exif_chunk(GByteArray *exif, const uint8_t *data, size_t size)
{
    WebPDemuxer *webp = IS_WEBP(data, size) ? WebPDemux(&(WebPData){data, size}) : NULL;
    WebPChunkIterator chunk;
    if (webp && WebPDemuxGetChunk(webp, "EXIF", 1, &chunk))
        g_byte_array_append(exif, chunk.chunk.bytes, (guint)chunk.chunk.size);
    WebPDemuxDelete(webp);

    /* A PNG chunk is a length, a name, its contents and a checksum. libpng finds a late one only by decoding.
     */
    for (uint64_t at = 8; IS_PNG(data, size) && at + 12 <= size;
         at += 12 + (uint64_t)png_get_uint_32(data + at))
        if (memcmp(data + at + 4, "eXIf", 4) == 0)
            g_byte_array_append(exif, data + at + 8, (guint)MIN(png_get_uint_32(data + at), size - at - 8));
}

int codecs_orientation(const uint8_t *data, size_t size)
{
    static const uint8_t header[] = "Exif\0";
    g_autoptr(GByteArray) chunk = g_byte_array_new();
    append_exif_chunk(chunk, data, size);
    if (!STARTS(chunk->data, chunk->len, 0, "Exif"))
        g_byte_array_prepend(chunk, header, sizeof header);
    ExifData *exif = IS_JPEG(data, size) ? exif_data_new_from_data(data, (unsigned)size)
                                         : exif_data_new_from_data(chunk->data, chunk->len);
    if (!exif)
        return 0;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                          ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
                          : 0;
    exif_data_unref(exif);
    return orientation;
}
