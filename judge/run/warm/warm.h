#pragma once
// Warm starts: a runtime that is slow to start does so once, and gives each input a clean copy of
// the program. They are for searching. A verdict that is shown comes from a plain run.

#include "run/contestant.h"

namespace judge {

/// A copy that runs warm where its language and its program allow that, and plainly elsewhere.
/// Limits and isolation are the same. Its times leave out the runtime's start, and in Java its
/// memory includes what earlier runs used.
Contestant warmed(Worker& worker, Contestant contestant);

/// Whether it runs warm, in a runtime that takes hundreds of runs to reach its full speed.
bool is_slow_to_warm(const Contestant& contestant);

/// The same as warmed() for any program's request, which `executable` gave for `limits`. Arguments
/// may be added to its command afterwards. Run it in `worker.sandbox(role, request)`.
void make_warm(Worker& worker, const Executable& executable, const Limits& limits,
               Request& request);

}  // namespace judge
