#include "functions/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "base/lists.h"
#include "base/text.h"
#include "functions/statement.h"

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
  const std::string digits = dump_json(value);
  return value.is_number_float() && contains(digits, "e")
             ? fmt::format("{:.9f}", value.get<double>())
             : digits;
}

std::string row_for(const Json& items, std::string_view separator) {
  return join(transformed(items, word_for), separator) + '\n';
}

// A tree's layout is its values from left to right, and the depth of each. Any two such lists give
// a tree, a shorter pair gives a smaller one, and sorted values give a search tree.

struct TreeRows {
  Json values = Json::array();
  Json depths = Json::array();
};

constexpr std::size_t kNoChild = SIZE_MAX;
using Children = std::array<std::size_t, 2>;

TreeRows rows_of_tree(const Json& tree) {
  std::vector<std::size_t> nodes;  // Indexes into `tree`.
  std::vector<Children> children(tree.size(), {kNoChild, kNoChild});
  std::vector<std::size_t> depths(tree.size());
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (tree[i].is_null()) continue;
    nodes.push_back(i);
    if (i == 0) continue;
    children[nodes[(i - 1) / 2]][(i - 1) % 2] = i;
    depths[i] = depths[nodes[(i - 1) / 2]] + 1;
  }
  TreeRows rows;
  std::vector<std::size_t> path;
  for (std::size_t node = nodes.empty() ? kNoChild : 0; node != kNoChild || !path.empty();) {
    for (; node != kNoChild; node = children[node][0]) path.push_back(node);
    rows.values.push_back(tree[path.back()]);
    rows.depths.push_back(depths[path.back()]);
    node = children[path.back()][1];
    path.pop_back();
  }
  return rows;
}

/// The first of the least depths is the root, and so on in both halves.
Json tree_of_rows(const TreeRows& rows) {
  std::vector<Children> children(rows.values.size(), {kNoChild, kNoChild});
  std::vector<std::size_t> right_edge;
  for (std::size_t i = 0; i < children.size(); ++i) {
    for (; !right_edge.empty() && rows.depths.at(right_edge.back()) > rows.depths.at(i);
         right_edge.pop_back())
      children[i][0] = right_edge.back();
    if (!right_edge.empty()) children[right_edge.back()][1] = i;
    right_edge.push_back(i);
  }
  Json tree = Json::array();
  std::vector<std::size_t> order{right_edge.empty() ? kNoChild : right_edge[0]};
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::size_t node = order[i];
    tree.push_back(node == kNoChild ? Json() : rows.values[node]);
    if (node != kNoChild) order.insert(order.end(), children[node].begin(), children[node].end());
  }
  while (!tree.empty() && tree.back().is_null()) tree.erase(tree.size() - 1);
  return tree;
}

/// A list is laid out as an array, and a TreeValue as its place in its tree's layout, from 1.
Function::Type laid_out(const Function::Type& type) {
  return type.scalar == Scalar::List ? Function::Type{Scalar::Int, type.depth + 1} : type;
}

/// Throws Json::exception and std::out_of_range for a text of another layout.
class LayoutReader {
 public:
  explicit LayoutReader(std::string_view text) : lines_(split_lines(text)) {}

  Json read(const Function::Type& type) {
    if (type.scalar == Scalar::TreeValue) {
      const auto place = parse_own_json(line()).get<std::size_t>();
      return tree_.values.at((place - 1) % std::max<std::size_t>(tree_.values.size(), 1));
    }
    if (type.depth == 0 && type.scalar != Scalar::Tree) return value_of(line(), type.scalar);
    const auto count = parse_own_json(split_words(line()).at(0)).get<std::size_t>();
    if (type.scalar == Scalar::Tree) {
      tree_ = {row(Scalar::Int), row(Scalar::Int)};
      return tree_.values.size() == count ? tree_of_rows(tree_)
                                          : throw std::out_of_range("another length");
    }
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
    return scalar == Scalar::String || scalar == Scalar::Char ? Json(word) : parse_own_json(word);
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
  TreeRows tree_;  ///< The last that was read.
};

/// "start" and "end" from "name[i] = [starti, endi]", after which `statement` has "start_i". They
/// are empty where it does not name `width` fields.
std::vector<std::string> take_field_names(std::string& statement, const std::string& name,
                                          std::size_t width) {
  const std::size_t at = statement.find(name + "[i] = [");
  const std::size_t start = at + name.size() + 7;
  const std::vector<std::string> words =
      at == std::string::npos
          ? std::vector<std::string>{}
          : split_words(
                replace_all(statement.substr(start, statement.find(']', start) - start), ",", " "));
  std::vector<std::string> fields(width);
  const auto is_indexed = [](const std::string& word) {
    return word.size() > 1 && word.ends_with('i');
  };
  if (words.size() != width || !std::ranges::all_of(words, is_indexed)) return fields;
  for (std::size_t i = 0; i < width; ++i) {
    fields[i] = words[i].substr(0, words[i].size() - (words[i].ends_with("_i") ? 2 : 1));
    for (const char* after : {" ", ",", "\n", ")"}) {
      for (const char* before : {" ", "\n", "("})
        statement =
            replace_all(statement, before + words[i] + after, before + fields[i] + "_i" + after);
    }
  }
  return fields;
}

/// The sites speak of "the number of nodes" and "Node.val". This says the same of the list or tree
/// `name`, whose length is `size`.
std::string facts_of_nodes(std::string_view statement, const Function& function,
                           const Function::Value& nodes, const std::string& size) {
  const std::string& name = nodes.name;
  const std::string item = name + (nodes.type.depth > 0 ? "_{i,j}" : "_i");
  std::string facts;
  for (const std::string_view line : split_lines(statement)) {
    const auto is_named = [&](const Function::Value& one) {
      return one.type.has_nodes() && contains(line, one.name);
    };
    if (!is_named(nodes) && std::ranges::any_of(function.values, is_named)) continue;
    const std::size_t open = line.find('[');
    const std::size_t comma = line.find(',', open);
    const std::size_t close = line.find(']', comma);
    const bool has_bounds = contains_any(line, {"<", "≤"});
    if (says(line, {"* number of *nodes *"}) && close != std::string_view::npos && !has_bounds) {
      facts += fmt::format("{} <= {} <= {}\n", line.substr(open + 1, comma - open - 1), size,
                           line.substr(comma + 1, close - comma - 1));
    } else if (says(line,
                    {"* number of nodes in the * is ? ", "* number of nodes in the * is ?? "})) {
      facts += fmt::format("{} == {}\n", replace_all(split_words(line).back(), ".", ""), size);
    } else if (says(line, {"* val* *unique *", "* unique val*", "* val* *distinct *"})) {
      facts += fmt::format("All {} are distinct.\n", item);
    } else if (has_bounds && says(line, {"* node val *"})) {
      facts += replace_all(replace_all(line, "Node.val", item), "node.val", item) + '\n';
    }
  }
  const bool is_tree = nodes.type.scalar == Scalar::Tree;
  if (nodes.type.depth == 0 &&
      (is_tree ? says(statement, {"* binary search tree* *", "* bst *"})
               : says(statement, {"* sorted *list* *", "* list* *sorted *"}))) {
    facts += fmt::format("{0}_i {1} {0}_{{i+1}}\n", name, is_tree ? "<" : "<=");
    if (is_tree) facts += fmt::format("{0}_i <= {0}_{{i+1}}\n", name);
  }
  return facts;
}

}  // namespace

std::optional<std::string> why_no_layout(const Function& function, std::string_view statement) {
  if (!function.methods.empty()) return "a list of calls";
  for (const Function::Value& parameter : function.values) {
    const auto [scalar, depth, lists] = parameter.type;
    if (laid_out(parameter.type).depth > (scalar > Scalar::List ? 0 : 2))
      return "the type " + name_of(parameter.type);
    if (scalar == Scalar::Tree &&
        says(plain_statement(statement),
             {"* complete binary tree *", "* perfect binary tree *", "* full binary tree *"})) {
      return "a tree of a special shape";
    }
  }
  return std::nullopt;
}

std::vector<GridChoice> grid_choices(const Json& arguments, const Function& function) {
  std::vector<GridChoice> choices{GridChoice(arguments.size())};
  for (std::size_t i = 0; i < arguments.size() && choices.size() < kMostGridChoices; ++i) {
    if (laid_out(function.values[i].type).depth < 2 || !is_rectangle(arguments[i])) continue;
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
    if (laid_out(function.values[i].type).depth < 2) continue;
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
  TreeRows rows;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Json& value = arguments[i];
    if (function.values[i].type.scalar == Scalar::TreeValue) {
      text += fmt::format("{}\n", std::find(rows.values.begin(), rows.values.end(), value) -
                                      rows.values.begin() + 1);
      continue;
    }
    const Function::Type type = laid_out(function.values[i].type);
    if (type.scalar == Scalar::Tree) {
      rows = rows_of_tree(value);
      text += fmt::format("{}\n{}{}", rows.values.size(), row_for(rows.values, " "),
                          row_for(rows.depths, " "));
      continue;
    }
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
    arguments.push_back(reader.read(laid_out(parameter.type)));
  return reader.at_end() ? arguments : Json();
} catch (const Json::exception&) {
  return {};
} catch (const std::out_of_range&) {
  return {};
}

std::string statement_of_layout(const Function& function, const std::vector<Json>& cases,
                                std::string_view saved) {
  std::string statement = plain_statement(saved);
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
  std::string facts;
  std::string tree_size;
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const std::string& name = function.values[i].name;
    const Function::Type type = laid_out(function.values[i].type);
    if (type.scalar == Scalar::TreeValue) facts += fmt::format("1 <= {} <= {}\n", name, tree_size);
    if (type.depth == 0 && type.scalar != Scalar::Tree) {
      block += name + '\n';
      statement = replace_all(statement, name + ".length", "|" + name + "|");
      continue;
    }
    const std::string rows = next_letter({name});
    if (function.values[i].type.has_nodes())
      facts += facts_of_nodes(statement, function, function.values[i], rows);
    if (type.scalar == Scalar::Tree) {
      tree_size = rows;
      block +=
          fmt::format("{1}\n{0}_1 \\ldots {0}_{1}\n{0}Depth_1 \\ldots {0}Depth_{1}\n", name, rows);
      facts += fmt::format("0 <= {}Depth_i <= {}\n", name, rows);
    } else if (type.depth == 1) {
      block += fmt::format("{1}\n{0}_1{2}\\ldots{2}{0}_{1}\n", name, rows,
                           type.scalar == Scalar::String ? '\n' : ' ');
      statement = replace_all(statement, name + "[i].length", "|" + name + "_i|");
    } else if (grids[i]) {
      block += fmt::format(
          "{1} {2}\n{0}_{{1,1}} \\ldots {0}_{{1,{2}}}\n\\vdots\n{0}_{{{1},1}} \\ldots "
          "{0}_{{{1},{2}}}\n",
          name, rows, next_letter({name + "[i]", name + "[0]"}));
    } else {
      std::vector<std::string> fields = take_field_names(statement, name, record_width(cases, i));
      for (std::string& field : fields) field = (field.empty() ? next_letter({}) : field) + "_@";
      if (!fields.empty())
        statement = replace_all(statement,
                                fmt::format("\n{}[i].length == {}\n", name, fields.size()), "\n");
      const std::string row = fields.empty() ? name + "_{@,1} \\ldots" : join(fields, " ");
      block += fmt::format("{}\n{}\n\\vdots\n{}\n", rows, replace_all(row, "@", "1"),
                           replace_all(row, "@", rows));
    }
    statement = replace_all(replace_all(statement, name + "[i][j]", name + "_{i,j}"), name + "[i]",
                            name + "_i");
  }
  std::string constraints;
  const std::size_t heading = statement.rfind("\nConstraints");
  for (const std::string_view line : split_lines(
           std::string_view(statement).substr(heading == std::string::npos ? 0 : heading))) {
    if (line.starts_with("Follow")) break;
    const bool is_restated =
        !facts.empty() && says(line, {"* node val *", "* number of *nodes *", "* val* *unique *",
                                      "* is a *binary search tree "});
    if (!is_restated && !line.starts_with("Constraints")) constraints.append(line) += '\n';
  }
  std::string items;
  constraints += facts;
  for (const std::string_view line : split_lines(constraints)) {
    if (!line.empty()) items += fmt::format("- {}\n", line);
  }
  const std::string task = statement.substr(
      0, heading == std::string::npos ? 0 : std::min(heading, statement.find("\nExample")));
  return fmt::format("{}\n\n{}## Input\n\n```\n{}```\n", task,
                     items.empty() ? "" : "## Constraints\n\n" + items + "\n", block);
}

}  // namespace judge
