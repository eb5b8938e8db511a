// What is known of a chapter once its picture has been made.
#include <array>
#include <cmath>

#include "app/check.hpp"
#include "render/sounds.hpp"
#include "studio/json.hpp"

namespace pendula {
namespace {

void add_origins(const PreparedScene& prepared, std::size_t chapter, Json& origins) {
  const auto add = [&](std::string_view kind, std::size_t number, const Timing& written,
                       const Schedule& resolved) {
    if (written.after_parting && std::isfinite(resolved.timing.from))
      origins[thing_id(chapter, kind, number)] = resolved.timing.from - written.from;
  };
  for (const Element& element : prepared.scene.elements)
    add(element.kind, element.number, element.timing, prepared.picture.schedule(element));
  for (std::size_t i = 0; i < prepared.scene.pendulums.size(); ++i)
    add("pendulum", i + 1, prepared.scene.pendulums[i].timing, prepared.picture.pendulum_schedules()[i]);
}

}  // namespace

Json findings_json(const Lesson& lesson, std::size_t chapter, const Context& context) {
  ChapterCursor cursor(lesson, ChapterCursor::Warnings::left_to_caller, {}, {.any_order = true});
  const PreparedScene& prepared = cursor.prepare(chapter, context);
  const Scene& scene = prepared.scene;
  std::vector<Diagnostic> warnings;
  const Trust trust = assess(prepared, lesson.chapters[chapter].name, warnings, context);
  Json json{{"problems", Json::array()},
            {"partings", Json::array()},
            {"horizons", Json::array()},
            {"origins", Json::object()},
            {"soundEnds", Json::object()}};

  for (const auto& [verdicts, noun] :
       {std::pair(&trust.pendulums, "pendulum "), std::pair(&trust.maps, "map ")}) {
    for (const Trust::Verdict& verdict : *verdicts) {
      if (verdict.true_until < trust.end)
        json["horizons"].push_back({{"of", noun + verdict.name}, {"time", verdict.true_until_time}});
    }
  }
  for (const Pair& pair : scene.pairs) {
    const auto sim_time = prepared.motion.parting(pair);
    if (const auto time = sim_time ? scene.timeline.time_of_moment(*sim_time) : std::nullopt; time >= 0)
      json["partings"].push_back(
          {{"of", scene.name_of(pair.a) + " and " + scene.name_of(pair.b)}, {"time", *time}});
  }
  add_origins(prepared, chapter, json["origins"]);

  for (std::size_t i = 0; i < lesson.sounds.size(); ++i) {
    const Sound& sound = lesson.sounds[i].sound;
    if (lesson.sounds[i].first_chapter == chapter && !sound.cue.loop)
      json["soundEnds"][thing_id(chapter, "audio", i + 1)] = sound.cue.end(seconds_of_sound(sound));
  }
  if (chapter == 0) {
    for (const Diagnostic& warning : plan_sound(lesson, {0, lesson.frame_count()}, context).warnings)
      warnings.push_back(warning);
    if (const auto odd = odd_size_warning(lesson.video())) warnings.push_back(*odd);
  }
  for (const Diagnostic& warning : warnings) json["problems"].push_back(diagnostic_json(warning));
  return json;
}

Json frame_json(const PreviewFrame& frame) {
  const Size size = frame.size;
  const auto point = [&](Point at) { return Json{at.x / size.width, at.y / size.height}; };
  const auto box = [&](const Box& own) {
    return Json{own.left / size.width, own.top / size.height, own.width() / size.width,
                own.height() / size.height};
  };
  const auto id_of = [&](const Element& element) {
    return thing_id(frame.chapter, element.kind, element.number);
  };
  Json json{
      {"frame", frame.frame},
      {"fidelity", std::array{"coarse", "moving", "exact"}.at(static_cast<std::size_t>(frame.fidelity))},
      {"simplified", frame.simplified},
      {"width", size.width},
      {"height", size.height},
      {"serial", frame.serial}};
  for (const char* list : {"parts", "extents", "pendulums", "maps"}) json[list] = Json::array();
  for (const auto& [left, top, part] : frame.patch.parts)
    json["parts"].push_back({left, top, part.width, part.height});
  for (const auto& [element, extent, anchor, in_metres, scale] : frame.handles.extents) {
    if (extent.empty()) continue;
    json["extents"].push_back(
        {{"id", id_of(*element)},
         {"box", box(extent)},
         {"anchor", anchor ? point(*anchor) : Json()},
         {"placeable", element->slot != Slot::attached || scale > 0},
         {"inMetres", scale > 0 ? Json{{"keys", in_metres}, {"scale", scale}} : Json()}});
  }
  for (const Handles::Bobs& bobs : frame.handles.pendulums) {
    Json points;
    for (const Point one : bobs.points) points.push_back(point(one));
    Json hinges;
    for (const Point one : bobs.hinges) hinges.push_back(point(one));
    const auto& [focus, azimuth, elevation, nearness] = bobs.stance;
    json["pendulums"].push_back({{"id", thing_id(frame.chapter, "pendulum", bobs.member.pendulum + 1)},
                                 {"points", points},
                                 {"hinges", hinges},
                                 {"stance", {focus.x, focus.y, focus.z, azimuth, elevation, nearness}},
                                 {"origin", point(bobs.view.offset)},
                                 {"scale", bobs.view.scale},
                                 {"radius", bobs.bob_radius / size.width}});
  }
  for (const auto& [map, area] : frame.handles.maps)
    json["maps"].push_back({{"id", id_of(*map)}, {"box", box(area)}});
  return json;
}

}  // namespace pendula
