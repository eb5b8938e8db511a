#pragma once

#include "keys/common_keys.hpp"
#include "keys/names.hpp"
#include "physics/chain/chain.hpp"
#include "reading/systems/chain/force_keys.hpp"
#include "reading/systems/system_keys.hpp"

namespace pendula {

/// For a list that has one value for each link.
[[nodiscard]] inline Narrowed for_links(std::size_t links) {
  return {.items = links, .meaning = "one for each of the lengths"};
}

/// One angle or rate for each link, under `stem`_deg or `stem`_rad.
struct AngleKeys {
  Key<std::vector<double>> degrees;
  Key<std::vector<double>> radians;

  AngleKeys(Section& section, const std::string& stem, const std::string& help, std::string_view otherwise,
            bool rates = false);

  /// In radians.
  [[nodiscard]] std::optional<std::vector<double>> read(const Table& table, std::size_t links) const;
  [[nodiscard]] const KeySpec& in_use(const Table& table) const {
    return table.has(radians) ? radians : degrees;
  }
  [[nodiscard]] std::string names() const { return degrees.name() + " " + radians.name(); }
};

/// A chain of links. chain_keys.cpp reads these keys, and chain_edits.cpp writes them.
class ChainKeys final : public SystemKeys {
 public:
  explicit ChainKeys(const SystemSections& sections) : sections_(sections) {}

  [[nodiscard]] const KeySpec& leading_key() const override { return lengths_; }
  [[nodiscard]] StartKeys start_keys() const override {
    return {angles_.names(), velocities_.names(), nudge_.names() + " " + model_.name()};
  }

  [[nodiscard]] SystemPtr read_system(const Table& table, const System* like, double gravity) const override;
  [[nodiscard]] State read_start(const Table& table, const System& system,
                                 const HandedStart& handed) const override;
  [[nodiscard]] MeasuredColumns read_columns(const Table& measured, const System& system) const override;
  [[nodiscard]] std::vector<double> read_spread(const Table& ensemble, const System& system) const override;
  void check_swept(const Table& sweep, const KeySpec& vary, const System& system,
                   const Quantity& setting) const override;
  void review(const Table& table, const Pendulum& pendulum) const override;

  void describe(const Pendulum& pendulum, Facts& facts) const override;
  [[nodiscard]] std::map<std::string, std::vector<double>> resolved_lists(
      const Member& member) const override;

  void write_start(SceneText& text, const KeyPath& table, const Structure& structure, const State& start,
                   bool with_rates) const override;
  void write_coordinate(SceneText& text, const KeyPath& table, const Structure& structure, State start,
                        std::size_t index, double value) const override;
  void write_nudge(SceneText& text, const KeyPath& table, const Structure& structure,
                   const State& start) const override;
  void write_fitted_start(SceneText& text, const KeyPath& table, const Member& fitted) const override;
  void write_parameter(SceneText& text, const KeyPath& table, const System& system,
                       std::size_t index) const override;
  void write_bob_count(SceneText& text, const KeyPath& table, const Pendulum& pendulum,
                       std::size_t count) const override;

 private:
  [[noreturn]] void refuse_other_count(const Table& table, std::string_view missing) const;
  /// One value for each link: those given, or else those handed on, if they fit or are all the usual one.
  [[nodiscard]] std::vector<double> per_link(const Table& table,
                                             const std::optional<std::vector<double>>& given,
                                             const std::vector<double>& handed_on, std::size_t links,
                                             std::string_view name, double usual) const;
  void check_string(const Table& table, const Chain& chain) const;
  /// What is added to the angle that is written for a link.
  [[nodiscard]] double written_nudge(const SceneText& text, const KeyPath& table, std::size_t link) const;

  SystemSections sections_;

  Key<std::vector<double>> lengths_{sections_.pendulum,
                                    "lengths",
                                    "The links' lengths in metres, from the pivot down.",
                                    {.required = true, .bounds = positive, .unit = "m", .per_link = true}};
  Key<std::vector<double>> masses_{
      sections_.pendulum,
      "masses",
      "The links' masses.",
      {.otherwise = "1 each", .bounds = positive, .unit = "kg", .per_link = true}};
  Key<std::vector<double>> centers_{
      sections_.pendulum,
      "centers",
      "From each link's upper joint to its centre of mass. With these, or "
      "`inertias`, links are drawn as bars.",
      {.otherwise = "as `links` has them", .bounds = positive, .unit = "m", .per_link = true}};
  Key<std::vector<double>> inertias_{
      sections_.pendulum,
      "inertias",
      "Each link's moment of inertia about its centre of mass.",
      {.otherwise = "as `links` has them", .bounds = not_negative, .unit = "kg·m²", .per_link = true}};
  AngleKeys angles_{sections_.pendulum, "angles", "Each link's angle from straight down, counter-clockwise.",
                    "required"};
  AngleKeys velocities_{sections_.pendulum, "velocities", "Each link's angular velocity.", "0 each", true};
  AngleKeys nudge_{sections_.pendulum, "nudge", "Added to the angles.", "0 each"};
  Key<LinkKind> links_{
      sections_.pendulum,
      "links",
      "A point mass on a massless rod, a uniform rod, or for one link a string, which can go slack.",
      {.fallback = LinkKind::point, .words = "point rod string"}};
  Key<ModelKind> model_{sections_.pendulum,
                        "model",
                        "The equations as they are, or linearised about hanging straight down.",
                        {.fallback = ModelKind::full, .words = "full small-angle"}};
  ForceKeys forces_{sections_.pendulum};

  Key<std::vector<double>> dry_friction_{
      sections_.pendulum,
      "dry_friction",
      "Friction in each joint whose torque does not depend on the speed. It can hold the joint still.",
      {.otherwise = "0 each", .bounds = not_negative, .unit = "N·m", .per_link = true}};
  Key<Names> measured_radians_{sections_.measured,
                               "angles_rad",
                               "Each link's angle from straight down, counter-clockwise.",
                               {.otherwise = "required", .unit = "rad"}};
  Key<Names> measured_degrees_{
      sections_.measured, "angles_deg", "The same in degrees.", {.unit = "°", .rival = "angles_rad"}};
  Key<std::vector<Names>> measured_points_{
      sections_.measured,
      "points",
      "Each link's end `[x, y]` from the pivot, with y up and in any unit, in place of the angles.",
      {.rival = "angles_rad angles_deg"}};
  Key<Names> measured_rates_{
      sections_.measured,
      "velocities_rad",
      "The angular velocity of a single link, as a gyroscope gives it, in place of its angle.",
      {.unit = "rad/s", .rival = "angles_rad angles_deg points"}};
  Key<Names> measured_degree_rates_{sections_.measured,
                                    "velocities_deg",
                                    "The same in degrees.",
                                    {.unit = "°/s", .rival = "angles_rad angles_deg points velocities_rad"}};
  Key<Names> measured_accelerations_{
      sections_.measured,
      "accelerations",
      "The acceleration of a single link's end along its path, without gravity, as a phone gives it.",
      {.unit = "m/s²", .rival = "angles_rad angles_deg points velocities_rad velocities_deg"}};

  AngleKeys spread_{sections_.ensemble, "spread", "Member i of n starts at angles + spread · i / (n - 1).",
                    "required"};
};

}  // namespace pendula
