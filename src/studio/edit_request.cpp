#include "studio/edit_request.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "scene/element_kinds.hpp"

namespace pendula {

namespace {

std::string json_literal(const Json& value) {
  if (value.is_string()) return string_literal(value.get<std::string>());
  if (value.is_boolean()) return literal_of(value.get<bool>());
  if (!value.is_array()) return literal_of(value.get<double>());
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(json_literal(item));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

struct Editor {
  const Workspace& workspace;
  std::size_t file;
  SceneText text;
  KeyPath added;

  [[nodiscard]] bool is_table_of(const Location& where, const KeyPath& path) const {
    return !path.empty() && workspace.number_of(where.file) == file &&
           workspace.parsed(file)->table_at(where) == path;
  }

  [[nodiscard]] const Scene& scene_of(const Json& edit) const {
    // So that an empty file can be given what it lacks.
    static const Scene none;
    const auto chapter = edit.at("chapter").get<std::size_t>();
    const auto& lesson = workspace.good().lesson;
    return lesson && chapter < lesson->chapters.size() ? lesson->chapters[chapter].scene : none;
  }

  /// Whether a path leads to one of these keys of a pendulum, in a scene that has no error.
  [[nodiscard]] bool is_of_pendulum(const KeyPath& path, std::string_view keys) const {
    return !workspace.fault() && path.size() >= 3 && path[path.size() - 3] == "pendulum" &&
           std::ranges::count(split_words(keys), path.back()) > 0;
  }

  [[nodiscard]] const Pendulum& pendulum_at(const KeyPath& path) const {
    for (const Chapter& chapter : workspace.lesson().chapters) {
      for (const Pendulum& pendulum : chapter.scene.pendulums) {
        if (is_table_of(pendulum.where, path)) return pendulum;
      }
    }
    throw InputError("there is no pendulum there");
  }

  void set_numbers(const KeyPath& path, const Json& value, int decimals) {
    if (!value.is_array()) return set_number(text, path, value, decimals);
    if (const Node* old = text.find(path); old == nullptr || old->children.size() != value.size())
      set_key(text, path, json_literal(value));
    for (std::size_t i = 0; i < value.size(); ++i)
      set_number(text, below(path, std::to_string(i)), value[i], decimals);
  }

  void add(const KeyPath& path, const Json& edit) {
    const Section* section = key_at(path).section;
    if (section == nullptr) throw InputError("only a table can be added");
    std::vector<std::string> more;
    for (const KeySpec& key : section->keys) {
      if (edit.at("entries").contains(key.name))
        more.push_back(key.name + " = " + json_literal(edit["entries"][key.name]));
      if (!key.names_file || !key.required) continue;
      const std::vector<std::string> files = nearby_files(workspace.files()[file].name());
      const std::vector<std::string> suffixes = split_words(key.suffixes);
      const auto found = std::ranges::find_if(files, [&](const std::string& name) {
        return std::ranges::count(suffixes, extension_of(name)) > 0;
      });
      if (found == files.end())
        throw InputError(fmt::format("put a {} file in the scene's folder first", listed(suffixes)));
      more.insert(more.begin(), key.name + " = " + string_literal(*found));
    }
    added = add_example(text, path, scene_of(edit), more);
  }

  void start_from_map(const KeyPath& path, const Json& edit) {
    const Scene& scene = scene_of(edit);
    for (const Instance<Map>& map : scene.all<Map>()) {
      const StartGrid& grid = scene.grids[map.value.grid];
      if (is_table_of(map.element.where, path))
        return start_on_map(text, path, scene, grid.showing(grid.view_at(edit.value("time", 0.0))),
                            {edit.at("x"), edit.at("y")}, edit.at("another"));
    }
    throw InputError("there is no map there");
  }

  void apply(const Json& edit) {
    const auto action = edit.at("do").get<std::string>();
    const auto path = edit.at("path").get<KeyPath>();
    const KeyPath table(path.begin(), path.end() - (path.empty() ? 0 : 1));
    if (action == "set" && is_of_pendulum(path, "name")) {
      rename_pendulum(text, table, pendulum_at(table), edit.at("value"));
    } else if (action == "remove" && is_of_pendulum(path, "mode measured start_from") &&
               text.find(below(table, "like")) == nullptr) {
      write_start_angles(text, table, pendulum_at(table));
    } else if (action == "set") {
      set_key(text, path, json_literal(edit.at("value")));
    } else if (action == "number") {
      set_numbers(path, edit.at("value"), std::clamp(edit.at("decimals").get<int>(), 0, 12));
    } else if (action == "append") {
      static_cast<void>(key_at(path));
      text.add_item(path, json_literal(edit.at("value")));
    } else if (action == "remove") {
      remove_key(text, path);
    } else if (action == "add") {
      add(path, edit);
    } else if (action == "add chapter") {
      added = add_chapter(
          text, edit.contains("after") ? std::optional(edit["after"].get<std::size_t>()) : std::nullopt);
    } else if (action == "links") {
      set_link_count(text, path, pendulum_at(path), edit.at("value"));
    } else if (action == "angle") {
      set_start_angle(text, path, pendulum_at(path), edit.at("link"), edit.at("value"));
    } else if (action == "start on map") {
      start_from_map(path, edit);
    } else {
      throw InputError("there is no such edit");
    }
  }
};

}  // namespace

KeyPath apply_edits(Workspace& workspace, const Json& request) {
  const auto number = request.at("file").get<std::size_t>();
  OpenFile& file = workspace.file(number);
  if (request.at("version") != file.version())
    throw InputError("the text has just changed elsewhere, so try again");
  if (workspace.parsed(number) == nullptr)
    throw InputError({}, "the text is not valid TOML", "mend that first, or undo");
  Editor editor{workspace, number, *workspace.parsed(number)};
  for (const Json& edit : request.at("edits")) editor.apply(edit);
  if (editor.text.text() == file.text()) return editor.added;
  // A field may pass through a wrong value on its way, but a drag or a button must not break the scene.
  try {
    if (request.value("careful", false) && !workspace.fault()) workspace.try_text(number, editor.text.text());
  } catch (const InputError& error) {
    const Diagnostic& fault = error.diagnostic;
    throw InputError({},
                     fmt::format("that was not done, since line {} would then have an error: {}",
                                 fault.where.line, fault.message),
                     fault.remedy);
  }
  file.set_text(editor.text.text(), file.version());
  workspace.load();
  return editor.added;
}

std::vector<std::string> nearby_files(const fs::path& scene) {
  constexpr int most_looked_at = 5000;
  const fs::path folder = fs::absolute(scene).parent_path();
  std::vector<std::string> names;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (int seen = 0; entry != fs::recursive_directory_iterator() && seen < most_looked_at;
       entry.increment(error), ++seen) {
    const std::string name = entry->path().lexically_relative(folder).string();
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || entry.depth() > 0 || name == "output") entry.disable_recursion_pending();
    if (!hidden && entry->is_regular_file(error) && name == printable(name)) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace pendula
