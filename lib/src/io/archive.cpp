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

namespace bfs::io {

/// Compression and archiving are undone apart, so that all that was compressed can be checked.
enum class Layer : std::uint8_t { compression, archiving };  // NOLINT(misc-use-internal-linkage)

namespace {

using ArchiveHandle = std::unique_ptr<archive, decltype(&archive_read_free)>;

ArchiveHandle reader_of(Layer layer) {
  ArchiveHandle reader(archive_read_new(), archive_read_free);
  if (!reader) throw std::bad_alloc();
  if (layer == Layer::compression) {
    archive_read_support_filter_bzip2(reader.get());
    archive_read_support_filter_xz(reader.get());
    archive_read_support_filter_zstd(reader.get());
    archive_read_support_format_raw(reader.get());
    archive_read_support_format_empty(reader.get());
  } else {
    archive_read_support_format_tar(reader.get());
    archive_read_support_format_zip(reader.get());
    archive_read_set_options(reader.get(), "tar:read_concatenated_archives");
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
    // Only the directory at a zip's end says which members count, so one from a pipe is held.
    if (layer == Layer::archiving && !bytes_->can_seek() && bytes_->peek(4) == "PK\3\4") {
      held_ = bytes_->read_all();
      check(archive_read_open_memory(reader_.get(), held_.data(), held_.size()));
      return;
    }
    if (layer == Layer::archiving && bytes_->can_seek())
      archive_read_set_seek_callback(reader_.get(), seek);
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
    require_nothing_left();
    return nullptr;
  }

  std::size_t read(char* into, std::size_t size) {
    const std::size_t count = check(archive_read_data(reader_.get(), into, size));
    if (count == 0 && layer_ == Layer::compression) require_nothing_left();
    return count;
  }

  [[nodiscard]] std::uint64_t stored_bytes() const { return bytes_->stored_bytes(); }

  std::uint64_t unpacked = 0;  // of all members

 private:
  static la_ssize_t feed(archive* /*reader*/, void* self, const void** block) noexcept {
    Unpacker& unpacker = *static_cast<Unpacker*>(self);
    try {
      *block = unpacker.input_.data();
      return static_cast<la_ssize_t>(unpacker.read_input());
    } catch (...) {
      unpacker.failure_ = std::current_exception();  // it may not pass through C
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t seek(archive* /*reader*/, void* self, la_int64_t offset, int whence) noexcept {
    const std::int64_t place = static_cast<Unpacker*>(self)->bytes_->seek(offset, whence);
    return place < 0 ? ARCHIVE_FATAL : place;
  }

  std::size_t read_input() {
    const std::string_view input(input_.data(), bytes_->read(input_.data(), input_.size()));
    if (const std::size_t last = input.find_last_not_of('\0'); last != std::string_view::npos)
      data_end_ = fed_ + static_cast<std::int64_t>(last) + 1;
    fed_ += std::ssize(input);
    return input.size();
  }

  /// libarchive stops in silence at bytes that start no stream. Zeros at the end are padding.
  void require_nothing_left() {
    while (read_input() > 0) {
    }  // a cut in an outer layer shows at the very end
    const std::int64_t left = data_end_ - archive_filter_bytes(reader_.get(), -1);
    if (layer_ == Layer::compression && left > 0)
      fail(fmt::format("{} bytes are left after its end", left));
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
    cause = cause.substr(0, cause.find('\n'));
    if (cause.ends_with("too much memory for decoding"))
      refuse("its zstd window is above 128 MiB; unpack it first with zstd -d --long=31");
    if (cause.starts_with("Unsupported ZIP compression"))
      refuse(
          fmt::format("it is packed in a way that bfs cannot read ({}); unpack it first", cause));
    refuse(fmt::format("the {} is truncated or damaged ({})",
                       layer_ == Layer::archiving ? "archive" : "compressed stream", cause));
  }

  std::unique_ptr<ByteSource> bytes_;
  Layer layer_;
  std::vector<char> input_ = std::vector<char>(1 << 16);
  std::string held_;
  std::int64_t fed_ = 0;
  std::int64_t data_end_ = 0;  // after the last byte that is not zero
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
    const std::size_t count = unpacker_->read(into, std::min(size, kBytesBetweenChecks));
    require_modest_expansion(unpacker_->unpacked += count, stored_bytes());
    return count;
  }

  std::shared_ptr<Unpacker> unpacker_;
};

}  // namespace

void require_modest_expansion(std::uint64_t unpacked, std::uint64_t stored) {
  if (unpacked <= kFreeUnpackedBytes + kMostExpansion * stored) return;
  throw ReadError(fmt::format("it expands more than {} times; if that is right, unpack it first",
                              kMostExpansion));
}

std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> bytes) {
  // Twice, because a web server may compress a compressed file.
  for (int layer = 0; layer < 2; ++layer) {
    if (bytes->peek(2) == "\x1F\x8B") {  // gzip
      bytes = read_ahead(gunzipped(std::move(bytes)));
    } else if (has_layer(*bytes, Layer::compression)) {
      const auto unpacker = std::make_shared<Unpacker>(std::move(bytes), Layer::compression);
      if (unpacker->next_entry() == nullptr) return bytes_in_memory("");
      bytes = read_ahead(std::make_unique<UnpackedSource>(unpacker));
    }
  }
  return bytes;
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
