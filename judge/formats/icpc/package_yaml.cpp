#include "formats/icpc/package_yaml.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "base/error.h"
#include "base/json_file.h"
#include "base/lists.h"
#include "base/stream.h"
#include "base/text.h"

namespace judge {
namespace {

constexpr std::size_t kMaxFileBytes = kMiB;
constexpr std::size_t kMaxYamlDepth = 32;
constexpr std::size_t kMaxTreeBytes = 16 * kMiB;
constexpr std::size_t kMaxKeyLength = 1000;
constexpr std::size_t kMaxRepeatedKeys = 100;

/// The parser takes some lines that start with a tab for something else, and blames other things
/// for the rest. A tab after spaces may be a part of a text, so it counts only on `failed_line`.
void refuse_tabs(const std::string& text, const std::string& file, int failed_line = 0) {
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == std::string_view::npos || line[start] == '#') continue;
    if (line[0] != '\t' && (number != failed_line || !contains(line.substr(0, start), "\t")))
      continue;
    throw UserError("{}: line {}: is indented with a tab, which YAML does not allow. Use spaces.",
                    file, number);
  }
}

}  // namespace

/// Makes the tree from the parser's events, so that limits hold before anything large exists.
class Yaml::Builder : public YAML::EventHandler {
 public:
  Builder(const std::string& file, std::vector<std::string>* warnings)
      : file_(std::make_shared<std::string>(file)), warnings_(warnings) {}
  Yaml take() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(make(Kind::Null, mark), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    Yaml value = make(Kind::Text, mark);
    value.text_ = text;
    add(std::move(value), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    line_ = mark.line + 1;
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) refuse("an alias refers to a value that holds it");
    charge_copy(found->second, open_.size());
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({make(Kind::List, mark), anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({make(Kind::Map, mark), anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Yaml value;
    YAML::anchor_t anchor;
    Yaml key;  ///< Of a map's entry whose value comes next.
    std::set<std::string> keys;
  };

  [[noreturn]] void refuse(std::string_view cause) const {
    throw UserError("{}: line {}: {}. Correct it there.", *file_, line_, cause);
  }

  void charge(std::size_t bytes, std::size_t depth) {
    if (depth > kMaxYamlDepth)
      refuse(fmt::format("nested more than {} levels deep", kMaxYamlDepth));
    bytes_ += sizeof(Yaml) + bytes;
    if (bytes_ > kMaxTreeBytes) refuse("too many values, with its aliases written out");
  }
  void charge_copy(const Yaml& value, std::size_t depth) {
    charge(value.key_.size() + value.text_.size(), depth);
    for (const Yaml& child : value.children_) charge_copy(child, depth + 1);
  }

  Yaml make(Kind kind, const YAML::Mark& mark) {
    line_ = mark.line + 1;
    charge(0, open_.size());
    Yaml value;
    value.kind_ = kind;
    value.line_ = line_;
    value.file_ = file_;
    return value;
  }

  void drop_earlier(Yaml& map, const std::string& key) {
    const std::string cause = fmt::format("the key \"{}\" appears twice", key);
    if (warnings_ == nullptr || ++repeated_keys_ > kMaxRepeatedKeys) refuse(cause);
    warnings_->push_back(
        fmt::format("{}: line {}: {}. The last value counts.", *file_, line_, cause));
    std::erase_if(map.children_, [&](const Yaml& entry) { return entry.key_ == key; });
  }

  /// `<<: *other` gives a map the entries of another that it does not have itself.
  static void merge(Open& map) {
    std::vector<Yaml>& entries = map.value.children_;
    const auto found = std::ranges::find(entries, "<<", &Yaml::key_);
    if (found == entries.end()) return;
    const Yaml sources = std::move(*found);
    entries.erase(found);
    for (const Yaml& source : sources.is_list() ? sources.items() : std::vector{sources}) {
      for (const Yaml& entry : source.entries()) {
        if (map.keys.insert(entry.key_).second) entries.push_back(entry);
      }
    }
  }

  void close() {
    Open last = std::move(open_.back());
    open_.pop_back();
    if (last.value.is_map()) merge(last);
    add(std::move(last.value), last.anchor);
  }

  void add(Yaml value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge_copy(value, 0);
      anchored_[anchor] = value;
    }
    if (open_.empty()) {
      if (value && root_) refuse("a second document starts");
      if (value) root_ = std::move(value);
      return;
    }
    Open& parent = open_.back();
    if (parent.value.is_list()) {
      parent.value.children_.push_back(std::move(value));
    } else if (parent.key) {
      Yaml key = std::exchange(parent.key, {});
      value.key_ = std::move(key.text_);
      value.line_ = key.line_;
      parent.value.children_.push_back(std::move(value));
    } else {
      if (!value) value.kind_ = Kind::Text;
      if (!value.is_text() || value.text_.size() > kMaxKeyLength) refuse("a key is no short text");
      if (!parent.keys.insert(value.text_).second) drop_earlier(parent.value, value.text_);
      parent.key = std::move(value);
    }
  }

  std::shared_ptr<const std::string> file_;
  std::vector<std::string>* warnings_;
  std::size_t repeated_keys_ = 0;
  int line_ = 1;
  std::size_t bytes_ = 0;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Yaml> anchored_;
  Yaml root_;
};

Yaml Yaml::parse(const std::string& text, const std::string& file,
                 std::vector<std::string>* warnings) {
  refuse_tabs(text, file);
  std::istringstream stream(text);
  Builder builder(file, warnings);
  try {
    YAML::Parser parser(stream);
    if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    refuse_tabs(text, file, error.mark.line + 1);
    throw UserError("{}: line {}: not valid YAML: {}. Correct it there.", file,
                    std::max(error.mark.line + 1, 1), error.msg.substr(0, 200));
  }
  return builder.take();
}

Yaml Yaml::read(const std::string& file, const Replacements& constants,
                std::vector<std::string>* warnings) {
  return parse(with_replacements(read_text(file, kMaxFileBytes), constants), file, warnings);
}

const std::string& Yaml::text() const {
  if (is_list() || is_map()) refuse("must be a single value.");
  return text_;
}

double Yaml::number() const {
  const auto value = parse_number(text());
  if (!value) refuse("must be a number.");
  return *value;
}

bool Yaml::flag() const {
  const std::string word = lowercase(text());
  if (word == "true" || word == "yes") return true;
  if (word != "false" && word != "no") refuse("must be true or false.");
  return false;
}

std::vector<std::string> Yaml::words() const {
  return is_text() ? split_words(text_) : transformed(items(), &Yaml::text);
}

const std::vector<Yaml>& Yaml::items() const {
  if (*this && !is_list()) refuse("must be a list, such as [a, b].");
  return children_;
}

const std::vector<Yaml>& Yaml::entries() const {
  if (*this && !is_map()) refuse("must hold lines of the form \"key: value\".");
  return children_;
}

const Yaml& Yaml::operator[](std::string_view key) const { return any_of({key}); }

const Yaml& Yaml::any_of(std::initializer_list<std::string_view> keys) const {
  static const Yaml missing;
  for (const std::string_view key : keys) {
    const auto found = std::ranges::find(entries(), key, &Yaml::key_);
    if (found != children_.end() && *found) return *found;
  }
  return missing;
}

void Yaml::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const Yaml& entry : entries()) {
    if (std::ranges::find(keys, entry.key_) != keys.end()) continue;
    const std::vector<std::string> known(keys.begin(), keys.end());
    const std::string hint = suggestion(entry.key_, known);
    entry.refuse("is an unknown key." + (hint.empty() ? " Remove it." : hint));
  }
}

std::string yaml_string(const std::string& text) { return dump_json(text); }

std::string Yaml::as_json() const {
  if (is_text()) {
    const bool is_bare =
        !key_.empty() && (parse_number(text_) || text_ == "true" || text_ == "false");
    return is_bare ? text_ : yaml_string(text_);
  }
  const std::vector<std::string> parts = transformed(children_, [&](const Yaml& child) {
    return (is_map() ? yaml_string(child.key_) + ": " : "") + child.as_json();
  });
  return is_map()    ? "{ " + join(parts, ", ") + " }"
         : is_list() ? "[" + join(parts, ", ") + "]"
                     : "null";
}

void Yaml::refuse(std::string_view complaint) const {
  throw UserError("{}: line {}: {} {}", file_ ? *file_ : "YAML", line_,
                  key_.empty() ? "this" : '"' + key_ + '"', complaint);
}

}  // namespace judge
