#include "functions/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/lists.h"
#include "base/text.h"

namespace judge {
namespace {

using Scalar = Function::Scalar;

/// Each further one doubles the layouts that an input is tried in.
constexpr std::size_t kMostGridChoices = 16;
/// Rows of one width up to this are taken as records, such as edges with a weight.
constexpr std::size_t kWidestRecord = 3;

bool is_rectangle(const Json& rows) {
  return std::ranges::all_of(rows, [&](const Json& row) { return row.size() == rows[0].size(); });
}

/// The width that all rows of a parameter have in all cases, if that is small; otherwise 0.
std::size_t record_width(const std::vector<Json>& cases, std::size_t parameter) {
  std::set<std::size_t> widths;
  for (const Json& arguments : cases) {
    for (const Json& row : arguments[parameter]) widths.insert(row.size());
  }
  return widths.size() == 1 && *widths.begin() <= kWidestRecord ? *widths.begin() : 0;
}

std::string word_for(const Json& value) {
  if (value.is_string()) return value;
  // The notation has no exponents.
  const std::string digits = value.dump();
  return value.is_number_float() && contains(digits, "e")
             ? fmt::format("{:.9f}", value.get<double>())
             : digits;
}

std::string row_for(const Json& items, std::string_view separator) {
  return join(transformed(items, word_for), separator) + '\n';
}

/// Throws Json::exception and std::out_of_range for a text of another layout.
class LayoutReader {
 public:
  explicit LayoutReader(std::string_view text) : lines_(split_lines(text)) {}

  Json read(const Function::Type& type) {
    if (type.depth == 0) return value_of(line(), type.scalar);
    const auto count = Json::parse(split_words(line()).at(0)).get<std::size_t>();
    if (type.depth == 1 && type.scalar != Scalar::String) {
      Json items = row(type.scalar);
      return items.size() == count ? items : throw std::out_of_range("another length");
    }
    Json items = Json::array();
    while (items.size() < count) items.push_back(type.depth == 1 ? Json(line()) : row(type.scalar));
    return items;
  }

  bool at_end() const { return next_ == lines_.size(); }

 private:
  std::string_view line() { return lines_.at(next_++); }

  static Json value_of(std::string_view word, Scalar scalar) {
    return scalar == Scalar::String || scalar == Scalar::Char ? Json(word) : Json::parse(word);
  }

  Json row(Scalar scalar) {
    Json items = Json::array();
    if (scalar == Scalar::Char) {
      for (const char c : line()) items.push_back(std::string(1, c));
    } else {
      for (const std::string& word : split_words(line())) items.push_back(value_of(word, scalar));
    }
    return items;
  }

  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
};

}  // namespace

std::vector<GridChoice> grid_choices(const Json& arguments, const Function& function) {
  std::vector<GridChoice> choices{GridChoice(arguments.size())};
  for (std::size_t i = 0; i < arguments.size() && choices.size() < kMostGridChoices; ++i) {
    if (function.values[i].type.depth < 2 || !is_rectangle(arguments[i])) continue;
    for (GridChoice choice : std::vector(choices)) {
      choice[i] = true;
      choices.push_back(std::move(choice));
    }
  }
  return choices;
}

GridChoice grid_choice_for(const std::vector<Json>& cases, const Function& function) {
  GridChoice grids(function.values.size());
  for (std::size_t i = 0; i < grids.size(); ++i) {
    if (function.values[i].type.depth < 2) continue;
    const auto all = [&](auto holds) {
      return std::ranges::all_of(cases, [&](const Json& arguments) { return holds(arguments[i]); });
    };
    const std::size_t width = record_width(cases, i);
    const bool are_squares =
        width == kWidestRecord && all([&](const Json& rows) { return rows.size() == width; });
    grids[i] = all(is_rectangle) &&
               (width == 0 || are_squares || function.values[i].type.scalar == Scalar::Char);
  }
  return grids;
}

std::string to_layout(const Function& function, const Json& arguments, const GridChoice& grids) {
  std::string text;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Json& value = arguments[i];
    const Function::Type& type = function.values[i].type;
    const char* space = type.scalar == Scalar::Char ? "" : " ";
    if (type.depth == 0) {
      text += word_for(value) + '\n';
      continue;
    }
    text += std::to_string(value.size());
    if (grids[i]) text += ' ' + std::to_string(value.empty() ? 0 : value[0].size());
    text += '\n';
    if (type.depth == 1 && type.scalar != Scalar::String) {
      text += row_for(value, space);
    } else {
      for (const Json& item : value)
        text += type.depth == 1 ? word_for(item) + '\n' : row_for(item, space);
    }
  }
  return text;
}

Json from_layout(const Function& function, std::string_view text) try {
  LayoutReader reader(text);
  Json arguments = Json::array();
  for (const Function::Value& parameter : function.values)
    arguments.push_back(reader.read(parameter.type));
  return reader.at_end() ? arguments : Json();
} catch (const Json::exception&) {
  return {};
} catch (const std::out_of_range&) {
  return {};
}

std::string statement_of_layout(const Function& function, const std::vector<Json>& cases,
                                std::string statement) {
  const GridChoice grids = grid_choice_for(cases, function);
  std::string letters = "NMKPQRUVWXYZ";
  std::erase_if(letters, [&](char letter) {
    return std::ranges::count(function.values, std::string(1, letter), &Function::Value::name) > 0;
  });
  std::size_t used = 0;
  const auto next_letter = [&](const std::vector<std::string>& spellings) {
    const std::string letter(1, letters[used++ % letters.size()]);
    for (const std::string& spelling : spellings)
      statement = replace_all(statement, spelling + ".length", letter);
    return letter;
  };
  std::string block;
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const auto& [name, type, lengths, whole_lines] = function.values[i];
    if (type.depth == 0) {
      block += name + '\n';
      statement = replace_all(statement, name + ".length", "|" + name + "|");
      continue;
    }
    const std::string rows = next_letter({name});
    if (type.depth == 1) {
      block += fmt::format("{1}\n{0}_1{2}\\ldots{2}{0}_{1}\n", name, rows,
                           type.scalar == Scalar::String ? '\n' : ' ');
      statement = replace_all(statement, name + "[i].length", "|" + name + "_i|");
    } else if (grids[i]) {
      block += fmt::format(
          "{1} {2}\n{0}_{{1,1}} \\ldots {0}_{{1,{2}}}\n\\vdots\n{0}_{{{1},1}} \\ldots "
          "{0}_{{{1},{2}}}\n",
          name, rows, next_letter({name + "[i]", name + "[0]"}));
    } else {
      std::vector<std::string> fields(record_width(cases, i));
      std::ranges::generate(fields, [&] { return next_letter({}) + "_@"; });
      const std::string row = fields.empty() ? name + "_{@,1} \\ldots" : join(fields, " ");
      block += fmt::format("{}\n{}\n\\vdots\n{}\n", rows, replace_all(row, "@", "1"),
                           replace_all(row, "@", rows));
    }
    statement = replace_all(replace_all(statement, name + "[i][j]", name + "_{i,j}"), name + "[i]",
                            name + "_i");
  }
  return fmt::format("{}\n\n## Input\n\n```\n{}```\n", statement, block);
}

}  // namespace judge
