#include "reading/systems/chain/chain_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "physics/chain/chain_system.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

std::vector<double> in_degrees(std::span<const double> radians) {
  std::vector<double> degrees(radians.size());
  std::ranges::transform(radians, degrees.begin(), [](double value) { return value / radians_per_degree; });
  return degrees;
}

}  // namespace

AngleKeys::AngleKeys(Section& section, const std::string& stem, const std::string& help,
                     std::string_view otherwise, bool rates)
    : degrees(section, stem + "_deg", help,
              {.otherwise = otherwise, .unit = rates ? "°/s" : "°", .per_link = true}),
      radians(section, stem + "_rad", "The same in radians.",
              {.unit = rates ? "rad/s" : "rad", .rival = stem + "_deg", .per_link = true}) {}

std::optional<std::vector<double>> AngleKeys::read(const Table& table, std::size_t links) const {
  if (auto values = table.given(radians, for_links(links))) return values;
  auto values = table.given(degrees, for_links(links));
  if (!values) return values;
  if (table.mentions_pi(degrees))
    table.warn(degrees, "has pi in it, but is in degrees", fmt::format("did you mean '{}'?", radians.name()));
  for (double& value : *values) value *= radians_per_degree;
  return values;
}

void ChainKeys::refuse_other_count(const Table& table, std::string_view missing) const {
  table.fail(
      lengths_,
      fmt::format("has another number of links than the pendulum that this is like, so give its {} too",
                  missing));
}

std::vector<double> ChainKeys::per_link(const Table& table, const std::optional<std::vector<double>>& given,
                                        const std::vector<double>& handed_on, std::size_t links,
                                        std::string_view name, double usual) const {
  if (given) return *given;
  if (std::ranges::all_of(handed_on, [&](double value) { return value == usual; }))
    return std::vector(links, usual);
  if (handed_on.size() != links) refuse_other_count(table, name);
  return handed_on;
}

void ChainKeys::check_string(const Table& table, const Chain& chain) const {
  if (chain.links() > 1)
    table.fail(links_,
               fmt::format(R"(is "string", which can have only one link, and this has {})", chain.links()),
               R"(use "point", or one length)");
  if (chain.linear())
    table.fail(model_, R"(is "small-angle", in which no string can go slack)", R"(use links = "point")");
  if (chain.has_bodies())
    table.fail(chain.centers.empty() ? inertias_ : centers_,
               "cannot be given for a string, which has no mass of its own");
}

SystemPtr ChainKeys::read_system(const Table& table, const System* like, double gravity) const {
  Chain chain = like != nullptr ? *chain_of(*like) : Chain{};
  if (like == nullptr) table.require(lengths_);
  chain.lengths = table.given(lengths_).value_or(chain.lengths);
  const std::size_t links = chain.links();
  if (links < 1 || links > limits::links)
    table.fail(lengths_, fmt::format("must have from 1 to {} links, not {}", limits::links, links));
  chain.masses = per_link(table, table.given(masses_, for_links(links)), chain.masses, links, "masses", 1);
  chain.kind = table.given(links_).value_or(chain.kind);
  chain.model = table.given(model_).value_or(chain.model);
  chain.forces.get<Gravity>() = {gravity};
  forces_.read(table, chain.forces);

  const auto read_list = [&](const Key<std::vector<double>>& key, std::vector<double>& list) {
    list = table.given(key, for_links(links)).value_or(list);
    if (!list.empty() && list.size() != links) refuse_other_count(table, key.name());
  };
  read_list(centers_, chain.centers);
  read_list(inertias_, chain.inertias);
  read_list(forces_.joint_damping, chain.forces.get<JointFriction>().damping);
  read_list(dry_friction_, chain.dry_friction);
  if (std::ranges::all_of(chain.dry_friction, [](double torque) { return torque == 0; }))
    chain.dry_friction.clear();
  if (chain.kind == LinkKind::string) check_string(table, chain);
  for (std::size_t i = 0; table.has(centers_) && i < links; ++i) {
    if (chain.center_share(i) > 5)
      table.warn(centers_, fmt::format("puts the mass of link {} far past its end", i + 1),
                 "it is in metres");
  }
  return chain_system(std::move(chain));
}

State ChainKeys::read_start(const Table& table, const System& system, const HandedStart& handed) const {
  const std::size_t links = system.coordinate_count();
  const auto angles = angles_.read(table, links);
  if (!angles && handed.coordinates.empty())
    table.fail("needs its starting angles: 'angles_deg' or 'angles_rad'");
  State start = per_link(table, angles, handed.coordinates, links, "angles", 0);
  if (table.has(angles_.radians) &&
      std::ranges::any_of(start, [](double angle) { return std::abs(angle) > 2 * pi + 1; }))
    table.warn(angles_.radians, "is more than a whole turn in radians", "did you mean 'angles_deg'?");
  for (const double rate :
       per_link(table, velocities_.read(table, links), handed.rates, links, "velocities", 0))
    start.push_back(rate);

  const auto nudge = nudge_.read(table, links);
  for (std::size_t i = 0; nudge && i < links; ++i) {
    const double nudged = start[i] + (*nudge)[i];
    if ((*nudge)[i] != 0 && nudged == start[i])
      table.warn(nudge_.in_use(table),
                 "is too small to change the angle in a double, which has about 16 digits, so it is lost");
    start[i] = nudged;
  }
  return start;
}

MeasuredColumns ChainKeys::read_columns(const Table& measured, const System& system) const {
  using Form = MeasuredColumns::Form;
  const std::size_t links = system.coordinate_count();
  if (const auto pairs = measured.given(measured_points_, for_links(links))) {
    if (std::ranges::any_of(*pairs, [](const Names& pair) { return pair.size() != 2; }))
      measured.fail(measured_points_, R"(needs an x and a y for each link, as in [["col2", "col3"]])");
    return {Form::points, &static_cast<const KeySpec&>(measured_points_), nullptr, *pairs};
  }
  for (const Key<Names>* key : {&measured_rates_, &measured_degree_rates_, &measured_accelerations_}) {
    const auto texts = measured.given(*key);
    if (!texts) continue;
    if (links > 1 || texts->size() != 1)
      measured.fail(*key, "takes one column, for a pendulum of one link",
                    "the angles of several links cannot be found from such measurements alone");
    return {.form = key == &measured_accelerations_ ? Form::accelerations : Form::rates,
            .key = &static_cast<const KeySpec&>(*key),
            .other_unit = &static_cast<const KeySpec&>(key == &measured_rates_ ? measured_degree_rates_
                                                                               : measured_rates_),
            .texts = {*texts},
            .in_degrees = {key == &measured_degree_rates_}};
  }
  const bool degrees = measured.has(measured_degrees_);
  const Key<Names>& key = degrees ? measured_degrees_ : measured_radians_;
  const KeySpec& other = degrees ? measured_radians_ : measured_degrees_;
  if (!measured.has(key))
    measured.fail("needs 'angles_rad', 'angles_deg', 'points', 'velocities_rad' or 'accelerations'");
  MeasuredColumns columns{degrees ? Form::degrees : Form::radians, &static_cast<const KeySpec&>(key), &other};
  const Names texts = measured.given(key, for_links(links)).value();
  if (texts.size() != links)
    measured.fail(key, fmt::format("needs one column for each of the {} lengths", links));
  for (const std::string& text : texts) columns.texts.push_back({text});
  return columns;
}

std::vector<double> ChainKeys::read_spread(const Table& ensemble, const System& system) const {
  const auto spread = spread_.read(ensemble, system.coordinate_count());
  if (!spread) ensemble.fail("needs the spread of its starting angles: 'spread_deg' or 'spread_rad'");
  return *spread;
}

void ChainKeys::check_swept(const Table& sweep, const KeySpec& vary, const System& system,
                            const Quantity& setting) const {
  const Chain& chain = *chain_of(system);
  if (setting.name() == "frequency_hz" && !chain.driven())
    sweep.fail(vary, "is \"frequency_hz\", but the pendulum has no drive", "give it a 'torque' or a 'shake'");
  if (setting.name().starts_with("shake") && chain.forces.get<Shake>().rate == 0)
    sweep.fail(vary, fmt::format("is \"{}\", but the pendulum has no 'shake'", setting.name()));
}

void ChainKeys::review(const Table& table, const Pendulum& pendulum) const {
  const Chain& chain = *chain_of(pendulum.system());
  const std::span<const double> start = pendulum.members[0].start;
  const auto angles = start.first(chain.links());
  const auto vertical = [](double angle) {
    return std::abs(std::remainder(angle, pi)) < 1e-15 * std::abs(angle) || angle == 0;
  };
  if (pendulum.method != Method::exact && !chain.has_events() && !chain.driven() && !chain.linear() &&
      chain.gravity() > 0 && std::ranges::all_of(angles, vertical) &&
      std::ranges::all_of(start.last(chain.links()), [](double rate) { return rate == 0; }) &&
      std::ranges::any_of(angles, [](double angle) { return std::cos(angle) < 0; })) {
    table.warn(angles_.in_use(table),
               "is exactly balanced upright, so it will not move until rounding topples it",
               "tilt it a little");
  }
}

void ChainKeys::describe(const Pendulum& pendulum, Facts& facts) const {
  const Chain& chain = *chain_of(pendulum.system());
  const std::span<const double> start = pendulum.members[0].start;
  facts.add(lengths_, chain.lengths);
  facts.add(masses_, chain.masses);
  facts.add(centers_, chain.centers.empty() ? std::nullopt : std::optional(chain.centers));
  facts.add(inertias_, chain.inertias.empty() ? std::nullopt : std::optional(chain.inertias));
  facts.add(angles_.degrees, in_degrees(start.first(chain.links())));
  facts.add(velocities_.degrees, in_degrees(start.last(chain.links())));
  facts.add(dry_friction_, chain.dry_friction.empty() ? std::nullopt : std::optional(chain.dry_friction));
  facts.add(links_, chain.kind);
  facts.add(model_, chain.model);
  forces_.describe(chain.forces, facts);
  if (pendulum.ensemble) facts.add(spread_.radians, pendulum.ensemble->spread);
}

std::map<std::string, std::vector<double>> ChainKeys::resolved_lists(const Member& member) const {
  const Chain& chain = *chain_of(*member.system);
  std::vector<double> angles = in_degrees(std::span(member.start).first(chain.links()));
  for (double& angle : angles) angle = std::round(angle * 1e9) / 1e9;
  return {{lengths_.name(), chain.lengths}, {masses_.name(), chain.masses}, {angles_.degrees.name(), angles}};
}

}  // namespace pendula
