// Grades as JSON and CSV. Scripts read these, so fields are only ever added, at the end.

#pragma once

#include <string>

#include "common/json_output.hpp"
#include "grade/grade.hpp"

namespace bfs::app {

inline constexpr const char* kGradeCsvHeading =
    "program,passed,right_outputs,cases,seconds,finding,likely_mistake,all_findings,"
    "all_likely_mistakes,remarks,blocks,block_size,queue_capacity\n";

std::string grade_csv_row(const std::string& program, const Grade& grade, const Exam& exam);

Json grade_json(const Grade& grade, const Exam& exam);

}  // namespace bfs::app
