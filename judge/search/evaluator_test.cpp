#include "search/evaluator.h"

#include <atomic>
#include <set>
#include <thread>

#include "inputs/spec/random.h"
#include "testing/catch.h"

namespace judge {
namespace {

/// Jobs that take uneven times, so that they end out of order.
Job uneven_job(std::size_t index) {
  return [index](Lane, const std::stop_token&) {
    std::this_thread::sleep_for(std::chrono::microseconds(inputs::mix(0, index) % 300));
    return Trial{.input = std::to_string(index)};
  };
}

TEST_CASE("trials are taken in order, and the settled ones before each job is asked for") {
  const std::size_t lanes = GENERATE(1, 2, 50);
  std::size_t taken = 0;
  bool in_order = true;
  evaluate(
      {lanes},
      [&](std::size_t index) {
        in_order &= taken >= settled_before(index);
        return index < 500 ? uneven_job(index) : Job();
      },
      [&](std::size_t index, const Trial& trial) {
        in_order &= index == taken++ && trial.input == std::to_string(index);
        return true;
      });
  CHECK(in_order);
  CHECK(taken == 500);
}

TEST_CASE("with SlowLast, the jobs behind a slow one are taken before it") {
  std::vector<std::size_t> taken;
  std::atomic<bool> overtaken = false;
  const auto next = [&](std::size_t index) -> Job {
    if (index > 0) return overtaken ? Job() : uneven_job(index);
    return [&](Lane, const std::stop_token&) {
      overtaken.wait(false);
      return Trial();
    };
  };
  const auto take = [&](std::size_t index, const Trial&) {
    taken.push_back(index);
    overtaken = true;
    overtaken.notify_all();
    return true;
  };
  evaluate({2}, next, take, Order::SlowLast);
  CHECK(taken.front() == 1);
  std::erase(taken, 0);
  CHECK(std::ranges::is_sorted(taken));
}

TEST_CASE("a late lane starts at its time, and is not waited for when the jobs end before it") {
  const auto lanes_used = [](double late_seconds, std::size_t jobs) {
    std::set<std::string> used;
    const auto next = [&](std::size_t index) -> Job {
      if (index == jobs) return {};
      return [](Lane lane, const std::stop_token&) { return Trial{.input = std::to_string(lane)}; };
    };
    evaluate({2, 1, after(late_seconds)}, next, [&](std::size_t, const Trial& trial) {
      used.insert(trial.input);
      return used.size() < 2;
    });
    return used.size();
  };
  CHECK(lanes_used(1e6, 2000) == 1);
  CHECK(lanes_used(0.05, SIZE_MAX) == 2);
}

TEST_CASE("no two jobs share a lane") {
  std::atomic<int> busy[4] = {};
  std::atomic<bool> shared = false;
  Job job = [&](Lane lane, const std::stop_token& stop) {
    if (++busy[lane] > 1) shared = true;
    uneven_job(1)(lane, stop);
    --busy[lane];
    return Trial();
  };
  evaluate(
      {4}, [&](std::size_t) { return job; },
      [](std::size_t index, const Trial&) { return index < 200; });
  CHECK_FALSE(shared);
}

TEST_CASE("the end stops the jobs that are still running, and their errors are dropped") {
  std::atomic<bool> started = false;
  bool stopped = false;
  const auto next = [&](std::size_t index) -> Job {
    if (index > 1) return {};
    return [&, index](Lane, const std::stop_token& stop) {
      if (index == 0) {
        started.wait(false);
        return Trial();
      }
      started = true;
      started.notify_all();
      while (!stop.stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      stopped = true;
      throw std::runtime_error("cancelled");
    };
  };
  evaluate({2}, next, [](std::size_t, const Trial&) { return false; });
  CHECK(stopped);
}

TEST_CASE("the error of the earliest job is thrown, after the trials before it") {
  std::size_t taken = 0;
  const auto next = [](std::size_t index) -> Job {
    if (index < 20) return uneven_job(index);
    return [index](Lane, const std::stop_token&) -> Trial {
      throw std::runtime_error(std::to_string(index));
    };
  };
  CHECK_THROWS_WITH(evaluate({8}, next, [&](std::size_t, const Trial&) { return ++taken > 0; }),
                    "20");
  CHECK(taken == 20);
}

}  // namespace
}  // namespace judge
