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
#include "studio/edits/adding/additions.hpp"
#include "studio/edits/adding/new_table.hpp"
#include "studio/edits/chapter_edits.hpp"
#include "studio/edits/element_names.hpp"
#include "studio/edits/gestures.hpp"
#include "studio/edits/pendulum_names.hpp"
#include "studio/edits/twins.hpp"
#include "studio/folder.hpp"

namespace pendula {

namespace {

std::string json_literal(const Json& value) {
  if (value.is_string()) return string_literal(value.get<std::string>());
  if (value.is_boolean()) return literal_of(value.get<bool>());
  if (!value.is_structured()) return literal_of(value.get<double>());
  std::vector<std::string> items;
  if (value.is_object()) {
    for (const auto& [key, item] : value.items())
      items.push_back(key_literal(key) + " = " + json_literal(item));
    return fmt::format("{{ {} }}", fmt::join(items, ", "));
  }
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
  /// What the request has added, or moved to another chapter.
  std::optional<Target> added;
  Consequences consequences;
  /// Whether positions in lists may have changed.
  bool has_rearranged = false;

  [[nodiscard]] SceneText& text() { return texts.text(file); }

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
    return pendulum_with_table(texts, {file, path});
  }

  /// If the value is an expression of moments, what that comes to after the edits so far.
  [[nodiscard]] std::optional<double> named_time_at(const KeyPath& path) {
    const Node* value = text().find(path);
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
    if (!value.is_array()) return set_number(text(), path, value, decimals, named_time_at(path));
    if (const Node* old = text().find(path); old == nullptr || old->children.size() != value.size())
      set_key(text(), path, json_literal(value));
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
      if (!key.names_file || !key.required || edit["entries"].contains(key.name)) continue;
      const std::vector<std::string> files = nearby_files(workspace.files()[file].name());
      const std::vector<std::string> suffixes = split_words(key.suffixes);
      const auto found = std::ranges::find_if(files, [&](const std::string& name) {
        return std::ranges::count(suffixes, extension_of(name)) > 0;
      });
      if (found == files.end())
        throw InputError(fmt::format("drop a {} file on this page", listed(suffixes)));
      more.insert(more.begin(), key.name + " = " + string_literal(*found));
    }
    // What is inside another table has examples that suit that table.
    const bool is_thing =
        above(path).empty() || key_at(above(path)).name == "chapter" || key_at(path).name == "move";
    const auto chapter = chapter_of(edit);
    if (chapter && is_thing) {
      added = add_thing(texts, *chapter, {file, path}, more, consequences);
      return;
    }
    added = {file,
             add_example(text(), path,
                         chapter ? *workspace.lesson().chapters[*chapter].scene : likely_scene(path), more)};
    texts.end_step(file, {{}, added->path});
  }

  [[nodiscard]] std::size_t chapter_for(const Json& edit) const {
    const auto chapter = chapter_of(edit);
    if (!chapter) throw InputError({}, "the scene has an error", "mend that first, or undo");
    return *chapter;
  }

  /// Into the chapter that the edit is `within`, with the times that it gives.
  void move_to_chapter(const KeyPath& path, const Json& edit) {
    Node moved = *texts.written({file, path});
    std::vector<std::string> entries;
    for (const auto& [key, value] : edit.at("entries").items()) {
      moved.erase(key);
      if (!value.is_null()) entries.push_back(key_at(below(path, key)).name + " = " + json_literal(value));
    }
    moved.erase("after_parting");
    const Target identity = texts.identity_of({file, path});
    added = add_moved(texts, chapter_for(edit), key_at(path).name, moved, entries);
    const Target arrived = texts.identity_of(*added);
    remove_with_dependents(texts, texts.position_of(identity).value(), consequences);
    added = texts.position_of(arrived);
  }

  /// Gives every panel and chart the place that it has now, so that moving one leaves the others alone.
  void pin_layout(const Json& edit) {
    const std::size_t chapter = chapter_for(edit);
    const Scene& scene = *texts.lesson()->chapters[chapter].scene;
    for (const Element& element : scene.elements) {
      const std::string id = thing_id(chapter, element.kind, element.number);
      if (element.placed() || !edit.at("places").contains(id)) continue;
      const std::string place = json_literal(edit["places"][id]);
      const std::optional<Target> table = texts.table_at(element.where);
      if (table && key_at(table->path).name == element.kind) {
        set_key(texts.text(table->file), below(table->path, "place"), place);
      } else if (const auto* panel = std::any_cast<Panel>(&element.value)) {
        Json names;
        for (const std::size_t pendulum : panel->pendulums) names.push_back(scene.pendulums[pendulum].name);
        const Target host = texts.hosts_of(chapter).front();
        texts.text(host.file).add_to_list(below(host.path, "panel"),
                                          {"of = " + json_literal(names), "place = " + place});
      }
    }
  }

  /// Once every panel has a place, a plot with none would fill the frame and cover them. So all lose theirs.
  void free_layout(const KeyPath& host) {
    const auto is_placed = [](const Node& table) { return table.find("place") != nullptr; };
    const Node* panels = text().find(below(host, "panel"));
    if (panels == nullptr || !std::ranges::all_of(panels->children, is_placed)) return;
    consequences.emplace_back("All the panels, plots and maps are laid out automatically again");
    for (const char* kind : {"panel", "plot", "map"}) {
      const KeyPath list = below(host, kind);
      for (std::size_t i = 0; text().find(list) != nullptr && i < text().find(list)->children.size(); ++i)
        text().erase(below(below(list, std::to_string(i)), "place"));
    }
  }

  void drag(const KeyPath& path, const Json& edit) {
    const Target table = model_of(texts, {file, path});
    move_with_twins(texts, table, [&] {
      drag_bob(texts.text(table.file), table.path, pendulum_with_table(texts, table), edit.at("bob"),
               line_of_sight(edit), edit.value("snap", false));
    });
  }

  /// Twins gain and lose links together. Any other pendulum first stops leaning on others.
  void set_bob_count(const KeyPath& path, std::size_t count) {
    const Target table = model_of(texts, {file, path});
    for (const char* key : {"start_from", "like"}) {
      const Target leaning{table.file, below(table.path, key)};
      if (texts.written(leaning) != nullptr)
        consequences.push_back(table_in_words(texts, table) + " now has values of its own");
      while (texts.written(leaning) != nullptr && texts.lesson() != nullptr) let_stand_alone(texts, leaning);
    }
    const Pendulum& pendulum = pendulum_with_table(texts, table);
    kind_keys(pendulum).write_bob_count(texts.text(table.file), table.path, pendulum, count);
    texts.end_step();
    drop_what_is_broken(texts, consequences);
  }

  void start_from_map(const KeyPath& path, const Json& edit) {
    const auto chapter = chapter_of(edit);
    if (!chapter) throw InputError("there is no map there");
    const Scene& scene = *workspace.lesson().chapters[*chapter].scene;
    for (const Instance<Map>& map : scene.all<Map>()) {
      if (texts.table_at(map.element.where) != Target{file, path}) continue;
      const StartGrid& grid = scene.grids[map.value.grid];
      static_cast<void>(make_way_for_pendulum(texts, *chapter));
      start_on_map(text(), path, scene, grid.showing(grid.view_at(edit.value("time", 0.0))),
                   {edit.at("x"), edit.at("y")}, edit.at("another"));
      texts.end_step();
      return keep_subjects(texts, scene);
    }
    throw InputError("there is no map there");
  }

  /// The path is that of the chapter to put it after, or else empty.
  void add_chapter_after(const KeyPath& path) {
    if (!path.empty() && (path.size() != 2 || path[0] != "chapter" || !is_position(path[1])))
      throw InputError("there is no chapter there");
    const bool was_lesson = text().find({"chapter"}) != nullptr;
    added = {file, add_chapter(text())};
    was_lesson ? texts.end_step(file, {{}, added->path}) : texts.end_step();
    if (!path.empty()) added = move_table(texts, *added, std::stoul(path[1]) + 1);
  }

  [[nodiscard]] bool is_pendulum(const KeyPath& table) const {
    return is_position(table.back()) && key_at(table).name == "pendulum";
  }

  [[nodiscard]] bool is_table(const KeyPath& path) {
    const Node* node = text().find(path);
    return !path.empty() && node != nullptr && node->kind == Node::Kind::table;
  }

  void rename(const KeyPath& table, const std::optional<std::string>& name) {
    (is_pendulum(table) ? rename_pendulum : rename_table)(texts, {file, table}, name);
  }

  void write_out_start(const KeyPath& table) {
    const Pendulum& pendulum = pendulum_at(table);
    kind_keys(pendulum).write_start(text(), table, pendulum.structure(), pendulum.members[0].start, false);
  }

  void remove(const KeyPath& path) {
    const bool is_last = is_position(path.back()) && text().find(above(path)) != nullptr &&
                         text().find(above(path))->children.size() == 1;
    if (is_last && path.size() == 2 && (path[0] == "pendulum" || path[0] == "chapter"))
      throw InputError(
          {}, fmt::format("a {} needs at least one {}", path[0] == "chapter" ? "lesson" : "scene", path[0]),
          "add another first");
    if (is_of_pendulum(path, "mode measured start_from") &&
        text().find(below(above(path), "like")) == nullptr) {
      write_out_start(above(path));
      texts.end_step();
      drop_what_is_broken(texts, consequences);
    } else if (is_table(path) && key_at(path).section != nullptr) {
      has_rearranged = true;
      remove_with_dependents(texts, {file, path}, consequences);
    } else {
      if (path.size() >= 3 && path.back() == "place" && key_at(above(path)).name != "image")
        free_layout(above(path, 3));
      remove_key(text(), path);
    }
  }

  void apply(const Json& edit) {
    // The positions of the tables would have changed.
    if (added || has_rearranged)
      throw InputError("an edit that adds or removes a table must be the last of its request");
    const auto action = edit.at("do").get<std::string>();
    const KeyPath path = workspace.ids(file).positions(edit.at("path"));
    if (path.empty() && action != "add chapter") throw InputError("the edit names nothing");
    const bool is_name = is_table(above(path)) && path.back() == "name";
    if (is_name && (action == "set" || action == "remove")) {
      rename(above(path),
             action == "set" ? std::optional(edit.at("value").get<std::string>()) : std::nullopt);
    } else if (action == "set" && path.back() == "kind" && edit.contains("within") && chapter_of(edit)) {
      change_kind(texts, chapter_for(edit), {file, above(path)}, edit.at("value"), consequences);
    } else if (action == "set") {
      set_key(text(), path, json_literal(edit.at("value")));
    } else if (action == "number") {
      set_numbers(path, edit.at("value"), std::clamp(edit.at("decimals").get<int>(), 0, 12));
    } else if (action == "append") {
      static_cast<void>(key_at(path));
      text().add_item(path, json_literal(edit.at("value")));
    } else if (action == "remove") {
      remove(path);
    } else if (action == "add") {
      add(path, edit);
    } else if (action == "add chapter") {
      add_chapter_after(path);
    } else if (action == "duplicate" && is_table(path) && is_position(path.back())) {
      added = duplicate(texts, chapter_for(edit), {file, path}, consequences);
    } else if (action == "twin") {
      added = add_twin(texts, chapter_for(edit), {file, path});
    } else if (action == "move chapter" && is_table(path) && path.size() == 2 && path[0] == "chapter") {
      has_rearranged = true;
      move_chapter(
          texts, {file, path},
          std::min(edit.at("value").get<std::size_t>(), text().find({"chapter"})->children.size() - 1),
          consequences);
    } else if (action == "move to chapter" && is_table(path) && is_position(path.back())) {
      move_to_chapter(path, edit);
    } else if (action == "pin layout") {
      pin_layout(edit);
    } else if (action == "links") {
      set_bob_count(path, edit.at("value"));
    } else if (action == "drag") {
      drag(path, edit);
    } else if (action == "start on map") {
      start_from_map(path, edit);
    } else {
      throw InputError("there is no such edit");
    }
  }
};

}  // namespace

Json apply_edits(Workspace& workspace, const Json& request) {
  const auto number = request.at("file").get<std::size_t>();
  if (request.at("version") != workspace.file(number).version())
    throw InputError("the text has just changed elsewhere, so try again");
  Editor editor{workspace, number};
  LessonTexts& texts = editor.texts;
  static_cast<void>(editor.text());
  for (const Json& edit : request.at("edits")) editor.apply(edit);
  texts.end_step();
  // A field may pass through a wrong value on its way, but a drag or a button must not break the scene.
  if (request.value("careful", false) && !workspace.fault()) {
    if (const auto& fault = texts.fault())
      throw InputError({}, "that was not done, since " + fault->message, fault->remedy);
  }
  Json answer{{"consequences", editor.consequences}, {"isDone", false}};
  if (request.value("asks", false) && !editor.consequences.empty()) return answer;
  if (editor.added) {
    const Target added = texts.identity_of(*editor.added);
    answer["added"] = {{"file", added.file}, {"path", added.path}};
  }
  texts.commit();
  answer["isDone"] = true;
  return answer;
}

}  // namespace pendula
