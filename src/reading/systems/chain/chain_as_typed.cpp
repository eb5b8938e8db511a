#include "reading/systems/chain/chain_as_typed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <numbers>
#include "base/error.hpp"
#include "base/text.hpp"
#include "physics/chain/chain_system.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/pendulum/pendulum_table.hpp"

namespace pendula {
namespace {

using Lines = std::vector<std::string>;

std::string inline_table(const Lines& entries) { return fmt::format("{{ {} }}", fmt::join(entries, ", ")); }

/// The expressions of one chain. Links are counted from 1, as their names are.
struct TypedChain {
  const Chain& chain;
  /// The name of what its sweep varies, which it needs even if that starts at zero.
  std::string swept;
  const Torque& torque = chain.forces.get<Torque>();
  const Shake& shake = chain.forces.get<Shake>();
  Lines parameters;

  std::string parameter(const std::string& name, double value) {
    if (const std::string entry = fmt::format("{} = {}", name, value);
        std::ranges::count(parameters, entry) == 0)
      parameters.push_back(entry);
    return name;
  }
  [[nodiscard]] bool needs(const std::string& name, double value) const {
    return value != 0 || name == swept;
  }
  std::string length(std::size_t link) {
    return parameter(fmt::format("length{}", link), chain.lengths[link - 1]);
  }
  std::string mass(std::size_t link) {
    return parameter(fmt::format("mass{}", link), chain.masses[link - 1]);
  }
  std::string center(std::size_t link) {
    return !chain.centers.empty() ? parameter(fmt::format("center{}", link), chain.center(link - 1))
                                  : length(link) + (chain.kind == LinkKind::rod ? " / 2" : "");
  }

  /// That of the torque sets the pace, if there is one.
  std::string frequency(double rate) {
    return parameter(torque.rate == 0 || rate == torque.rate ? "frequency_hz" : "shake_hz",
                     round_decimal(rate / (2 * std::numbers::pi)));
  }
  std::string phase(double rate, double start) {
    return fmt::format("2 * pi * {} * t{}", frequency(rate), start != 0 ? fmt::format(" + {}", start) : "");
  }

  /// How far the pivot moves along x or y. It is empty if it does not.
  std::string stroke(std::size_t axis) {
    const std::string name = axis == 0 ? "shake_x" : "shake_y";
    const double amplitude = axis == 0 ? shake.amplitude.x : shake.amplitude.y;
    return needs(name, amplitude) ? parameter(name, amplitude) : "";
  }
  std::string support(std::size_t axis) {
    return stroke(axis).empty() ? ""
                                : fmt::format("{} * cos({})", stroke(axis), phase(shake.rate, shake.phase));
  }
  bool is_shaken() { return !stroke(0).empty() || !stroke(1).empty(); }

  /// Along x or y, of the point that is `distance` down a link.
  std::string place(std::size_t link, const std::string& distance, std::size_t axis) {
    const std::string hinge = link == 1          ? support(axis)
                              : chain.has_bobs() ? fmt::format("{}{}", "xy"[axis], link - 1)
                                                 : place(link - 1, length(link - 1), axis);
    const std::string sign = hinge.empty() ? (axis == 0 ? "" : "-") : axis == 0 ? " + " : " - ";
    return fmt::format("{}{}{} * {}(theta{})", hinge, sign, distance, axis == 0 ? "sin" : "cos", link);
  }
  std::string point(std::size_t link, const std::string& distance) {
    return fmt::format(R"(["{}", "{}"])", place(link, distance, 0), place(link, distance, 1));
  }

  Lines bob(std::size_t link) {
    Lines entries{"at = " + point(link, center(link)), "mass = " + string_literal(mass(link))};
    if (link == 1 && is_shaken())
      entries.push_back(fmt::format(R"(anchor = ["{}", "{}"])", stroke(0).empty() ? "0" : support(0),
                                    stroke(1).empty() ? "0" : support(1)));
    if (chain.has_bobs()) return entries;
    if (!chain.inertias.empty() || chain.kind == LinkKind::rod) {
      entries.push_back(
          "inertia = " +
          string_literal(chain.inertias.empty()
                             ? fmt::format("{} * {}^2 / 12", mass(link), length(link))
                             : parameter(fmt::format("inertia{}", link), chain.inertia(link - 1))));
      entries.push_back(fmt::format(R"(angle = "theta{}")", link));
    }
    entries.emplace_back(R"(shape = "bar")");
    if (!chain.centers.empty() || chain.kind != LinkKind::rod)
      entries.push_back("end = " + point(link, length(link)));
    return entries;
  }

  /// A chain's drag goes by the velocities as seen from its pivot.
  std::string momentum_about_pivot(std::size_t link) {
    if (!is_shaken()) return fmt::format("p_theta{}", link);
    std::string moment = fmt::format("{} * {}", mass(link), center(link));
    for (std::size_t below = link + 1; below <= chain.links(); ++below)
      moment += fmt::format(" + {} * {}", mass(below), length(link));
    Lines along;
    for (const std::size_t axis : {0, 1}) {
      if (!stroke(axis).empty())
        along.push_back(fmt::format("{} * {}(theta{})", stroke(axis), axis == 0 ? "cos" : "sin", link));
    }
    return fmt::format("(p_theta{} + ({}) * ({}) * 2 * pi * {} * sin({}))", link, moment,
                       fmt::join(along, " + "), frequency(shake.rate), phase(shake.rate, shake.phase));
  }

  /// The torque of the friction in the joint above a link. It is empty if there is none.
  std::string friction(std::size_t link) {
    const std::vector<double>& all = chain.forces.get<JointFriction>().damping;
    const std::string name = fmt::format("joint_damping{}", link);
    const double value = link <= all.size() ? all[link - 1] : 0;
    if (!needs(name, value)) return "";
    return parameter(name, value) +
           (link == 1 ? " * theta1_dot" : fmt::format(" * (theta{}_dot - theta{}_dot)", link, link - 1));
  }

  /// The torque on a link of the air drag on one bob, for each unit of its coefficient.
  std::string air_drag(std::size_t link, std::size_t bob) {
    const auto arm = [&](std::size_t i) { return i < bob ? length(i) : center(i); };
    Lines speeds;
    for (std::size_t i = 1; i <= bob; ++i)
      speeds.push_back(fmt::format("{} * theta{}_dot{}", arm(i), i,
                                   i == link ? "" : fmt::format(" * cos(theta{} - theta{})", i, link)));
    return fmt::format("{} * speed{} * {} * ({})", mass(bob), bob, arm(link), fmt::join(speeds, " + "));
  }

  std::string force(std::size_t link) {
    std::string sum;
    const auto add = [&](bool adds, const std::string& term) {
      if (!term.empty()) sum += (sum.empty() ? (adds ? "" : "-") : adds ? " + " : " - ") + term;
    };
    if (link == 1 && needs("torque", torque.amplitude))
      add(true, fmt::format("{} * cos({})", parameter("torque", torque.amplitude),
                            phase(torque.rate, torque.phase)));
    if (const double damping = chain.forces.get<Drag>().damping; needs("damping", damping))
      add(false, parameter("damping", damping) + " * " + momentum_about_pivot(link));
    const double air = chain.forces.get<QuadraticDrag>().coefficient;
    for (std::size_t bob = link; needs("quadratic_drag", air) && bob <= chain.links(); ++bob)
      add(false, parameter("quadratic_drag", air) + " * " + air_drag(link, bob));
    add(false, friction(link));
    add(true, friction(link + 1));
    return sum;
  }
};

/// By the names of a typed chain's state, in degrees where that loses no digit.
std::string named_state(std::span<const double> values, std::size_t links, bool with_zeros = false) {
  Lines entries;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string name = fmt::format("theta{}{}", i % links + 1, i < links ? "" : "_dot");
    const double degrees = round_decimal(values[i] / radians_per_degree);
    if (values[i] != 0 || with_zeros)
      entries.push_back(degrees * radians_per_degree == values[i] ? fmt::format("{}_deg = {}", name, degrees)
                                                                  : fmt::format("{} = {}", name, values[i]));
  }
  return inline_table(entries.empty() ? Lines{"theta1 = 0"} : entries);
}

/// Of a chain's other names, those that the text uses.
Lines definitions_for(const std::string& text, std::size_t links) {
  Lines entries;
  for (const auto& [name, meaning] :
       {std::pair("omega", "theta{}_dot"), {"alpha", "theta{}_ddot"}, {"p", "p_theta{}"}}) {
    for (std::size_t link = 1; link <= links; ++link) {
      if (text.find(fmt::format("{}{}", name, link)) != std::string::npos)
        entries.push_back(
            fmt::format(R"({}{} = "{}")", name, link, fmt::format(fmt::runtime(meaning), link)));
    }
  }
  return entries;
}

void erase_keys_of_kind(SceneText& text, const KeyPath& table, const Section& section, std::size_t kind) {
  for (const KeySpec& key : section.keys) {
    if (key.kind == kind && text.find(below(table, key.name)) != nullptr) text.erase(below(table, key.name));
  }
}

}  // namespace

void write_as_typed(SceneText& text, const KeyPath& table, const Pendulum& pendulum, const Scene& scene) {
  const Chain* chain = chain_of(pendulum.system());
  if (chain == nullptr) return;
  const std::string_view obstacle =
      chain->linear()          ? R"(has model = "small-angle")"
      : pendulum.is_joined()   ? "has a spring or a collision"
      : pendulum.is_measured() ? "is measured"
      : chain->has_events()    ? "has a string or dry friction"
      : chain->forces.get<QuadraticDrag>().acts() && chain->forces.get<Shake>().acts()
          ? "has both 'quadratic_drag' and a 'shake'"
          : "";
  if (!obstacle.empty())
    throw InputError(pendulum.where,
                     fmt::format(R"(pendulum "{}" {}, so it cannot be written out as a typed one)",
                                 pendulum.name, obstacle));
  const std::size_t links = chain->links();
  const Node* like = text.find(below(table, "like"));
  const auto model = like != nullptr ? std::ranges::find(scene.pendulums, like->text, &Pendulum::name)
                                     : scene.pendulums.end();
  const Chain* inherited = model != scene.pendulums.end() ? chain_of(model->system()) : nullptr;
  TypedChain typed{*chain, pendulum.swept ? pendulum.swept->variable.name() : ""};
  Lines names;
  Lines forces;
  std::vector<Lines> bobs;
  for (std::size_t link = 1; link <= links; ++link) {
    names.push_back(fmt::format(R"("theta{}")", link));
    bobs.push_back(typed.bob(link));
  }
  for (std::size_t link = 1; link <= links; ++link) {
    const std::string force = typed.force(link);
    if (!force.empty() || (inherited != nullptr && !inherited->conservative()))
      forces.push_back(fmt::format(R"(theta{} = "{}")", link, force.empty() ? "0" : force));
  }
  const bool is_own = inherited == nullptr || *inherited != *chain || pendulum.swept;
  if (is_own) {
    text.set(below(table, "coordinates"), fmt::format("[{}]", fmt::join(names, ", ")));
    text.set(below(table, "parameters"), inline_table(typed.parameters));
  }
  set_key(text, below(table, "start"), named_state(pendulum.members[0].start, links, like != nullptr));
  if (const Lines definitions = definitions_for(text.text(), links); is_own && !definitions.empty())
    text.set(below(table, "define"), inline_table(definitions));
  if (is_own && !forces.empty()) text.set(below(table, "forces"), inline_table(forces));
  erase_keys_of_kind(text, table, pendulum_keys().section, pendulum.kind);
  for (const char* other_start : {"mode", "start_from"}) {
    if (text.find(below(table, other_start)) != nullptr) text.erase(below(table, other_start));
  }
  if (const KeyPath ensemble = below(table, "ensemble"); pendulum.ensemble) {
    text.set(below(ensemble, "spread"), named_state(pendulum.ensemble->spread, links));
    erase_keys_of_kind(text, ensemble, section_at(ensemble), pendulum.kind);
  }
  if (const auto& swept = pendulum.swept; swept && swept->is_rate())
    text.set(below(below(table, "sweep"), "vary"),
             fmt::format(R"("theta{}_dot{}")", swept->variable.coordinate + 1, swept->degrees ? "_deg" : ""));
  for (std::size_t i = 0; is_own && i < links; ++i) text.add_to_list(below(table, "bob"), bobs[i]);
}

}  // namespace pendula
