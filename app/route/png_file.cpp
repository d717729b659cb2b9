#include "route/png_file.hpp"

#include <png.h>

#include "bfs/error.hpp"
#include "io/byte_source.hpp"

namespace bfs::app {
namespace {

/// libpng's simplified reader garbles interlaced pictures of 16 bits, so this uses the full one.
class PngDecoder {
 public:
  explicit PngDecoder(std::string_view file) : unread_(file) {
    png_set_read_fn(png_, this, [](png_structp png, png_bytep into, std::size_t size) {
      std::string_view& unread = static_cast<PngDecoder*>(png_get_io_ptr(png))->unread_;
      if (unread.size() < size) png_error(png, "it is truncated");
      unread.remove_prefix(unread.copy(reinterpret_cast<char*>(into), size));
    });
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// libpng leaves `calls` by a long jump, so they may hold nothing that has a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): an exception may not pass through C
    if (setjmp(png_jmpbuf(png_)) != 0) throw io::ReadError("the PNG cannot be read: " + cause_);
    calls(png_, info_);
  }

 private:
  static void fail(png_structp png, const char* cause) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->cause_ = cause;
    png_longjmp(png, 1);
  }

  std::string_view unread_;
  std::string cause_;
  png_structp png_ =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, const char*) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

GrayImage decode_png(std::string_view file, void (*check_size)(std::uint64_t, std::uint64_t)) {
  PngDecoder decoder(file);
  GrayImage image;
  std::vector<std::uint8_t>& bytes = image.tones;  // at first a tone and an opacity for each pixel
  decoder.run([&](png_structp png, png_infop info) {
    png_read_info(png, info);
    image.width = png_get_image_width(png, info);
    image.height = png_get_image_height(png, info);
    check_size(image.width, image.height);
    bytes.resize(std::size_t{2} * image.width * image.height);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gamma(png, PNG_DEFAULT_sRGB, PNG_DEFAULT_sRGB);  // so a gray keeps its stored value
    png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t y = 0; y < image.height; ++y)
        png_read_row(png, &bytes[2 * y * image.width], nullptr);
    }
  });
  for (std::size_t i = 0; 2 * i < bytes.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>(255 - (255 - bytes[2 * i]) * bytes[2 * i + 1] / 255);
  bytes.resize(bytes.size() / 2);
  return image;
}

std::string encode_png(std::span<const Color> pixels, std::uint32_t width) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = static_cast<std::uint32_t>(pixels.size() / width);
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    throw OutputError(std::string("cannot make the picture: ") + image.message);
  }
  file.resize(size);
  return file;
}

}  // namespace bfs::app
