// Option kinds that several subcommands share.

#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "bfs/tools/threads.hpp"
#include "bfs/types.hpp"

namespace bfs::app {

/// Of anything that a benchmark repeats.
inline constexpr unsigned kMostRuns = 100'000;

/// A decimal integer in a range. CLI11 alone would read 010 as 8.
inline CLI::Validator whole_number(std::uint64_t lowest, std::uint64_t highest) {
  const auto check = [=](std::string& text) {
    std::uint64_t value = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    if (error != std::errc{} || end != last || value < lowest || value > highest) {
      return fmt::format("'{}' is not a whole number from {} to {}", text, lowest, highest);
    }
    text = std::to_string(value);
    return std::string();
  };
  return {check, ""};
}

template <class Integer>
CLI::Option* add_number(CLI::App& command, const std::string& name, Integer& value,
                        std::uint64_t lowest, std::uint64_t highest, const std::string& help) {
  return command.add_option(name, value, help)
      ->transform(whole_number(lowest, highest))
      ->type_name("N");
}

inline void add_path(CLI::App& command, const std::string& name, std::string& path,
                     const std::string& help) {
  command.add_option(name, path, help)->required()->type_name("");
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
      ->check(CLI::IsMember(words))
      ->type_name("");
}

inline void add_device_option(CLI::App& command, Device& device) {
  add_choice(command, "--device", device,
             {{"auto", Device::automatic}, {"cpu", Device::cpu}, {"gpu", Device::gpu}},
             "auto (the default) takes the GPU if there is one and the job is large");
}

inline void add_threads_option(CLI::App& command) {
  constexpr unsigned kMostThreads = 1024;
  command
      .add_option_function<unsigned>("--threads", tools::set_thread_count,
                                     "CPU threads (default: all)")
      ->transform(whole_number(1, kMostThreads))
      ->type_name("N");
}

inline void add_seed_option(CLI::App& command, std::uint32_t& seed) {
  add_number(command, "--seed", seed, 0, std::numeric_limits<std::uint32_t>::max(),
             fmt::format("Default: {}", seed));
}

}  // namespace bfs::app
