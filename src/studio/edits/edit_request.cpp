#include "studio/edits/edit_request.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "elements/element_kinds.hpp"
#include "files/files.hpp"
#include "picture/stage/lens.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "studio/edits/element_names.hpp"
#include "studio/edits/gestures.hpp"
#include "studio/edits/pendulum_names.hpp"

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

/// Through the pointer, with the camera as the picture's handles gave it.
Ray line_of_sight(const Json& drag) {
  const auto [x, y, z, azimuth, elevation, nearness] = drag.value("stance", std::array<double, 6>());
  return Projection({{{x, y}, z}, azimuth, elevation, nearness})
      .ray_through(flat(Vec2{drag.at("x"), drag.at("y")}));
}

struct Editor {
  Workspace& workspace;
  std::size_t file;
  LessonTexts texts{workspace};
  SceneText& text = texts.text(file);
  TableIds::Change change;

  /// The first of the lesson's chapters to take keys from the table that an edit is `within`.
  [[nodiscard]] std::optional<std::size_t> chapter_of(const Json& edit) const {
    const auto own = edit.at("within").at("file").get<std::size_t>();
    if (workspace.parsed(own) == nullptr) return std::nullopt;
    const Target host{own, workspace.ids(own).positions(edit["within"].at("path"))};
    for (std::size_t i = 0; texts.lesson() != nullptr && i < texts.lesson()->chapters.size(); ++i) {
      if (std::ranges::count(texts.hosts_of(i), host) > 0) return i;
    }
    return std::nullopt;
  }

  /// While the text has an error: the scene that a path was in when there was none, as far as can be told.
  [[nodiscard]] const Scene& likely_scene(const KeyPath& path) const {
    // So that an empty file can be given what it lacks.
    static const Scene none;
    const auto& lesson = workspace.good().lesson;
    const std::size_t chapter =
        path.size() > 1 && path[0] == "chapter" && is_position(path[1]) ? std::stoul(path[1]) : 0;
    return lesson && file == 0 && chapter < lesson->chapters.size() ? *lesson->chapters[chapter].scene : none;
  }

  /// Whether a path leads to one of these keys of a pendulum, in a scene that has no error.
  [[nodiscard]] bool is_of_pendulum(const KeyPath& path, std::string_view keys) const {
    return !workspace.fault() && path.size() >= 3 && path[path.size() - 3] == "pendulum" &&
           std::ranges::count(split_words(keys), path.back()) > 0;
  }

  [[nodiscard]] const Pendulum& pendulum_at(const KeyPath& path) const {
    for (const Chapter& chapter : workspace.lesson().chapters) {
      for (const Pendulum& pendulum : chapter.scene->pendulums) {
        if (texts.table_at(pendulum.where) == Target{file, path}) return pendulum;
      }
    }
    throw InputError("there is no pendulum there");
  }

  /// If the value is an expression of moments, what that comes to after the edits so far.
  [[nodiscard]] std::optional<double> named_time_at(const KeyPath& path) {
    const Node* value = text.find(path);
    const Node* written = texts.written({file, path});
    if (value == nullptr || written == nullptr || workspace.fault()) return std::nullopt;
    const auto before = value->kind == Node::Kind::text
                            ? workspace.named_time(workspace.lesson(), file, written->where)
                            : std::nullopt;
    try {
      if (const auto changed = texts.changed(); before && !changed.empty())
        return workspace.named_time(workspace.try_texts(changed), file, value->where);
    } catch (const InputError&) {
      // Half way through a gesture, a start may be past its end.
      return before;
    }
    return before;
  }

  void set_numbers(const KeyPath& path, const Json& value, int decimals) {
    if (!value.is_array()) return set_number(text, path, value, decimals, named_time_at(path));
    if (const Node* old = text.find(path); old == nullptr || old->children.size() != value.size())
      set_key(text, path, json_literal(value));
    for (std::size_t i = 0; i < value.size(); ++i)
      set_numbers(below(path, std::to_string(i)), value[i].get<double>(), decimals);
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
    const auto chapter = chapter_of(edit);
    if (chapter && section->name == "pendulum") {
      if (const auto name = make_way_for_pendulum(texts, *chapter))
        more.push_back("name = " + string_literal(*name));
    }
    change.added = add_example(
        text, path, chapter ? *workspace.lesson().chapters[*chapter].scene : likely_scene(path), more);
  }

  void start_from_map(const KeyPath& path, const Json& edit) {
    const auto chapter = chapter_of(edit);
    if (!chapter) throw InputError("there is no map there");
    const Scene& scene = *workspace.lesson().chapters[*chapter].scene;
    for (const Instance<Map>& map : scene.all<Map>()) {
      if (texts.table_at(map.element.where) != Target{file, path}) continue;
      const StartGrid& grid = scene.grids[map.value.grid];
      static_cast<void>(make_way_for_pendulum(texts, *chapter));
      return start_on_map(text, path, scene, grid.showing(grid.view_at(edit.value("time", 0.0))),
                          {edit.at("x"), edit.at("y")}, edit.at("another"));
    }
    throw InputError("there is no map there");
  }

  /// The path is that of the chapter to put it after, or else empty.
  void add_chapter_after(const KeyPath& path) {
    if (!path.empty() && (path.size() != 2 || path[0] != "chapter" || !is_position(path[1])))
      throw InputError("there is no chapter there");
    if (!path.empty()) make_way_for_chapter(texts, {file, path});
    change.added =
        add_chapter(text, path.empty() ? std::nullopt : std::optional<std::size_t>(std::stoul(path[1])));
  }

  [[nodiscard]] bool is_pendulum(const KeyPath& table) const {
    return is_position(table.back()) && key_at(table).name == "pendulum";
  }

  [[nodiscard]] bool is_table(const KeyPath& path) const {
    const Node* node = text.find(path);
    return !path.empty() && node != nullptr && node->kind == Node::Kind::table;
  }

  void rename(const KeyPath& table, const std::optional<std::string>& name) {
    (is_pendulum(table) ? rename_pendulum : rename_table)(texts, {file, table}, name);
  }

  void write_out_start(const KeyPath& table) {
    const Pendulum& pendulum = pendulum_at(table);
    kind_keys(pendulum).write_start(text, table, pendulum.structure(), pendulum.members[0].start, false);
  }

  void remove(const KeyPath& path) {
    if (is_table(path)) change.removed = path;
    if (is_of_pendulum(path, "mode measured start_from") && text.find(below(above(path), "like")) == nullptr)
      write_out_start(above(path));
    else if (is_table(path))
      (is_pendulum(path) ? remove_pendulum : remove_table)(texts, {file, path});
    else
      remove_key(text, path);
  }

  void apply(const Json& edit) {
    // The positions of the tables would have changed.
    if (!change.added.empty() || !change.removed.empty())
      throw InputError("an edit that adds or removes a table must be the last of its request");
    const auto action = edit.at("do").get<std::string>();
    const KeyPath path = workspace.ids(file).positions(edit.at("path"));
    const bool is_name = is_table(above(path)) && path.back() == "name";
    if (is_name && (action == "set" || action == "remove")) {
      rename(above(path),
             action == "set" ? std::optional(edit.at("value").get<std::string>()) : std::nullopt);
    } else if (action == "set") {
      set_key(text, path, json_literal(edit.at("value")));
    } else if (action == "number") {
      set_numbers(path, edit.at("value"), std::clamp(edit.at("decimals").get<int>(), 0, 12));
    } else if (action == "append") {
      static_cast<void>(key_at(path));
      text.add_item(path, json_literal(edit.at("value")));
    } else if (action == "remove") {
      remove(path);
    } else if (action == "add") {
      add(path, edit);
    } else if (action == "add chapter") {
      add_chapter_after(path);
    } else if (action == "links") {
      kind_keys(pendulum_at(path)).write_bob_count(text, path, pendulum_at(path), edit.at("value"));
    } else if (action == "drag") {
      drag_bob(text, path, pendulum_at(path), edit.at("bob"), line_of_sight(edit), edit.value("snap", false));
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
  if (request.at("version") != workspace.file(number).version())
    throw InputError("the text has just changed elsewhere, so try again");
  Editor editor{workspace, number};
  for (const Json& edit : request.at("edits")) editor.apply(edit);
  const std::map<std::size_t, std::string> texts = editor.texts.changed();
  // A field may pass through a wrong value on its way, but a drag or a button must not break the scene.
  try {
    if (!texts.empty() && request.value("careful", false) && !workspace.fault()) workspace.try_texts(texts);
  } catch (const InputError& error) {
    const Diagnostic& fault = error.diagnostic;
    throw InputError({},
                     fmt::format("that was not done, since line {} would then have an error: {}",
                                 fault.where.line, fault.message),
                     fault.remedy);
  }
  std::map<std::size_t, TableIds::Change> changes;
  for (const auto& [changed, text] : texts) {
    workspace.file(changed).set_text(text, workspace.file(changed).version());
    changes[changed] = changed == number ? editor.change : TableIds::Change();
  }
  if (!changes.empty()) workspace.load(changes);
  return workspace.ids(number).identities(editor.change.added);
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
