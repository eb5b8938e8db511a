#pragma once

#include <cmath>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "scene/animation.hpp"
#include "scene/camera.hpp"
#include "scene/element.hpp"
#include "scene/language.hpp"
#include "scene/maps/start_grid.hpp"
#include "scene/named_times.hpp"
#include "scene/script.hpp"
#include "scene/sound.hpp"
#include "scene/timeline.hpp"
#include "scene/video.hpp"

// A scene with every default, unit and name resolved. Angles are in radians. Widths, radii and text sizes are
// in points: pixels of a frame whose shorter side is 1080.
namespace pendula {

struct Arrangement {
  std::optional<int> columns;
  bool legend = false;
  bool same_scale = false;
  /// The share of the room that plots and maps get.
  std::optional<double> plot_share;
  /// Whether panels, or charts, that are never on screen together take the same room.
  bool share_slots = false;
  Place safe_area;
  /// With no pendulum, and nothing else in the middle, the text goes there.
  bool card = false;
  /// The seconds in which the rest make room for a panel or chart that comes, or 0 if its room is always
  /// kept.
  double make_room = 0;
};

/// When a pair counts as parted.
struct PartingRule {
  std::optional<double> distance;
  /// The simulated seconds for which they must stay that far apart.
  double sim_duration = 0;
};

/// How a video's end leads into its start.
struct Loop {
  /// The simulated seconds of the whole video, if the motion is then as it started.
  std::optional<double> period;
  /// What kept one from being looked for, if anything did.
  std::string_view obstacle;
  /// Whether an angle goes right round in it.
  bool whirls = false;
  /// The seconds over which the end fades into the first frame, or 0.
  double fade = 0;
  /// Before it was fitted to the period.
  double written_duration = 0;
};

/// How a loop's motion repeats from its start, if it does.
struct Repetition {
  double start = 0;
  std::optional<double> period;

  /// The time at which the motion is as it was at `sim_time`, which may be before the start.
  [[nodiscard]] double folded(double sim_time) const;
};

/// It never changes once it is resolved. What a command asks of it is in RenderOptions.
struct Scene {
  std::filesystem::path file;
  std::shared_ptr<InputFiles> inputs;

  double duration = 0;
  Location duration_where;
  double hold = 0;
  std::optional<double> handout_at;
  Timeline timeline;
  std::optional<Loop> loop;
  /// Whether its picture depends on the motion that is still to come, as an automatic range or a parting
  /// does.
  bool looks_ahead = false;
  /// The video times at which a camera jumps.
  std::vector<double> cuts;
  Video video;
  Theme theme;
  Font font;
  Camera camera;
  Arrangement arrangement;
  Language language;
  std::vector<Sound> sounds;
  std::vector<ScriptLine> script;
  NamedTimes named_times;
  /// In the order of their starts. The scene itself is as it was written, before any of them.
  std::vector<Animation> animations;
  Restyle restyle;

  /// The motion to compute: of pendulums, of grids of starts, and the partings of pairs.
  std::optional<double> step;
  Location step_where;
  std::vector<Pendulum> pendulums;
  std::vector<StartGrid> grids;
  std::vector<Pair> pairs;
  PartingRule parting;
  /// The height at which potential energy is zero: infinity for hanging down, and minus that for each
  /// pivot's.
  std::optional<double> energy_zero;
  /// Whether it has energy bars, from whose zero all the energies in its picture then count.
  bool has_energy_bars = false;

  /// By kind, and then in the file's order.
  std::vector<Element> elements;
  /// All that its elements and pendulums say.
  std::vector<Text> texts;
  std::vector<Diagnostic> warnings;

  template <class Value>
  [[nodiscard]] std::vector<Instance<Value>> all() const {
    std::vector<Instance<Value>> found;
    for (const Element& element : elements) {
      if (const auto* value = std::any_cast<Value>(&element.value)) found.push_back({element, *value});
    }
    return found;
  }

  [[nodiscard]] const Member& member(MemberId id) const { return pendulums[id.pendulum].members[id.member]; }
  /// The simulated time at which its data end, or infinity.
  [[nodiscard]] double known_until(MemberId id) const;
  /// Where a sweep shows its members in turn, its first stands for them all, and at a video time for the one
  /// shown.
  [[nodiscard]] std::vector<MemberId> members_for(MemberId id) const;
  [[nodiscard]] MemberId shown_member(MemberId id, double time) const;
  /// "a", or "fan.12" for one of several.
  [[nodiscard]] std::string name_of(MemberId id) const;
  /// Those whose whole motion is computed.
  [[nodiscard]] std::vector<MemberId> traced_members() const;
  [[nodiscard]] std::int64_t frame_count() const { return video.rate.nearest_frame(duration + hold); }
  /// Whether its look or its layout changes with the time.
  [[nodiscard]] bool is_animated() const { return !animations.empty() || arrangement.make_room > 0; }
  /// What restyle() gives, with all that has been done to this scene since it was read, such as a new size.
  [[nodiscard]] Scene animated(const std::vector<double>& shares, const Context& context) const;
  /// The strongest of its pendulums'.
  [[nodiscard]] double glow() const;
  /// Whether it loops, and its period alone brings the picture back to its start.
  [[nodiscard]] bool seamless() const { return loop && loop->fade == 0; }
  [[nodiscard]] Repetition repetition() const {
    return loop && loop->period ? Repetition{timeline.sim_time(0), loop->period} : Repetition{};
  }
  /// The simulated time up to which trails, maps and checks are needed, for the frames up to a video time.
  /// The margin is more than the longest piece of a trail, so that no pixel depends on it. The first frame of
  /// a seamless loop comes after its last.
  [[nodiscard]] double sim_needed(double drawn_until) const {
    if (seamless()) return timeline.sim_end();
    return std::min(timeline.sim_end(), timeline.extent(std::min(drawn_until, duration)).second + 0.5);
  }
  /// The frame nearest a video time, the video's end counting as its last frame.
  [[nodiscard]] std::int64_t frame_at(double time) const {
    return std::min(video.rate.nearest_frame(time), frame_count() - 1);
  }
  /// The video time that a frame shows: in the hold, the duration.
  [[nodiscard]] double time_of(std::int64_t frame) const {
    return std::min(video.rate.time_of(frame), duration);
  }
};

/// The video time of the last jump in simulated time or of a camera, up to `time`. The start counts as one.
[[nodiscard]] double last_cut(const Scene& scene, double time);

/// The simulated times at which a member is on screen, or was where its trail or a strobe copy is.
[[nodiscard]] Range shown_times(const Scene& scene, MemberId id);

/// How far the video and its plots need the motion.
[[nodiscard]] double simulated_seconds(const Scene& scene);

/// Two tips this far apart can be told apart: about a bob's radius, when the pendulum fills the frame.
[[nodiscard]] double visible_gap(const Scene& scene, const Pair& pair);
[[nodiscard]] inline double parting_distance(const Scene& scene, const Pair& pair) {
  return scene.parting.distance.value_or(visible_gap(scene, pair));
}

/// By default, bars count heights from hanging straight down, so that none is negative.
[[nodiscard]] inline double zero_of_bars(const Scene& scene) { return scene.energy_zero.value_or(INFINITY); }

/// The colour that stands for a pendulum in legends and plots: that of its trail.
[[nodiscard]] inline Color color_of(const Scene& scene, MemberId id) {
  return scene.pendulums[id.pendulum].trail.color.value_or(scene.member(id).colors.back());
}

}  // namespace pendula
