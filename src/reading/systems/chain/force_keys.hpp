#pragma once

#include <numbers>
#include <optional>
#include <string_view>
#include <vector>

#include "keys/common_keys.hpp"
#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "physics/chain/forces.hpp"

namespace pendula {

inline Key<double> phase_key(Section& section) {
  return {section,
          "phase_deg",
          "The phase at time 0. With -90 the drive is a sine.",
          {.fallback = 0, .unit = "°"}};
}

struct TorqueKeys {
  Section section{
      .name = "torque", .header = "`[pendulum.torque]`", .example = "amplitude = 1\nfrequency_hz = 0.5"};
  Key<double> amplitude{section,
                        "amplitude",
                        "The torque is amplitude · cos(2π · frequency_hz · t + phase).",
                        {.required = true, .unit = "N·m"}};
  Key<double> frequency{section,
                        "frequency_hz",
                        "Cycles per simulated second. With 0 the torque is steady.",
                        {.required = true, .bounds = not_negative, .unit = "Hz"}};
  Key<double> phase = phase_key(section);

  [[nodiscard]] Torque read(const Table& table) const {
    return {table[amplitude], 2 * std::numbers::pi * table[frequency], table[phase] * radians_per_degree};
  }
};

struct ShakeKeys {
  Section section{
      .name = "shake", .header = "`[pendulum.shake]`", .example = "amplitude = [0, 0.1]\nfrequency_hz = 1"};
  Key<Vec2> amplitude{section,
                      "amplitude",
                      "`[x, y]`. The pivot is moved by amplitude · cos(2π · frequency_hz · t + phase).",
                      {.required = true, .unit = "m"}};
  Key<double> frequency{section,
                        "frequency_hz",
                        "Cycles per simulated second.",
                        {.required = true, .bounds = positive, .unit = "Hz"}};
  Key<double> phase = phase_key(section);

  [[nodiscard]] Shake read(const Table& table) const {
    return {table[amplitude], 2 * std::numbers::pi * table[frequency], table[phase] * radians_per_degree};
  }
};

/// The keys of a [[pendulum]] that set the forces on a chain, other than gravity.
struct ForceKeys {
  Section& section;
  Key<double> damping{section,
                      "damping",
                      "Drag: one link obeys θ'' + damping θ' + (g/L) sin θ = 0.",
                      {.fallback = Drag{}.damping, .bounds = not_negative, .unit = "1/s"}};
  Key<std::vector<double>> joint_damping{
      section,
      "joint_damping",
      "Friction in each joint. Its torque is proportional to how fast the two links turn against each other.",
      {.otherwise = "0 each", .bounds = not_negative, .unit = "N·m·s", .per_link = true}};
  Key<double> quadratic_drag{section,
                             "quadratic_drag",
                             "Air drag: each mass gets an acceleration of −|v| v times this.",
                             {.fallback = 0, .bounds = not_negative, .unit = "1/m"}};
  TableKey torque{section, "torque", keys_of<TorqueKeys>().section, "A periodic torque on the first link."};
  TableKey shake{section, "shake", keys_of<ShakeKeys>().section, "An oscillation of the pivot."};

  /// What the table leaves out stays as it is.
  void read(const Table& table, Forces& forces) const {
    if (const auto value = table.given(damping)) forces.get<Drag>() = {*value};
    if (const auto value = table.given(quadratic_drag)) forces.get<QuadraticDrag>() = {*value};
    if (const Table own = table.table(torque); own.present())
      forces.get<Torque>() = keys_of<TorqueKeys>().read(own);
    if (const Table own = table.table(shake); own.present())
      forces.get<Shake>() = keys_of<ShakeKeys>().read(own);
  }

  void describe(const Forces& forces, Facts& facts) const {
    facts.add(damping, forces.get<Drag>().damping);
    facts.add(quadratic_drag, forces.get<QuadraticDrag>().coefficient);
    const auto& friction = forces.get<JointFriction>();
    facts.add(joint_damping, friction.acts() ? std::optional(friction.damping) : std::nullopt);
    const auto add_drive = [&](const std::string& name, const auto& keys, const auto& drive) {
      const auto words =
          Facts::words(drive.amplitude, keys.amplitude) + " at " +
          Facts::words(drive.rate / (2 * std::numbers::pi), keys.frequency) +
          (drive.phase != 0 ? " and " + Facts::words(drive.phase / radians_per_degree, keys.phase) : "");
      facts.add(name, drive.acts() || drive.rate != 0 ? words : "none", "none");
    };
    add_drive("torque", keys_of<TorqueKeys>(), forces.get<Torque>());
    add_drive("shake", keys_of<ShakeKeys>(), forces.get<Shake>());
  }
};

}  // namespace pendula
