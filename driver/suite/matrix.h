#pragma once

#include "suite/reader.h"

namespace framegate {

struct Combination {
  Json values = Json::object();  // as written, templates and all
  Json filled = Json::object();  // as far as they are known before the run
  std::string label;
};

// Reads scenarios' matrices, and the files that their values come from.
class MatrixReader {
 public:
  // Unless `files_ready`, a file that is missing may still be built, and gives a stand-in value.
  MatrixReader(SuiteContext& suite, fs::path folder, bool files_ready);

  // One combination with no values where the scenario has no matrix.
  std::vector<Combination> expand(const Node& scenario, const Scope& scope);

  bool read_files() const { return read_files_; }

 private:
  Json values_of(Reader& reader, const NodePtr& node);

  SuiteContext& suite_;
  fs::path folder_;
  bool files_ready_;
  bool read_files_ = false;
};

// The values of a matrix_source_shape(). Throws BadInput.
Json read_matrix_source(const Json& source, const fs::path& folder);

// One value like those that the source will give.
Json stand_in_value(const Json& source);

}  // namespace framegate
