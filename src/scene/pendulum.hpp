#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "physics/stepping.hpp"
#include "scene/color/colormap.hpp"
#include "scene/color/colors.hpp"
#include "scene/member_id.hpp"
#include "scene/quantities/quantity.hpp"
#include "scene/range.hpp"
#include "scene/timing.hpp"
#include "shapes/styled_text.hpp"

namespace pendula {

struct Style {
  bool show_pivot = true;
  bool show_rods = true;
  bool show_bobs = true;
  bool show_trail = true;
  double pivot_radius = 0;
  double bob_radius = 0;
  double rod_width = 0;
  Color pivot_color;
  /// Without one, rods take their bob's colour.
  std::optional<Color> rod_color;
  double glow = 0;
  double shading = 0;
  bool size_by_mass = false;
  /// Copies at past times: how many, and the simulated seconds between them.
  int strobe = 0;
  double strobe_interval = 0;
  double strobe_opacity = 0;
};

/// What a trail's colours show.
struct TrailColoring {
  /// With none, its age.
  std::optional<Quantity> quantity;
  Colormap colormap;
  std::optional<Range> range;
  Location where;
};

struct Trail {
  std::vector<std::size_t> bobs;  // counted from 0
  double opacity = 0;
  double width = 0;
  double fade = 0;  // simulated seconds, or infinity
  std::optional<Color> color;
  double taper = 0;
  std::optional<TrailColoring> coloring;
  /// Whether it lies on the floor below its bob.
  bool on_floor = false;
};

/// One simulated system.
struct Member {
  int number = 0;
  SystemPtr system;
  State start;
  std::vector<Color> colors;
  /// Its value of what its sweep varies.
  double swept = 0;
  /// Whether its whole motion is computed and kept. Of a sweep that is only measured, a few stand for the
  /// rest.
  bool traced = true;
  /// The video times between which it is shown, if its sweep shows one member at a time.
  std::optional<Range> turn;
};

/// Starts spread evenly from `first`.
struct Ensemble {
  enum class Show { rods, tips, both };
  /// Larger ensembles are crowds, and are drawn as light.
  static constexpr int most_drawn_singly = 100;

  int count = 0;
  State first;
  /// For each coordinate, and perhaps then for each rate.
  std::vector<double> spread;
  Show show{};
  double exposure = 0;

  [[nodiscard]] State start_of(int member, const System& system) const;
};

/// A [[pendulum]] table.
struct Pendulum {
  std::string name;
  Text label;
  Location where;
  bool visible = true;
  /// The position among all the kinds of system of the one whose keys it is written in.
  std::size_t kind = 0;
  Vec2 pivot;
  Method method{};
  /// In place of the scene's.
  std::optional<double> step;
  /// It is 0 unless it takes the Taylor method.
  double tolerance = 0;
  /// One, or those of a sweep or small ensemble. For a crowd, the few that stand for it in checks and plots.
  std::vector<Member> members;
  std::optional<Ensemble> ensemble;
  /// What its sweep varies.
  std::optional<Quantity> swept;
  /// What to change, if the way that its measured file is read looks wrong. A fit that fails says so.
  std::string likely_fault;
  /// The standard errors of those of its parameters that have one.
  std::vector<Assignment> uncertainties;
  Colormap colormap;
  Style style;
  Trail trail;
  /// In metres, of a last bob that can collide.
  std::optional<double> tip_radius;
  /// The points beyond its bobs that elements which move with it need.
  double margin = 0;
  /// When it is on screen. It moves all the while.
  Timing timing;
  double opacity = 1;
  /// Whether a plot takes measures across its sweep.
  bool surveyed = false;
  /// How far plots need its motion, if that is past what the video shows.
  double sim_to = 0;

  /// That of its first member. The others differ from it only in their numbers.
  [[nodiscard]] const System& system() const { return *members[0].system; }
  [[nodiscard]] const Structure& structure() const { return system().structure(); }
  [[nodiscard]] std::size_t bob_count() const { return system().bob_count(); }
  /// With those of a crowd, which `members` does not all hold.
  [[nodiscard]] int member_count() const { return members.back().number + 1; }
  /// Its style's rods are then those bars.
  [[nodiscard]] bool has_only_bars() const {
    return std::ranges::all_of(structure().bobs,
                               [](const Bob& bob) { return bob.hanger == Bob::Hanger::bar; });
  }
  [[nodiscard]] bool is_measured() const { return system().recording() != nullptr; }
  /// Whether it moves as one with others.
  [[nodiscard]] bool is_joined() const { return system().whole() != nullptr; }
  [[nodiscard]] bool is_crowd() const { return ensemble && ensemble->count > Ensemble::most_drawn_singly; }
  /// Whether its motion is found step by step.
  [[nodiscard]] bool is_stepped() const { return method != Method::exact && !is_measured(); }
  [[nodiscard]] bool shows_colored_trail() const {
    return visible && !is_crowd() && style.show_trail && trail.coloring;
  }
};

}  // namespace pendula
