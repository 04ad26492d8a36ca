#pragma once

#include <string>

namespace judge {

/// The function that a function-style submission defines, as problem.json declares it.
struct FunctionDeclaration {
  std::string signature;  ///< "int solution(int m, int n, int[][] puddles)"
  std::string input;      ///< "m n k puddles[k][2]": how stdin maps to the parameters.
};

}  // namespace judge
