// The lines of a description that say what the values may be.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "inputs/spec/big_integer.h"
#include "inputs/spec/draft.h"
#include "inputs/spec/formula.h"

namespace judge::inputs {
namespace {

using Subject = std::vector<Token>;

/// Reads `a, (u, v) are` or `s is a`.
std::vector<Subject> read_subjects(Line& line) {
  std::vector<Subject> subjects;
  do {
    Subject& subject = subjects.emplace_back();
    const bool tuple = line.skip("(");
    do {
      subject.push_back(line.expect(Token::Kind::Name, "a name"));
    } while (tuple && line.skip(","));
    if (tuple) line.expect(")");
  } while (line.skip(",") || line.skip("and"));
  if (!line.skip("are")) line.expect("is");
  if (!line.skip("a")) line.skip("an");
  return subjects;
}

// Types

std::vector<std::string> read_alphabet(Line& line, bool with_space) {
  line.expect("of");
  const Token& token = line.expect(Token::Kind::Quoted, "an alphabet such as \"a-z\" or \".#\"");
  const std::string& text = token.text;
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c > '~'; })) {
    token.refuse("an alphabet holds only visible ASCII characters and the space");
  }
  if (text.empty()) token.refuse("an alphabet cannot be empty");
  if (!with_space && contains(text, " ")) token.refuse("only \"a string of\" can hold spaces");
  std::vector<std::string> symbols;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char first = text[i];
    if (i + 2 < text.size() && text[i + 1] == '-') i += 2;
    if (text[i] < first) token.refuse("a range runs backwards. For \"-\" itself, put it last");
    for (char c = first; c <= text[i]; ++c) {
      if (std::ranges::count(symbols, std::string(1, c)) == 0) symbols.emplace_back(1, c);
    }
  }
  return symbols;
}

std::vector<std::string> read_words(Line& line) {
  line.expect("of");
  std::vector<std::string> words;
  do {
    const std::string sign = line.skip("-") ? "-" : "";
    const bool number = line.peek().kind == Token::Kind::Number;
    const Token& word = number ? line.take() : line.expect(Token::Kind::Quoted, "a quoted word");
    if (std::ranges::count(words, sign + word.text) > 0) word.refuse("this is listed twice");
    words.push_back(sign + word.word());
  } while (line.skip(",") || line.skip("or"));
  return words;
}

int read_decimals(Line& line) {
  if (!line.skip("with")) return 6;
  const Token& count = line.expect(Token::Kind::Number, "the number of decimals");
  if (count.number.decimals > 0 || count.number.constant > kMostDecimals) {
    count.refuse(fmt::format("a real has 0 to {} decimals", kMostDecimals));
  }
  if (!line.skip("decimal")) line.expect("decimals");
  return static_cast<int>(count.number.constant);
}

bool is_narrower(const Type& type, const Type& wider) {
  return type.kind == wider.kind && type.big_integer == wider.big_integer &&
         type.decimals <= wider.decimals &&
         std::ranges::all_of(type.symbols, [&](const std::string& symbol) {
           return std::ranges::count(wider.symbols, symbol) > 0;
         });
}

// Rules

void read_order(Line& line, Rule& rule) {
  const bool strict = line.skip("strictly");
  if (!strict && !line.skip("non")) {
    line.peek().refuse(
        "say whether equal neighbours are allowed: \"strictly increasing\" or "
        "\"non-decreasing\", \"strictly decreasing\" or \"non-increasing\"");
  }
  if (!strict) line.expect("-");
  const bool increasing = line.skip("increasing");
  if (!increasing && !line.skip("decreasing")) line.refuse("\"increasing\" or \"decreasing\"");
  rule.direction = increasing == strict ? 1 : -1;
  rule.distinct |= strict;
}

void read_graph(Draft& draft, Line& line, Rule& rule) {
  for (bool more = true; more;) {
    more = false;
    for (const auto& [word, flag] : {std::pair("simple", &rule.simple),
                                     {"connected", &rule.connected},
                                     {"directed", &rule.directed},
                                     {"acyclic", &rule.acyclic},
                                     {"undirected", &rule.graph}}) {
      if (line.skip(word)) *flag = more = true;
    }
  }
  const Token& noun = line.peek();
  if (line.skip("tree") || line.skip("forest")) {
    if (rule.directed) noun.refuse("write \"directed connected acyclic graph\"");
    rule.acyclic = true;
    rule.connected |= noun.is("tree");
  } else if (!line.skip("graph")) {
    line.refuse(
        "distinct, sorted, strictly increasing, a permutation, a tree, a graph, disjoint, in, "
        "not in, taken from, prime, a power of 2, a palindrome, balanced, symmetric, a convex "
        "polygon, in general position, a real, a big integer, a string of, made of or one of");
  }
  rule.graph = true;
  line.expect("on");
  std::tie(rule.first, rule.last) = parse_range(draft, line);
}

Pattern read_pattern(Line& line) {
  constexpr std::pair<std::string_view, Pattern> kPatterns[] = {
      {"palindrome", Pattern::Palindrome},
      {"balanced", Pattern::Balanced},
      {"symmetric", Pattern::Symmetric},
      {"convex polygon", Pattern::Convex},
      {"in general position", Pattern::GeneralPosition},
  };
  std::string rest;
  for (std::size_t i = 0; line.peek(i).kind == Token::Kind::Name; ++i)
    rest += (i == 0 ? "" : " ") + line.peek(i).text;
  for (const auto& [words, pattern] : kPatterns) {
    if (rest != words) continue;
    while (line.peek().kind == Token::Kind::Name) line.take();
    return pattern;
  }
  return Pattern::None;
}

/// Refuses a subject that cannot have the rule's pattern.
void check_pattern(const Draft& draft, Pattern pattern, const Subject& subject) {
  const bool of_points = pattern >= Pattern::Convex;
  if (subject.size() != (of_points ? 2U : 1U))
    subject[0].refuse(of_points ? "a point is a pair, such as (x, y)" : "name a single list");
  for (const Token& name : subject) {
    const Declaration& declared = draft.find(name);
    const Variable& member = draft[declared.variable];
    if (of_points && member.role != Role::Number) name.refuse("a coordinate must be a number");
    if (pattern == Pattern::Balanced && join(member.symbols, "") != "()")
      name.refuse("only a string of \"()\" can be balanced");
    if (pattern == Pattern::Symmetric && (declared.dimensions.size() != 2 || declared.word))
      name.refuse("only a grid, such as a[n][n], can be symmetric");
  }
}

Rule read_predicate(Draft& draft, Line& line) {
  Rule rule;
  if (line.skip("permutation")) {
    line.expect("of");
    std::tie(rule.first, rule.last) = parse_range(draft, line);
    rule.permutation = rule.distinct = true;
    return rule;
  }
  do {
    const Token& word = line.peek();
    if (line.skip("distinct")) {
      rule.distinct = true;
    } else if (line.skip("sorted")) {
      rule.direction = 1;
    } else if (word.is("strictly") || word.is("non") || word.text.ends_with("creasing")) {
      read_order(line, rule);
    } else if (rule.distinct || rule.direction != 0) {
      line.refuse("\"distinct\" or \"sorted\"");
    } else {
      read_graph(draft, line, rule);
      break;
    }
  } while (line.skip("and"));
  return rule;
}

void add_rule(Draft& draft, Rule rule, const Subject& subject) {
  const Token& place = subject[0];
  const bool has_domain = rule.graph || rule.permutation;
  if (rule.graph && subject.size() != 2) place.refuse("a graph is made of pairs, such as (u, v)");
  if ((rule.permutation || rule.direction != 0) && subject.size() != 1) {
    place.refuse("this can only be said of a single name");
  }
  const bool has_pattern = rule.pattern != Pattern::None;
  if (has_pattern) check_pattern(draft, rule.pattern, subject);
  for (const Token& name : subject) {
    const Declaration& declared = draft.find(name);
    // A pattern is one of a string's letters. Other rules compare whole strings.
    const Id id = has_pattern ? declared.variable : declared.word.value_or(declared.variable);
    const Variable& member = draft[id];
    if (member.list == kFile) {
      name.refuse(
          fmt::format("\"{}\" is not a list. Compare single values with != or <", name.text));
    }
    if (has_domain && (member.role != Role::Number || member.decimals > 0)) {
      name.refuse(fmt::format("\"{}\" must be an integer", name.text));
    }
    if (rule.direction != 0 && member.role == Role::Word) name.refuse("strings cannot be sorted");
    if (std::ranges::count(rule.members, id) > 0) name.refuse("this is listed twice");
    rule.members.push_back(id);
  }
  const Id last = std::ranges::max(rule.members);
  rule.list = draft[last].list;
  for (const Id id : rule.members) {
    if (draft[id].block != draft[last].block || !draft.sees(last, id) ||
        (has_domain && draft.companions.contains(id))) {
      place.refuse("these must be read together, in every item of one block");
    }
    if (!has_domain) continue;
    for (const Id used : variables_of(count_between(rule.first, rule.last))) {
      if (draft[used].block == rule.list || !draft.sees(draft.block(rule.list).index, used)) {
        place.refuse(fmt::format("\"{}\" must be read before this list", draft[used].name));
      }
    }
    draft[id].lower.push_back({rule.first, false, rule.statement, true});
    draft[id].upper.push_back({rule.last, false, rule.statement, true});
  }
  draft[last].rules.push_back(draft.description.rules.size());
  draft.block(rule.list).rules.push_back(draft.description.rules.size());
  draft.description.rules.push_back(std::move(rule));
}

// Comparisons

/// Records `comparison` as bounds, if it has variable `id` alone on one side.
bool add_bounds(Variable& variable, Id id, const Expression& comparison, Id statement) {
  const Op op = comparison.op;
  if (variable.role == Role::Symbol ||
      (op != Op::Less && op != Op::LessOrEqual && op != Op::Equal)) {
    return false;
  }
  for (const bool on_left : {true, false}) {
    const Expression& side = comparison.operands[on_left ? 0 : 1];
    const Expression& limit = comparison.operands[on_left ? 1 : 0];
    if (std::ranges::count(variables_of(limit), id) > 0) continue;
    const Bound bound{limit, op == Op::Less, statement};
    if (side.is(id)) {
      if (on_left || op == Op::Equal) variable.upper.push_back(bound);
      if (!on_left || op == Op::Equal) variable.lower.push_back(bound);
      return true;
    }
    if (side.op == Op::Abs && side.operands[0].is(id) && on_left && op != Op::Equal) {
      variable.upper.push_back(bound);
      variable.lower.push_back(
          {combine(Op::Subtract, constant(0), limit), bound.strict, statement});
      return true;
    }
  }
  return false;
}

void add_condition(Draft& draft, Expression condition, Id statement, const Token& place) {
  if (condition.op == Op::And) {
    for (Expression& part : condition.operands) {
      add_condition(draft, std::move(part), statement, place);
    }
    return;
  }
  const Id last = draft.anchor(condition, place);
  if (!add_bounds(draft[last], last, condition, statement)) {
    draft[last].conditions.push_back({std::move(condition), statement});
  }
}

/// Reads what is said of each value on its own. False, having read nothing, for anything else.
bool read_value_fact(Draft& draft, Line& line, const std::vector<Subject>& subjects, Id statement) {
  const std::initializer_list<const char*> starts{"prime",    "primes", "power", "powers",
                                                  "disjoint", "in",     "not",   "taken"};
  if (std::ranges::none_of(starts, [&](const char* start) { return line.peek().is(start); })) {
    return false;
  }
  std::vector<Token> names;
  for (const Subject& subject : subjects) {
    if (subject.size() > 1) subject[0].refuse("this can only be said of single names");
    names.push_back(subject[0]);
  }
  const Token& word = line.take();
  if (word.is("disjoint")) {
    add_disjoint(draft, names, statement);
  } else if (word.text.starts_with('p')) {
    const bool is_power = word.text.starts_with("power");
    if (is_power) {
      line.expect("of");
      line.expect("2");
    }
    for (const Token& name : names) {
      const Id id = draft.find(name).variable;
      if (draft[id].role != Role::Number || draft[id].decimals > 0) {
        name.refuse(fmt::format("\"{}\" must be an integer", name.text));
      }
      add_condition(draft,
                    {.op = is_power ? Op::PowerOfTwo : Op::Prime, .operands = {draft.refer(id)}},
                    statement, name);
    }
  } else {
    if (!word.is("in")) line.expect(word.is("not") ? "in" : "from");
    std::vector<Token> lists;
    do {
      lists.push_back(line.expect(Token::Kind::Name, "the name of a list"));
    } while (line.skip(",") || line.skip("or"));
    const Membership kind = word.is("in")    ? Membership::In
                            : word.is("not") ? Membership::NotIn
                                             : Membership::TakenFrom;
    for (const Token& name : names) add_membership(draft, name, kind, lists, statement);
  }
  return true;
}

}  // namespace

bool read_type(Draft& draft, Line& line) {
  Line rest = line;
  const std::vector<Subject> subjects = read_subjects(rest);
  Type type;
  if (rest.skip("real") || rest.skip("reals")) {
    type.decimals = read_decimals(rest);
  } else if (rest.skip("string") || rest.skip("strings")) {
    type = {.kind = Type::Kind::String, .symbols = read_alphabet(rest, true)};
  } else if (rest.skip("made")) {
    type = {.kind = Type::Kind::Character, .symbols = read_alphabet(rest, false)};
  } else if (rest.skip("one")) {
    type = {.kind = Type::Kind::Word, .symbols = read_words(rest)};
  } else if (rest.skip("big")) {
    if (!rest.skip("integers")) rest.expect("integer");
    type = {.kind = Type::Kind::String, .big_integer = true};
    for (const char symbol : kBigIntegerAlphabet) type.symbols.emplace_back(1, symbol);
  } else if (!rest.skip("integer") && !rest.skip("integers")) {
    return false;
  }
  rest.expect_end();
  type.statement = draft.add_statement(line);
  for (const Subject& subject : subjects) {
    for (const Token& name : subject) {
      type.name = name;
      const auto known = draft.types.find(name.text);
      const bool of_group = draft.description.file_of(name.line).lines_before > 0;
      if (of_group && !is_narrower(type, known != draft.types.end() ? known->second : Type{})) {
        name.refuse(fmt::format("a group can only narrow the type of \"{}\"", name.text));
      }
      if (!of_group && known != draft.types.end()) {
        name.refuse(fmt::format("\"{}\" already has a type", name.text));
      }
      draft.types[name.text] = type;
    }
  }
  return true;
}

void read_rule(Draft& draft, Line& line) {
  const std::vector<Subject> subjects = read_subjects(line);
  const Id statement = draft.add_statement(line);
  Rule rule{.pattern = read_pattern(line)};
  if (rule.pattern == Pattern::None) {
    if (read_value_fact(draft, line, subjects, statement)) return line.expect_end();
    rule = read_predicate(draft, line);
  }
  line.expect_end();
  rule.statement = statement;
  for (const Subject& subject : subjects) add_rule(draft, rule, subject);
}

void read_constraint(Draft& draft, Line& line) {
  const Token& start = line.peek();
  Expression condition = parse_condition(draft, line);
  line.expect_end();
  add_condition(draft, std::move(condition), draft.add_statement(line), start);
}

}  // namespace judge::inputs
