// Tests in a suite whose name starts with "gpu" are skipped where there is no GPU.

#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <ostream>
#include <string>

namespace bfs::app {}

namespace bfs::test {

using namespace app;  // the checkers and workloads

/// Marks a test that reads public data from the folder named by an environment variable.
doctest::skip needs_folder(const char* variable);
std::filesystem::path folder_from(const char* variable);

/// Marks a GPU test that `make sanitize` leaves out: it is large, or runs other programs, or
/// provokes an error that the tool would report, or needs launches that do not wait.
inline doctest::test_suite no_sanitizer() { return {"gpu: no sanitizer"}; }

/// Marks one that only racecheck leaves out, since that takes milliseconds for each barrier.
inline doctest::test_suite no_racecheck() { return {"gpu: no racecheck"}; }

/// How many random cases to try, or how large: a tenth under BFS_QUICK_TESTS, for slow checkers.
unsigned trials(unsigned usual);

/// The message of the `Exception` that `action` throws, or "nothing was thrown".
template <class Exception, class Action>
std::string message_of(const Action& action) {
  try {
    action();
  } catch (const Exception& error) {
    return error.what();
  }
  return "nothing was thrown";
}

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace bfs::test

#define CHECK_CONTAINS(text, part)                     \
  do {                                                 \
    const std::string& actual = (text);                \
    const std::string& wanted = (part);                \
    INFO("'", actual, "' should hold '", wanted, "'"); \
    CHECK(bfs::test::contains(actual, wanted));        \
  } while (false)
