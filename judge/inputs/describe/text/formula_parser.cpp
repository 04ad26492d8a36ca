// Finds formulas in running text. It never fails: it stops before the first word that does not fit.

#include <algorithm>
#include <array>

#include "base/text.h"
#include "inputs/describe/text/formula.h"

namespace judge::describe {
namespace {

constexpr int kDeepestBrackets = 16;
constexpr std::array<std::string_view, 13> kFunctions{
    "occurrences", "min", "max",   "gcd",   "floor",   "ceil",   "abs",
    "len",         "sum", "count", "total", "product", "earlier"};

using Parsed = std::optional<Formula>;
using Shape = Formula::Kind;

bool is_constant(const Formula& formula) {
  return !formula.has(Shape::Name) && !formula.has(Shape::Dots);
}

/// Whether a comma in `members`, the list between two relations, ends the chain, as the first does
/// in "1 <= n <= 9, 1 <= m, k <= n".
bool ends_chain(const Formula& chain, const Formula& members, const std::string& next) {
  const std::string& last = chain.relations.back();
  if (members.has_dots() || (last == "=" && next.empty())) return false;
  if (next.empty()) return is_constant(members.parts[0]) || chain.relations.size() > 1;
  return std::ranges::any_of(members.parts, is_constant) || last[0] != next[0] || last[0] == '!' ||
         last == "=" ||
         (chain.relations.size() > 1 &&
          members.parts[0].parts.size() != members.parts[1].parts.size());
}

class FormulaParser {
 public:
  FormulaParser(std::span<const Word> words, std::size_t& at) : words_(words), at_(at) {}

  Parsed formula() {
    const std::size_t start = at_;
    Parsed left = list();
    if (!left) return left;
    if (peek().is_relation() &&
        (left->parts.size() == 1 || std::ranges::none_of(left->parts, is_constant))) {
      if (Parsed found = chain(*left)) return found;
    }
    if (left->has_dots()) return left;
    at_ = start;
    return sum();
  }

  Parsed atom() {
    const Word& word = peek();
    if (skip("...")) return Formula{Shape::Dots, "..."};
    if (word.kind == Word::Kind::Prose || word.kind == Word::Kind::Sign) return std::nullopt;
    ++at_;
    if (word.kind == Word::Kind::Number) return Formula{Shape::Number, word.text};
    if (word.kind == Word::Kind::Quoted) return Formula{Shape::Text, word.text};
    Formula name{Shape::Name, word.text};
    while (const Parsed subscripts = attempt([&] {
             return skip("_")                               ? bracketed()
                    : peek().is("[") && !peek().after_space ? bracketed()
                                                            : Parsed();
           })) {
      name.parts.insert(name.parts.end(), subscripts->parts.begin(), subscripts->parts.end());
    }
    return name;
  }

 private:
  const Word& peek(std::size_t ahead = 0) const {
    static const Word end;
    return at_ + ahead < words_.size() ? words_[at_ + ahead] : end;
  }

  bool skip(std::string_view sign) { return peek().is(sign) && ++at_ > 0; }

  /// Takes no word unless it succeeds.
  template <typename Parse>
  Parsed attempt(Parse parse) {
    const std::size_t start = at_;
    Parsed result = parse();
    if (!result) at_ = start;
    return result;
  }

  Parsed chain(const Formula& first) {
    Formula result{Shape::Chain, "", {first}};
    while (peek().is_relation()) {
      const std::size_t start = at_;
      const std::string relation = words_[at_++].text;
      Parsed members = list();
      if (!members) {
        at_ = start;
        break;
      }
      result.relations.push_back(relation);
      const std::string next = peek().is_relation() ? peek().text : "";
      if (members->parts.size() > 1 && ends_chain(result, *members, next)) {
        at_ = start + 1;
        members->parts = {*sum()};
      }
      result.parts.push_back(std::move(*members));
    }
    return result.relations.empty() ? Parsed() : result;
  }

  Parsed list() {
    Formula members{Shape::List};
    while (Parsed member = attempt([&] {
             // Commas around dots are often left out.
             const bool open = members.parts.empty() || skip(",") || peek().is("...") ||
                               members.parts.back().kind == Shape::Dots;
             return open ? sum() : Parsed();
           })) {
      members.parts.push_back(std::move(*member));
    }
    return members.parts.empty() ? Parsed() : members;
  }

  Parsed sum() {
    Parsed left = product();
    while (left && (peek().is("+") || peek().is("-"))) {
      const std::string sign = peek().text;
      Parsed right = attempt([&] { return skip(sign) ? product() : Parsed(); });
      if (!right) break;
      left = call(sign, {std::move(*left), std::move(*right)});
    }
    return left;
  }

  /// As in "2N" and "N(N-1)".
  bool at_factor(const Formula& left) const {
    const Word& word = peek();
    return left.kind != Shape::Dots && left.kind != Shape::Text &&
           (!word.after_space || (word.in_formula && words_[at_ - 1].in_formula)) &&
           (word.kind == Word::Kind::Name || word.is("("));
  }

  Parsed product() {
    Parsed left = power();
    while (left) {
      const std::string sign = peek().is("/") || peek().is("%") ? peek().text : "*";
      Parsed right = attempt([&] {
        Parsed factor = skip(sign) || at_factor(*left) ? power() : Parsed();
        return factor && factor->kind == Shape::Tuple ? Parsed() : factor;
      });
      if (!right) break;
      left = call(sign, {std::move(*left), std::move(*right)});
    }
    return left;
  }

  Parsed power() {
    if (depth_ == kDeepestBrackets) return std::nullopt;
    ++depth_;
    Parsed result = attempt([&]() -> Parsed {
      if (skip("-")) return applied("negative", power());
      Parsed base = primary();
      const Parsed exponent = attempt([&] { return base && skip("^") ? power() : Parsed(); });
      return exponent ? call("^", {*base, *exponent}) : base;
    });
    --depth_;
    return result;
  }

  static Parsed applied(const std::string& name, const Parsed& argument) {
    return argument ? call(name, {*argument}) : Parsed();
  }

  /// A list in any kind of brackets.
  Parsed bracketed() {
    const char* close = skip("(") ? ")" : skip("{") ? "}" : skip("[") ? "]" : nullptr;
    Parsed members = close == nullptr ? Parsed() : list();
    return members && skip(close) ? members : Parsed();
  }

  Parsed primary() {
    const Word& word = peek();
    if (word.is("(") || word.is("{")) {
      Parsed members = bracketed();
      if (members && members->parts.size() == 1) return members->parts[0];
      if (members) members->kind = Shape::Tuple;
      return members;
    }
    if (skip("|")) {
      const Parsed inside = sum();
      return skip("|") ? applied("abs", inside) : Parsed();
    }
    if (word.text == "∑" || word.text == "∏")
      return over_list(word.text == "∑" ? "sum" : "product");
    if (word.text == "÷") return fraction();
    const bool opens = peek(1).is("(") || peek(1).is("{");
    if (opens && word.kind != Word::Kind::Quoted && std::ranges::count(kFunctions, word.text) > 0) {
      ++at_;
      if (word.text == "count" || word.text == "earlier") {
        const Parsed counted = skip("(") ? formula() : Parsed();
        return skip(")") ? applied(word.text, counted) : Parsed();
      }
      const Parsed arguments = bracketed();
      return arguments ? call(word.text, arguments->parts) : Parsed();
    }
    return atom();
  }

  /// The limits of a sum are passed over: it is taken to run over the whole list.
  Parsed over_list(const std::string& name) {
    ++at_;
    while (skip("_") || skip("^")) {
      int open = 0;
      do {
        open += peek().is("{") ? 1 : peek().is("}") ? -1 : 0;
      } while (++at_ < words_.size() && open > 0);
    }
    Parsed term = product();
    return term && term->is_call(name) ? term : applied(name, term);
  }

  /// TeX's \frac.
  Parsed fraction() {
    ++at_;
    if (++depth_ >= kDeepestBrackets) return std::nullopt;
    const Parsed above = primary();
    const Parsed below = above ? primary() : above;
    --depth_;
    return below ? call("/", {*above, *below}) : Parsed();
  }

  std::span<const Word> words_;
  std::size_t& at_;
  int depth_ = 0;
};

Formula parse_form(std::string_view line) {
  if (const std::size_t at = line.rfind(" or "); at != std::string_view::npos)
    return call("or", {parse_form(line.substr(0, at)), parse_form(line.substr(at + 4))});
  Formula rule{Shape::Rule};
  std::vector<Word> words;
  std::string space;
  std::string text;
  for (re2::StringPiece rest(line);
       RE2::Consume(&rest, compiled(R"(( *)(\$\w|\w+|[<>!]=|\S))"), &space, &text);) {
    using enum Word::Kind;
    const bool is_mark = text[0] == '$';
    const bool is_name = is_mark || (text[0] >= 'a' && text[0] <= 'z');
    words.push_back({is_name ? Name : is_digit(text[0]) ? Number : Sign, text, text != "["});
    rule.text += space + (is_mark ? "$" : text);
    if (is_mark) rule.parts.push_back({Shape::Name, text});
  }
  std::size_t at = 0;
  return contains_any(line, {" is ", " are "}) ? rule : take_formula(words, at).value();
}

}  // namespace

Formula form(std::string_view line, const Formulas& arguments) {
  Formula result = parse_form(line);
  for (std::size_t i = 0; i < arguments.size(); ++i)
    result = filled(std::move(result), "$" + std::to_string(i + 1), arguments[i]);
  return result;
}

std::optional<Formula> take_formula(std::span<const Word> words, std::size_t& at) {
  return FormulaParser(words, at).formula();
}

std::optional<Formula> take_atom(std::span<const Word> words, std::size_t& at) {
  return FormulaParser(words, at).atom();
}

}  // namespace judge::describe
