#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <algorithm>
#include <functional>
#include "keys/common_keys.hpp"
#include "keys/element_keys.hpp"
#include "reading/pendulum/family_keys.hpp"
#include "reading/pendulum/look_keys.hpp"
#include "reading/pendulum/measured_keys.hpp"
#include "reading/pendulum/uncertainty_keys.hpp"
#include "reading/systems/system_keys.hpp"

namespace pendula {

// The keys of [physics] and [[pendulum]].

constexpr Bounds step_lengths{positive.low, limits::seconds};
constexpr std::string_view methods = "rk4 euler semi-implicit-euler exact taylor";

struct PhysicsKeys {
  Section section{"physics", "`[physics]`"};
  Key<double> gravity{section,
                      "gravity",
                      "The acceleration of a free fall. It may be 0.",
                      {.fallback = standard_gravity, .bounds = not_negative, .unit = "m/s²"}};
  Key<double> step{section,
                   "step",
                   "The time step of the simulation. Pendula chooses one that is fine enough for every "
                   "pendulum with no step of its own.",
                   {.otherwise = "automatic", .bounds = step_lengths, .unit = "s"}};
  Key<Method> method{section,
                     "method",
                     "The integrator. `\"taylor\"` chooses its own steps, and is the fastest for maps. "
                     "`\"exact\"` ignores `step`.",
                     {.fallback = Method::rk4, .words = methods}};
  Key<double> tolerance{section,
                        "tolerance",
                        "The error of each step of `method = \"taylor\"`.",
                        {.fallback = 1e-9, .bounds = {1e-16, 1e-3}}};
  Key<double> energy_zero{
      section,
      "energy_zero",
      "Where the potential energy is zero: hanging straight down, at the pivot's level, or at a height.",
      {.otherwise = "`\"pivot\"`, but `\"hanging\"` in the picture of a scene with energy bars",
       .unit = "m",
       .words = "hanging pivot"}};
};

struct ModeKeys {
  Section section{.name = "mode", .header = "`[pendulum.mode]`", .example = "number = 1\namplitude_deg = 10"};
  Key<int> number{section,
                  "number",
                  "Which normal mode, from 1 for the slowest.",
                  {.required = true, .bounds = {1, limits::links}}};
  Key<double> amplitude{section,
                        "amplitude_deg",
                        "The starting angle of the link that swings widest.",
                        {.otherwise = "required", .unit = "°"}};
  Key<double> size{section,
                   "amplitude",
                   "The same in radians, or in the unit of a coordinate that is no angle.",
                   {.rival = "amplitude_deg"}};
};

struct PendulumKeys {
  Section section{
      .name = "pendulum", .header = "`[[pendulum]]`", .example = "lengths = [1, 1]\nangles_deg = [100, 60]"};
  MeasuredKeys of_measured;
  EnsembleKeys of_ensemble;
  Key<std::string> name{section,
                        "name",
                        "What the rest of the scene, commands and CSV files call it.",
                        {.otherwise = "its number, from 1"}};
  Key<std::string> like{
      section,
      "like",
      "Another pendulum to copy the physics from. What this one is given itself replaces what is copied.",
      {.refers = Refers::pendulum}};
  /// In the order of system_kinds().
  std::vector<std::unique_ptr<SystemKeys>> kinds = declare_kinds();
  TableKey mode{section,
                "mode",
                keys_of<ModeKeys>().section,
                "A start in a normal mode, in place of the angles.",
                Type::table,
                {.rival = names_of(&SystemKeys::StartKeys::coordinates)}};
  Key<std::string> start_from{section,
                              "start_from",
                              "Another pendulum, whose starting angles and velocities this one takes.",
                              {.rival = names_of(&SystemKeys::StartKeys::coordinates) +
                                        names_of(&SystemKeys::StartKeys::rates) + "mode",
                               .refers = Refers::pendulum}};
  TableKey measured{section,
                    "measured",
                    of_measured.section,
                    "A file that its motion is read from.",
                    Type::table,
                    {.rival = static_cast<const KeySpec&>(start_from).rival + " start_from " +
                              names_of(&SystemKeys::StartKeys::others) + "sweep ensemble method step"}};
  TableKey uncertainty{section,
                       "uncertainty",
                       keys_of<UncertaintyKeys>().section,
                       "How well its values were measured. A fit adds the effect of those that it does not "
                       "vary to its errors.",
                       Type::table,
                       {.rival = "measured"}};
  Key<Vec2> pivot{
      section, "pivot", "The point `[x, y]` that it hangs from.", {.fallback = Vec2{}, .unit = "m"}};
  Key<double> gravity{section,
                      "gravity",
                      "Its own gravity.",
                      {.otherwise = "that of `[physics]`", .bounds = not_negative, .unit = "m/s²"}};
  Key<Method> method{section,
                     "method",
                     "The method of integration.",
                     {.otherwise = "that of `[physics]`", .words = methods}};
  Key<double> step{
      section,
      "step",
      "A time step for this pendulum alone. Its motion then does not depend on what else is in the scene.",
      {.otherwise = "that of `[physics]`", .bounds = step_lengths, .unit = "s"}};
  Key<Color> color{section, "color", "One colour for all bobs."};
  Key<std::vector<Color>> colors{section,
                                 "colors",
                                 "One colour for each bob, in place of `color`.",
                                 {.otherwise = "from the palette", .rival = "color", .per_link = true}};
  Key<bool> visible{
      section, "visible", "With false it is only simulated, for plots and maps.", {.fallback = true}};
  TextKeys label{section, "label"};
  TimingKeys timing{section};
  Key<double> opacity = opacity_key(section);
  TableKey style{section,         "style",
                 style_section(), "How its pivot, rods and bobs are drawn.",
                 Type::table,     {.role = KeyRole::look}};
  TableKey trail{section,         "trail",
                 trail_section(), "The paths that its bobs leave.",
                 Type::table,     {.role = KeyRole::look}};
  TableKey sweep{section, "sweep", keys_of<SweepKeys>().section, "Copies that differ in one value."};
  TableKey ensemble{
      section,     "ensemble",        of_ensemble.section, "Copies whose starting angles are spread evenly.",
      Type::table, {.rival = "sweep"}};

  /// Whether a pendulum that is like another has that one's value for this key, unless it gives its own.
  [[nodiscard]] bool follows_like(const KeySpec& key) const {
    const std::array<std::reference_wrapper<const KeySpec>, 4> of_all_kinds{pivot, gravity, method, step};
    return key.kind ? !key.name.starts_with("nudge")
                    : std::ranges::any_of(of_all_kinds, [&](const KeySpec& one) { return &one == &key; });
  }

  [[nodiscard]] LookTables look(const Table& table) const { return {table.table(style), table.table(trail)}; }

 private:
  [[nodiscard]] std::vector<std::unique_ptr<SystemKeys>> declare_kinds() {
    std::vector<std::unique_ptr<SystemKeys>> all;
    for (const SystemKind& kind : system_kinds()) {
      const std::array hosts{&section, &of_measured.section, &of_ensemble.section};
      const std::array before{hosts[0]->keys.size(), hosts[1]->keys.size(), hosts[2]->keys.size()};
      all.push_back(kind({*hosts[0], *hosts[1], *hosts[2]}));
      for (std::size_t host = 0; host < hosts.size(); ++host) {
        for (std::size_t i = before[host]; i < hosts[host]->keys.size(); ++i)
          hosts[host]->keys[i].kind = all.size() - 1;
      }
    }
    return all;
  }
  /// Those of every kind, each with a space after it.
  [[nodiscard]] std::string names_of(std::string SystemKeys::StartKeys::*part) const {
    std::string names;
    for (const auto& kind : kinds) names += kind->start_keys().*part + " ";
    return names;
  }
};

[[nodiscard]] inline const PendulumKeys& pendulum_keys() { return keys_of<PendulumKeys>(); }

[[nodiscard]] inline const SystemKeys& kind_keys(const Pendulum& pendulum) {
  return *pendulum_keys().kinds[pendulum.kind];
}

}  // namespace pendula
