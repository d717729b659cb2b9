// What the commands with many searches share: options, files, progress and the summary's frame.

#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>

#include "base/stopwatch.hpp"
#include "bfs/batch.hpp"
#include "common/json_output.hpp"
#include "common/progress_line.hpp"
#include "graph/team.hpp"

namespace bfs::app {

struct BatchArguments {
  std::string path;
  ReadOptions read;
  bool reverse = false;
  BatchOptions batch;
  std::optional<std::string> output;
  bool json = false;
  const Team* team = &Team::alone();
};

void add_batch_options(CLI::App& command, BatchArguments& arguments, const std::string& columns);
void add_method_option(CLI::App& command, BatchMethod& method);

const char* method_name(BatchMethod method);
std::string describe_device(const BatchInfo& info);

class BatchJob {
 public:
  /// Checks the output and reads the graph. `list` is the path of a second input.
  BatchJob(const char* kind, const BatchArguments& arguments,
           const std::optional<std::string>& list = {});

  [[nodiscard]] const NodeLabels& labels() const { return file_.labels; }
  [[nodiscard]] const Graph& graph() const { return file_.graph; }

  /// Otherwise a search gives this process no results.
  [[nodiscard]] bool leads() const { return arguments_.team->peers.leads(); }

  /// Null if no CSV is wanted.
  OutputFile* output() { return output_ ? &*output_ : nullptr; }

  /// Returns work(queries), and shows its progress in `unit`.
  template <class Work>
  auto search(const char* unit, const Work& work) {
    watch_.lap_ms();
    const std::unique_ptr<BatchQueries> queries =
        arguments_.team->share(graph(), with_progress(unit));
    const Finish finish{*this, queries->searcher};
    return work(*queries);
  }

  /// For the text summary.
  void add_line(std::string label, std::string value);
  Json& json() { return document_; }

  void print_summary();

 private:
  struct Finish {
    BatchJob& job;
    const BatchSearcher& searcher;
    ~Finish() { job.end_search(searcher.info()); }
  };

  BatchOptions with_progress(const char* unit);
  void end_search(const BatchInfo& info);

  const BatchArguments& arguments_;
  Stopwatch watch_;
  std::optional<OutputFile> output_;
  GraphFile file_;
  double read_ms_ = watch_.lap_ms();
  double search_ms_ = 0;
  ProgressLine progress_;
  BatchInfo info_;
  std::vector<std::pair<std::string, std::string>> lines_;
  Json document_;
};

}  // namespace bfs::app
