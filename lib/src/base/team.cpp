#include "base/team.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

namespace bfs {
namespace {

/// A loop within a loop stays on its thread.
thread_local bool is_in_loop = false;

void relax_core() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

/// A thread reserves addresses for its stack and for an arena of malloc's. Under `ulimit -v`, too
/// many threads would leave none for the work.
std::size_t affordable_helpers() {
  constexpr rlim_t kAddressesOfThread = (8 + 64) << 20;
  rlimit addresses{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addresses);
  return addresses.rlim_cur / 4 / kAddressesOfThread;
}

/// Each calling thread has its own, which grows on demand.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it keeps hot fields apart
class Team {
 public:
  Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team() {
    for (Seat& seat : seats_) seat.is_dismissed = true;
    wake_sleepers();
    for (Seat& seat : seats_) seat.thread.join();
  }

  void run(unsigned workers, TeamWork work, const void* context) {
    grow_to(workers - 1);
    const auto helpers = static_cast<unsigned>(std::min<std::size_t>(workers - 1, seats_.size()));
    work_ = work;
    context_ = context;
    unfinished_.store(helpers, std::memory_order_relaxed);
    for (unsigned i = 0; i < helpers; ++i)
      seats_[i].is_offered.store(true, std::memory_order_release);
    wake_sleepers();

    is_in_loop = true;
    perform(0);
    for (unsigned worker = helpers + 1; worker < workers; ++worker) perform(worker);
    for (unsigned i = 0; i < helpers && unfinished_ != 0; ++i) take_offer(seats_[i], i + 1);
    is_in_loop = false;
    wait_until([&] { return unfinished_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  struct alignas(128) Seat {
    std::atomic<bool> is_offered = false;
    std::atomic<bool> is_dismissed = false;
    std::thread thread;
  };

  void grow_to(std::size_t helpers) {
    try {
      while (seats_.size() < std::min(helpers, most_helpers_)) {
        Seat& seat = seats_.emplace_back();
        seat.thread = std::thread(&Team::serve, this, std::ref(seat), seats_.size());
      }
    } catch (const std::exception&) {  // the system gives no more threads
      if (!seats_.empty() && !seats_.back().thread.joinable()) seats_.pop_back();
      most_helpers_ = seats_.size();
    }
  }

  void serve(Seat& seat, std::size_t worker) {
    is_in_loop = true;
    while (!seat.is_dismissed) {
      wait_until([&] { return seat.is_offered || seat.is_dismissed; });
      if (take_offer(seat, static_cast<unsigned>(worker))) wake_sleepers();
    }
  }

  /// Says whether that was the last of the loop.
  bool take_offer(Seat& seat, unsigned worker) {
    if (!seat.is_offered || !seat.is_offered.exchange(false)) return false;
    perform(worker);
    return --unfinished_ == 0;
  }

  void perform(unsigned worker) {
    try {
      work_(context_, worker);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  /// Spins, offers its core to others after the time of each short level, and in the end sleeps.
  template <class Condition>
  void wait_until(const Condition& is_met) {
    using namespace std::chrono_literals;
    constexpr unsigned kSpinsBetweenClocks = 32;
    const auto start = std::chrono::steady_clock::now();
    for (auto now = start, last_yield = start; now - start < 5ms;
         now = std::chrono::steady_clock::now()) {
      for (unsigned spin = 0; spin < kSpinsBetweenClocks; ++spin, relax_core()) {
        if (is_met()) return;
      }
      if (now - last_yield < 50us) continue;
      std::this_thread::yield();
      last_yield = now;
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    alarm_.wait(lock, is_met);
    --sleepers_;
  }

  void wake_sleepers() {
    // A thread that is not counted yet will see what was written before this.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    if (sleepers_ == 0) return;
    {
      const std::scoped_lock until_it_waits(mutex_);
    }
    alarm_.notify_all();
  }

  std::deque<Seat> seats_;
  std::size_t most_helpers_ = affordable_helpers();
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::condition_variable alarm_;
  alignas(128) TeamWork work_ = nullptr;
  const void* context_ = nullptr;
  std::atomic<unsigned> sleepers_ = 0;
  alignas(128) std::atomic<unsigned> unfinished_ = 0;
};

thread_local std::unique_ptr<Team> own_team;

/// A forked child has none of the helpers, so it could never join them.
void forget_team() { [[maybe_unused]] const Team* const lost = own_team.release(); }

}  // namespace

void run_in_team(unsigned workers, TeamWork work, const void* context) {
  if (is_in_loop) {
    for (unsigned worker = 0; worker < workers; ++worker) work(context, worker);
    return;
  }
  [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, forget_team);
  if (!own_team) own_team = std::make_unique<Team>();
  own_team->run(workers, work, context);
}

}  // namespace bfs
