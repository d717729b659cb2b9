// Option kinds that several subcommands share.

#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bfs/gpu_options.hpp"
#include "bfs/types.hpp"

namespace bfs::app {

/// Of anything that a benchmark repeats.
inline constexpr unsigned kMostRuns = 100'000;

/// A decimal integer in a range. CLI11 alone would read 010 as 8.
CLI::Validator whole_number(std::uint64_t lowest, std::uint64_t highest);

template <class Integer>
CLI::Option* add_number(CLI::App& command, const std::string& name, Integer& value,
                        std::uint64_t lowest, std::uint64_t highest, const std::string& help) {
  return command.add_option(name, value, help)
      ->transform(whole_number(lowest, highest))
      ->type_name("N");
}

void add_path(CLI::App& command, const std::string& name, std::string& path,
              const std::string& help);

template <class Value>
CLI::Option* add_optional(CLI::App& command, const std::string& name, std::optional<Value>& value,
                          const std::string& help) {
  return command.add_option_function<Value>(
      name, [&value](const Value& given) { value = given; }, help);
}

/// An option that takes one of a few words.
template <class Value>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Value& value,
                        const std::vector<std::pair<std::string, Value>>& choices,
                        const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.first);
  const auto assign = [&value, choices](const std::string& word) {
    for (const auto& choice : choices) {
      if (choice.first == word) value = choice.second;
    }
  };
  return command.add_option_function<std::string>(name, assign, help)
      ->check(CLI::IsMember(words).description(""))
      ->type_name(CLI::detail::join(words, "|"));
}

/// --gpu N, which makes that card the current one, turns `auto` into `gpu`, and is noted in `gpu`.
void add_gpu_option(CLI::App& command, Device* device = nullptr, GpuOptions* gpu = nullptr);

/// --device and --gpu, and with `gpu` also --gpu-memory.
void add_device_options(
    CLI::App& command, Device& device, GpuOptions* gpu = nullptr,
    const std::string& help =
        "auto (the default) takes the GPU if there is one and the job is large");

void add_threads_option(CLI::App& command);
CLI::Option* add_seed_option(CLI::App& command, std::uint32_t& seed);

}  // namespace bfs::app
