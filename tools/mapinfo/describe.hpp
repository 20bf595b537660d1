#pragma once

#include "tools/common/job.hpp"

// Each fills in the job's text and its JSON.
namespace mapinfo {

void describe_map(cli::Job& job);

/// Throws an `Error` if the cell lies outside the map.
void describe_cell(cli::Job& job, libmap::CellPos cell);

/// Gives the map's entry the fields that it has under every option.
void describe_as_json(cli::Job& job);

/// Adds a labelled line to the job's text, unless `value` is empty.
void say(cli::Job& job, std::string_view label, std::string_view value);

cli::Json json_of(libmap::CellPos cell);

}  // namespace mapinfo
