
#include "mutants/sites.h"

namespace judge::mutants {
namespace {

class PythonLayout {
 public:
  explicit PythonLayout(std::string_view source)
      : source_(source), layout_{.words = words_of(source, Syntax::Python)} {}

  Layout read() && {
    const Words words = layout_.words;
    layout_.scope_of.resize(words.size());
    for (std::size_t first = 0, end = 0; first < words.size(); first = end) {
      end = first + 1;
      // A closing bracket is outside its pair, and may start a line of the source.
      while (end < words.size() && (!words[end].starts_line || words[end].depth > 0 ||
                                    is_among(words[end].text, ") ] }"))) {
        ++end;
      }
      read_line(words.first(end), first);
    }
    close_definitions(0, words.size());
    return std::move(layout_);
  }

 private:
  struct OpenDefinition {
    std::size_t name = 0;
    std::size_t indent = 0;
  };

  void close_definitions(std::size_t indent, std::size_t end) {
    for (; !open_.empty() && open_.back().indent >= indent; open_.pop_back()) {
      layout_.definitions.push_back({open_.back().name, end});
    }
  }

  void add(Site::Kind kind, std::size_t first, std::size_t end) {
    if (first < end) layout_.sites.push_back({kind, first, end, {scope()}});
  }
  std::size_t scope() const { return open_.empty() ? 0 : open_.back().name; }

  /// `words` end with the line, which begins at `at`.
  void read_line(Words words, std::size_t at) {
    const auto offset = static_cast<std::size_t>(words[at].text.begin() - source_.begin());
    const std::size_t indent = offset - (source_.rfind('\n', offset) + 1);
    close_definitions(indent, at);
    const std::string_view keyword = words[at].text;
    if (is_among(keyword, "def class") && at + 1 < words.size()) open_.push_back({at + 1, indent});
    for (std::size_t i = at; i < words.size(); ++i) layout_.scope_of[i] = scope();

    if (is_among(keyword, "if elif while for else def class try except finally with") ||
        words.back() == ":") {
      const std::size_t colon = find_outside_brackets(words, at, ":");
      if (is_among(keyword, "if elif")) add(Site::Kind::Branch, at + 1, colon);
      if (keyword == "while") add(Site::Kind::Loop, at + 1, colon);
      if (keyword == "for")
        add(Site::Kind::Value, find_outside_brackets(words, at, "in") + 1, colon);
      at = colon + 1;
    }
    for (std::size_t end = 0; at < words.size(); at = end + 1) {
      end = find_outside_brackets(words, at, ";");
      if (!is_among(words[at].text, "import from global nonlocal raise pass @")) {
        add(Site::Kind::Statement, at, end);
      }
    }
  }

  std::string_view source_;
  Layout layout_;
  std::vector<OpenDefinition> open_;
};

}  // namespace

Layout layout_of_python(std::string_view source) { return PythonLayout(source).read(); }

}  // namespace judge::mutants
