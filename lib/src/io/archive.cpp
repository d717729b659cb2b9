#include "io/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <exception>
#include <new>
#include <utility>
#include <vector>

#include "io/gzip_checksum.hpp"

namespace bfs::io {

/// Compression and archiving are undone apart, so that all that was compressed can be checked.
enum class Layer : std::uint8_t { compression, archiving };  // NOLINT(misc-use-internal-linkage)

namespace {

using ArchiveHandle = std::unique_ptr<archive, decltype(&archive_read_free)>;

ArchiveHandle reader_of(Layer layer) {
  ArchiveHandle reader(archive_read_new(), archive_read_free);
  if (!reader) throw std::bad_alloc();
  if (layer == Layer::compression) {
    archive_read_support_filter_gzip(reader.get());
    archive_read_support_filter_bzip2(reader.get());
    archive_read_support_filter_xz(reader.get());
    archive_read_support_filter_zstd(reader.get());
    archive_read_support_format_raw(reader.get());
    archive_read_support_format_empty(reader.get());
  } else {
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_zip_streamable(reader.get());
  }
  return reader;
}

/// Shows libarchive the first bytes. A plain file then goes round it, and is read on all threads.
bool has_layer(ByteSource& bytes, Layer layer) {
  const std::string_view start = bytes.peek(4096);
  const ArchiveHandle reader = reader_of(layer);
  const bool opens = archive_read_open_memory(reader.get(), start.data(), start.size()) == 0;
  // A decompressor may fail for want of more bytes. tar takes zeros for an empty archive.
  if (layer == Layer::compression) return !opens || archive_filter_count(reader.get()) > 1;
  return opens && start.front() != '\0';
}

}  // namespace

class Unpacker {
 public:
  Unpacker(std::unique_ptr<ByteSource> bytes, Layer layer)
      : bytes_(std::move(bytes)), layer_(layer), reader_(reader_of(layer)) {
    check(archive_read_open(reader_.get(), this, nullptr, feed, nullptr));
  }

  /// Null after the last.
  archive_entry* next_entry() {
    check(ARCHIVE_OK);
    archive_entry* entry = nullptr;
    // libarchive gives names in the thread's locale, and none that it cannot show.
    static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t callers = uselocale(kUtf8);
    const int status = archive_read_next_header(reader_.get(), &entry);
    uselocale(callers);
    if (status != ARCHIVE_WARN) check(status);
    if (status != ARCHIVE_EOF) return entry;
    while (bytes_->read(input_.data(), input_.size()) > 0) {
    }  // a cut shows at the very end
    return nullptr;
  }

  std::size_t read(char* into, std::size_t size) {
    constexpr std::size_t kBytesBetweenChecks = 1 << 20;
    const std::size_t count =
        check(archive_read_data(reader_.get(), into, std::min(size, kBytesBetweenChecks)));
    unpacked_ += count;
    if (unpacked_ > kFreeUnpackedBytes + kMostExpansion * stored_bytes()) {
      refuse(fmt::format("it expands more than {} times; if that is right, unpack it first",
                         kMostExpansion));
    }
    if (archive_filter_code(reader_.get(), 0) == ARCHIVE_FILTER_GZIP &&
        archive_filter_count(reader_.get()) == 2) {
      checksum_.add_output({into, count});
      if (count == 0 && !checksum_.matches()) fail("its checksum does not match");
    }
    return count;
  }

  [[nodiscard]] std::uint64_t stored_bytes() const { return bytes_->stored_bytes(); }

 private:
  static la_ssize_t feed(archive* /*reader*/, void* self, const void** block) noexcept {
    Unpacker& unpacker = *static_cast<Unpacker*>(self);
    try {
      char* const input = unpacker.input_.data();
      const std::size_t count = unpacker.bytes_->read(input, unpacker.input_.size());
      if (unpacker.layer_ == Layer::compression) unpacker.checksum_.add_input({input, count});
      *block = input;
      return static_cast<la_ssize_t>(count);
    } catch (...) {
      unpacker.failure_ = std::current_exception();  // it may not pass through C
      return ARCHIVE_FATAL;
    }
  }

  std::size_t check(la_ssize_t result) {
    if (failure_) std::rethrow_exception(failure_);
    if (result >= 0) return static_cast<std::size_t>(result);
    if (archive_read_has_encrypted_entries(reader_.get()) > 0)
      refuse("it is encrypted; unpack it first");
    const char* const cause = archive_error_string(reader_.get());
    fail(cause != nullptr ? cause : "it ends early");
  }

  /// Every later call fails the same way.
  [[noreturn]] void refuse(const std::string& message) {
    failure_ = std::make_exception_ptr(ReadError(message));
    std::rethrow_exception(failure_);
  }

  [[noreturn]] void fail(std::string_view cause) {
    refuse(fmt::format("the {} is truncated or damaged ({})",
                       layer_ == Layer::archiving ? "archive" : "compressed stream",
                       cause.substr(0, cause.find('\n'))));
  }

  std::unique_ptr<ByteSource> bytes_;
  Layer layer_;
  std::vector<char> input_ = std::vector<char>(1 << 16);
  std::uint64_t unpacked_ = 0;
  GzipChecksum checksum_;
  std::exception_ptr failure_;
  ArchiveHandle reader_;
};

namespace {

class UnpackedSource final : public ByteSource {
 public:
  explicit UnpackedSource(std::shared_ptr<Unpacker> unpacker) : unpacker_(std::move(unpacker)) {}
  [[nodiscard]] std::uint64_t stored_bytes() const override { return unpacker_->stored_bytes(); }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    return unpacker_->read(into, size);
  }

  std::shared_ptr<Unpacker> unpacker_;
};

}  // namespace

std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> bytes) {
  if (!has_layer(*bytes, Layer::compression)) return bytes;
  const auto unpacker = std::make_shared<Unpacker>(std::move(bytes), Layer::compression);
  if (unpacker->next_entry() == nullptr) return bytes_in_memory("");
  return read_ahead(std::make_unique<UnpackedSource>(unpacker));
}

bool is_archive(ByteSource& bytes) { return has_layer(bytes, Layer::archiving); }

Archive::Archive(std::unique_ptr<ByteSource> bytes)
    : unpacker_(std::make_shared<Unpacker>(std::move(bytes), Layer::archiving)) {}

std::optional<std::string> Archive::next_member() {
  while (archive_entry* const entry = unpacker_->next_entry()) {
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* const path = archive_entry_pathname(entry);
    return path != nullptr ? path : "?";
  }
  return std::nullopt;
}

std::unique_ptr<ByteSource> Archive::open_member() {
  return std::make_unique<UnpackedSource>(unpacker_);
}

}  // namespace bfs::io
