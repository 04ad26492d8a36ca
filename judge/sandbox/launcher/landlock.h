#pragma once

#include "base/fd.h"
#include "sandbox/launcher/place.h"

namespace judge::launcher {

/// From this version on, Landlock also keeps signals inside the sandbox.
inline constexpr int kLandlockWithSignals = 6;

/// The kernel's Landlock ABI version; 0 without it.
int landlock_version();

/// Rules that allow `access` and no other file, for landlock_restrict_self.
Fd landlock_rules(int version, const Access& access);

}  // namespace judge::launcher
