#include "physics/typed/typed_system.hpp"

#include <algorithm>
#include <numbers>

#include "base/fingerprint.hpp"
#include "physics/events/event_system.hpp"
#include "physics/instant.hpp"
#include "physics/taylor/flow.hpp"
#include "physics/typed/breakdown.hpp"
#include "physics/typed/linear/regulator.hpp"
#include "physics/typed/linear/small_swings.hpp"
#include "physics/typed/typed_mechanism.hpp"
#include "physics/typed/typed_poses.hpp"
#include "physics/typed/typed_steps.hpp"
#include "physics/typed/typed_structure.hpp"
#include "physics/typed/typed_watch.hpp"
#include "physics/typed/typical_motion.hpp"

namespace pendula {
namespace {

/// The start, and the values, from which a family of systems takes its sizes.
struct TypedOrigin {
  TypedOrigin(TypedValues its_values, State its_start)
      : values(std::move(its_values)), start(std::move(its_start)) {}

  TypedValues values;
  State start;
  std::string key = fingerprint(values.model->key, values.constants, start);
  Lazy<TypicalMotion> typical;
};

class TypedSystem final : public System,
                          public Energetics,
                          public TaylorSeries,
                          public Bodies,
                          public Hazards {
 public:
  TypedSystem(TypedValues its_values, std::shared_ptr<const Structure> structure,
              std::shared_ptr<const TypedOrigin> origin)
      : values(std::move(its_values)), structure_(std::move(structure)), origin_(std::move(origin)) {}

  const TypedValues values;

  static const TypedSystem& of(const System& system) {
    return static_cast<const TypedSystem&>(system.alone());
  }

  [[nodiscard]] std::string key() const override { return fingerprint(origin_->key, values.constants); }
  [[nodiscard]] const Structure& structure() const override { return *structure_; }

  [[nodiscard]] double parameter(std::size_t index) const override { return values.constants[index]; }
  [[nodiscard]] SystemPtr with(std::span<const Assignment> assignments) const override {
    TypedValues changed = values;
    for (const auto& [index, value] : assignments) changed.constants[index] = value;
    set_gains(changed);
    return std::make_shared<const TypedSystem>(std::move(changed), structure_, origin_);
  }
  static void set_gains(TypedValues& values) {
    if (!values.model->apparatus.regulator) return;
    const std::vector<double> gains = find_regulator(values).gains;
    std::ranges::copy(gains, values.constants.end() - std::ssize(gains));
  }

  [[nodiscard]] State written_start() const override { return Evaluation(values, Routine::start).all(); }
  [[nodiscard]] SystemPtr started_at(const State& start) const override {
    return std::make_shared<const TypedSystem>(values, structure_,
                                               std::make_shared<const TypedOrigin>(values, start));
  }
  void complete(State& state, double time) const override { complete_state(values, state, time); }

  void place(const double* coordinates, double time, Vec3* points) const override {
    Evaluation places(values, Routine::places);
    places.at({coordinates, layout().coordinates}, time);
    points[0] = {};
    for (std::size_t bob = 0; bob < bob_count(); ++bob) points[bob + 1] = places.point(3 * bob);
  }
  [[nodiscard]] std::vector<Vec3> velocities(const State& state, double time) const override {
    Evaluation found(values, Routine::velocities);
    found.at(state, time);
    std::vector<Vec3> all(bob_count() + 1);
    for (std::size_t bob = 0; bob < bob_count(); ++bob) all[bob + 1] = found.point(3 * bob);
    return all;
  }
  void pose_rows(const StateRows& rows, BobPose* poses) const override {
    run_on_rows(values.model->program(Routine::poses), rows, layout().coordinates,
                [&](const Evaluator& evaluator, std::size_t lane, std::size_t member) {
                  assemble_poses(
                      structure_->bobs, [&](std::size_t output) { return evaluator.output(output)[lane]; },
                      poses + member, rows.count);
                });
  }
  /// Calls use(evaluator, lane, member) for each of the states, of which the program needs the first
  /// `numbers`.
  template <class Use>
  void run_on_rows(const Program& program, const StateRows& rows, std::size_t numbers, const Use& use) const {
    Evaluator evaluator(program, std::min(rows.count, typed_block));
    std::fill_n(evaluator.input(layout().time()), evaluator.width(), rows.time);
    for (std::size_t first = 0; first < rows.count; first += evaluator.width()) {
      const std::size_t count = std::min(evaluator.width(), rows.count - first);
      if (first == 0 || rows.systems.size() > 1)
        set_constants(evaluator, layout(), constants_in(rows.systems), first, count);
      for (std::size_t i = 0; i < numbers; ++i)
        std::copy_n(rows.values + i * rows.stride + first, count, evaluator.input(i));
      evaluator.run();
      for (std::size_t lane = 0; lane < count; ++lane) use(evaluator, lane, first + lane);
    }
  }
  [[nodiscard]] State dragged(State start, std::size_t bob, const Ray& target) const override {
    return dragged_start(values, std::move(start), bob, target);
  }
  [[nodiscard]] double reach() const override { return sizes().reach; }
  [[nodiscard]] bool knows_its_region() const override { return false; }

  [[nodiscard]] double fall_seconds() const override {
    const auto [mass, pull] = mass_and_weight();
    if (pull > 0 && mass > 0) return std::sqrt(reach() * mass / pull);
    for (const NormalMode& mode : normal_modes()) {
      if (mode.frequency > 0) return 1 / mode.frequency;
    }
    return INFINITY;
  }
  [[nodiscard]] Drive drive() const override {
    std::vector<double> waves = Evaluation(values, Routine::frequencies).all();
    for (double& wave : waves) wave = std::abs(wave);
    std::erase(waves, 0);
    Drive found{.acts = !waves.empty() || !values.model->only_waves_of_time, .may_act = !conservative()};
    if (waves.empty()) return found;
    const auto [slowest, fastest] = std::ranges::minmax(waves);
    found.fastest = fastest;
    const auto is_harmonic = [base = slowest](double wave) {
      return std::abs(std::remainder(wave, base)) < 1e-12 * wave;
    };
    if (values.model->only_waves_of_time && std::ranges::all_of(waves, is_harmonic)) found.repeats = slowest;
    return found;
  }
  [[nodiscard]] Accelerator accelerator() const override {
    const auto found = std::make_shared<Evaluation>(values, Routine::accelerations);
    return [found, model = values.model](const double* state, double time, double* accelerations) {
      found->at({state, model->layout.free()}, time);
      for (std::size_t i = 0; i < model->layout.coordinates; ++i) accelerations[i] = (*found)[i];
    };
  }
  void advance(Scheme scheme, StepRange steps, double* state, double* history) const override {
    advance_typed(*values.model, constants_in({}), true, scheme, steps, {state, 1, 1}, history,
                  InstructionSet::scalar);
  }
  /// With Kahan's summation.
  void advance_compensated(double step, StepRange steps, double* state, double* lost) const override {
    FreeStepper stepper(values);
    for (std::int64_t k = steps.first; k < steps.first + steps.count; ++k) {
      const Evaluation& added =
          stepper.increments({state, layout().free()}, static_cast<double>(k) * step, step);
      for (std::size_t i = 0; i < layout().free(); ++i) {
        const double wanted = added[i] + lost[i];
        const double sum = state[i] + wanted;
        lost[i] = wanted - (sum - state[i]);
        state[i] = sum;
      }
    }
  }
  [[nodiscard]] bool steps_beside(const System& other) const override {
    return System::steps_beside(other) && of(other).values.model == values.model;
  }
  void advance_rows(std::span<const SystemPtr> systems, Scheme scheme, StepRange steps, Rows rows,
                    double* history, InstructionSet set) const override {
    advance_typed(*values.model, constants_in(systems), systems.size() == 1, scheme, steps, rows, history,
                  set);
  }

  [[nodiscard]] std::vector<NormalMode> normal_modes() const override {
    // First-order variables take part in a swing, and the search for modes would hold them still.
    return layout().second_order == layout().coordinates && swings() ? swings()->modes
                                                                     : std::vector<NormalMode>();
  }
  [[nodiscard]] std::optional<Controller> controller() const override {
    return values.model->apparatus.regulator ? std::optional(find_regulator(values)) : std::nullopt;
  }

  [[nodiscard]] const Energetics* energetics() const override {
    return equations().has_energy ? this : nullptr;
  }
  [[nodiscard]] Energy energy(std::span<const double> state, double time) const override {
    Evaluation found(values, Routine::energy);
    found.at(state, time);
    return {found[0], found[1]};
  }
  [[nodiscard]] std::vector<double> momenta(const State& state, double time) const override {
    return Evaluation(values, Routine::momenta).at(state, time).all();
  }
  [[nodiscard]] bool conservative() const override { return equations().power == Graph::zero; }
  [[nodiscard]] double power(std::span<const double> state, double time) const override {
    return Evaluation(values, Routine::power).at(state, time)[0];
  }
  [[nodiscard]] double dissipation(std::span<const double> state, double time) const override {
    return Evaluation(values, Routine::dissipation).at(state, time)[0];
  }
  [[nodiscard]] double energy_scale() const override { return sizes().energy; }
  [[nodiscard]] double resting_potential() const override {
    return swings() ? energy(swings()->rest, 0).potential : sizes().least_potential;
  }
  [[nodiscard]] double weight() const override { return mass_and_weight().second; }
  /// For one angle, the highest of its potential over a turn.
  [[nodiscard]] std::optional<double> turning_energy() const override {
    if (layout().coordinates > 1 || !equations().is_periodic[0] ||
        (equations().graph[equations().potential].tags & tag::time) != 0)
      return std::nullopt;
    return turning_energy_([&] {
      Evaluation found(values, Routine::energy);
      double most = -INFINITY;
      double top = 0;
      for (const double spacing :
           {std::numbers::pi / 64, std::numbers::pi / 4096, std::numbers::pi / 262144}) {
        for (int i = -64, middle = 0; i <= 64; ++i) {
          const double angle = top + (i - middle) * spacing;
          if (!(found.at(std::array{angle, 0.0}, 0)[1] > most)) continue;
          std::tie(most, top, middle) = std::tuple(found[1], angle, i);
        }
      }
      return most;
    });
  }

  [[nodiscard]] const TaylorSeries* taylor_series() const override {
    return values.model->roughness ? nullptr : this;
  }
  [[nodiscard]] Flow flow() const override {
    Flow made{.graph = equations().graph, .coordinates = layout().coordinates};
    const std::vector<NodeId> rates = values.model->flow();
    for (std::size_t i = 0; i < rates.size(); ++i) made.variables.push_back({equations().state[i], rates[i]});
    made.variables.push_back({equations().time, Graph::one});
    for (std::size_t i = 0; i < values.constants.size(); ++i)
      made.constants.push_back(made.graph.input(layout().constant(i), 0));
    return made;
  }
  [[nodiscard]] std::vector<double> flow_constants() const override { return values.constants; }

  [[nodiscard]] const Bodies* bodies() const override { return this; }
  [[nodiscard]] std::vector<Loads> loads(const State& state, const Rates& rates, double time) const override {
    Evaluation found(values, Routine::loads);
    found.at(state, time, rates.accelerations);
    const std::vector<Vec3> places = points(state, time);
    std::vector<Loads> all(bob_count());
    for (std::size_t bob = 0; bob < all.size(); ++bob)
      all[bob] = {.center = places[bob + 1],
                  .acceleration = found.point(5 * bob),
                  .weight = Vec2{0, -found[5 * bob + 4]},
                  .mass = found[5 * bob + 3]};
    return all;
  }

  [[nodiscard]] std::unique_ptr<Mechanism> mechanism() const override { return typed_mechanism(values); }

  [[nodiscard]] const Hazards* hazards() const override { return this; }
  [[nodiscard]] const Roughness* roughness() const override {
    return values.model->roughness ? &*values.model->roughness : nullptr;
  }
  void look_ahead(const State& state, Span span, const Monitor& monitor) const override {
    const auto regulator = controller();
    if (regulator && regulator->fault && regulator->fault->severity == Severity::error) {
      // A plant with no inertia is better told of in its own words.
      TypedValues open = values;
      std::fill(open.constants.end() - std::ssize(regulator->gains), open.constants.end(), 0);
      check_start(open, state, span.from);
      throw Breakdown(span.from, regulator->fault->where, regulator->fault->message,
                      regulator->fault->remedy);
    }
    check_start(values, state, span.from);
    if (span.to > span.from) follow_carefully(values, state, span, {}, monitor);
  }
  [[nodiscard]] std::unique_ptr<Watch> watch(double step, const State& start,
                                             std::int64_t first_step) const override {
    return typed_watch(values, step, start, first_step, typical().sizes, energy_scale());
  }

 private:
  [[nodiscard]] const Equations& equations() const { return values.model->equations; }
  [[nodiscard]] const InputLayout& layout() const { return values.model->layout; }
  [[nodiscard]] const TypicalMotion& typical() const {
    return origin_->typical([&] {
      const SystemPtr first = std::make_shared<const TypedSystem>(origin_->values, structure_, origin_);
      return typical_motion(origin_->values, origin_->start,
                            equations().events.empty() ? nullptr : with_events(first).get());
    });
  }
  [[nodiscard]] const TypedSizes& sizes() const {
    return sizes_([&] { return sizes_in(typical(), values); });
  }
  [[nodiscard]] const std::optional<SmallSwings>& swings() const {
    return swings_([&] {
      const double repeats = drive().repeats;
      return small_swings(values, origin_->start, repeats > 0 ? 2 * std::numbers::pi / repeats : 0);
    });
  }
  [[nodiscard]] std::pair<double, double> mass_and_weight() const {
    std::pair<double, double> sums;
    for (const Loads& bob : loads(origin_->start, {}, 0))
      sums = {sums.first + bob.mass, sums.second - bob.weight.y};
    return sums;
  }

  /// Of one system for each member, or else of this one.
  [[nodiscard]] ConstantsOf constants_in(std::span<const SystemPtr> systems) const {
    return [this, systems](std::size_t member) -> const std::vector<double>& {
      return (systems.size() > 1 ? of(*systems[member]) : *this).values.constants;
    };
  }

  std::shared_ptr<const Structure> structure_;
  std::shared_ptr<const TypedOrigin> origin_;
  Lazy<TypedSizes> sizes_;
  Lazy<std::optional<SmallSwings>> swings_;
  Lazy<double> turning_energy_;
};

Observable observable_of(const TypedModel& model, Variable variable, NodeId node) {
  const auto compiled = std::make_shared<Lazy<Program>>();
  const auto program_of = [compiled, node](const TypedSystem& system) -> const Program& {
    return (*compiled)([&] { return system.values.model->program_for({&node, 1}); });
  };
  const Tags tags = model.equations.graph[node].tags;
  Observable made{std::move(variable), [=](const Probe& probe) {
                    const TypedSystem& system = TypedSystem::of(probe.now.system);
                    const State inputs = (tags & (tag::rate | tag::acceleration)) != 0
                                             ? probe.now.state()
                                             : probe.now.coordinates();
                    const Rates rates = (tags & tag::acceleration) != 0 ? probe.now.rates() : Rates();
                    return Evaluation(system.values, program_of(system))
                        .at(inputs, probe.now.time, rates.accelerations)[0];
                  }};
  if ((tags & tag::acceleration) != 0) return made;
  made.of_rows = [=](const StateRows& rows, Vec2 /*pivot*/, double* found) {
    const TypedSystem& system = TypedSystem::of(*rows.systems[0]);
    system.run_on_rows(program_of(system), rows, system.state_size(),
                       [&](const Evaluator& evaluator, std::size_t lane, std::size_t member) {
                         found[member] = evaluator.output(0)[lane];
                       });
  };
  return made;
}

}  // namespace

SystemPtr typed_system(Apparatus apparatus, double gravity) {
  TypedValues values{std::make_shared<const TypedModel>(std::move(apparatus))};
  for (const auto& entry : values.model->apparatus.parameters)
    values.constants.push_back(evaluate(entry.second.text).value());
  values.constants.push_back(gravity);
  values.constants.resize(values.model->layout.constants);
  TypedSystem::set_gains(values);
  const State start = Evaluation(values, Routine::start).all();
  auto structure =
      std::make_shared<const Structure>(typed_structure(values, start, [&](Variable variable, NodeId node) {
        return observable_of(*values.model, std::move(variable), node);
      }));
  const SystemPtr smooth = std::make_shared<const TypedSystem>(
      values, std::move(structure), std::make_shared<const TypedOrigin>(values, start));
  return values.model->apparatus.events.empty() ? smooth : with_events(smooth);
}

const Apparatus* apparatus_of(const System& system) {
  const auto* own = dynamic_cast<const TypedSystem*>(&system.alone());
  return own != nullptr ? &own->values.model->apparatus : nullptr;
}

const std::vector<std::string>& unused_parameters(const System& system) {
  return TypedSystem::of(system).values.model->equations.unused_parameters;
}

}  // namespace pendula
