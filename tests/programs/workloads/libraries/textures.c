// Makes a noise texture, scales it and compresses it in blocks, with three stb libraries.
#include "../workload.h"

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

enum { SIDE = 96, CHANNELS = 4 };

static unsigned char texture[SIDE][SIDE][CHANNELS];

static void paint(uint64_t *checksum) {
  const float depth = (float)random_fraction();
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      const float noise = stb_perlin_fbm_noise3((float)x / 16, (float)y / 16, depth, 2, 0.5F, 3);
      for (int channel = 0; channel < CHANNELS; channel++)
        texture[y][x][channel] = (unsigned char)(int)(128 + noise * (float)(20 + 15 * channel));
    }
  }
  mix_bytes(checksum, texture, sizeof texture);
}

static void scale(uint64_t *checksum) {
  static unsigned char scaled[2 * SIDE * 2 * SIDE * CHANNELS];
  const int width = 40 + (int)random_below(2 * SIDE - 40);
  const int height = 40 + (int)random_below(2 * SIDE - 40);
  require(stbir_resize_uint8(texture[0][0], SIDE, SIDE, 0, scaled, width, height, 0, CHANNELS),
          "a scaled image");
  mix_bytes(checksum, scaled, (size_t)width * height * CHANNELS);
  require(stbir_resize_uint8_srgb(texture[0][0], SIDE, SIDE, 0, scaled, height, width, 0, CHANNELS,
                                  3, 0),
          "a scaled image with gamma");
  mix_bytes(checksum, scaled, (size_t)width * height * CHANNELS);
}

static void compress(uint64_t *checksum) {
  for (int top = 0; top + 4 <= SIDE; top += 2) {
    for (int left = 0; left + 4 <= SIDE; left += 2) {
      unsigned char block[4][4 * CHANNELS];
      unsigned char packed[16];
      for (int row = 0; row < 4; row++)
        memcpy(block[row], texture[top + row][left], sizeof block[row]);
      stb_compress_dxt_block(packed, block[0], 1, STB_DXT_HIGHQUAL);
      mix_bytes(checksum, packed, sizeof packed);
    }
  }
}

int main(int argc, char **argv) {
  const int rounds = parse_rounds(argc, argv);
  repeat_and_report("paint", paint, rounds);
  repeat_and_report("scale", scale, rounds);
  repeat_and_report("compress", compress, rounds);
}
