// What is known of a chapter once its picture has been made.
#include <array>
#include <cmath>

#include "app/check.hpp"
#include "app/page/versions.hpp"
#include "media/voice/measure.hpp"
#include "render/recordings.hpp"
#include "render/sounds.hpp"
#include "studio/json.hpp"

namespace pendula {
namespace {

/// In hundredths of the greatest level.
Json waveforms_of(const Scene& scene, std::size_t chapter, const Context& context) {
  Json all = Json::object();
  std::shared_ptr<const ScratchFolder> scratch;
  for (std::size_t number = 0; const ScriptLine& line : scene.script) {
    context.check();
    const LineSound sound = sound_of(line, scene.language, scratch, context);
    const int count = static_cast<int>(std::clamp(30 * line.speech.span.seconds, 2.0, 600.0));
    Json& levels = all[thing_id(chapter, "say", ++number)] = Json::array();
    for (const double level : waveform_of(sound.file, sound.speech, count))
      levels.push_back(std::lround(100 * level));
  }
  return all;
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
            {"waveforms", waveforms_of(scene, chapter, context)},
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

  for (std::size_t i = 0; i < lesson.sounds.size(); ++i) {
    const Sound& sound = lesson.sounds[i].sound;
    if (lesson.sounds[i].first_chapter == chapter && !sound.cue.loop)
      json["soundEnds"][thing_id(chapter, "audio", i + 1)] = sound.cue.end(seconds_of_sound(sound));
  }
  try {
    for (std::size_t i = 0; i < lesson.choices.size(); ++i) {
      const Choice& choice = lesson.choices[i];
      for (std::size_t value = 0; choice.chapters.front() == chapter && value < choice.values.size();
           ++value) {
        context.check();
        try_value(lesson, i, value, context);
      }
    }
  } catch (const InputError& error) {
    warnings.push_back(error.diagnostic);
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
  for (const auto& [element, extent, anchor, points, scale] : frame.handles.extents) {
    if (extent.empty()) continue;
    json["extents"].push_back(
        {{"id", id_of(*element)},
         {"box", box(extent)},
         {"anchor", anchor ? point(*anchor) : Json()},
         {"placeable", element->slot != Slot::attached || !points.empty()},
         {"points",
          points.empty() ? Json() : Json{{"keys", points}, {"scale", scale ? Json(*scale) : Json()}}}});
  }
  json["rooms"] = Json::object();
  for (const Handles::Extent& room : frame.handles.rooms) json["rooms"][id_of(*room.element)] = box(room.box);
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
