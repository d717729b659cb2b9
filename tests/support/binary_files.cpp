#include "support/binary_files.hpp"

#include <algorithm>
#include <array>

namespace bfs::test {
namespace {

std::string low_first(std::uint64_t value, unsigned bytes) {
  std::string text;
  for (; text.size() < bytes; value >>= 8) text += static_cast<char>(value);
  return text;
}

std::string high_first(std::uint64_t value) {
  std::string text = low_first(value, 4);
  std::ranges::reverse(text);
  return text;
}

std::uint32_t crc_of(const std::string& bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc % 2 * 0xEDB88320);
  }
  return ~crc;
}

/// A zlib stream of one block that is not compressed.
std::string stored_stream(const std::string& bytes) {
  constexpr unsigned kAdlerPrime = 65521;
  unsigned sum = 1;
  unsigned sum_of_sums = 0;
  for (const char byte : bytes) {
    sum = (sum + static_cast<unsigned char>(byte)) % kAdlerPrime;
    sum_of_sums = (sum_of_sums + sum) % kAdlerPrime;
  }
  return "\x78\1\1" + low_first(bytes.size(), 2) + low_first(~bytes.size(), 2) + bytes +
         high_first(sum_of_sums << 16 | sum);
}

std::string png_chunk(const std::string& type, const std::string& data) {
  return high_first(data.size()) + type + data + high_first(crc_of(type + data));
}

}  // namespace

std::string zip_of(const std::vector<ZipMember>& members) {
  constexpr unsigned kSizesFollow = 8;
  std::string zip;
  std::string directory;
  unsigned listed = 0;
  for (const ZipMember& member : members) {
    const std::string size = low_first(member.contents.size(), 4);
    const std::string sizes = low_first(crc_of(member.contents), 4).append(size).append(size);
    const auto header = [&](const std::string& known_sizes) {
      return low_first(20, 2) + low_first(member.flags, 2) + low_first(member.method, 2) +
             low_first(0, 4) + known_sizes + low_first(member.name.size(), 4);
    };
    if (member.is_listed) {
      ++listed;
      directory += "PK\1\2" + low_first(20, 2) + header(sizes) + low_first(0, 10) +
                   low_first(zip.size(), 4) + member.name;
    }
    const bool sizes_follow = (member.flags & kSizesFollow) != 0;
    zip += "PK\3\4" + header(sizes_follow ? low_first(0, 12) : sizes) + member.name +
           member.contents + (sizes_follow ? "PK\7\10" + sizes : "");
  }
  return zip + directory + "PK\5\6" + low_first(0, 4) + low_first(listed, 2) +
         low_first(listed, 2) + low_first(directory.size(), 4) + low_first(zip.size(), 6);
}

std::string png_of(const std::vector<std::uint8_t>& grays, unsigned width, PngForm form) {
  using Passes = std::vector<std::array<unsigned, 4>>;  // the first x and y, and their steps
  const Passes adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                     {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  const std::size_t height = grays.size() / width;
  const std::size_t bytes = form.has_16_bits ? 2 : 1;
  std::string rows;
  for (const auto& [left, top, across, down] : form.is_interlaced ? adam7 : Passes{{0, 0, 1, 1}}) {
    for (std::size_t y = top; y < height && left < width; y += down) {
      rows += '\0';  // no filter
      for (std::size_t x = left; x < width; x += across) {
        rows.append(bytes * (form.channels < 3 ? 1 : 3), static_cast<char>(grays[y * width + x]));
        if (form.channels % 2 == 0) rows.append(bytes, '\xFF');
      }
    }
  }
  constexpr std::array kColorTypes{0U, 4U, 2U, 6U};
  const std::string header = high_first(width) + high_first(height) + low_first(8 * bytes, 1) +
                             low_first(kColorTypes.at(form.channels - 1), 3) +
                             low_first(form.is_interlaced ? 1 : 0, 1);
  return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) +
         (form.is_linear ? png_chunk("gAMA", high_first(100'000)) : "") +
         png_chunk("IDAT", stored_stream(rows)) + png_chunk("IEND", "");
}

}  // namespace bfs::test
