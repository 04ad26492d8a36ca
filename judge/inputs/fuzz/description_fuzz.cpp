// A libFuzzer target. Its input is a description, and after a NUL an input to check against it.
//
//   CXX=clang++ cmake -B fuzz -DJUDGE_FUZZ=ON -DJUDGE_SANITIZE=address,undefined -DJUDGE_TESTS=OFF
//   cmake --build fuzz --target description_fuzz
//   mkdir fuzz/corpus
//   fuzz/judge/inputs/description_fuzz -max_total_time=60 fuzz/corpus judge/inputs/examples

#include <cstdlib>

#include "base/error.h"
#include "inputs/generate/generate.h"
#include "inputs/generate/sizes.h"
#include "inputs/shrink/one_by_one_test.h"
#include "inputs/shrink/shrink.h"
#include "inputs/validate/validate.h"

namespace judge::inputs {
namespace {

void exercise(const Description& description, std::string input) {
  const bool valid = !validate(description, input);
  if (tidy(description, input) ? valid : validate(description, input).has_value()) std::abort();

  State state(description);
  if (least_cost(description, state, kFile, 0) > 100) return;  // Right, but slow to generate.
  const std::optional<std::string> generated = generate(description, input.size(), Scale::Tiny);
  if (!generated || generated->size() > 1000) return;
  const auto fails = [&](const std::string& candidate) {
    if (validate(description, candidate)) std::abort();
    return 2 * candidate.size() >= generated->size();
  };
  shrink(description, *generated, one_by_one(fails),
         {std::chrono::steady_clock::now() + std::chrono::milliseconds(50), 20});
}

}  // namespace
}  // namespace judge::inputs

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  const std::string_view text = bytes.substr(0, bytes.find('\0'));
  try {
    judge::inputs::exercise(judge::inputs::parse_description(text, "fuzz"),
                            std::string(bytes.substr(std::min(size, text.size() + 1))));
  } catch (const judge::UserError&) {
    return 0;  // A refusal is a right answer.
  }
  return 0;
}
