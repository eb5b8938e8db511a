#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "base/lazy.hpp"
#include "physics/energy.hpp"
#include "physics/hermite.hpp"

namespace pendula {

/// The state stopped being finite.
struct Diverged : std::runtime_error {
  explicit Diverged(double when) : std::runtime_error("the motion stopped being finite"), time(when) {}
  double time;
};

/// What stepping from time 0 leaves, as plain numbers.
struct Integration {
  struct Summary {
    std::int64_t steps = 0;
    std::int64_t stride = 1;
    double energy_error = 0;
  };

  Summary summary;
  /// In turn, one for every `stride` steps. The Taylor method keeps its nodes instead: see TaylorLanes.
  std::vector<double> states;
};

/// From states in turn, one for each step, that were found some other way.
[[nodiscard]] Integration integration_of(const Stepping& stepping, std::vector<double> states);

/// Steps from time 0, and can go on from where it stopped.
class Integrator {
 public:
  Integrator(const Stepping& stepping, const State& start);

  [[nodiscard]] bool is_past(double end) const;
  /// Integrates up to an `end` that it is not past, or throws Diverged. Past `most_bytes`, only every few
  /// states are kept and the rest are stepped to again on demand, which changes no bit of a sample. After an
  /// exception it is of no use.
  void advance_to(double end, std::size_t most_bytes, const Monitor& monitor);

  [[nodiscard]] const Integration& result() const& { return result_; }
  [[nodiscard]] Integration result() && { return std::move(result_); }

 private:
  void advance_adaptively(std::int64_t steps, const Monitor& monitor);

  Stepping stepping_;
  EnergyLedger ledger_;
  State last_;
  Integration result_;
};

/// One pendulum's motion from time 0, which can be sampled at any time up to its end. Past that, a sample
/// throws std::out_of_range.
class Trajectory {
 public:
  /// See Integrator.
  Trajectory(Stepping stepping, const State& start, double end, std::size_t most_bytes = 8 << 20,
             const Monitor& monitor = {});
  Trajectory(Stepping stepping, std::shared_ptr<const Integration> integration)
      : stepping_(std::move(stepping)), integration_(std::move(integration)) {}
  /// See integration_of().
  Trajectory(const Stepping& stepping, std::vector<double> states)
      : Trajectory(stepping,
                   std::make_shared<const Integration>(integration_of(stepping, std::move(states)))) {}

  /// A motion that does not come from stepping this system: a measured one, or a part of a larger system's.
  struct Given {
    std::function<std::vector<double>(double time)> coordinates;
    std::function<State(double time)> state;
    std::function<Rates(double time)> rates;
    double energy_error = 0;
    double end = INFINITY;
  };
  /// The step then only says how finely it can change.
  Trajectory(Stepping stepping, Given given) : stepping_(std::move(stepping)), given_(std::move(given)) {}

  [[nodiscard]] const Stepping& stepping() const { return stepping_; }
  [[nodiscard]] const System& system() const { return *stepping_.system; }
  /// See EnergyLedger.
  [[nodiscard]] double energy_error() const {
    return integration_ ? integration_->summary.energy_error : given_.energy_error;
  }

  [[nodiscard]] double end() const;

  [[nodiscard]] State state_at(double time) const;
  /// The coordinates of state_at(), at less cost. See System::placing_size().
  [[nodiscard]] std::vector<double> coordinates_at(double time) const;
  /// The first `width` numbers of state_at() for each time in turn. It is quickest for times in order.
  [[nodiscard]] std::vector<double> states_at(std::span<const double> times, std::size_t width) const;
  [[nodiscard]] Rates rates_at(double time) const;
  [[nodiscard]] std::vector<Vec3> points_at(double time) const {
    return system().points(coordinates_at(time), time);
  }

  /// Calls visit(the steps taken, the state) from the start to the end.
  void for_each_step(const std::function<void(std::int64_t, const State&)>& visit) const;

  /// What measures/history.hpp has found of the whole motion, each when it was first asked for.
  struct History {
    Lazy<std::vector<double>> heats;
    Lazy<std::vector<double>> swing_ends;
  };
  [[nodiscard]] const History& history() const { return *history_; }

 private:
  /// The states before and after step `index`, side by side, in `spare` if they were not kept.
  const double* around(std::int64_t index, std::vector<double>& spare) const;
  [[nodiscard]] State adaptive_state_at(double time) const;
  [[nodiscard]] StepTime step_at(double time) const;

  Stepping stepping_;
  std::shared_ptr<const Integration> integration_;
  Given given_;
  std::shared_ptr<const History> history_ = std::make_shared<History>();
};

/// Of a system that has a System::whole(), from the motion of that whole.
[[nodiscard]] Trajectory part_of(const std::shared_ptr<const Trajectory>& whole, const SystemPtr& part);

}  // namespace pendula
