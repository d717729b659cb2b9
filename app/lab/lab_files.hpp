#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bfs/circuit.hpp"
#include "bfs/step.hpp"
#include "io/output_file.hpp"

namespace bfs::app {

/// Reads a nodeOutput or nextLevelNodes file. Throws InputError.
std::vector<std::int64_t> read_lab_column(const std::string& path);

/// Writes both files, or leaves both as they were.
void write_step_result(const StepResult& result, OutputFile& outputs, OutputFile& next_level);

/// Writes all four files, or leaves all as they were.
void write_circuit(const Circuit& circuit, const CircuitFiles& files);

/// The paths of input1.raw to input4.raw in a folder.
CircuitFiles circuit_files_in(const std::string& folder);

std::vector<std::string> paths_of(const CircuitFiles& files);

}  // namespace bfs::app
