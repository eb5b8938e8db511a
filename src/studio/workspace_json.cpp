#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "elements/element_kinds.hpp"
#include "expressions/expression.hpp"
#include "keys/common_keys.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "studio/json.hpp"
#include "studio/lab/filmed.hpp"

namespace pendula {
namespace {

/// A table in a list has its identity under "#". It notes in `expressions` the number that each text stands
/// for, if any.
Json values_json(const Node& node, const KeyPath& path, const TableIds& ids, Json& expressions) {
  Json json = node.kind == Node::Kind::table ? Json::object() : Json::array();
  switch (node.kind) {
    case Node::Kind::table:
      for (const Node& child : node.children)
        json[child.key] = values_json(child, below(path, child.key), ids, expressions);
      return json;
    case Node::Kind::list:
      for (const Node& child : node.children) {
        const KeyPath item = below(path, std::to_string(json.size()));
        json.push_back(values_json(child, item, ids, expressions));
        if (child.kind == Node::Kind::table) json.back()["#"] = ids.identities(item).back();
      }
      return json;
    case Node::Kind::number: return node.number;
    case Node::Kind::flag: return node.number != 0;
    case Node::Kind::text:
    case Node::Kind::date: break;
  }
  if (const auto number = evaluate(node.text)) expressions[node.text] = *number;
  return node.text;
}

unsigned last_line_of(const Node& node) {
  unsigned line = node.where.end_line;
  for (const Node& child : node.children) line = std::max(line, last_line_of(child));
  return line;
}

/// The keys that hold the two ends of a bar. The second may be a length, or be missing.
struct BarKeys {
  std::string_view from;
  std::string_view to;
  bool is_length = false;
};

/// Its keys count from `origin`, and none may be less than `least`.
Json bar_json(const BarKeys& keys, double from, double to, double origin = 0,
              double least = -limits::seconds) {
  if (!std::isfinite(from)) return {};
  return {{"fromKey", keys.from},
          {"toKey", keys.to},
          {"isLength", keys.is_length},
          {"from", from - origin},
          {"to", std::isfinite(to) ? Json(to - origin) : Json()},
          {"origin", origin},
          {"least", least},
          {"steps", Json::array()}};
}

/// Those of the first few bobs.
Json suggested_quantities(const Structure& structure) {
  Json names;
  for (const auto& quantities : {moment_quantities(structure), swing_quantities(structure)}) {
    for (const Quantity& one : quantities) {
      if (one.variable.bob < 4) names.push_back(one.name());
    }
  }
  return names;
}

/// Lists the things of a lesson that have a table, with where that is.
class Things {
 public:
  Things(const Workspace& workspace, const Lesson& lesson) : workspace_(workspace), lesson_(lesson) {
    for (; chapter_ < lesson.chapters.size(); ++chapter_) add_chapter(lesson.chapters[chapter_]);
    for (std::size_t i = 0; i < lesson.sounds.size(); ++i) add_sound(lesson.sounds[i], i + 1);
    for (std::size_t number = 0; const Choice& choice : lesson.choices) {
      chapter_ = choice.chapters.front();
      add("choice", ++number, choice.where);
    }
  }

  Json all = Json::array();

 private:
  /// Null if it has no table.
  Json* add(std::string_view kind, std::size_t number, const Location& where, bool of_value = false) {
    const auto file = workspace_.number_of(where.file);
    const SceneText* text = file ? workspace_.parsed(*file) : nullptr;
    if (text == nullptr) return nullptr;
    KeyPath path = of_value ? text->text_at(where) : text->table_at(where);
    if (of_value && !path.empty()) path.pop_back();
    // What has no table of its own is said to be at its scene's.
    if (path.empty() || key_at(path).section == nullptr || key_at(path).section->name != kind) return nullptr;
    const Node& table = *text->find(path);
    file_ = *file;
    table_ = &table;
    section_ = key_at(path).section;
    return &all.emplace_back(Json{{"id", thing_id(chapter_, kind, number)},
                                  {"kind", kind},
                                  {"number", number},
                                  {"chapter", chapter_},
                                  {"file", *file},
                                  {"path", workspace_.ids(*file).identities(path)},
                                  {"line", table.where.line},
                                  {"lastLine", last_line_of(table)},
                                  {"bar", Json()}});
  }

  /// Of a value in the table that was added last.
  [[nodiscard]] double time_of(const Node& value) const {
    return workspace_.named_time(lesson_, file_, value.where).value_or(number_in(&value).value_or(0));
  }

  /// Of the table that was added last. Null if it has no keys for its timing.
  [[nodiscard]] Json timing_bar(const Timing& timing) const {
    if (section_->find("from") == nullptr) return {};
    const Node* pair = table_->find("after_parting");
    Json bar = bar_json({"from", "to"}, timing.from, timing.to, pair != nullptr ? time_of(*pair) : 0);
    const Node* steps = table_->find("at");
    if (bar.is_null() || steps == nullptr || section_->find("at")->refers != Refers::moment) return bar;
    for (const Node& step : steps->children) bar["steps"].push_back(time_of(step));
    return bar;
  }

  void add_script(const Scene& scene) {
    double free_from = 0;
    for (std::size_t number = 0; const ScriptLine& line : scene.script) {
      if (Json* thing = add("say", ++number, line.where)) {
        (*thing)["bar"] = line.pause ? bar_json({"pause"}, line.start, line.end(), free_from, 0)
                                     : bar_json({"at"}, line.start, line.end(), 0, free_from);
        (*thing)["isDraft"] = !line.recording;
      }
      free_from = line.end();
    }
  }

  void add_pendulum(const Chapter& chapter, std::size_t index) {
    const Pendulum& pendulum = chapter.scene->pendulums[index];
    Json* thing = add("pendulum", index + 1, pendulum.where);
    if (thing == nullptr) return;
    // One that is carried on has its table, and its start, in an earlier chapter.
    std::size_t origin = chapter_;
    while (const auto before = lesson_.chapters[origin].carries_on) {
      if (std::ranges::count(lesson_.chapters[*before].scene->pendulums, pendulum.name, &Pendulum::name) == 0)
        break;
      origin = *before;
    }
    const bool own = origin == chapter_ ||
                     std::ranges::count(lesson_.chapters[chapter.carries_on.value()].scene->pendulums,
                                        pendulum.where, &Pendulum::where) == 0;
    if (own && pendulum.visible) (*thing)["bar"] = timing_bar(pendulum.timing);
    const Member& first = pendulum.members[0];
    Json resolved = kind_keys(pendulum).resolved_lists(first);
    for (const auto& [key, values] : kind_keys(pendulum).resolved_names(first)) resolved[key] = values;
    for (const Color& color : first.colors) resolved["colors"].push_back(hex_of(color));
    (*thing)["pendulum"] = {
        {"name", pendulum.name},        {"kind", pendulum.kind},
        {"bobs", pendulum.bob_count()}, {"origin", origin},
        {"resolved", resolved},         {"quantities", suggested_quantities(pendulum.structure())}};
  }

  template <class Move>
  void add_moves(std::string_view kind, const std::vector<Move>& moves, std::size_t& number) {
    for (const Move& move : moves) {
      if (Json* thing = add(kind, ++number, move.where))
        (*thing)["bar"] = bar_json({"at", "ease", true}, move.at, move.at + move.ease);
    }
  }

  void add_stop(const Stop& stop, std::size_t number) {
    Json* thing = add("stop", number, stop.where);
    if (thing == nullptr || !std::isfinite(stop.at)) return;
    // One that is outside the chapters counts from the start of its lesson.
    const double origin = stop.at - time_of(*table_->find("at"));
    (*thing)["bar"] = stop.loop_from ? bar_json({"loop_from", "at"}, *stop.loop_from, stop.at, origin)
                                     : bar_json({"at"}, stop.at, stop.at, origin);
  }

  void add_chapter(const Chapter& chapter) {
    const Scene& scene = *chapter.scene;
    if (lesson_.has_chapters()) add("chapter", chapter_ + 1, chapter.where);
    for (std::size_t i = 0; i < scene.pendulums.size(); ++i) add_pendulum(chapter, i);
    for (const Element& element : scene.elements) {
      if (Json* thing = add(element.kind, element.number, element.where))
        thing->update({{"bar", timing_bar(element.timing)}, {"unsuited", element.unsuited_keys}});
    }
    add_script(scene);
    std::size_t number = 0;
    add_moves("animate", scene.animations, number);
    number = 0;
    add_moves("move", scene.camera.moves, number);
    for (const Instance<Panel>& panel : scene.all<Panel>()) {
      if (panel.value.own_camera) add_moves("move", panel.value.own_camera->moves, number);
    }
    number = 0;
    for (const StartGrid& grid : scene.grids) add_moves("map_move", grid.moves, number);
    number = 0;
    for (const Stop& stop : chapter.stops) add_stop(stop, ++number);
    number = 0;
    for (const Playback& change : scene.timeline.changes()) {
      if (Json* thing = add("playback", ++number, change.where))
        (*thing)["bar"] = bar_json({"at", "ease", true}, change.at, change.at + change.ease);
    }
  }

  void add_sound(const LessonSound& entry, std::size_t number) {
    chapter_ = entry.first_chapter;
    if (Json* thing = add("audio", number, entry.sound.file.where(), true)) {
      (*thing)["bar"] = bar_json({"at", "to"}, entry.sound.cue.at, entry.sound.cue.to);
      (*thing)["bar"]["lastChapter"] = entry.end_chapter - 1;
    }
  }

  const Workspace& workspace_;
  const Lesson& lesson_;
  std::size_t chapter_ = 0;
  /// Where the thing that was added last is written.
  std::size_t file_ = 0;
  const Node* table_ = nullptr;
  const Section* section_ = nullptr;
};

/// Video times and the speeds at them, between which the speed runs nearly straight.
Json speeds_json(const Scene& scene) {
  Json points{{0, 1}};
  double speed = 1;
  for (const Playback& change : scene.timeline.changes()) {
    for (int i = 0, pieces = change.ease > 0 ? 8 : 1; i <= pieces; ++i)
      points.push_back({change.at + change.ease * i / pieces,
                        std::lerp(speed, change.speed, smoothstep(1.0 * i / pieces))});
    speed = change.speed;
  }
  points.push_back({scene.duration, speed});
  return points;
}

Json lesson_json(const Workspace& workspace, const Lesson& lesson) {
  const Video& video = lesson.video();
  Json json{{"width", video.size.width},
            {"height", video.size.height},
            {"fps", video.rate.per_second()},
            {"frames", lesson.frame_count()},
            {"hasChapters", lesson.has_chapters()},
            {"hasSound", lesson.has_sound()},
            {"hasMarks", filmed_pendulum_in(lesson).has_value()}};
  for (std::size_t i = 0; i < lesson.chapters.size(); ++i) {
    const Chapter& chapter = lesson.chapters[i];
    json["chapters"].push_back(
        {{"name", chapter.name},
         {"first", lesson.frames_of(i).first},
         {"end", lesson.frames_of(i).end},
         {"duration", chapter.scene->duration},
         {"crossfade", chapter.crossfade},
         {"carriesOn", chapter.carries_on ? Json(*chapter.carries_on) : Json()},
         {"speeds", chapter.scene->pendulums.empty() ? Json::array() : speeds_json(*chapter.scene)}});
  }
  // While the texts have an error, they need not be those that the lesson came from.
  json["things"] = workspace.fault() ? Json() : Things(workspace, lesson).all;
  return json;
}

/// With the key or table that it is about, since a scene that has an error lists no things.
Json fault_json(const Workspace& workspace, const Diagnostic& fault) {
  Json json = diagnostic_json(fault);
  const auto file = workspace.number_of(fault.where.file);
  if (const SceneText* text = file ? workspace.parsed(*file) : nullptr)
    json["target"] = {{"file", *file}, {"path", workspace.ids(*file).identities(text->path_at(fault.where))}};
  return json;
}

}  // namespace

std::string thing_id(std::size_t chapter, std::string_view kind, std::size_t number) {
  return fmt::format("{} {} {}", chapter, kind, number);
}

Json diagnostic_json(const Diagnostic& diagnostic) {
  const Location& where = diagnostic.where;
  return {{"severity", diagnostic.severity == Severity::error     ? "error"
                       : diagnostic.severity == Severity::warning ? "warning"
                                                                  : "note"},
          {"message", diagnostic.message},
          {"remedy", diagnostic.remedy},
          {"file", where.file},
          {"span", {where.line, where.column, where.end_line, where.end_column}}};
}

Json workspace_json(const Workspace& workspace) {
  Json json{{"revision", workspace.good().number},
            {"problems", Json::array()},
            {"lesson", Json()},
            {"expressions", Json::object()}};
  for (std::size_t i = 0; i < workspace.files().size(); ++i) {
    const OpenFile& file = workspace.files()[i];
    const Draft& draft = file.draft();
    const auto& unreadable = file.unreadable();
    const SceneText* parsed = workspace.parsed(i);
    json["files"].push_back(
        {{"name", file.name().string()},
         {"version", file.version()},
         {"text", file.text()},
         {"unsaved", file.unsaved()},
         {"isNew", !draft.saved},
         {"inUse", workspace.in_use(i)},
         {"atRisk", file.at_risk()},
         {"rival", draft.rivals.empty() ? Json() : Json(draft.rivals.front())},
         {"unreadable", unreadable ? Json{{"reason", unreadable->reason}, {"id", unreadable->id}} : Json()},
         {"values", parsed != nullptr
                        ? values_json(parsed->document(), {}, workspace.ids(i), json["expressions"])
                        : Json()}});
    for (const std::string& trouble : file.troubles())
      json["problems"].push_back(diagnostic_json(warning({}, trouble)));
  }
  if (const auto& fault = workspace.fault()) json["problems"].push_back(fault_json(workspace, *fault));
  json["broken"] = workspace.fault().has_value();
  if (const auto& lesson = workspace.good().lesson) json["lesson"] = lesson_json(workspace, *lesson);
  return json;
}

}  // namespace pendula
