#include "reading/description.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "elements/element_kinds.hpp"
#include "reading/tables/root_keys.hpp"

namespace pendula {

namespace {

void describe_settings(const Chapter& chapter, Record& record) {
  const auto& keys = keys_of<RootKeys>();
  const Scene& scene = *chapter.scene;
  Facts facts = add_to_record(record, "the scene");
  facts.add(keys.duration, scene.duration);
  facts.add(keys.hold, scene.hold);
  facts.add(keys.of_chapter.crossfade, chapter.crossfade);
  facts.add(keys.theme, scene.theme.dark ? ThemeName::dark : ThemeName::light);
  facts.add(keys.palette, scene.theme.palette_name);
  facts.add(keys.loop, scene.loop.has_value());
  facts.add(keys.loop_fade.name(), Facts::words(scene.loop ? scene.loop->fade : 0, keys.loop_fade), "0 s");
  facts.add(keys.language, scene.language.tag);
  for (const auto& [key, word] : scene.language.words) {
    if (!key.starts_with("page_"))
      facts.add("words." + key, Facts::words(word), Facts::words(scene.language.usual_words.at(key)));
  }
  facts.add("a start of the motion at", Facts::words(scene.timeline.sim_start(), keys.hold), "0 s");
  const auto& parting = keys_of<PartingKeys>();
  Described rule;
  Facts(rule).add(parting.distance, scene.parting.distance);
  Facts(rule).add(parting.sim_duration, scene.parting.sim_duration);
  facts.add_table("parting", rule);
  describe_physics(scene, facts);
  describe_picture(scene.video, scene.font, facts);
}

void describe_elements(const Scene& scene, const Resolved& resolved, Record& record) {
  for_each_element_kind([&]<class Value>(const auto& kind, std::type_identity<Value> /*value*/) {
    for (const Instance<Value>& instance : scene.all<Value>()) {
      const Element& element = instance.element;
      const bool alone = kind.element.traits().type == Type::table || kind.element.traits().help.empty();
      Facts facts = add_to_record(record, fmt::format("{}{}", alone ? "the " : "", element.kind),
                                  alone ? 0 : element.number);
      kind.element.describe(element, resolved.elements[element.index], facts);
      if (resolved.masked[element.index]) continue;
      kind.element.describe_opacity(element, facts);
      kind.describe(instance.value, scene, facts);
      if constexpr (std::is_same_v<Value, Map>)
        facts.add("motion", resolved.grid_motions[instance.value.grid]);
    }
  });
}

void describe_sounds(const Lesson& lesson, Record& record,
                     const std::function<bool(const LessonSound&)>& wanted) {
  for (std::size_t number = 0; const LessonSound& entry : lesson.sounds) {
    if (!wanted(entry)) continue;
    Facts facts = add_to_record(record, "audio", ++number);
    describe_sound(entry.sound, facts);
    const bool throughout = entry.end_chapter - entry.first_chapter == lesson.chapters.size() ||
                            entry.end_chapter == entry.first_chapter + 1;
    facts.add("chapters",
              throughout ? "all" : fmt::format("{} to {}", entry.first_chapter + 1, entry.end_chapter),
              "all");
  }
}

}  // namespace

Record describe_looks(const Scene& scene) {
  Resolved blank{.elements = std::vector<Timing>(scene.elements.size()),
                 .grid_motions = std::vector<std::string>(scene.grids.size()),
                 .masked = std::vector<bool>(scene.elements.size())};
  Record record;
  for (const Pendulum& pendulum : scene.pendulums) {
    Facts facts = add_to_record(record, "pendulum");
    describe_pendulum(pendulum, 0, {}, facts);
  }
  describe_layout(scene.arrangement, record);
  describe_elements(scene, blank, record);
  return record;
}

Record describe_lesson(const Lesson& lesson) {
  Record record;
  Facts facts = add_to_record(record, "the video");
  describe_encoding(lesson.video(), facts);
  std::vector<std::string> names;
  for (const Chapter& chapter : lesson.chapters) names.push_back(chapter.name);
  facts.add("chapters", lesson.has_chapters() ? Facts::words(names) : "none", "none");
  facts.add("golden.times", lesson.golden.times.empty() ? "automatic" : "given", "automatic");
  describe_sounds(lesson, record,
                  [](const LessonSound& entry) { return entry.end_chapter > entry.first_chapter + 1; });
  return record;
}

Record describe_chapter(const Lesson& lesson, std::size_t chapter, const Resolved& resolved) {
  const Scene& scene = *lesson.chapters[chapter].scene;
  Record record;
  describe_settings(lesson.chapters[chapter], record);
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    const Pendulum& pendulum = scene.pendulums[i];
    Facts facts = add_to_record(record, "pendulum");
    record.back().name += " " + Facts::words(pendulum.name);
    describe_pendulum(pendulum, pendulum.step.value_or(resolved.step), resolved.pendulums[i], facts);
    facts.add("motion", resolved.pendulum_motions[i]);
  }
  describe_playback(scene.timeline, record);
  if (scene.camera.in_use) describe_camera(scene.camera, "the ", record);
  for (const auto& [element, panel] : scene.all<Panel>()) {
    if (panel.own_camera)
      describe_camera(*panel.own_camera, fmt::format("panel {}'s ", element.number), record);
  }
  describe_layout(scene.arrangement, record);
  describe_elements(scene, resolved, record);
  describe_script(scene, record);
  keys_of<AnimateKeys>().describe(scene, record);
  describe_sounds(lesson, record, [&](const LessonSound& entry) {
    return entry.first_chapter == chapter && entry.end_chapter == chapter + 1;
  });
  for (Described& described : record) described.chapter = lesson.chapters[chapter].name;
  return record;
}

}  // namespace pendula
