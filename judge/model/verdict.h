#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

namespace judge {

enum class Verdict { AC, WA, TLE, MLE, OLE, RE, CE, JE, SKIP };

/// "AC", "WA", …
std::string_view name_of(Verdict verdict);
/// "accepted", "wrong answer", …
std::string_view meaning_of(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view name);

/// The kind of solution that a report says was expected. An Expectation has the conditions.
enum class Expected { AC, WA, TLE, MLE, RE, NotAC, NotWA, Partial, Custom };

/// "AC", "NOT_WA", …
std::string_view name_of(Expected expected);
/// Custom for a name that is not known.
Expected parse_expected(std::string_view name);

constexpr bool is_failure(Verdict verdict) {
  return verdict != Verdict::AC && verdict != Verdict::SKIP;
}

class VerdictSet {
 public:
  constexpr VerdictSet() = default;
  constexpr VerdictSet(std::initializer_list<Verdict> verdicts) {
    for (const Verdict verdict : verdicts) insert(verdict);
  }

  constexpr void insert(Verdict verdict) { bits_ |= bit(verdict); }
  constexpr bool contains(Verdict verdict) const { return (bits_ & bit(verdict)) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr unsigned bits() const { return bits_; }
  bool operator==(const VerdictSet&) const = default;

 private:
  static constexpr unsigned bit(Verdict verdict) { return 1U << static_cast<unsigned>(verdict); }
  unsigned bits_ = 0;
};

}  // namespace judge
