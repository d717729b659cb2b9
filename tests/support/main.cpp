// Runs the tests and ends with a line that counts the skipped ones, which doctest plays down.

#define DOCTEST_CONFIG_IMPLEMENT
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "gpu/context.hpp"
#include "support/testing.hpp"

namespace bfs::test {
namespace {

bool is_set(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

bool gpu_available() {
  static const bool is_usable = [] {
    try {
      const cuda::Context context;
      return true;
    } catch (const GpuUnavailable&) {
      return false;
    }
  }();
  return is_usable;
}

class Summary final : public doctest::IReporter {
 public:
  explicit Summary(const doctest::ContextOptions& /*options*/) {}

  void test_run_end(const doctest::TestRunStats& stats) override { totals = stats; }
  void test_case_skipped(const doctest::TestCaseData& test) override {
    if (std::string_view(test.m_test_suite).starts_with("gpu") && !gpu_available()) {
      ++without_gpu;
    } else if (test.m_skip) {
      ++without_data;
    }
  }

  void report_query(const doctest::QueryData& /*unused*/) override {}
  void test_run_start() override {}
  void test_case_start(const doctest::TestCaseData& /*unused*/) override {}
  void test_case_reenter(const doctest::TestCaseData& /*unused*/) override {}
  void test_case_end(const doctest::CurrentTestCaseStats& /*unused*/) override {}
  void test_case_exception(const doctest::TestCaseException& /*unused*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*unused*/) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData& /*unused*/) override {}
  void log_message(const doctest::MessageData& /*unused*/) override {}

  static inline doctest::TestRunStats totals{};
  static inline int without_gpu = 0;
  static inline int without_data = 0;
};

REGISTER_LISTENER("summary", 1, Summary);

}  // namespace

doctest::skip needs_folder(const char* variable) { return {!is_set(variable)}; }

std::filesystem::path folder_from(const char* variable) {
  const char* const value = std::getenv(variable);
  return std::filesystem::absolute(value != nullptr ? value : ".");
}

unsigned trials(unsigned usual) { return is_set("BFS_QUICK_TESTS") ? (usual + 9) / 10 : usual; }

}  // namespace bfs::test

int main(int argc, char** argv) {
  using namespace bfs::test;
  if (is_set("BFS_REQUIRE_GPU") && !gpu_available()) {
    std::cerr << "These tests need a GPU, and there is no usable one.\n";
    return 1;
  }
  doctest::Context context(argc, argv);
  if (!gpu_available()) context.addFilter("test-suite-exclude", "gpu*");
  const int status = context.run();
  if (Summary::without_gpu > 0) {
    std::cout << Summary::without_gpu << " tests were skipped for want of a GPU.\n";
  }
  if (Summary::without_data > 0) {
    std::cout << Summary::without_data << " tests were skipped for want of public data.\n";
  }
  const doctest::TestRunStats& totals = Summary::totals;
  std::cout << totals.numTestCasesPassingFilters - totals.numTestCasesFailed << " passed, "
            << totals.numTestCasesFailed << " failed, "
            << totals.numTestCases - totals.numTestCasesPassingFilters << " skipped\n";
  return status;
}
