#include "inputs/spec/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "inputs/spec/big_constants.h"

namespace judge::inputs {
namespace {

constexpr int kDeepestNesting = 24;
constexpr std::size_t kMostBigDigits = 20'000'000;

/// A parsed piece: an expression, quoted text, or a tuple.
struct Term {
  const Token* start = nullptr;
  Expression value;
  bool quoted = false;
  std::vector<Term> members;
  std::optional<Power> power;
  bool saturated = false;  ///< Some step of it reached kHuge.
  bool is_part = false;    ///< It is a name with a subscript.

  bool is_constant() const { return members.empty() && value.op == Op::Constant; }
};
using Terms = std::vector<Term>;

Expression joined(Op op, std::vector<Expression> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  return {.op = op, .operands = std::move(parts)};
}

class Parser {
 public:
  Parser(Draft& draft, Line& line) : draft_(draft), line_(line) {}

  Expression count() {
    const Term term = additive();
    if (!exemptions_.empty()) term.start->refuse("a single item cannot be used here");
    return whole(term);
  }

  Expression constraint() {
    Expression holds = condition(disjunction());
    for (const Id id : previous_) {
      const std::optional<Id> last = draft_.last_of(holds);
      if (!last || draft_[*last].block != draft_[id].block || draft_[*last].role == Role::Index) {
        line_.tokens()[0].refuse("neighbours can only be compared within one list");
      }
      draft_[*last].follows_previous = true;
      draft_[*last].is_chained |= holds.op != Op::NotEqual;
    }
    exemptions_.push_back(std::move(holds));
    return joined(Op::Or, std::move(exemptions_));
  }

 private:
  // Types

  const Variable* symbol_in(const Term& term) const {
    if (term.value.op != Op::Variable && term.value.op != Op::Element) return nullptr;
    const Variable& variable = draft_[term.value.variable];
    return variable.role == Role::Symbol ? &variable : nullptr;
  }

  /// The string that `term` is as a whole, if any.
  const Declaration* string_in(const Term& term) const {
    const Variable* symbol = term.is_part ? nullptr : symbol_in(term);
    const Declaration* declared = symbol != nullptr ? &draft_.names.at(symbol->name) : nullptr;
    return declared != nullptr && declared->word ? declared : nullptr;
  }

  bool is_big(const Term& term) const {
    return string_in(term) != nullptr && draft_.block(symbol_in(term)->block).big_integer;
  }

  /// An operand of Op::Order.
  Expression big_operand(const Term& term) const {
    if (is_big(term)) {
      Expression digits =
          draft_.refer_to_item(term.value.variable, draft_.refer(*string_in(term)->word));
      digits.op = Op::Digits;
      return digits;
    }
    Expression value = whole(term);
    if (value.op != Op::Constant || narrow(value.constant) == value.constant) return value;
    if (auto digits = term.power ? digits_of(*term.power) : std::nullopt) {
      draft_.big_digits += digits->size();
      if (draft_.big_digits > kMostBigDigits) {
        term.start->refuse(fmt::format("the limits have over {} digits in all", kMostBigDigits));
      }
      value.digits = std::make_shared<const std::string>(std::move(*digits));
    } else if (term.power || term.saturated) {
      term.start->refuse("write a large limit like 2*10^100 - 1, with at most 2,000,000 digits");
    }
    return value;
  }

  Expression number(const Term& term) const {
    if (is_big(term)) term.start->refuse("a big integer can only be compared, not calculated with");
    if (const Variable* symbol = symbol_in(term)) {
      term.start->refuse(
          fmt::format("\"{0}\" is text, which only = and != compare. The length of a "
                      "string is len({0})",
                      symbol->name));
    }
    if (term.quoted || !term.members.empty() || term.value.is_condition()) {
      term.start->refuse("expected a number here");
    }
    return term.value;
  }

  Expression whole(const Term& term) const {
    if (term.value.decimals > 0) term.start->refuse("expected a whole number here, not a real");
    return number(term);
  }

  static Expression condition(const Term& term) {
    if (!term.value.is_condition()) term.start->refuse("expected a comparison here");
    return term.value;
  }

  // Conditions

  Term connect(std::string_view word, Op op, Term (Parser::*operand)()) {
    Term first = (this->*operand)();
    if (!line_.peek().is(word)) return first;
    std::vector<Expression> parts{condition(first)};
    while (line_.skip(word)) parts.push_back(condition((this->*operand)()));
    return {first.start, joined(op, std::move(parts))};
  }

  Term disjunction() { return connect("or", Op::Or, &Parser::conjunction); }
  Term conjunction() { return connect("and", Op::And, &Parser::chain); }

  bool at_comparison() const {
    return std::ranges::any_of(std::initializer_list<const char*>{"<", "<=", ">", ">=", "=", "!="},
                               [&](const char* sign) { return line_.peek().is(sign); });
  }

  Terms list() {
    Terms terms{additive()};
    while (line_.skip(",")) terms.push_back(additive());
    return terms;
  }

  Term chain() {
    Terms left = list();
    const Token* start = left[0].start;
    if (!at_comparison()) return left.size() == 1 ? left[0] : Term{start, {}, false, left};
    std::vector<Expression> parts;
    while (at_comparison()) {
      const Token& sign = line_.take();
      Terms right = list();
      Terms next = right;
      // In "1 <= n <= 100, 1 <= m <= 50" the comma starts another chain.
      if (right.size() > 1 && at_comparison() && std::ranges::any_of(right, &Term::is_constant)) {
        right.resize(1);
        next.erase(next.begin());
      }
      for (const Term& a : left) {
        for (const Term& b : right) parts.push_back(compare(a, sign, b));
      }
      left = std::move(next);
    }
    return {start, joined(Op::And, std::move(parts))};
  }

  Expression compare(const Term& a, const Token& sign, const Term& b) const {
    if (a.value.op == Op::Variable && b.value.is(a.value.variable)) {
      b.start->refuse(
          "this compares a value with itself. Give each constraint a line of its own; "
          "for neighbours in a list, write a[i] and a[i+1]");
    }
    if (sign.is("=") || sign.is("!="))
      return equality(a, sign.is("=") ? Op::Equal : Op::NotEqual, b);
    const Op op = sign.text.ends_with('=') ? Op::LessOrEqual : Op::Less;
    return sign.text[0] == '<' ? compare_numbers(a, op, b) : compare_numbers(b, op, a);
  }

  Expression compare_numbers(const Term& a, Op op, const Term& b) const {
    if (is_big(a) || is_big(b)) {
      return combine(op, {.op = Op::Order, .operands = {big_operand(a), big_operand(b)}},
                     constant(0));
    }
    const Expression left = number(a);
    return combine(op, left, number(b));
  }

  Expression equality(const Term& a, Op op, const Term& b) const {
    if (a.members.size() != b.members.size()) b.start->refuse("the two sides differ in length");
    if (!a.members.empty()) {
      std::vector<Expression> parts;
      parts.reserve(a.members.size());
      for (std::size_t i = 0; i < a.members.size(); ++i) {
        parts.push_back(equality(a.members[i], op, b.members[i]));
      }
      return joined(op == Op::Equal ? Op::And : Op::Or, std::move(parts));
    }
    if (is_big(a) || is_big(b)) return compare_numbers(a, op, b);
    if (string_in(a) != nullptr && string_in(b) != nullptr) {
      return combine(op, draft_.refer(*string_in(a)->word), draft_.refer(*string_in(b)->word));
    }
    if (const Variable* symbol = symbol_in(a)) return combine(op, a.value, as_symbol(b, *symbol));
    if (const Variable* symbol = symbol_in(b)) return combine(op, b.value, as_symbol(a, *symbol));
    return compare_numbers(a, op, b);
  }

  Expression as_symbol(const Term& term, const Variable& symbol) const {
    const Variable* other = symbol_in(term);
    if (other != nullptr && other->symbols == symbol.symbols) return term.value;
    const auto match = std::ranges::find(symbol.symbols, term.start->text);
    const bool as_written = term.quoted || (term.is_constant() && term.value == term.start->number);
    if (!as_written || match == symbol.symbols.end()) {
      term.start->refuse(fmt::format("\"{}\" can only be one of \"{}\"", symbol.name,
                                     join(symbol.symbols, "\", \"")));
    }
    return constant(match - symbol.symbols.begin());
  }

  // Arithmetic

  Term arithmetic(Op op, const Term& a, const Term& b) const {
    const bool divides = op == Op::Divide || op == Op::Remainder;
    const bool whole_only = divides || op == Op::Power || op == Op::Gcd;
    const Expression left = whole_only ? whole(a) : number(a);
    const Expression right = whole_only ? whole(b) : number(b);
    if (divides && right == constant(0)) b.start->refuse("this divides by zero");
    if (op == Op::Power && b.is_constant() && right.constant < 0) {
      b.start->refuse("write a small number as 1e-6 or 0.000001");
    }
    Term result{a.start, combine(op, left, right)};
    result.power = power_form(op, {left, a.power}, {right, b.power});
    result.saturated = a.saturated || b.saturated || result.value.constant >= kHuge ||
                       result.value.constant <= -kHuge;
    if (result.value.decimals > kMostDecimals) {
      a.start->refuse(fmt::format("this product has over {} decimals", kMostDecimals));
    }
    return result;
  }

  Term additive() {
    Term term = multiplicative();
    while (line_.peek().is("+") || line_.peek().is("-")) {
      const Op op = line_.take().is("+") ? Op::Add : Op::Subtract;
      term = arithmetic(op, term, multiplicative());
    }
    return term;
  }

  Term multiplicative() {
    Term term = signed_power();
    while (line_.peek().is("*") || line_.peek().is("/") || line_.peek().is("%")) {
      const Token& sign = line_.take();
      const Op op = sign.is("*") ? Op::Multiply : sign.is("/") ? Op::Divide : Op::Remainder;
      term = arithmetic(op, term, signed_power());
    }
    return term;
  }

  Term signed_power() {
    const Token& start = line_.peek();
    if (++depth_ > kDeepestNesting) {
      start.refuse(fmt::format("a formula may be nested at most {} deep", kDeepestNesting));
    }
    Term term = line_.skip("-") ? arithmetic(Op::Subtract, {&start}, signed_power()) : primary();
    if (line_.skip("^")) term = arithmetic(Op::Power, term, signed_power());
    --depth_;
    return term;
  }

  Term primary() {
    const Token& start = line_.peek();
    if (start.kind == Token::Kind::Number) return {&start, line_.take().number};
    if (start.kind == Token::Kind::Quoted) return {&line_.take(), {}, true};
    if (line_.skip("(")) return enclosed(disjunction(), ")");
    if (line_.skip("|")) return {&start, magnitude(enclosed(additive(), "|"))};
    line_.expect(Token::Kind::Name, "a name or a number");
    return line_.skip("(") ? Term{&start, call(start)} : reference(start);
  }

  Term enclosed(Term term, std::string_view close) {
    line_.expect(close);
    return term;
  }

  // Names

  Term reference(const Token& name) {
    const Declaration& declared = draft_.find(name);
    Term term{&name, draft_.refer(declared.variable)};
    std::vector<Id> dimensions = declared.dimensions;
    // In "n lines: l r", l[i] is the l of line i.
    const Id block = draft_[declared.variable].block;
    if (dimensions.empty() && block != kFile) dimensions.push_back(block);
    for (std::size_t i = 0; line_.peek().is("["); ++i) {
      if (i == dimensions.size()) {
        line_.peek().refuse(fmt::format("\"{}\" has {}", name.text, count_of(i, "dimension")));
      }
      line_.take();
      if (subscript(name, draft_.block(dimensions[i]).index)) {
        term.value = previous(name, declared.variable, dimensions[i]);
      }
      term.is_part = dimensions[i] == block;
      line_.expect("]");
    }
    return term;
  }

  /// a[i] is every item. a[1] is one, so the constraint is waived for the others. Returns whether
  /// it is the first of two neighbours: a[i] beside a[i+1], or a[i-1] beside a[i].
  bool subscript(const Token& name, Id index) {
    const Token& first = line_.peek();
    if (first.kind == Token::Kind::Name &&
        (!draft_.names.contains(first.text) || first.text == draft_[index].name)) {
      line_.take();
      const int offset = line_.skip("+") ? 1 : line_.skip("-") ? -1 : 0;
      const int newest = has_next_item(first) ? 1 : 0;
      if ((offset != 0 && !line_.skip("1")) || !line_.peek().is("]") || offset < newest - 1) {
        first.refuse(
            "a position is a number or a name, as in a[1] or a[n]. Otherwise only "
            "neighbours can be compared, as in a[i] < a[i+1]");
      }
      return offset < newest;
    }
    if (in_sum_ || (subscripted_ != nullptr && subscripted_ != &name)) {
      name.refuse(
          "a constraint can name only one item by its position, and not inside sum() or "
          "count(). Put this condition in a validator program");
    }
    subscripted_ = &name;
    exemptions_.push_back(combine(Op::NotEqual, draft_.refer(index), whole(additive())));
    return false;
  }

  /// Whether the line has the subscript `index` + 1.
  bool has_next_item(const Token& index) const {
    const std::vector<Token>& tokens = line_.tokens();
    for (std::size_t i = 2; i < tokens.size(); ++i) {
      if (tokens[i - 2].is("[") && tokens[i - 1].is(index.text) && tokens[i].is("+")) return true;
    }
    return false;
  }

  /// The value of `id` in the item before. The constraint is waived for the first item.
  Expression previous(const Token& name, Id id, Id dimension) {
    if (in_sum_ || dimension != draft_[id].block ||
        draft_.companions.contains(id) !=
            draft_.companions.contains(draft_.block(dimension).index) ||
        draft_[id].role == Role::Index) {
      name.refuse(
          "neighbours can be compared only along the last dimension, of a value that "
          "every item has, and not inside a sum");
    }
    const Block& block = draft_.block(dimension);
    const Expression item = combine(Op::Subtract, draft_.refer(block.index), block.first);
    exemptions_.push_back(combine(Op::Equal, item, constant(0)));
    previous_.push_back(id);
    return draft_.refer_to_item(id, combine(Op::Subtract, item, constant(1)));
  }

  std::optional<Expression> length_of(const Term& term) const {
    const Variable* symbol = symbol_in(term);
    if (symbol == nullptr) return std::nullopt;
    const Declaration& declared = draft_.names.at(symbol->name);
    const std::optional<Id> length = declared.length ? declared.length : declared.count;
    return length ? std::optional(draft_.refer(*length)) : std::nullopt;
  }

  Expression magnitude(const Term& term) const {
    if (auto length = is_big(term) ? std::nullopt : length_of(term)) return *length;
    return {.op = Op::Abs, .decimals = term.value.decimals, .operands = {number(term)}};
  }

  Expression call(const Token& name) {
    const std::vector<std::string> functions{"min",     "max",     "gcd",        "abs",
                                             "len",     "sum",     "count",      "total",
                                             "product", "earlier", "occurrences"};
    if (std::ranges::count(functions, name.text) == 0) {
      name.refuse(
          fmt::format("there is no function \"{}\", only {}", name.text, join(functions, ", ")));
    }
    if (name.is("occurrences"))
      return enclosed({&name, occurrences_of(draft_, line_.expect(Token::Kind::Name, "a list"))},
                      ")")
          .value;
    const Op op = name.is("min")       ? Op::Min
                  : name.is("max")     ? Op::Max
                  : name.is("gcd")     ? Op::Gcd
                  : name.is("product") ? Op::Multiply
                                       : Op::Add;
    const bool of_value = name.is("abs") || name.is("len");
    const bool of_several = op != Op::Add && op != Op::Multiply && has_second_argument();
    const bool outer = std::exchange(in_sum_, in_sum_ || !(of_value || of_several));
    const Term argument = enclosed(disjunction(), ")");
    in_sum_ = outer;
    if (of_value) return name.is("abs") ? magnitude(argument) : length(argument);
    if (argument.members.empty() || op == Op::Add || op == Op::Multiply) {
      const Id id = fold(name, op, argument);
      return draft_.refer(name.is("earlier") ? earlier(name, id) : id);
    }
    Term result = argument.members[0];
    for (const Term& next : std::span(argument.members).subspan(1)) {
      result = arithmetic(op, result, next);
    }
    return result.value;
  }

  bool has_second_argument() const {
    int depth = 0;
    for (std::size_t i = 0; depth >= 0 && line_.peek(i).kind != Token::Kind::End; ++i) {
      if (line_.peek(i).is(",") && depth == 0) return true;
      depth += line_.peek(i).is("(") ? 1 : line_.peek(i).is(")") ? -1 : 0;
    }
    return false;
  }

  Expression length(const Term& term) const {
    if (auto length = length_of(term)) return *length;
    const auto named = draft_.names.find(term.start->text);
    if (named == draft_.names.end() || !term.value.is(named->second.variable) ||
        !named->second.count) {
      term.start->refuse("only a string, or a list with no count, has a length");
    }
    return draft_.refer(*named->second.count);
  }

  /// The variable that is the sum, product, least, most or common divisor over a list.
  Id fold(const Token& name, Op op, const Term& argument) {
    const bool counts = name.is("count") || (op == Op::Add && argument.value.is_condition());
    Expression term = counts                                ? condition(argument)
                      : op == Op::Multiply || op == Op::Gcd ? whole(argument)
                                                            : number(argument);
    const Id last = draft_.anchor(term, name);
    if (draft_[last].role == Role::Sum) name.refuse("for a sum of sums, write total(...)");
    if (draft_[last].role == Role::Word) name.refuse("whole strings cannot be counted");
    const Id list = name.is("total") ? kFile : draft_[last].list;
    if (list == kFile && !name.is("total")) {
      name.refuse(fmt::format("\"{}\" is read only once, so it has no {}", draft_[last].name,
                              op == Op::Add ? "sum" : name.text));
    }
    if (draft_.block(list).end == 0) name.refuse("this sum is not complete here");
    for (const Id id : draft_.block(list).sums) {
      const Variable& known = draft_[id];
      if (known.role == Role::Sum && known.fold == op && known.term == term) return id;
    }
    const std::string spelling = spelling_from(name);
    const Id id = draft_.add(
        {.name = name.is("earlier") ? "sum" + spelling.substr(name.text.size()) : spelling,
         .role = Role::Sum,
         .decimals = term.decimals,
         .term = term,
         .fold = op,
         .block = draft_.block(list).parent,
         .order = draft_.block(list).end},
        name);
    if (draft_.companions.contains(draft_.block(list).index)) {
      draft_.companions[id] = draft_.companions[last];
    }
    draft_[last].feeds.push_back(id);
    draft_.block(list).sums.push_back(id);
    return id;
  }

  /// The variable that is what `sum` has come to when an item of its list starts.
  Id earlier(const Token& name, Id sum) {
    const Id list = draft_[*draft_.last_of(draft_[sum].term)].list;
    const Id id = draft_.add({.name = spelling_from(name),
                              .role = Role::Earlier,
                              .decimals = draft_[sum].decimals,
                              .term = draft_.refer(sum),
                              .block = list,
                              .order = draft_[draft_.block(list).index].order},
                             name);
    draft_.block(list).earlier.push_back(id);
    return id;
  }

  /// What has been read since `first`, as in `sum(n*m)`.
  std::string spelling_from(const Token& first) const {
    std::string text;
    for (const Token* token = &first; token != &line_.peek(); ++token) {
      text += token->kind == Token::Kind::Quoted    ? "\"" + token->text + "\""
              : token->is("and") || token->is("or") ? " " + token->text + " "
                                                    : token->text;
    }
    return text;
  }

  Draft& draft_;
  Line& line_;
  int depth_ = 0;
  bool in_sum_ = false;
  const Token* subscripted_ = nullptr;
  std::vector<Expression> exemptions_;
  std::vector<Id> previous_;  ///< The variables whose value in the item before is used.
};

}  // namespace

Expression parse_count(Draft& draft, Line& line) { return Parser(draft, line).count(); }

std::pair<Expression, Expression> parse_range(Draft& draft, Line& line) {
  Expression first = parse_count(draft, line);
  line.expect("..");
  return {std::move(first), parse_count(draft, line)};
}

Expression parse_condition(Draft& draft, Line& line) { return Parser(draft, line).constraint(); }

Expression count_between(const Expression& first, const Expression& last) {
  if (first == constant(1)) return last;
  return combine(Op::Subtract, last, combine(Op::Subtract, first, constant(1)));
}

}  // namespace judge::inputs
