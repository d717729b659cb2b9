#include "route/png_file.hpp"

#include <png.h>

#include "bfs/error.hpp"

namespace bfs::app {

struct PngReader::State {
  void check(int has_succeeded) const {
    if (has_succeeded == 0)
      throw io::ReadError(std::string("the PNG cannot be read: ") + image.message);
  }

  std::string file;
  png_image image{};
};

PngReader::PngReader(io::ByteSource& bytes) : state_(std::make_unique<State>()) {
  state_->file = bytes.read_all();
  state_->image.version = PNG_IMAGE_VERSION;
  state_->check(
      png_image_begin_read_from_memory(&state_->image, state_->file.data(), state_->file.size()));
}

PngReader::~PngReader() { png_image_free(&state_->image); }

std::uint32_t PngReader::width() const { return state_->image.width; }
std::uint32_t PngReader::height() const { return state_->image.height; }

std::vector<std::uint8_t> PngReader::read_gray() {
  png_image& image = state_->image;
  image.format = PNG_FORMAT_GRAY;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // as viewers show it
  const png_color white{255, 255, 255};
  std::vector<std::uint8_t> gray(std::size_t{image.width} * image.height);
  state_->check(png_image_finish_read(&image, &white, gray.data(), 0, nullptr));
  return gray;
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
