#pragma once

#include "compare/compare.h"
#include "compare/cursor.h"

namespace judge {

enum class Mismatch {
  Token,    ///< The cursors are in, or at an edge of, two tokens that do not match.
  Layout,   ///< One is at white space or at the end, and the other at something else.
  Padding,  ///< Both are at a token, and the white space before it was not the same.
};

/// Puts into words what the two cursors have stopped at.
Difference explain(Mismatch mismatch, Cursor& output, Cursor& answer);

}  // namespace judge
