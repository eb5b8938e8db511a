#include "reading/tables/root_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <set>
#include <utility>
#include "elements/element_kinds.hpp"
#include "reading/format/format.hpp"

namespace pendula {
namespace {

constexpr int newest_format = 1;

}  // namespace

RootKeys::RootKeys() {
  for_each_element_kind([&](const auto& kind, auto /*value*/) {
    const ElementTraits& traits = kind.element.traits();
    if (traits.help.empty()) return;
    const TableKey key(section, std::string(kind.section.name), kind.section, std::string(traits.help),
                       traits.type, {.role = traits.role});
  });
}

const std::vector<const Section*>& sections() {
  static const std::vector<const Section*> all = sections_under(keys_of<RootKeys>().section);
  return all;
}

void check_top_level(const Table& root) {
  const auto& keys = keys_of<RootKeys>();
  // A later format may have keys that this one lacks, so its number is looked at before they are.
  if (const int format = root[keys.format]; format > newest_format)
    root.fail(keys.format,
              fmt::format("is {}, but this Pendula reads scenes up to format {}", format, newest_format),
              "install a newer Pendula");
  root.check_keys();
}

Theme read_theme(const Table& root) {
  const auto& keys = keys_of<RootKeys>();
  static_cast<void>(root[keys.look]);
  const auto behind = keys_of<BackdropKeys>().typical_color(root.table(*keys.section.find("backdrop")));
  const Color background = behind.value_or(given_background(root.table(keys.video)).value_or(Color{}));
  Theme theme = make_theme(root.given(keys.theme).value_or(theme_for(background)), root[keys.palette]);
  if (!behind) return theme;
  // Plain grays look dirty on a colour.
  theme.background = *behind;
  theme.rod = color_between(*behind, theme.ink, 0.7);
  theme.faint_ink = color_between(*behind, theme.ink, 0.82);
  return theme;
}

void read_settings(const Table& root, std::optional<int> shorter_side, Scene& scene) {
  const auto& keys = keys_of<RootKeys>();
  root.require(keys.duration);
  scene.duration_where = root.where(keys.duration);
  const Table video = root.table(keys.video);
  scene.theme = read_theme(root);
  scene.video = read_video(video, scene.theme, shorter_side);
  scene.font = read_font(root.table(keys.font));
  scene.language = read_language(root, keys.language, root.table(keys.words));
  const auto& parting = keys_of<PartingKeys>();
  scene.parting = parting.read(root.table(keys.parting));
}

void read_length(const Table& root, Scene& scene) {
  const auto& keys = keys_of<RootKeys>();
  scene.duration = root[keys.duration];
  scene.hold = root[keys.hold];
  scene.handout_at = root.given(keys.handout_at);
  scene.sounds = read_sounds(given_audio(root.table(keys.video)), root.tables(keys.audio));
  if (scene.frame_count() < 1)
    root.fail(keys.duration, fmt::format("is too short to have a frame at {:g} frames per second",
                                         scene.video.rate.per_second()));
}

PendulumTables pendulum_tables(const Table& root) {
  const auto& keys = keys_of<RootKeys>();
  return {root.table(keys.physics),
          {root.table(keys.style), root.table(keys.trail)},
          root.tables(keys.pendulum),
          root.tables(*keys.section.find("peg"))};
}

Timeline read_timeline(const Table& root, double duration, double sim_start) {
  const auto& keys = keys_of<RootKeys>();
  Timeline timeline = read_playback(root.tables(keys.playback), duration, sim_start);
  if (timeline.sim_end() > limits::seconds)
    root.fail(keys.duration,
              fmt::format("takes the motion past the limit of {} simulated seconds", limits::seconds));
  return timeline;
}

void read_elements(const Table& root, Scene& scene) {
  for_each_element_kind([&]<class Value>(const auto& kind, std::type_identity<Value> /*value*/) {
    if constexpr (requires { kind.read(root, scene); }) {
      for (const Table& table : root.tables(*keys_of<RootKeys>().section.find(kind.section.name))) {
        std::set<const KeySpec*>& asked = table.reading().asked;
        std::set<const KeySpec*> earlier = std::exchange(asked, {});
        Value value = kind.read(table, scene);
        Entrance usual;
        if constexpr (requires { value.entrance(); }) usual = value.entrance();
        kind.element.add(table, std::move(value), usual, scene);
        for (const KeySpec& key : kind.section.keys) {
          if (!asked.contains(&key)) scene.elements.back().unsuited_keys.push_back(key.name);
        }
        earlier.merge(asked);
        asked = std::move(earlier);
      }
    }
    if constexpr (requires { kind.finish(scene); }) kind.finish(scene);
    if constexpr (requires(Value value) { value.looks_ahead(); }) {
      for (const Instance<Value>& one : scene.all<Value>())
        scene.looks_ahead = scene.looks_ahead || one.value.looks_ahead();
    }
  });
}

void review_scene(const Table& root, const Scene& scene) {
  const auto& keys = keys_of<RootKeys>();
  const PendulumTables pendulums = pendulum_tables(root);
  if (scene.handout_at > scene.duration + scene.hold)
    root.warn(keys.handout_at, "is past the end, so the page shows the end");
  root.warn_if_idle(!scene.loop, {keys.loop_fade}, "'loop' is false");
  review_pendulums(pendulums, scene);
  review_layout(root.table(keys.layout), scene);
  root.warn_if_idle(scene.pairs.empty(), {keys.parting}, "the scene compares no two pendulums");
  const auto colored_by_palette = [](const Instance<Plot>& plot) { return plot.value.takes_palette(); };
  root.warn_if_idle(!takes_palette(pendulums) &&
                        std::ranges::none_of(scene.all<Plot>(), colored_by_palette) &&
                        std::ranges::none_of(scene.all<Annotation>(),
                                             [](const auto& one) { return one.value.has_scale_bar(); }),
                    {keys.palette}, "every pendulum has colours of its own");
  if (std::ranges::any_of(scene.pendulums, &Pendulum::visible)) {
    root.warn_if_idle(!scene.camera.in_use, {keys.camera}, "every panel has its own");
  } else {
    root.warn_if_idle(
        true, {keys.camera}, "no pendulum is visible",
        "a camera does not move plots or maps, whose 'x_range' and 'y_range' say what they show");
  }
}

}  // namespace pendula
