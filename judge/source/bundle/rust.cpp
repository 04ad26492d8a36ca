// Turns each `mod a;` into `mod a { … }`, and each include!, include_str! and include_bytes! into
// what it stands for.

#include <fmt/format.h>

#include "base/stream.h"
#include "base/text.h"
#include "source/bundle/bundlers.h"
#include "source/tokens.h"

namespace judge {
namespace {

std::string rust_literal(std::string_view bytes, bool is_text) {
  std::string literal = is_text ? "\"" : "b\"";
  for (const unsigned char c : bytes) {
    const bool is_plain =
        (c >= ' ' && c < 0x7F && c != '"' && c != '\\') || c == '\n' || (is_text && c > 0x7F);
    literal += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\x{:02x}", c);
  }
  return literal + '"';
}

void write_rust(ImportFinder& finder, const Path& file, std::string_view text, std::size_t depth,
                std::string& out) {
  check_bundle_limits(out, depth, file);
  const char* copied_to = text.begin();
  for (const Import& found : finder.imports_of(file, text)) {
    out.append(copied_to, found.spelling.begin());
    copied_to = found.spelling.end();
    if (found.spelling.starts_with("include_")) {
      out += rust_literal(read_file(found.path, kMaxBundleBytes),
                          found.spelling.starts_with("include_str"));
      continue;
    }
    const std::string content = read_text(found.path, kMaxBundleBytes);
    const std::vector<SourceToken> tokens = tokenize(content, Syntax::Rust);
    const std::string_view rest = trim({copied_to, text.end()});
    const std::string_view before = trim(out);
    // include! holds either items, which take no ";" after them, or one expression.
    const bool is_module = found.spelling == ";";
    const bool has_items =
        !is_module && is_one_of(text_at(tokens, tokens.size() - 1), {";", "}", ""}) &&
        !before.ends_with('=') && (rest.starts_with(';') || found.spelling.ends_with('}'));
    if (has_items && rest.starts_with(';')) copied_to = rest.begin() + 1;
    out += is_module ? " {\n" : has_items ? "\n" : "(\n";
    write_rust(finder, found.path, content, depth + 1, out);
    out += is_module ? "\n}" : has_items ? "\n" : "\n)";
  }
  out.append(copied_to, text.end());
}

}  // namespace

Bundle bundle_rust(ImportFinder& finder, const Path& main, const std::string& text) {
  Bundle bundle;
  write_rust(finder, main, text, 0, bundle.text);
  bundle.is_needed = bundle.text != text;
  const std::vector<SourceToken> tokens = tokenize(bundle.text, Syntax::Rust);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] != "mod" || text_at(tokens, i + 2) != ";") continue;
    bundle.warnings.push_back(
        fmt::format("The file of `mod {};` was not found, and stays outside.", tokens[i + 1].text));
  }
  return bundle;
}

}  // namespace judge
