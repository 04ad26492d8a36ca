#include "authoring/described_inputs.h"

#include <fmt/format.h>

#include <span>

#include "base/files.h"
#include "base/lists.h"
#include "formats/workspace/groups.h"
#include "inputs/lookup/description_of.h"

namespace judge {

DescribedInputs::DescribedInputs(const Problem& problem) {
  files_[""];
  for (const Case& stored : problem.cases) files_[Path(stored.name).parent_path()];
  for (auto& [folder, files] : files_) {
    files = descriptions_for(problem, folder);
    for (std::size_t count = 1; count <= files.size(); ++count) {
      if (descriptions_.contains(files[count - 1])) continue;
      descriptions_[files[count - 1]] =
          in_notation_of(problem, inputs::read_description(std::span(files).first(count)));
    }
  }
}

std::optional<std::string> DescribedInputs::why_invalid(const std::string& case_name,
                                                        std::string_view input) {
  inputs::BoundsReached reached;
  for (const std::string& file : files_.at(Path(case_name).parent_path())) {
    if (const auto violation = inputs::validate(descriptions_.at(file), input, &reached)) {
      return fmt::format("line {}: {}", violation->line, violation->message);
    }
  }
  const std::scoped_lock lock(mutex_);
  reached_.merge(reached);
  return std::nullopt;
}

std::vector<std::string> DescribedInputs::unreached_bounds() const {
  std::vector<std::string> bounds;
  for (const auto& [file, description] : descriptions_) {
    append(bounds, inputs::unreached_bounds(description, reached_));
  }
  return bounds;
}

}  // namespace judge
