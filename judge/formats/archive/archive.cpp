#include "formats/archive/archive.h"

#include "base/error.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/process.h"
#include "base/text.h"
#include "formats/workspace/settings.h"
#include "source/file_kinds.h"

namespace judge {

Unpacked unpack(const Path& archive) {
  Path name = archive_name_of(archive.native()).value_or(archive.stem());
  if (!is_plain_file_name(name.native())) name = "archive";

  auto storage = std::make_shared<const TemporaryFolder>(system_temporary_folder(),
                                                         TemporaryFolder::Swept::Yes);
  const Path folder = storage->path() / name;
  fs::create_directory(folder);
  // libarchive and the libraries behind it would slow every start of the judge.
  const ProcessOutput result = run_process(
      {.command = {helper_program("judge-unpack"), fs::absolute(archive)}, .directory = folder});
  throw_if_interrupted();
  if (result.exit_code == 2) throw UserError("{}: {}", archive.native(), trim(result.err));
  if (result.exit_code != 0) {
    throw std::runtime_error(fmt::format(
        "{}: unpacking it failed: {}. Free some space, or set TMPDIR to another folder.",
        archive.native(),
        result.err.empty() ? fmt::format("status {}", result.exit_code) : result.err));
  }
  return {std::move(storage), folder};
}

void pack(const Path& folder, const Path& archive) {
  const ProcessOutput result =
      run_process({.command = {helper_program("judge-pack"), archive}, .directory = folder});
  throw_if_interrupted();
  if (result.exit_code == 0) return;
  throw UserError("The archive cannot be written: {}. Check the free space.", trim(result.err));
}

}  // namespace judge
