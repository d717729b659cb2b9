#include "io/text_writer.hpp"

#include <condition_variable>
#include <mutex>

#include "base/parallel.hpp"

namespace bfs::io {
namespace {

/// Lets numbered pieces through in order. After a failure it lets none through.
class Turnstile {
 public:
  /// Whether `action` was called.
  template <class Action>
  bool in_turn(std::size_t piece, const Action& action) {
    std::unique_lock lock(mutex_);
    moved_.wait(lock, [&] { return turn_ == piece || has_failed_; });
    if (has_failed_) return false;
    action();
    ++turn_;
    moved_.notify_all();
    return true;
  }

  void fail() {
    const std::scoped_lock lock(mutex_);
    has_failed_ = true;
    moved_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable moved_;
  std::size_t turn_ = 0;
  bool has_failed_ = false;
};

}  // namespace

void TextWriter::write_pieces(
    std::size_t count, const std::function<void(TextBuffer&, std::size_t, std::size_t)>& format) {
  constexpr std::size_t kPieceRows = 1 << 15;
  const auto scope = ThreadScope::for_job(count);
  file_.write(buffer_.take());
  Turnstile turnstile;
  std::atomic<std::size_t> next_piece = 0;
  in_parallel(thread_count(), [&](unsigned /*worker*/) {
    try {
      TextBuffer own;
      for (std::size_t piece = next_piece++; piece * kPieceRows < count; piece = next_piece++) {
        format(own, piece * kPieceRows, std::min(count, (piece + 1) * kPieceRows));
        const std::string_view text = own.take();
        std::uint64_t place = 0;
        const auto claim = [&] {
          if (file_.has_places()) {
            place = file_.reserve(text.size());
          } else {
            file_.write(text);
          }
        };
        if (!turnstile.in_turn(piece, claim)) return;
        if (file_.has_places()) file_.write_at(place, text);
      }
    } catch (...) {
      turnstile.fail();
      throw;
    }
  });
}

}  // namespace bfs::io
