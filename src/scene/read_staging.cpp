#include <fmt/format.h>

#include "scene/read.hpp"

namespace pendula {
namespace {

Shot read_shot(const Table& table, const Scene& scene, Shot shot) {
  if (table.either("center", "follow") == "follow") {
    const MemberId of = read_member(table, "follow", scene);
    shot.follow = {of, scene.pendulums[of.pendulum].links() - 1};
  } else if (table.has("center")) {
    shot.center = read_point(table, "center");
    shot.follow.reset();
  }
  if (shot.follow) {
    const auto links = static_cast<double>(scene.pendulums[shot.follow->of.pendulum].links());
    if (const auto bob = table.whole("bob", {1, links})) shot.follow->bob = *bob - 1;
  }
  if (table.has("height")) shot.height = table.number("height", positive);
  shot.zoom = table.number("zoom", {0.001, 1000}).value_or(shot.zoom);
  return shot;
}

/// Reads `at` and `ease` of changes that must come in order and not overlap.
class Sequence {
 public:
  explicit Sequence(double duration) : duration_(duration) {}

  /// Returns whether the change starts before the video ends.
  bool read(const Table& table, double& at, double& ease) {
    at = table.required_number("at", seconds);
    ease = table.number("ease", seconds).value_or(ease);
    if (at <= last_at_) {
      table.fail("at", fmt::format("must be later than the one before it, which is at {} s", last_at_));
    }
    if (at < last_end_ - 1e-9) {
      table.fail("at",
                 fmt::format("must be at least {}, when the ease of the one before it ends", last_end_));
    }
    last_at_ = at;
    last_end_ = at + ease;
    if (at >= duration_)
      table.warn("at", fmt::format("is not before the duration of {} s, so this has no effect", duration_));
    return at < duration_;
  }

 private:
  double duration_;
  double last_at_ = -1;
  double last_end_ = 0;
};

Camera read_camera(const Table& table, const Scene& scene) {
  Camera camera{read_shot(table, scene, {})};
  Sequence sequence(scene.duration);
  for (const Table& entry : table.tables("move")) {
    Camera::Move move{0, 1,
                      read_shot(entry, scene, camera.moves.empty() ? camera.shot : camera.moves.back().shot)};
    if (sequence.read(entry, move.at, move.ease)) camera.moves.push_back(move);
  }
  return camera;
}

void read_panels(const Table& root, Scene& scene) {
  const Camera camera = read_camera(root.table("camera"), scene);
  std::vector<bool> shown(scene.pendulums.size());
  for (const Table& table : root.tables("panel")) {
    table.require("of");
    Panel panel{{},
                table.has("camera") ? read_camera(table.table("camera"), scene) : camera,
                read_text(table, "label"),
                read_place(table)};
    const std::vector<std::string> names = table.texts("of").value();
    for (const std::string& name : names) {
      const std::size_t index = find_members(table, "of", name, scene).front().pendulum;
      if (name != scene.pendulums[index].name)
        table.fail("of", "must name whole pendulums, not members of them");
      if (!scene.pendulums[index].visible)
        table.fail("of", fmt::format("names \"{}\", which has visible = false", name));
      panel.pendulums.push_back(index);
      shown[index] = true;
    }
    if (panel.pendulums.empty()) table.fail("of", "must name at least one pendulum");
    scene.panels.push_back(panel);
  }
  Panel rest{{}, camera};
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (scene.pendulums[i].visible && !shown[i]) rest.pendulums.push_back(i);
  }
  if (rest.pendulums.empty()) return;
  if (!scene.panels.empty()) {
    const Pendulum& lost = scene.pendulums[rest.pendulums.front()];
    throw InputError(lost.where, fmt::format("pendulum \"{}\" is in no panel", lost.name),
                     "add it to a 'panel.of', or give it visible = false");
  }
  scene.panels.push_back(rest);
}

void read_playback(const Table& root, Scene& scene) {
  const std::vector<Table> tables = root.tables("playback");
  std::vector<Playback> changes;
  Sequence sequence(scene.duration);
  for (const Table& table : tables) {
    if (!table.has("sim_from")) table.require("speed");
    Playback change{
        .speed = table.number("speed", {-1e4, 1e4}).value_or(changes.empty() ? 1 : changes.back().speed),
        .sim_from = table.number("sim_from", seconds)};
    if (sequence.read(table, change.at, change.ease)) changes.push_back(change);
  }
  scene.timeline = Timeline(changes, scene.duration);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const auto [earliest, latest] =
        scene.timeline.extent(i + 1 < changes.size() ? changes[i + 1].at : scene.duration);
    if (earliest < -1e-9) {
      tables[i].fail("speed", fmt::format("rewinds to {:.3g} s, before the start", earliest),
                     "end the rewind sooner");
    }
    if (latest > limits::seconds) {
      tables[i].fail("speed", fmt::format("runs to {:.0f} simulated seconds, past the limit of {}", latest,
                                          limits::seconds));
    }
  }
}

}  // namespace

void read_staging(const Table& root, Scene& scene) {
  read_panels(root, scene);
  read_playback(root, scene);
  const Table layout = root.table("layout");
  const bool labelled =
      std::ranges::any_of(scene.pendulums, [](const Pendulum& p) { return !p.label.empty(); });
  scene.arrangement = {layout.whole("columns", {1, limits::elements}),
                       layout.flag("legend").value_or(labelled), layout.flag("same_scale").value_or(true),
                       layout.number("plot_share", {0.1, 0.9})};
}

}  // namespace pendula
