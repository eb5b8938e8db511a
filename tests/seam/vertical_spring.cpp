// A mass on a vertical spring: a kind of system that is no chain, and that no file of the program knows.
// Linked into the command line, it shows that the seam is enough. See tests/cli/test_seam.py.

#include <algorithm>
#include <cmath>

#include "base/fingerprint.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/systems/system_keys.hpp"

namespace pendula {
namespace {

struct CoilNumbers {
  double rest_length;
  double stiffness;
  double gravity;
};

constexpr std::array coil_parameters{&CoilNumbers::rest_length, &CoilNumbers::stiffness,
                                     &CoilNumbers::gravity};

Structure coil_structure(bool has_energy) {
  using Sign = Parameter::Sign;
  Structure made{.state = {{"depth", {}, "𝑑", "m", "", "𝑑", Variable::Role::coordinate},
                           {"sinking", {}, "𝑢", "m/s", "", "𝑢", Variable::Role::rate}},
                 .bobs = {{"mass", 0, Bob::Hanger::coil}},
                 .parameters = {{{"coil", {}, "𝐿", "m"}, Sign::above_zero, "coil", {{0, 1, 0}}},
                                {{"stiffness", {}, "𝑘", "N/m"}, Sign::above_zero, "stiffness", {{1, 0, -2}}},
                                {{"gravity", {}, "𝑔", "m/s²"}, Sign::from_zero, "gravity", {{0, 1, -2}}}}};
  add_usual_observables(made, has_energy);
  return made;
}

/// Its mass is 1 kg, and its one coordinate is the depth of that below the pivot.
class VerticalSpring final : public System, public Energetics {
 public:
  VerticalSpring(CoilNumbers its_numbers, bool offers) : numbers(its_numbers), makes_offers(offers) {}

  const CoilNumbers numbers;
  const bool makes_offers;

  [[nodiscard]] std::string key() const override {
    return fingerprint(std::string_view("coil"), numbers, makes_offers);
  }
  [[nodiscard]] const Structure& structure() const override {
    static const std::array both{coil_structure(false), coil_structure(true)};
    return both[makes_offers ? 1 : 0];
  }

  [[nodiscard]] double parameter(std::size_t index) const override { return numbers.*coil_parameters[index]; }
  [[nodiscard]] SystemPtr with(std::span<const Assignment> assignments) const override {
    CoilNumbers changed = numbers;
    for (const auto& [index, value] : assignments) changed.*coil_parameters[index] = value;
    return std::make_shared<VerticalSpring>(changed, makes_offers);
  }

  void place(const double* coordinates, double /*time*/, Vec3* places) const override {
    places[0] = {};
    places[1] = Vec2{0, -coordinates[0]};
  }
  [[nodiscard]] std::vector<Vec3> velocities(const State& state, double /*time*/) const override {
    return {{}, Vec2{0, -state[1]}};
  }
  [[nodiscard]] State dragged(State start, std::size_t /*bob*/, const Ray& target) const override {
    return {-target.through.y, start[1]};
  }
  [[nodiscard]] double reach() const override { return 2 * resting_depth(); }
  [[nodiscard]] WorldBox region(const State& start, bool any_energy) const override {
    if (any_energy) return System::region(start, true);
    const double amplitude = std::hypot(start[0] - resting_depth(), start[1] * fall_seconds());
    return {{-0.1, -resting_depth() - amplitude}, {0.1, std::max(0.0, amplitude - resting_depth())}};
  }

  [[nodiscard]] double fall_seconds() const override { return 1 / std::sqrt(numbers.stiffness); }
  [[nodiscard]] Accelerator accelerator() const override {
    return [this](const double* state, double, double* accelerations) { accelerations[0] = pull(state[0]); };
  }
  void advance(Scheme scheme, StepRange steps, double* state, double* history) const override {
    const double h = scheme.step;
    for (std::int64_t step = 0; step < steps.count; ++step) {
      const Vec2 now{state[0], state[1]};
      const auto slope = [&](Vec2 at) { return Vec2{at.y, pull(at.x)}; };
      const Vec2 k1 = slope(now);
      const Vec2 k2 = slope(now + h / 2 * k1);
      const Vec2 k3 = slope(now + h / 2 * k2);
      const Vec2 k4 = slope(now + h * k3);
      Vec2 next = now + (scheme.method == Method::rk4 ? h / 6 * (k1 + 2 * k2 + 2 * k3 + k4) : h * k1);
      if (scheme.method == Method::semi_implicit_euler) next.x = now.x + h * next.y;
      state[0] = next.x;
      state[1] = next.y;
      if (history != nullptr) std::copy_n(state, 2, history + 2 * step);
    }
  }

  [[nodiscard]] std::vector<NormalMode> normal_modes() const override {
    if (!makes_offers) return {};
    return {{1 / fall_seconds(), {1}}};
  }
  [[nodiscard]] const Energetics* energetics() const override { return makes_offers ? this : nullptr; }
  [[nodiscard]] Energy energy(std::span<const double> state, double /*time*/) const override {
    const double stretch = state[0] - numbers.rest_length;
    return {state[1] * state[1] / 2, numbers.stiffness * stretch * stretch / 2 - numbers.gravity * state[0]};
  }
  [[nodiscard]] std::vector<double> momenta(const State& state, double /*time*/) const override {
    return {state[1]};
  }
  [[nodiscard]] bool conservative() const override { return true; }
  [[nodiscard]] double power(std::span<const double> /*state*/, double /*time*/) const override { return 0; }
  [[nodiscard]] double energy_scale() const override { return numbers.stiffness * reach() * reach() / 8; }
  [[nodiscard]] double resting_potential() const override {
    return energy(State{resting_depth(), 0}, 0).potential;
  }
  [[nodiscard]] double weight() const override { return numbers.gravity; }

 private:
  [[nodiscard]] double resting_depth() const {
    return numbers.rest_length + numbers.gravity / numbers.stiffness;
  }
  [[nodiscard]] double pull(double depth) const {
    return numbers.gravity - numbers.stiffness * (depth - numbers.rest_length);
  }
};

class VerticalSpringKeys final : public SystemKeys {
 public:
  explicit VerticalSpringKeys(const SystemSections& sections) : sections_(sections) {}

  [[nodiscard]] const KeySpec& leading_key() const override { return coil_; }
  [[nodiscard]] StartKeys start_keys() const override { return {depth_.name(), sinking_.name()}; }

  [[nodiscard]] SystemPtr read_system(const Table& table, const System* like, double gravity) const override {
    const VerticalSpring usual({1, stiffness_.fallback(), gravity}, offers_.fallback());
    const auto& base = like != nullptr ? dynamic_cast<const VerticalSpring&>(*like) : usual;
    return std::make_shared<VerticalSpring>(
        CoilNumbers{table.given(coil_).value_or(base.numbers.rest_length),
                    table.given(stiffness_).value_or(base.numbers.stiffness), gravity},
        table.given(offers_).value_or(base.makes_offers));
  }
  [[nodiscard]] State read_start(const Table& table, const System& /*system*/,
                                 const HandedStart& handed) const override {
    return {table.has(depth_) || handed.coordinates.empty() ? table[depth_] : handed.coordinates[0],
            table.given(sinking_).value_or(handed.rates.empty() ? 0 : handed.rates[0])};
  }
  [[nodiscard]] MeasuredColumns read_columns(const Table& measured, const System& /*system*/) const override {
    return {.key = &static_cast<const KeySpec&>(column_), .texts = {{measured[column_]}}};
  }
  [[nodiscard]] std::vector<double> read_spread(const Table& ensemble,
                                                const System& /*system*/) const override {
    return {ensemble[spread_]};
  }

  void describe(const Pendulum& pendulum, Facts& facts) const override {
    facts.add(coil_, pendulum.system().parameter(0));
    facts.add(stiffness_, pendulum.system().parameter(1));
    facts.add(depth_, pendulum.members[0].start[0]);
    facts.add(sinking_, pendulum.members[0].start[1]);
    if (pendulum.ensemble) facts.add(spread_, pendulum.ensemble->spread[0]);
  }
  void write_start(SceneText& text, const KeyPath& table, const Structure& /*structure*/, const State& start,
                   bool with_rates) const override {
    set_key(text, below(table, depth_.name()), literal_of(start[0]));
    if (with_rates) set_key(text, below(table, sinking_.name()), literal_of(start[1]));
  }

 private:
  SystemSections sections_;
  Key<double> coil_{
      sections_.pendulum, "coil", "The spring's length at rest.", {.bounds = positive, .unit = "m"}};
  Key<double> stiffness_{
      sections_.pendulum, "stiffness", "Its stiffness.", {.fallback = 10, .bounds = positive, .unit = "N/m"}};
  Key<double> depth_{sections_.pendulum, "depth", "How far below the pivot the mass starts.", {.unit = "m"}};
  Key<double> sinking_{sections_.pendulum, "sinking", "How fast it starts downward.", {.unit = "m/s"}};
  Key<bool> offers_{
      sections_.pendulum, "offers", "Whether it offers its energy and its mode.", {.fallback = true}};
  Key<std::string> column_{sections_.measured, "depth", "The depth."};
  Key<double> spread_{sections_.ensemble, "spread_m", "Of the depth.", {.unit = "m"}};
};

[[maybe_unused]] const SystemKind& registered_spring = system_kinds().emplace_back(
    [](const SystemSections& sections) { return std::make_unique<VerticalSpringKeys>(sections); });

}  // namespace
}  // namespace pendula
