#include "scene/load.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "scene/format.hpp"
#include "scene/override.hpp"
#include "scene/tables/root_keys.hpp"

namespace pendula {
namespace {

void check_crowd_sizes(const Scene& scene) {
  double links = 0;
  const auto add = [&](double states, std::size_t pendulum, const Location& where, std::string_view key) {
    links += states * static_cast<double>(scene.pendulums[pendulum].links());
    if (links <= limits::crowd_links) return;
    throw InputError(where,
                     fmt::format("'{}' is too large: a scene's ensembles and maps can have at most {:.0f} "
                                 "million links in all",
                                 key, limits::crowd_links / 1e6));
  };
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    const Pendulum& pendulum = scene.pendulums[i];
    if (pendulum.is_crowd()) add(pendulum.ensemble->count, i, pendulum.where, "pendulum.ensemble.count");
  }
  for (const StartGrid& grid : scene.grids)
    add(static_cast<double>(grid.cells.area()) * (grid.measure == StartGrid::Measure::divergence ? 2 : 1),
        grid.of.pendulum, grid.where, "map.cells");
}

}  // namespace

Scene parse_scene(std::string_view text, const fs::path& file, const Overrides& overrides,
                  const Provenance& provenance) {
  Scene scene{.file = file, .inputs = provenance.inputs};
  scene.inputs->add(file);
  Node document = parse_document(text, file.string());
  for (const std::string& assignment : overrides.assignments) apply_override(document, assignment);
  Reading reading{file.parent_path(), *scene.inputs};
  read_scene(Table(document, *sections().front(), reading), overrides.shorter_side, scene);
  check_crowd_sizes(scene);
  if (scene.step) check_step_count(scene, *scene.step, scene.step_where);
  for (const Pendulum& pendulum : scene.pendulums) {
    if (pendulum.step) check_step_count(scene, *pendulum.step, pendulum.where);
  }
  if (provenance.keys != nullptr) provenance.keys->merge(reading.asked);
  scene.warnings = std::move(reading.warnings);
  scene.fingerprint = digest(document.canonical());
  return scene;
}

Scene load_scene(const fs::path& file, const Overrides& overrides, const Provenance& provenance) {
  provenance.inputs->add(file);
  std::ifstream in(file, std::ios::binary);
  std::string text(limits::file_bytes + 1, '\0');
  if (in) in.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!in && !in.eof())
    throw InputError({file.string()}, fmt::format("cannot read the scene: {}", std::strerror(errno)));
  text.resize(in.gcount());
  return parse_scene(text, file, overrides, provenance);
}

void check_step_count(const Scene& scene, double step, const Location& where) {
  const double steps = scene.timeline.sim_end() / step;
  if (steps <= limits::steps) return;
  throw InputError(where,
                   fmt::format("'duration' needs {:.3g} steps of {} s, and the limit is {:.0e}", steps, step,
                               limits::steps),
                   "shorten it, or set a longer 'step'");
}

}  // namespace pendula
