#include "studio/takes.hpp"

#include "base/text.hpp"
#include "files/files.hpp"
#include "render/recordings.hpp"
#include "studio/folder.hpp"

namespace pendula {

std::string keep_take(const ScriptLine& line, const std::string& bytes, const std::string& suffix) {
  InputFiles unwatched;
  const ScratchFolder scratch;
  const fs::path trial = scratch.path() / ("take" + suffix);
  write_file(trial, bytes);
  static_cast<void>(speech_in(unwatched.add(trial), {}));

  const fs::path home = fs::weakly_canonical(fs::absolute(line.where.file).parent_path());
  fs::path folder =
      line.file.empty()
          ? ""
          : fs::weakly_canonical(fs::absolute(line.file)).parent_path().lexically_relative(home);
  if (folder.empty() || *folder.begin() == "..") folder = "voice";
  const std::string words = name_for_file(line.name.empty() ? line.text : line.name);
  const std::string stem = words.empty() ? "line" : words;
  const fs::path name = first_name_that(folder / (stem + suffix), [&](const fs::path& file) {
    return !fs::exists(fs::symlink_status(home / file));
  });
  write_file(home / name, bytes);
  note_text_of(unwatched.add(home / name), wording_of(line));
  return name.lexically_normal().string();
}

}  // namespace pendula
