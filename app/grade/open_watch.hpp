#pragma once

#include <sys/inotify.h>
#include <unistd.h>

#include <set>
#include <string>

namespace bfs::app {

/// Tells which files were opened, by any process.
class OpenWatch {
 public:
  OpenWatch() = default;
  OpenWatch(const OpenWatch&) = delete;
  OpenWatch& operator=(const OpenWatch&) = delete;
  ~OpenWatch() { close(events_); }

  /// Returns the file's ticket.
  [[nodiscard]] int watch(const std::string& file) const {
    return inotify_add_watch(events_, file.c_str(), IN_OPEN | IN_ONESHOT);
  }

  /// A file that the system refused to watch counts as opened, so that no program is blamed.
  bool was_opened(int ticket) {
    for (inotify_event event{}; read(events_, &event, sizeof event) > 0;) {
      if ((event.mask & IN_OPEN) != 0) opened_.insert(event.wd);
    }
    return ticket < 0 || opened_.contains(ticket);
  }

 private:
  int events_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  std::set<int> opened_;
};

}  // namespace bfs::app
