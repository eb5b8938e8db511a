#pragma once

#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/frame_rate.hpp"
#include "base/image.hpp"
#include "physics/integrate.hpp"
#include "scene/colors.hpp"
#include "scene/timeline.hpp"

// A scene with every default, unit and name resolved. Angles are in radians. Widths, radii and text sizes are
// in points: pixels of a frame whose shorter side is 1080.
namespace pendula {

struct Text {
  std::string source;
  bool tex = false;
  Location where;
  [[nodiscard]] bool empty() const { return source.empty(); }
};

struct Range {
  double low = 0;
  double high = 0;
  [[nodiscard]] double at(double share) const { return low + (high - low) * share; }
  [[nodiscard]] double share_of(double value) const { return (value - low) / (high - low); }
  [[nodiscard]] Range joined(const Range& other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
};

/// Shares of the frame, from its top left.
struct Place {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

struct Style {
  bool show_pivot = true;
  bool show_rods = true;
  bool show_bobs = true;
  bool show_trail = true;
  double pivot_radius = 10.8;
  double bob_radius = 10.8;
  double rod_width = 4.05;
  Color pivot_color;
  /// Without one, rods take their bob's colour.
  std::optional<Color> rod_color;
};

struct Trail {
  std::vector<std::size_t> bobs;  // counted from 0
  double opacity = 0.8;
  double width = 4.05;
  double fade = 3;  // simulated seconds, or infinity
  std::optional<Color> color;
};

/// One simulated chain.
struct Member {
  int number = 0;
  Chain chain;
  State start;
  std::vector<Color> colors;
};

/// Starts spread evenly from `first`.
struct Ensemble {
  int count = 0;
  State first;
  std::vector<double> spread;
  bool show_rods = true;
  bool show_tips = false;
  double exposure = 1;

  /// Larger ensembles are drawn as light.
  static constexpr int most_drawn_singly = 100;
  [[nodiscard]] State start_of(int member) const;
};

/// A [[pendulum]] table.
struct Pendulum {
  std::string name;
  Text label;
  Location where;
  bool visible = true;
  Vec2 pivot;
  Method method = Method::rk4;
  /// In place of the scene's.
  std::optional<double> step;
  /// One, or those of a sweep or small ensemble. For a crowd, the few that stand for it in checks and plots.
  std::vector<Member> members;
  /// An ensemble too large to draw one by one.
  std::optional<Ensemble> crowd;
  Colormap colormap = Colormap::spectrum;
  /// An ensemble that shows no rods, whatever its style.
  bool tips_only = false;
  Style style;
  Trail trail;

  [[nodiscard]] std::size_t links() const { return members[0].chain.links(); }
};

/// Indices into Scene::pendulums and its members.
struct MemberId {
  std::size_t pendulum = 0;
  std::size_t member = 0;
  auto operator<=>(const MemberId&) const = default;
};

struct Pair {
  MemberId a;
  MemberId b;
  bool operator==(const Pair&) const = default;
};

enum class Transition { none, fade, write };

/// When something is on screen, in video seconds, counted from a pair's parting if one is named.
struct Timing {
  double from = 0;
  double to = INFINITY;
  std::optional<Pair> after_parting;
  Transition enter = Transition::none;
  Transition exit = Transition::none;
  double transition = 0.5;
  Location where;
};

struct Title {
  Text text;
  double size = 0;
  Color color;
  Timing timing;
  std::optional<Vec2> position;
  /// What a caption says in a subtitle file, if not its text.
  std::optional<std::string> subtitle;
};

/// Laid out at the foot of the frame, where a title is at its head.
using Caption = Title;

struct Quantity {
  enum class Kind { theta, omega, x, y, energy, kinetic, potential, time, separation };
  Kind kind = Kind::time;
  std::size_t link = 0;
  bool degrees = false;
};

struct Readout {
  Quantity quantity;
  Pair of;
  Text label;
  int digits = 1;
  double size = 0;
  Color color;
  Timing timing;
  std::optional<Vec2> position;
};

struct Annotation {
  enum class Kind { angle, length, mass, velocity };
  Kind kind = Kind::angle;
  MemberId of;
  std::size_t link = 0;
  Text label;
  double size = 0;
  Color color;
  Timing timing;
};

struct Plot {
  enum class Kind { time, phase, separation, energy, poincare };
  Kind kind = Kind::time;
  std::vector<MemberId> of;
  Quantity x;
  std::vector<Quantity> y;
  /// A Poincaré section is taken as this angle rises through zero, or else once each period of the drive.
  std::optional<Quantity> section;
  bool wrap = false;
  std::optional<Range> x_range;
  std::optional<Range> y_range;
  double sim_from = 0;
  Text label;
  Timing timing;
  std::optional<Place> place;
};

/// A moment marked on every plot against time.
struct Marker {
  double sim_at = 0;
  std::optional<Pair> after_parting;
  Text label;
  Color color;
  Location where;
};

/// A grid of starts of one pendulum's chain, each a cell of colour.
struct Map {
  enum class Kind { flip, angles, divergence };
  struct Axis {
    Quantity quantity;
    Range range;
  };
  Kind kind = Kind::flip;
  MemberId of;
  Axis x;
  Axis y;
  Size cells;
  Colormap colormap = Colormap::ember;
  std::vector<MemberId> marks;
  Text label;
  Location where;
  std::optional<Place> place;
};

/// What a camera looks at. What is left out is chosen to fit all that can be reached.
struct Shot {
  struct Follow {
    MemberId of;
    std::size_t bob = 0;
  };
  std::optional<Vec2> center;
  std::optional<Follow> follow;
  std::optional<double> height;
  double zoom = 1;
};

struct Camera {
  struct Move {
    double at = 0;
    double ease = 0;
    Shot shot;
  };
  Shot shot;
  std::vector<Move> moves;
};

struct Panel {
  std::vector<std::size_t> pendulums;
  Camera camera;
  Text label;
  std::optional<Place> place;
};

struct Arrangement {
  std::optional<int> columns;
  bool legend = false;
  bool same_scale = true;
  /// The share of the room that plots and maps get.
  std::optional<double> plot_share;
};

struct Font {
  std::string family;
  std::filesystem::path file;
  Location where;
};

struct Video {
  Size size{1920, 1080};
  Location size_where;
  FrameRate rate;
  Color background;
  std::optional<int> quality;
  /// The share of a frame's time for which the shutter is open.
  double motion_blur = 0;
  std::filesystem::path audio;
  Location audio_where;

  /// Pixels in a point.
  [[nodiscard]] double unit() const { return std::min(size.width, size.height) / 1080.0; }
};

struct GoldenSettings {
  std::vector<double> times;
  Location times_where;
  std::optional<Size> size;
  std::optional<int> tolerance;
};

struct Scene {
  std::filesystem::path file;
  /// Identifies the file's values with the overrides applied, whatever its layout and comments.
  std::string fingerprint;
  double duration = 0;
  Location duration_where;
  double hold = 0;
  Timeline timeline;
  Video video;
  Theme theme;
  Font font;
  std::optional<double> step;
  Location step_where;

  std::vector<Pendulum> pendulums;
  /// The pairs whose parting is of interest.
  std::vector<Pair> pairs;
  std::vector<Panel> panels;
  Arrangement arrangement;
  Title title;
  std::vector<Caption> captions;
  std::vector<Readout> readouts;
  std::vector<Annotation> annotations;
  std::vector<Plot> plots;
  std::vector<Marker> markers;
  std::vector<Map> maps;
  GoldenSettings golden;
  std::vector<Diagnostic> warnings;

  [[nodiscard]] const Member& member(MemberId id) const { return pendulums[id.pendulum].members[id.member]; }
  /// "a", or "fan.12" for one of several.
  [[nodiscard]] std::string name_of(MemberId id) const;
  [[nodiscard]] std::int64_t frame_count() const { return video.rate.nearest_frame(duration + hold); }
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

/// Two tips this far apart have visibly parted: about a bob's radius, when the pendulum fills the frame.
[[nodiscard]] double parting_distance(const Scene& scene, const Pair& pair);

}  // namespace pendula
