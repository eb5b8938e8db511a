#include "resolve/scene_resolver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "elements/plots/plot.hpp"
#include "motion/step_search.hpp"
#include "reading/tables/root_keys.hpp"
#include "resolve/joins.hpp"
#include "resolve/loop.hpp"
#include "resolve/pendulums.hpp"

namespace pendula {
namespace {

/// Up to the end of the last sound that neither loops nor ducks, in whole frames so that no word is cut.
double narrated_duration(const Table& root, const Scene& scene, const SoundMeter& measure_sound) {
  const auto& duration = keys_of<RootKeys>().duration;
  std::optional<double> end;
  for (const Sound& sound : scene.sounds) {
    if (sound.cue.leads()) end = std::max(end.value_or(0), sound.cue.end(measure_sound(sound)));
  }
  if (!end)
    root.fail(duration, "is \"narration\", but there is no sound here that neither loops nor ducks",
              "add an [[audio]] table, or in a chapter [[chapter.audio]]");
  if (*end <= 0) root.fail(duration, "is \"narration\", but nothing of that is left after 'trim_start'");
  if (*end > limits::seconds)
    root.fail(duration, fmt::format("can be at most {} s, and the narration is longer", limits::seconds));
  return scene.video.rate.time_of(scene.video.rate.first_frame_from(*end));
}

void place_cursors(Scene& scene) {
  for (Element& element : scene.elements) {
    auto* plot = std::any_cast<Plot>(&element.value);
    if (plot == nullptr || plot->traits().cursor_places == nullptr) continue;
    for (Plot::Cursor& cursor : plot->cursors)
      cursor.values = plot->traits().cursor_places(*scene.member(cursor.of).system);
  }
}

void check_crowd_sizes(const Scene& scene) {
  double links = 0;
  const auto add = [&](double states, std::size_t pendulum, const Location& where, std::string_view key) {
    links += states * static_cast<double>(scene.pendulums[pendulum].system().coordinate_count());
    if (links <= limits::crowd_links) return;
    throw InputError(where,
                     fmt::format("'{}' is too large: a scene's ensembles and maps can have at most {:.0f} "
                                 "million links in all",
                                 key, limits::crowd_links / 1e6),
                     key == "map.cells" ? "give fewer 'cells' or 'samples'" : "");
  };
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    const Pendulum& pendulum = scene.pendulums[i];
    if (pendulum.is_crowd()) add(pendulum.ensemble->count, i, pendulum.where, "pendulum.ensemble.count");
  }
  for (const StartGrid& grid : scene.grids)
    // A cell with a system of its own takes the memory of about eight states.
    add(static_cast<double>(grid.cells.area() * std::max<std::size_t>(grid.kind().nudges.size(), 1)) *
            (grid.x.is_parameter && grid.y.is_parameter ? 8 : 1) *
            (grid.sample_side > 1 && !grid.kind().times_a_moment() ? grid.sample_side * grid.sample_side + 1
                                                                   : 1),
        grid.of.pendulum, grid.where, "map.cells");
}

void check_sizes(const Scene& scene) {
  check_crowd_sizes(scene);
  if (scene.step) check_step_count(scene, *scene.step, scene.step_where);
  for (const Pendulum& pendulum : scene.pendulums) {
    if (pendulum.step) check_step_count(scene, *pendulum.step, pendulum.where);
  }
}

}  // namespace

Scene resolve_scene(const Table& root, const Surroundings& surroundings, const std::filesystem::path& file,
                    std::shared_ptr<InputFiles> inputs) {
  const auto& keys = keys_of<RootKeys>();
  Reading& reading = root.reading();
  Scene scene{file, std::move(inputs)};
  read_settings(root, surroundings.shorter_side, scene);
  const bool narrated = std::isinf(scene.duration);
  if (narrated) scene.duration = narrated_duration(root, scene, surroundings.media.measure_sound);
  if (scene.frame_count() < 1)
    root.fail(keys.duration, fmt::format("is too short to have a frame at {:g} frames per second",
                                         scene.video.rate.per_second()));

  const PendulumTables pendulums = pendulum_tables(root);
  if (pendulums.pendulums.empty() && !surroundings.is_chapter)
    root.fail(keys.pendulum, "is missing: add a [[pendulum]] table with 'lengths' and 'angles_deg'",
              "only a lesson's [[chapter]] can be a card with none");
  const Scene* before = surroundings.before;
  resolve_pendulums(pendulums, before, scene);
  join_pendulums(root.tables(*keys.section.find("spring")), root.tables(*keys.section.find("collision")),
                 scene);

  scene.camera = read_camera(root.table(keys.camera), scene);
  scene.timeline = read_timeline(root, scene.duration,
                                 before != nullptr ? before->timeline.sim_time(before->duration) : 0);
  // A loop changes the duration, against which the elements are read.
  if (const double fade = root[keys.loop_fade]; root[keys.loop])
    open_loop(!narrated, fade, scene, reading.warnings, surroundings.context);
  scene.arrangement = read_layout(root.table(keys.layout), scene);
  read_elements(root, scene);
  root.check_all_read();

  close_loop(scene);
  place_cursors(scene);
  choose_traced(pendulums, std::exchange(reading.traced, {}), scene);
  review_scene(root, scene);
  check_sizes(scene);
  scene.warnings = std::exchange(reading.warnings, {});
  scene.texts = std::exchange(reading.texts, {});
  if (surroundings.media.check_contents)
    std::ranges::copy(surroundings.media.check_contents(scene), std::back_inserter(scene.warnings));
  return scene;
}

}  // namespace pendula
