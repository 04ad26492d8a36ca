// judge-describe: answers a request of inputs/lookup/protocol.h. Exit 2 says on stderr why it
// cannot. It is a program of its own so that its libraries are not loaded at every start.

#include <iostream>
#include <iterator>

#include "base/error.h"
#include "base/stream.h"
#include "inputs/describe/describe.h"
#include "inputs/describe/output/output.h"
#include "inputs/lookup/protocol.h"

int main() {
  using namespace judge;
  constexpr std::size_t kMostBytesOfCases = 1024 * kMiB;
  try {
    const std::string bytes(std::istreambuf_iterator<char>(std::cin), {});
    StatementRequest request;
    Decoder decoder{bytes};
    request_fields(decoder, request);
    std::vector<describe::NamedText> cases;
    for (std::size_t room = kMostBytesOfCases; const std::string& file : request.case_files) {
      cases.push_back({request.case_names[cases.size()], read_text(file, room)});
      room -= cases.back().text.size();
    }
    Encoder reply;
    if (request.use) {
      const DescriptionSource draft = describe::draft_description({request.name, request.statement},
                                                                  std::move(cases), *request.use);
      draft_fields(reply, draft);
    } else {
      const OutputRules rules = describe::read_output_rules(request.statement, request.name);
      output_rule_fields(reply, rules);
    }
    std::cout << reply.bytes;
    return 0;
  } catch (const UserError& error) {
    std::cerr << error.what();
    return 2;
  } catch (const std::exception& error) {
    std::cerr << error.what();
    return 3;
  }
}
