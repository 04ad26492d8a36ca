// The lines of a description that compare a value with the earlier values of lists.

#include <fmt/format.h>

#include <algorithm>

#include "inputs/spec/draft.h"

namespace judge::inputs {
namespace {

/// A string is compared as a whole.
Id compared_variable(const Draft& draft, const Token& name) {
  const Declaration& declared = draft.find(name);
  return declared.word.value_or(declared.variable);
}

int list_start(const Draft& draft, Id id) {
  return draft[draft.description.blocks[draft[id].list].index].order;
}

Id find_or_add_pool(Draft& draft, std::vector<Id> sources) {
  std::ranges::sort(sources);
  sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
  std::vector<std::vector<Id>>& pools = draft.description.pools;
  const auto pool = static_cast<Id>(std::ranges::find(pools, sources) - pools.begin());
  if (pool < pools.size()) return pool;
  for (const Id id : sources) draft[id].adds_to.push_back(pool);
  draft.block(draft[sources[0]].list).pools.push_back(pool);
  pools.push_back(std::move(sources));
  return pool;
}

}  // namespace

void add_membership(Draft& draft, const Token& subject, Membership kind,
                    std::span<const Token> lists, Id statement) {
  const Id id = compared_variable(draft, subject);
  const Variable& item = draft[draft.find(subject).variable];
  std::vector<Id> sources;
  for (const Token& name : lists) {
    const Id source = sources.emplace_back(compared_variable(draft, name));
    const Variable& other = draft[draft.find(name).variable];
    if (draft[source].list == kFile) {
      name.refuse(fmt::format("\"{}\" is not a list. Compare with it by = or !=", name.text));
    }
    if (draft[source].role != draft[id].role || other.decimals != item.decimals ||
        other.symbols != item.symbols || draft[id].role == Role::Index) {
      name.refuse(fmt::format("\"{}\" and \"{}\" must have one type", subject.text, name.text));
    }
    if (source == id && kind != Membership::NotIn) name.refuse("its first value could not be");
  }
  if (list_start(draft, std::ranges::min(sources)) > draft[id].order) {
    subject.refuse(fmt::format("\"{}\" is read before that list starts", subject.text));
  }
  const Id pool = find_or_add_pool(draft, std::move(sources));
  const Expression copies{.op = Op::Copies, .variable = pool, .operands = {draft.refer(id)}};
  draft[id].conditions.push_back(
      {combine(kind == Membership::NotIn ? Op::Equal : Op::NotEqual, copies, constant(0)),
       statement});
  if (kind != Membership::NotIn) draft[id].chosen_from = pool;
  if (kind == Membership::TakenFrom && std::ranges::count(draft[id].takes_from, pool) == 0) {
    draft[id].takes_from.push_back(pool);
  }
}

Expression occurrences_of(Draft& draft, const Token& name) {
  const Id id = draft.find(name).variable;
  if (draft[id].list == kFile) name.refuse(fmt::format("\"{}\" is not a list", name.text));
  const Id pool = find_or_add_pool(draft, {id});
  return combine(Op::Add, {.op = Op::Copies, .variable = pool, .operands = {draft.refer(id)}},
                 constant(1));
}

void add_disjoint(Draft& draft, std::span<const Token> lists, Id statement) {
  if (lists.size() < 2) lists[0].refuse("name two or more lists, as in \"a, b are disjoint\"");
  for (const Token& name : lists) {
    for (const Token& other : lists) {
      if (&name == &other) continue;
      const Id id = compared_variable(draft, name);
      const Id source = compared_variable(draft, other);
      if (id == source) other.refuse("this is listed twice");
      if (list_start(draft, source) > draft[id].order) continue;
      add_membership(draft, name, Membership::NotIn, {&other, 1}, statement);
    }
  }
}

}  // namespace judge::inputs
