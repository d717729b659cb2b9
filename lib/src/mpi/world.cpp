#include "mpi/world.hpp"

#include <mpi.h>
#include <sched.h>

#include <array>
#include <climits>
#include <cstdlib>

#include "base/limits.hpp"
#include "base/threads.hpp"

namespace bfs::mpi {
namespace {

unsigned ask(int (*question)(MPI_Comm, int*), MPI_Comm ranks) {
  int answer = 0;
  question(ranks, &answer);
  return static_cast<unsigned>(answer);
}

/// Each core of this rank's CPU set is divided among the ranks that may run on it.
unsigned share_of_cores(MPI_Comm host) {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  std::array<int, CPU_SETSIZE> users{};
  for (std::size_t core = 0; core < users.size(); ++core) users[core] = CPU_ISSET(core, &cores);
  MPI_Allreduce(MPI_IN_PLACE, users.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, host);
  double share = 1e-6;  // so that three thirds make a core
  for (std::size_t core = 0; core < users.size(); ++core) {
    if (CPU_ISSET(core, &cores) != 0) share += 1.0 / users[core];
  }
  return static_cast<unsigned>(share);
}

struct FirstFailure {
  int rank = INT_MAX;
  int status = 0;
};

FirstFailure first_failure(FirstFailure own) {
  MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_2INT, MPI_MINLOC, MPI_COMM_WORLD);
  return own;
}

template <class Starts>
std::vector<int> sizes_between(const Starts& starts) {
  std::vector<int> sizes(starts.size() - 1);
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = starts[i + 1] - starts[i];
  return sizes;
}

template <class T, class Call>
void in_pieces(std::span<T> values, const Call& call) {
  constexpr std::size_t kPiece = 1 << 20;
  for (std::size_t first = 0; first < values.size(); first += kPiece) {
    call(&values[first], static_cast<int>(std::min(kPiece, values.size() - first)));
  }
}

}  // namespace

World::World(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  rank_ = ask(MPI_Comm_rank, MPI_COMM_WORLD);
  size_ = ask(MPI_Comm_size, MPI_COMM_WORLD);
  MPI_Comm host{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  host_rank_ = ask(MPI_Comm_rank, host);
  const unsigned quota = process_limits().cpus / ask(MPI_Comm_size, host);
  threads_ = std::max(1U, std::min(share_of_cores(host), quota));
  if (std::getenv("OMP_NUM_THREADS") != nullptr) threads_ = thread_count();
  MPI_Comm_free(&host);
}

World::~World() { MPI_Finalize(); }

void World::agree() const {
  if (is_in_lockstep_) return;
  if (const FirstFailure first = first_failure({}); first.status != 0)
    throw PeerFailed(first.status);
}

int World::leave(int status, const std::function<void()>& explain) const {
  if (is_in_lockstep_) {
    explain();
    MPI_Abort(MPI_COMM_WORLD, status);
  }
  const auto rank = static_cast<int>(rank_);
  const FirstFailure first =
      first_failure(status == 0 ? FirstFailure{} : FirstFailure{rank, status});
  if (first.rank == rank) explain();
  return first.status;
}

void World::sum_each(std::span<std::uint64_t> values) const {
  agree();
  in_pieces(values, [](std::uint64_t* piece, int count) {
    MPI_Allreduce(MPI_IN_PLACE, piece, count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  });
}

std::vector<std::uint64_t> World::from_each(std::uint64_t value) const {
  std::vector<std::uint64_t> values(size_);
  agree();
  MPI_Allgather(&value, 1, MPI_UINT64_T, values.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
  return values;
}

void World::join(std::span<std::uint64_t> words, std::span<const int> bounds) const {
  const std::vector<int> sizes = sizes_between(bounds);
  agree();
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, words.data(), sizes.data(), bounds.data(),
                 MPI_UINT64_T, MPI_COMM_WORLD);
}

void World::broadcast(std::span<std::byte> bytes, unsigned from) const {
  agree();
  in_pieces(bytes, [from](std::byte* piece, int count) {
    MPI_Bcast(piece, count, MPI_BYTE, static_cast<int>(from), MPI_COMM_WORLD);
  });
}

std::size_t World::items_in_round() const {
  constexpr unsigned kEnough = 1 << 18;
  return std::min(kEnough, INT_MAX / size_);  // all may go to one rank
}

std::vector<int> World::announce(const std::vector<int>& starts, bool& goes_on) const {
  struct Notice {
    int items;
    int goes_on;
  };
  std::vector<Notice> sent(size_);
  std::vector<Notice> arrived(size_);
  for (unsigned to = 0; to < size_; ++to) sent[to] = {starts[to + 1] - starts[to], goes_on ? 1 : 0};
  agree();
  MPI_Alltoall(sent.data(), 1, MPI_2INT, arrived.data(), 1, MPI_2INT, MPI_COMM_WORLD);
  std::vector<int> arrivals{0};
  for (const Notice notice : arrived) {
    arrivals.push_back(arrivals.back() + notice.items);
    goes_on |= notice.goes_on != 0;
  }
  return arrivals;
}

void World::swap_items(const void* sent, const std::vector<int>& starts, void* arrived,
                       const std::vector<int>& arrivals) const {
  const std::vector<int> sent_sizes = sizes_between(starts);
  const std::vector<int> arrived_sizes = sizes_between(arrivals);
  agree();
  MPI_Alltoallv(sent, sent_sizes.data(), starts.data(), MPI_UINT64_T, arrived, arrived_sizes.data(),
                arrivals.data(), MPI_UINT64_T, MPI_COMM_WORLD);
}

void World::to_leader(unsigned from, const void* sent, void* arrived, std::size_t bytes) const {
  std::vector<int> sizes(size_);
  const std::vector<int> places(size_);
  sizes[from] = static_cast<int>(bytes);
  agree();
  MPI_Gatherv(sent, sizes[rank_], MPI_BYTE, arrived, sizes.data(), places.data(), MPI_BYTE, 0,
              MPI_COMM_WORLD);
}

}  // namespace bfs::mpi
