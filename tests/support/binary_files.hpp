// Files that the usual tools do not write on demand, made from their formats' specifications.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bfs::test {

struct ZipMember {
  std::string name;
  std::string contents;   // stored as they are, whatever the flags and the method claim
  bool is_listed = true;  // in the directory
  unsigned flags = 0;
  unsigned method = 0;
};

std::string zip_of(const std::vector<ZipMember>& members);

struct PngForm {
  unsigned channels = 1;  // gray, gray and opacity, RGB, or RGB and opacity
  bool has_16_bits = false;
  bool is_interlaced = false;
  bool is_linear = false;  // it declares a gamma of 1
};

/// A small opaque picture.
std::string png_of(const std::vector<std::uint8_t>& grays, unsigned width, PngForm form);

}  // namespace bfs::test
