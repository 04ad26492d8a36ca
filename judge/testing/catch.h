#pragma once
// Catch2 2 and 3 behind one include.

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>

namespace judge::testing {

#if __has_include(<catch2/catch_test_macros.hpp>)
using Catch::Approx;
inline auto has(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }
#else
using Catch::Detail::Approx;
inline auto has(const std::string& text) { return Catch::Matchers::Contains(text); }
#endif

}  // namespace judge::testing
