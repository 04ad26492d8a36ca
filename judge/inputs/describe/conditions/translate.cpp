// Names and arithmetic. Comparisons are in relations.cpp.

#include "inputs/describe/conditions/translate.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"

namespace judge::describe {
namespace {

using Form = Formula::Kind;

Formula without_subscripts(Formula formula) {
  if (formula.kind == Form::Name) formula.parts.clear();
  for (Formula& part : formula.parts) part = without_subscripts(part);
  return formula;
}

void collect_operands(const Formula& formula, const std::string& sign, Formulas& operands) {
  if (!formula.is_call(sign)) return operands.push_back(formula);
  for (const Formula& part : formula.parts) collect_operands(part, sign, operands);
}

}  // namespace

Formulas Translator::members(const Formulas& list) {
  Formulas flat;
  for (const Formula& member : list) {
    const bool opens =
        member.kind == Form::List || (member.kind == Form::Tuple && member.has_dots());
    std::ranges::copy(opens ? member.parts : Formulas{member}, std::back_inserter(flat));
  }
  // "a_1, a_2, a_3" is the whole list too.
  const bool numbers_items = std::ranges::any_of(flat, [](const Formula& member) {
    return member.kind == Form::Name && member.parts == Formulas{number(3)};
  });
  if (std::ranges::count(flat, Form::Dots, &Formula::kind) == 0 &&
      (!numbers_items || flat.size() <= 2))
    return flat;
  Formulas general;
  for (const Formula& member : flat) {
    const Formula bare = without_subscripts(member);
    if (bare.kind != Form::Dots && std::ranges::count(general, bare) == 0) general.push_back(bare);
  }
  return general;
}

bool Translator::is_index(const Formula& formula) const {
  if (formula.is_call("*")) return is_index(formula.parts[0]) && is_index(formula.parts[1]);
  if (formula.kind != Form::Name || !formula.parts.empty()) return false;
  if (RE2::FullMatch(formula.text, compiled("[ij]'*|ijk?"))) return true;
  return RE2::FullMatch(formula.text, compiled("[a-z]'*")) &&
         std::ranges::count(layout_.fields, formula.text, &Field::written) == 0;
}

bool Translator::is_general(const Formula& name) const {
  return std::ranges::all_of(name.parts, [&](const Formula& part) { return is_index(part); });
}

std::vector<FieldId> Translator::fields_of(const Formula& name) const {
  if (name.kind != Form::Name) return {};
  Formula fixed = name;
  std::erase_if(fixed.parts, [&](const Formula& part) { return is_index(part); });
  const auto matching = [&](const auto& matches) {
    std::vector<FieldId> ids;
    for (const FieldId id : layout_.values()) {
      const Field& field = layout_.fields[id];
      if (!field.written.empty() && (field.tag.empty() || tag_.empty() || field.tag == tag_) &&
          matches(field))
        ids.push_back(id);
    }
    return ids;
  };
  std::vector<FieldId> ids;
  if (!name.parts.empty())
    ids = matching([&](const Field& field) {
      return field.name == to_text(name) && field.written == name.text;
    });
  if (ids.empty() && !fixed.parts.empty())
    ids = matching([&](const Field& field) { return field.name == to_text(fixed); });
  if (ids.empty()) ids = matching([&](const Field& field) { return field.written == name.text; });
  const auto is_here = [&](FieldId id) {
    return layout_.is_stated && parts_ != nullptr &&
           layout_.fields[id].sentence == parts_->sentence->number;
  };
  if (name.parts.empty() && std::ranges::any_of(ids, is_here))
    std::erase_if(ids, std::not_fn(is_here));
  // In "x_1 <= x <= x_2", the bare name is a value of its own.
  const auto is_bare = [&](FieldId id) {
    return layout_.fields[id].name == name.text && is_here(id);
  };
  if (name.parts.empty() && std::ranges::any_of(ids, is_bare))
    std::erase_if(ids, std::not_fn(is_bare));
  // Of "x" and "x_i" in one input, the subscript tells which is meant.
  const auto differs = [&](FieldId id) {
    const Field& field = layout_.fields[id];
    const bool is_numbered = layout_.is_stated ? !field.is_item && field.name != name.text
                                               : field.name == name.text + "1";
    const bool is_first_item = is_numbered && !name.parts.empty();
    const bool is_item =
        layout_.is_stated ? field.is_item || field.array : !layout_.extents_of(id).empty();
    return is_item == name.parts.empty() && !is_first_item;
  };
  if (!std::ranges::all_of(ids, differs)) std::erase_if(ids, differs);
  if (layout_.is_stated && parts_ != nullptr && parts_->sentence->section == Section::Input) {
    std::size_t latest = 0;
    for (const FieldId id : ids) {
      const Field& field = layout_.fields[id];
      if (field.sentence <= parts_->sentence->number) latest = std::max(latest, field.sentence);
    }
    std::erase_if(ids, [&](FieldId id) {
      const Field& field = layout_.fields[id];
      return field.tag.empty() && field.sentence != latest && latest > 0;
    });
  }
  if (ids.empty() && !is_index(name)) {
    ids = matching([&](const Field& field) { return field.name == name.text; });
  }
  if (ids.empty() && name.text != "i" && name.text != "j") {
    ids = matching([&](const Field& field) {
      return lowercase(field.written) == lowercase(name.text) &&
             (layout_.is_stated ||
              layout_.extents_of(&field - layout_.fields.data()).empty() == name.parts.empty());
    });
    if (name.parts.empty() && name.text != "n" && name.text != "N" && !layout_.is_stated)
      ids.clear();
  }
  return ids;
}

Formula Translator::item(FieldId id, const Formula& name) {
  const Field& field = layout_.fields[id];
  std::vector<Extent> extents = layout_.extents_of(id);
  // A subscript seldom counts the tests.
  if (layout_.has_tests && !extents.empty() &&
      (extents.size() > 1 || !field.is_item || !is_general(name)))
    extents.erase(extents.begin());
  Formulas subscripts = name.parts;
  if (subscripts.size() == 1 && subscripts[0].text == "ij") subscripts = {form("i"), form("j")};
  Formula fixed = name;
  std::erase_if(fixed.parts, [&](const Formula& part) { return is_index(part); });
  if (to_text(name) == field.name || (!fixed.parts.empty() && to_text(fixed) == field.name))
    return field_formula(id);

  const bool is_single =
      field.is_number() && !field.array && (layout_.is_stated ? !field.is_item : extents.empty());
  if (is_single && (subscripts == Formulas{number(2)} || subscripts == Formulas{number(3)})) {
    has_lost_sign = true;
    return call(lost_sign, {field_formula(id), subscripts[0]});
  }
  // And "nm" has become n_m.
  if (is_single && layout_.is_stated && subscripts.size() == 1 &&
      !fields_of(subscripts[0]).empty() && !is_general(name))
    return call("*", {field_formula(id), resolved(subscripts[0])});
  if (is_single && layout_.is_stated && is_general(name) && extents.empty())
    return field_formula(id);

  // The last subscript of a string is its letter, which has no index of its own.
  const bool has_letters = field.type == Field::Type::String && !field.joined;
  const bool to_letter =
      has_letters && (subscripts.size() > extents.size() || (!is_general(name) && extents.empty()));
  const std::size_t counted = subscripts.size() - (to_letter ? 1 : 0);
  failed_ |= counted > extents.size() ||
             (subscripts.size() == 2 && subscripts[0] == subscripts[1] && is_index(subscripts[0]));
  if (failed_) return name;
  Formula result = field_formula(id);
  const std::size_t own = !field.array ? 0
                          : extents.size() > 1 && layout_.is_grid(*layout_.path_to(id).end()[-2])
                              ? 2
                              : 1;
  const bool is_row = own == 2 && counted == 1;
  for (std::size_t i = 0; i < subscripts.size(); ++i) {
    const std::size_t place = extents.size() - counted + i - (is_row ? 1 : 0);
    const bool in_brackets = i == counted || place + own >= extents.size();
    if (is_index(subscripts[i])) {
      if (i < counted) indices_.emplace(subscripts[i].text, extents[place].index);
      if (in_brackets && !is_general(name)) result.parts.push_back(form("each"));
      continue;
    }
    // Neighbours, as in a_{i+1}, are left to rule().
    subscripts[i].walk(
        [&](const Formula& part) { failed_ |= part.text == "i" || part.text == "j"; });
    const Formula position = resolved(subscripts[i]);
    if (in_brackets) {
      // Without a named index, the notation counts items from 1.
      if (i < counted && extents[place].first != 1) layout_.name_index(extents[place].index);
      result.parts.push_back(position);
    } else {
      exemptions_.push_back(form("$1 != $2", {field_formula(extents[place].index), position}));
    }
  }
  return result;
}

Formula Translator::resolved_name(const Formula& name) {
  if (name.parts.empty() && indices_.contains(name.text))
    return field_formula(indices_.at(name.text));
  const std::vector<FieldId> ids = fields_of(name);
  if (ids.size() == 1) return item(ids[0], name);
  if (ids.empty() && layout_.lengths.contains(name.text)) return layout_.lengths.at(name.text);
  // Letters that stand together are a product, or a name that has lost its subscript.
  const Formula first{Form::Name, name.text.substr(0, 1)};
  const std::vector<FieldId> heads = fields_of(first);
  if (!ids.empty() || name.text.size() < 2 || name.text.size() > 4 || heads.size() != 1) {
    failed_ = true;
    return name;
  }
  const Formula rest{Form::Name, name.text.substr(1), name.parts};
  if (layout_.fields[heads[0]].array || is_index(rest))
    return item(heads[0], {Form::Name, first.text, {rest}});
  return call("*", {field_formula(heads[0]), resolved_name(rest)});
}

Formula Translator::resolved_call(const Formula& formula) {
  std::string function = formula.text;
  Formulas arguments = formula.parts;
  if (formula.has(Form::Dots)) {
    if (function == "+" || function == "*") {
      collect_operands(formula, function, arguments = {});
      function = function == "+" ? "sum" : "product";
    }
    arguments = members(arguments);
    failed_ |=
        arguments.size() != 1 ||
        (function != "sum" && function != "total" && function != "product" && function != "len" &&
         function != "min" && function != "max" && function != "gcd" && function != "abs");
    if (failed_) return formula;
  }
  for (Formula& argument : arguments) argument = resolved(argument);
  Formula first = arguments[0];
  if (function == "floor" || (function == "len" && first.is_call("len"))) return first;
  if (function == "ceil" && first.is_call("/")) {
    return form("($1 + $2 - 1) / $2", first.parts);
  }
  if ((function == "abs" || function == "len") && first == field_formula(first.id)) {
    const Field& field = layout_.fields[first.id];
    const bool measures_array = field.array && field.array->count &&
                                (field.joined || (function == "len" && field.is_number()));
    if (measures_array) return *field.array->count;
    if (field.type == Field::Type::String) function = "len";
  }
  if (function != "sum") return call(function, std::move(arguments));
  if (first.is_call("sum") || first.is_call("total")) return first;
  bool is_nested = false;
  first.walk([&](const Formula& part) {
    is_nested |= part.kind == Form::Field && layout_.extents_of(part.id).size() > 1;
  });
  return call(is_nested && parts_ != nullptr && parts_->is_over_all_tests ? "total" : "sum",
              {first});
}

Formula Translator::resolved(const Formula& formula) {
  if (formula.kind == Form::Name) return resolved_name(formula);
  if (formula.kind == Form::Call) return resolved_call(formula);
  failed_ |= formula.kind == Form::Dots;
  Formula result = formula;
  for (Formula& part : result.parts) part = resolved(part);
  return result;
}

std::optional<Formula> Translator::term(const Formula& formula) {
  failed_ = false;
  const Formula result = resolved(formula);
  return failed_ ? std::nullopt : std::optional(result);
}

std::optional<Formula> Translator::terms(const Formula& list) {
  Formula result{Form::List};
  for (const Formula& member : members(list.parts)) {
    const bool wrapped = member.is_call("abs") || member.is_call("len");
    const std::vector<FieldId> ids = fields_of(wrapped ? member.parts[0] : member);
    const Formulas meant =
        ids.size() < 2
            ? Formulas{member}
            : transformed(
                  ids,
                  [&](FieldId id) {
                    return wrapped ? call(member.text, {field_formula(id)}) : field_formula(id);
                  });
    for (const Formula& each : meant) {
      const std::optional<Formula> found = term(each);
      if (!found) return std::nullopt;
      if (std::ranges::count(result.parts, *found) == 0) result.parts.push_back(*found);
    }
  }
  return result;
}

}  // namespace judge::describe
