#include "scene/tables/root_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/element_kinds.hpp"
#include "scene/format.hpp"
#include "scene/tables/camera_keys.hpp"
#include "scene/tables/layout_keys.hpp"
#include "scene/tables/pendulum_keys.hpp"
#include "scene/tables/playback_keys.hpp"
#include "scene/tables/video_keys.hpp"

namespace pendula {
namespace {

constexpr int newest_format = 1;

template <class Visit>
void for_each_element_kind(const Visit& visit) {
#define PENDULA_VISIT(Kind) visit(keys_of<Kind##Keys>());
  PENDULA_ELEMENT_KINDS(PENDULA_VISIT)
#undef PENDULA_VISIT
}

struct RootKeys {
  Section section{"scene", "The top level"};
  Key<int> format{section,
                  "format",
                  "The version of the scene format.",
                  {.fallback = 1, .bounds = {1, limits::magnitude}}};
  Key<double> duration{section,
                       "duration",
                       "Seconds of moving video.",
                       {.required = true, .bounds = {positive.low, limits::seconds}, .unit = "s"}};
  Key<double> hold{section,
                   "hold",
                   "How long the final picture stays afterwards.",
                   {.fallback = 0, .bounds = any_time, .unit = "s"}};
  Key<ThemeName> theme{
      section,
      "theme",
      "The colours of the background, text and axes.",
      {.otherwise = "`\"dark\"`, or `\"light\"` on a pale `video.background`", .words = "dark light"}};
  Key<PaletteName> palette{section,
                           "palette",
                           "The colours that pendulums get by default.",
                           {.fallback = PaletteName::manim, .words = "manim colorblind"}};
  TableKey font{section, "font", font_section(), "The typeface of all plain text."};
  TableKey video{section, "video", video_section(), "Size, rate and encoding."};
  TableKey camera{section, "camera", camera_section(), "What part of the world is seen."};
  TableKey physics{section, "physics", physics_section(), "Gravity and the integrator."};
  TableKey style{section, "style", style_section(), "How pivots, rods and bobs are drawn."};
  TableKey trail{section, "trail", trail_section(), "The paths that bobs leave."};
  TableKey pendulum{section,      "pendulum",        pendulum_section(), "A pendulum, or a family of them.",
                    Type::tables, {.required = true}};
  TableKey layout{section, "layout", layout_section(), "How panels, plots and the legend are arranged."};
  TableKey playback{section, "playback", playback_section(),
                    "A change of speed, or a jump in simulated time.", Type::tables};
  TableKey golden{section, "golden", golden_section(), "Which frames the golden commands keep."};

  RootKeys() {
    for_each_element_kind([&](const auto& kind) {
      const ElementTraits& traits = kind.element.traits();
      if (traits.help.empty()) return;
      const TableKey key(section, std::string(kind.section.name), kind.section, std::string(traits.help),
                         traits.type);
    });
  }
};

void read_elements(const Table& root, Scene& scene) {
  for_each_element_kind([&](const auto& kind) {
    if constexpr (requires { kind.read(root, scene); }) {
      for (const Table& table : root.tables(*keys_of<RootKeys>().section.find(kind.section.name)))
        kind.element.add(table, kind.read(table, scene), scene);
    }
    if constexpr (requires { kind.finish(scene); }) kind.finish(scene);
  });
}

void add_sections(const Section& section, std::vector<const Section*>& all) {
  if (std::ranges::count(all, &section) > 0) return;
  all.push_back(&section);
  for (const KeySpec& key : section.keys) {
    if (key.section != nullptr) add_sections(*key.section, all);
  }
}

}  // namespace

const std::vector<const Section*>& sections() {
  static const auto all = [] {
    std::vector<const Section*> found;
    add_sections(keys_of<RootKeys>().section, found);
    return found;
  }();
  return all;
}

void read_scene(const Table& root, std::optional<int> shorter_side, Scene& scene) {
  const auto& keys = keys_of<RootKeys>();
  // A later format may have keys that this one lacks, so its number is looked at before they are.
  if (const int format = root[keys.format]; format > newest_format)
    root.fail(keys.format,
              fmt::format("is {}, but this Pendula reads scenes up to format {}", format, newest_format),
              "install a newer Pendula");
  root.check_keys();

  scene.duration = root[keys.duration];
  scene.duration_where = root.where(keys.duration);
  scene.hold = root[keys.hold];
  const Table video = root.table(keys.video);
  scene.theme =
      make_theme(root.given(keys.theme).value_or(theme_for(given_background(video).value_or(Color{}))),
                 root[keys.palette]);
  scene.video = read_video(video, scene.theme, shorter_side);
  if (scene.frame_count() < 1)
    root.fail(keys.duration, fmt::format("is too short to have a frame at {:g} frames per second",
                                         scene.video.rate.per_second()));
  scene.font = read_font(root.table(keys.font));
  const PendulumTables pendulums{
      root.table(keys.physics), {root.table(keys.style), root.table(keys.trail)}, root.tables(keys.pendulum)};
  if (pendulums.pendulums.empty())
    root.fail(keys.pendulum, "is missing: add a [[pendulum]] table with 'lengths' and 'angles_deg'");
  read_pendulums(pendulums, scene);
  scene.camera = read_camera(root.table(keys.camera), scene);
  scene.timeline = read_playback(root.tables(keys.playback), scene.duration);
  scene.arrangement = read_layout(root.table(keys.layout), scene);
  read_elements(root, scene);
  scene.golden = read_golden(root.table(keys.golden));
  root.check_all_read();

  review_pendulums(pendulums, scene);
  review_layout(root.table(keys.layout), scene);
  const auto colored_by_palette = [](const Instance<Plot>& plot) { return plot.value.takes_palette(); };
  root.warn_if_idle(!takes_palette(pendulums) && std::ranges::none_of(scene.all<Plot>(), colored_by_palette),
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
