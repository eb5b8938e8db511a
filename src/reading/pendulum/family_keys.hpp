#pragma once

// The keys of sweeps and ensembles.

#include "keys/common_keys.hpp"
#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

struct SweepKeys {
  Section section{.name = "sweep",
                  .header = "`[pendulum.sweep]`",
                  .example = "vary = \"theta1_deg\"\nrange = [90, 100]\ncount = 10"};
  Key<std::string> vary{section,
                        "vary",
                        "`theta1_deg`, `theta1_rad`, `omega1_deg`, `omega1_rad`, `length1`, `mass1`, "
                        "`center1`, `inertia1`, `dry_friction1` or `joint_damping1` (for any link), "
                        "`gravity`, `damping`, `quadratic_drag`, "
                        "`torque`, `shake_x`, `shake_y` or `frequency_hz`. With `coordinates`, any "
                        "parameter or starting value.",
                        {.required = true}};
  Key<std::vector<double>> range{section, "range", "The first and last value."};
  Key<int> count{section,
                 "count",
                 "How many pendulums there are. More than 1000 can be plotted, but not drawn.",
                 {.otherwise = "required with `range`", .bounds = {2, limits::swept}}};
  Key<std::vector<double>> values{
      section, "values", "Every value, in place of `range` and `count`.", {.rival = "range"}};
  Key<double> energy{section,
                     "energy",
                     "The total energy that every member starts with, or that of the pendulum's own start. "
                     "`physics.energy_zero` says what it counts from.",
                     {.otherwise = "each its own", .unit = "J", .words = "start"}};
  Key<std::string> solve{section,
                         "solve",
                         "The starting velocity that Pendula adjusts to give each member that energy.",
                         {.fallback = "omega1"}};
  Key<Colormap> colormap = colormap_key(section, "The colours from first to last.");
};

/// Each kind of system adds the keys of the spread.
struct EnsembleKeys {
  Section section{
      .name = "ensemble", .header = "`[pendulum.ensemble]`", .example = "count = 50\nspread_deg = [0, 0.1]"};
  Key<int> count{section,
                 "count",
                 "How many members there are. More than 100 are drawn as light.",
                 {.required = true, .bounds = {2, limits::members}}};
  Key<Ensemble::Show> show{section,
                           "show",
                           "What is drawn of each member.",
                           {.fallback = Ensemble::Show::rods, .words = "rods tips both"}};
  Key<Colormap> colormap = colormap_key(section, "The colours from first to last.");
  Key<double> exposure{section,
                       "exposure",
                       "Multiplies the automatic exposure of the light.",
                       {.fallback = 1, .bounds = {0.001, 1000}, .role = KeyRole::look}};
};

/// What a sweep varies, and its value in each member.
struct Sweep {
  Quantity setting;
  std::vector<double> values;
};

/// These take a pendulum that has just the member which its own keys give.
[[nodiscard]] Sweep read_sweep(const Table& table, const Pendulum& pendulum);
[[nodiscard]] Ensemble read_ensemble(const Table& table, const Pendulum& pendulum);

/// The coordinate whose rate is set to give every member of a sweep the same energy.
[[nodiscard]] std::size_t read_solved(const Table& sweep, std::size_t pendulum, const Scene& scene);

/// For a pendulum whose own colours are given.
void warn_of_idle_colormap(const Table& sweep, const Table& ensemble);

void describe_family(const Pendulum& pendulum, Facts& facts);

}  // namespace pendula
