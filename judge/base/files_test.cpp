#include "base/files.h"

#include <map>

#include "base/error.h"
#include "base/hash.h"
#include "testing/catch.h"
#include "testing/folder.h"

namespace judge {
namespace {

using testing::Folder;
using testing::has;

TEST_CASE("a file is overwritten only when asked") {
  const Folder folder;
  write_file(folder / "a/b.txt", "first", Overwrite::No);
  CHECK_THROWS_WITH(write_file(folder / "a/b.txt", "second", Overwrite::No), has("b.txt: exists"));
  CHECK(read_file(folder / "a/b.txt", kKiB) == "first");
  write_file(folder / "a/b.txt", "third\r\n", Overwrite::Yes);
  CHECK(read_file(folder / "a/b.txt", kKiB) == "third\r\n");
  CHECK(std::distance(fs::directory_iterator(folder / "a"), {}) == 1);
}

TEST_CASE("an atomic file that is not committed leaves nothing") {
  const Folder folder;
  {
    const AtomicFile file(folder / "report.json");
    write_all(file.fd(), "half");
    CHECK_FALSE(fs::exists(folder / "report.json"));
  }
  CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("a file that cannot be used is named") {
  const Folder folder;
  CHECK_THROWS_WITH(open_file(folder / "gone.in"), has("gone.in") && has("Check the path"));
  CHECK_THROWS_AS(write_file(folder.write("file", "") / "below", "", Overwrite::Yes), UserError);
}

TEST_CASE("a temporary folder goes with its content") {
  const Folder folder;
  {
    const TemporaryFolder temporary(folder.path());
    write_file(temporary.path() / "a/b", "", Overwrite::No);
  }
  CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("a listing follows links and leaves out hidden files") {
  const Folder folder;
  folder.write(".DS_Store", "");
  folder.write("1.in", "");
  folder.write("secret/2.in", "");
  fs::create_symlink("secret", folder / "link");
  fs::create_symlink("nowhere", folder / "broken");
  std::map<std::string, bool> found;
  for (const FolderEntry& entry : list_folder(folder.path())) found[entry.name] = entry.is_folder;
  CHECK(found ==
        decltype(found){{"1.in", false}, {"secret", true}, {"link", true}, {"broken", false}});
  CHECK(list_folder(folder / "gone").empty());
}

TEST_CASE("a path is within a folder only at a slash") {
  CHECK(is_within("/a/b", "/a"));
  CHECK(is_within("/a", "/a/"));
  CHECK(is_within("/a", "/"));
  CHECK_FALSE(is_within("/ab", "/a"));
}

TEST_CASE("a stamp changes with a file that keeps its size and modification time") {
  const Folder folder;
  const Path file = folder.write("1.ans", "1");
  const auto modified = fs::last_write_time(file);
  const Digest stamp = file_stamp(file);
  CHECK(file_stamp(file) == stamp);
  write_file(file, "2", Overwrite::Yes);
  fs::last_write_time(file, modified);
  CHECK(file_stamp(file) != stamp);
  CHECK(hash_file(file) == hash("2"));
  CHECK(file_stamp(folder / "gone") == Digest{});
}

}  // namespace
}  // namespace judge
