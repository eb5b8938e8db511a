// A copy of a scene in which the chains are typed.
#include <fmt/format.h>
#include <set>
#include "app/commands.hpp"
#include "base/error.hpp"
#include "files/files.hpp"
#include "reading/format/written_values.hpp"
#include "reading/systems/chain/chain_as_typed.hpp"
#include "render/open_lesson.hpp"
#include "toml/scene_text.hpp"

namespace pendula {
namespace {

void write_chains_as_typed(const Lesson& lesson, SceneText& text) {
  // Every place is found first, since an edit moves the lines after it.
  std::vector<std::tuple<KeyPath, const Pendulum*, const Scene*>> tables;
  std::set<KeyPath> seen{{}};
  for (const Chapter& chapter : lesson.chapters) {
    for (const Pendulum& pendulum : chapter.scene->pendulums) {
      const KeyPath table =
          pendulum.where.file == lesson.file.string() ? text.table_at(pendulum.where) : KeyPath();
      if (seen.insert(table).second) tables.emplace_back(table, &pendulum, chapter.scene.get());
    }
  }
  const std::string before = text.text();
  for (const auto& [table, pendulum, scene] : tables) write_as_typed(text, table, *pendulum, *scene);
  if (text.text() == before)
    throw InputError({lesson.file.string()}, "there is no pendulum with 'lengths' to write out");
}

}  // namespace

fs::path new_typed_scene(const std::string& name, const fs::path& output) {
  const bool is_file = extension_of(name) == ".toml";
  fs::path file = output.empty() ? fs::path(fs::path(name).stem().string() + "-typed.toml") : output;
  if (fs::exists(fs::symlink_status(file)))
    throw InputError({}, file.string() + " already exists, and is kept", "choose another name with -o");
  const fs::path source = is_file ? fs::path(name) : file.parent_path() / (name + ".toml");
  SceneText text(is_file ? read_file(name) : std::string(files_of_template(name, file)[0].second),
                 {source.string()});
  if (!is_file && files_of_template(name, file).size() > 1)
    throw InputError({}, "this template reads other files",
                     "copy it without --typed first, and then give that file's name");
  write_chains_as_typed(open_text(text.text(), source, {}), text);
  try {
    static_cast<void>(open_text(text.text(), source, {}));
  } catch (const InputError& error) {
    throw InputError({},
                     fmt::format("nothing was written, since the typed scene would have an error: {}",
                                 error.diagnostic.message),
                     is_file ? "take that out of the scene first"
                             : "copy the template without --typed, take that out, and give the copy's name");
  }
  // Only now, since a name that starts with .. leads nowhere until the new folder is there.
  move_scene(text, file.parent_path());
  check_writable(file);
  write_file(file, text.text());
  return file;
}

}  // namespace pendula
