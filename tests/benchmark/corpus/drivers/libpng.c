// Writes the RGB pixels of standard input as a PNG, and reads that in several formats. The
// arguments are the width and the height.

#include "driver.h"

#include <png.h>

static const png_uint_32 formats[] = {PNG_FORMAT_RGB, PNG_FORMAT_BGRA, PNG_FORMAT_GRAY,
                                      PNG_FORMAT_LINEAR_RGB, PNG_FORMAT_RGB_COLORMAP};

static void write_png(FILE *file, png_bytep pixels, int width, int height) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file);
  png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 0, 0);
  png_set_filter(png, 0, PNG_ALL_FILTERS);
  png_set_compression_level(png, 0); // Or this would measure zlib once more.
  png_write_info(png, info);
  for (int row = 0; row < height; ++row)
    png_write_row(png, pixels + 3 * width * row);
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
}

int main(int argc, char **argv) {
  REQUIRE(argc == 3);
  const int width = atoi(argv[1]), height = atoi(argv[2]);
  size_t size;
  png_bytep pixels = (png_bytep)read_input(&size);
  FILE *file = fopen("image.png", "w+b");
  REQUIRE(file && size == 3u * width * height);
  write_png(file, pixels, width, height);

  png_bytep result = malloc(2 * size);
  for (size_t i = 0; i < sizeof formats / sizeof *formats; ++i) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    png_byte colours[3 * 256];
    rewind(file);
    REQUIRE(png_image_begin_read_from_stdio(&image, file));
    image.format = formats[i];
    REQUIRE(png_image_finish_read(&image, NULL, result, 0, colours));
    // The picture repeats, so its top tells enough.
    printf("%08x\n", hash_bytes(result, PNG_IMAGE_SIZE(image) / 8));
  }
}
