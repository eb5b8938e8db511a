#include "resolve/scene_resolver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "elements/plots/plot.hpp"
#include "keys/names.hpp"
#include "motion/step_search.hpp"
#include "reading/tables/root_keys.hpp"
#include "resolve/animations.hpp"
#include "resolve/joins.hpp"
#include "resolve/loop.hpp"
#include "resolve/measured/plot_points.hpp"
#include "resolve/pendulums.hpp"
#include "resolve/times/scene_times.hpp"

namespace pendula {
namespace {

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

/// The part of a scene that no time has a say in.
void resolve_untimed(const Table& root, const Surroundings& surroundings, Scene& scene) {
  const auto& keys = keys_of<RootKeys>();
  read_settings(root, surroundings.shorter_side, scene);
  const PendulumTables pendulums = pendulum_tables(root);
  if (pendulums.pendulums.empty() && !surroundings.is_chapter)
    root.fail(keys.pendulum, "is missing: add a [[pendulum]] table with 'lengths' and 'angles_deg'",
              "only a lesson's [[chapter]] can be a card with none");
  resolve_pendulums(pendulums, surroundings.before.get(), scene);
  join_pendulums(root.tables(*keys.section.find("spring")), root.tables(*keys.section.find("collision")),
                 scene);
}

double sim_start_after(const Scene* before) {
  return before != nullptr ? before->timeline.sim_time(before->duration) : 0;
}

/// The rest, once the times are numbers.
void resolve_timed(const Table& root, const Surroundings& surroundings, Scene& scene) {
  const auto& keys = keys_of<RootKeys>();
  Reading& reading = root.reading();
  const PendulumTables pendulums = pendulum_tables(root);
  read_length(root, scene);
  read_timings_and_trail_colors(pendulums, scene);
  scene.camera = read_camera(root.table(keys.camera), scene);
  scene.timeline = read_timeline(root, scene.duration, sim_start_after(surroundings.before.get()));
  // A loop changes the duration, against which the elements are read.
  if (const double fade = root[keys.loop_fade]; root[keys.loop])
    open_loop(!root.has_moment(keys.duration) && scene.script.empty(), fade, scene, reading.warnings,
              surroundings.context);
  scene.arrangement = read_layout(root.table(keys.layout), scene);
  read_elements(root, scene);
  place_cursors(scene);
  read_plot_points(root.tables(*keys.section.find("plot")), scene);
  choose_traced(pendulums, std::exchange(reading.traced, {}), scene);
}

void resolve_script(const Table& root, const Surroundings& surroundings, Scene& scene) {
  const auto& keys = keys_of<RootKeys>();
  scene.script =
      read_script(root.table(keys.script), root.tables(keys.say), surroundings.allows_missing_recordings);
  for (ScriptLine& line : scene.script) {
    line.speech = {{0, speaking_seconds(line.spoken, scene.language)}};
    if (!line.recording || !surroundings.media.find_speech) continue;
    try {
      line.speech = surroundings.media.find_speech(*line.recording);
    } catch (const InputError& error) {
      if (!surroundings.allows_missing_recordings) throw;
      root.reading().warnings.push_back(
          warning(line.where, error.diagnostic.message + ", so it counts as missing"));
      line.recording.reset();
    }
  }
}

/// It outlives the reading of the scene, and so has copies of all that it needs.
ResolveLook look_resolver(const Section& section, const Reading& reading, const Surroundings& surroundings,
                          const Scene& scene) {
  const auto blank = std::make_shared<Scene>(Scene{scene.file, scene.inputs});
  blank->script = scene.script;
  return [&section, blank, folder = reading.folder, shorter_side = surroundings.shorter_side,
          before = surroundings.before](const Node& document, const Node* changed, const Context& context) {
    const MediaChecks none;
    const Surroundings same{none, context, shorter_side, true, before};
    Reading own{folder, *blank->inputs};
    const Table root(document, section, own);
    Scene restyled = *blank;
    resolve_untimed(root, same, restyled);
    resolve_timed(root, same, restyled);
    if (changed != nullptr && !own.used.contains(changed))
      throw InputError(
          changed->key_where,
          fmt::format("'{}' has no effect with the other keys of its table, so it cannot be animated",
                      changed->key));
    return restyled;
  };
}

struct SceneAttempt {
  Scene scene;
  /// Those with which its moments of the motion were found, if it has any.
  std::optional<Steps> steps;
};

SceneAttempt resolve_with(Node document, const Section& section, Reading& shared,
                          const Surroundings& surroundings, const MotionMoments::ChooseSteps& choose,
                          Scene scene) {
  start_at_partings(document, section);
  Reading reading{.folder = shared.folder, .inputs = shared.inputs, .warnings = shared.warnings};
  const Table root(document, section, reading);
  resolve_untimed(root, surroundings, scene);
  resolve_script(root, surroundings, scene);
  const double sim_start = sim_start_after(surroundings.before.get());
  MotionMoments motion(scene, sim_start, choose, surroundings.context);
  scene.named_times =
      settle_times(document, section, scene, sim_start, motion, surroundings.media.measure_sound, reading);
  for (const Pair& pair : motion.pairs()) {
    note_pair(scene, pair);
    reading.traced.insert({pair.a, pair.b});
  }
  resolve_timed(root, surroundings, scene);
  time_script(root.tables(keys_of<RootKeys>().say), scene);
  resolve_animations(root, document, section, look_resolver(section, reading, surroundings, scene), scene,
                     surroundings.context);
  if (surroundings.read_others) surroundings.read_others(root, scene);
  root.check_all_read();

  close_loop(scene);
  review_scene(root, scene);
  check_sizes(scene);
  scene.warnings = std::move(reading.warnings);
  scene.texts = std::move(reading.texts);
  shared.asked.merge(reading.asked);
  std::optional<Steps> steps = motion.steps_used();
  return {std::move(scene), std::move(steps)};
}

}  // namespace

Scene resolve_scene(const Node& table, const Section& section, Reading& reading,
                    const Surroundings& surroundings, const std::filesystem::path& file,
                    const std::shared_ptr<InputFiles>& inputs) {
  const MotionMoments::ChooseSteps choose = [&](const Scene& scene) {
    return surroundings.choose_steps ? surroundings.choose_steps(scene)
                                     : choose_steps(scene, surroundings.context);
  };
  SceneAttempt attempt = resolve_with(table, section, reading, surroundings, choose, {file, inputs});
  // Maps and plots have a say in the step, and are read only after the moments that the step gives.
  if (attempt.steps) {
    const Steps whole = choose(attempt.scene);
    if (whole.usual != attempt.steps->usual || whole.own != attempt.steps->own)
      attempt = resolve_with(table, section, reading, surroundings,
                             [&](const Scene&) { return Steps(whole); }, {file, inputs});
  }
  reading.warnings.clear();
  Scene scene = std::move(attempt.scene);
  if (surroundings.media.check_contents)
    std::ranges::copy(surroundings.media.check_contents(scene), std::back_inserter(scene.warnings));
  return scene;
}

}  // namespace pendula
