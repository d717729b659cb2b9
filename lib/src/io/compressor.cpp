#include "io/compressor.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <new>
#include <utility>

#include "bfs/error.hpp"
#include "io/fields.hpp"

namespace bfs::io {
namespace {

using AddFilter = int (*)(archive*);

AddFilter filter_for(std::string_view path) {
  static const std::map<std::string, AddFilter> kFilters{{".gz", archive_write_add_filter_gzip},
                                                         {".bz2", archive_write_add_filter_bzip2},
                                                         {".xz", archive_write_add_filter_xz},
                                                         {".zst", archive_write_add_filter_zstd}};
  const auto found = kFilters.find(std::filesystem::path(lowercase(path)).extension());
  return found == kFilters.end() ? nullptr : found->second;
}

}  // namespace

std::string without_compression(std::string_view path) {
  return std::string(filter_for(path) == nullptr ? path : path.substr(0, path.rfind('.')));
}

Compressor::Compressor(std::string path, Sink sink)
    : path_(std::move(path)),
      sink_(std::move(sink)),
      writer_(archive_write_new(), archive_write_free) {
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                            archive_entry_free);
  if (!writer_ || !entry) throw std::bad_alloc();
  const auto drain = [](archive*, void* self, const void* bytes, std::size_t size) -> la_ssize_t {
    Compressor& compressor = *static_cast<Compressor*>(self);
    try {
      compressor.sink_({static_cast<const char*>(bytes), size});
      return static_cast<la_ssize_t>(size);
    } catch (...) {
      compressor.failure_ = std::current_exception();  // it may not pass through C
      return ARCHIVE_FATAL;
    }
  };
  archive* const writer = writer_.get();
  check(filter_for(path_)(writer) >= ARCHIVE_WARN);
  // Higher levels take several times as long as all the rest of a job. With no time in the
  // header, the same job gives the same bytes.
  archive_write_set_options(writer, "compression-level=1,gzip:!timestamp");
  archive_write_set_format_raw(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  check(archive_write_open(writer, this, nullptr, drain, nullptr) == ARCHIVE_OK &&
        archive_write_header(writer, entry.get()) == ARCHIVE_OK);
}

// Freeing the writer ends the stream, and one that was left unfinished must not look whole.
Compressor::~Compressor() {
  sink_ = [](std::string_view) {};
}

void Compressor::write(std::string_view bytes) {
  constexpr std::size_t kBytesAtOnce = 1 << 20;  // the filters count in 32 bits
  for (std::size_t at = 0; at < bytes.size(); at += kBytesAtOnce) {
    const std::string_view piece = bytes.substr(at, kBytesAtOnce);
    check(archive_write_data(writer_.get(), piece.data(), piece.size()) >= 0);
  }
}

void Compressor::finish() { check(archive_write_close(writer_.get()) == ARCHIVE_OK); }

void Compressor::check(bool has_succeeded) const {
  if (failure_) std::rethrow_exception(failure_);
  if (has_succeeded) return;
  const char* const cause = archive_error_string(writer_.get());
  throw OutputError(fmt::format("{}: cannot compress: {}", path_, cause != nullptr ? cause : ""));
}

}  // namespace bfs::io
