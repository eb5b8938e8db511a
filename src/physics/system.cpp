#include "physics/system.hpp"

#include <algorithm>
#include <cmath>
#include <typeinfo>
#include "physics/events/mechanism.hpp"
#include "physics/taylor/series_plan.hpp"

namespace pendula {

FitScale System::fit_scale(std::size_t index, const State& /*start*/) const {
  const double size = std::abs(parameter(index));
  return {size > 0 ? size : 1, structure().parameters[index].sign == Parameter::Sign::above_zero};
}

std::vector<std::string> System::keys_worth_fitting() const {
  std::vector<std::string> keys;
  for (const Parameter& one : structure().parameters) {
    if (!one.key.empty() && std::ranges::count(keys, one.key) == 0) keys.push_back(one.key);
  }
  return keys;
}

std::vector<Vec3> System::points(std::span<const double> coordinates, double time) const {
  std::vector<Vec3> all(bob_count() + 1);
  (coordinates.size() < placing_size() ? alone() : *this).place(coordinates.data(), time, all.data());
  return all;
}

void System::pose_rows(const StateRows& rows, BobPose* poses) const {
  const std::vector<Bob>& bobs = structure().bobs;
  std::vector<double> own(placing_size());
  std::vector<Vec3> places(bobs.size() + 1);
  for (std::size_t member = 0; member < rows.count; ++member) {
    for (std::size_t i = 0; i < own.size(); ++i) own[i] = rows.values[i * rows.stride + member];
    (rows.systems.size() > 1 ? rows.system_of(member) : *this).place(own.data(), rows.time, places.data());
    for (std::size_t bob = 0; bob < bobs.size(); ++bob)
      poses[bob * rows.count + member] = {places[bobs[bob].hangs_from], places[bob + 1], places[bob + 1]};
  }
}

std::vector<BobPose> System::poses(std::span<const double> coordinates, double time) const {
  std::vector<BobPose> all(bob_count());
  (coordinates.size() < placing_size() ? alone() : *this)
      .pose_rows({.values = coordinates.data(), .time = time}, all.data());
  return all;
}

std::unique_ptr<Mechanism> System::mechanism() const { return nullptr; }

WorldBox System::region(const State& /*start*/, bool /*any_energy*/) const {
  return {{-reach(), -reach()}, {reach(), reach()}};
}

void System::advance_compensated(double step, StepRange steps, double* state, double* /*lost*/) const {
  advance({step}, steps, state, nullptr);
}

bool System::steps_beside(const System& other) const {
  return typeid(*this) == typeid(other) && state_size() == other.state_size();
}

void System::advance_rows(std::span<const SystemPtr> systems, Scheme scheme, StepRange steps, Rows rows,
                          double* history, InstructionSet /*set*/) const {
  State state(state_size());
  std::vector<double> own(history != nullptr ? state.size() * steps.count : 0);
  for (std::size_t member = 0; member < rows.count; ++member) {
    for (std::size_t i = 0; i < state.size(); ++i) state[i] = rows.values[i * rows.stride + member];
    systems[std::min(member, systems.size() - 1)]->advance(scheme, steps, state.data(),
                                                           history != nullptr ? own.data() : nullptr);
    for (std::size_t i = 0; i < own.size(); ++i) history[i * rows.stride + member] = own[i];
    for (std::size_t i = 0; i < state.size(); ++i) rows.values[i * rows.stride + member] = state[i];
  }
}

State start_moved(State start, const System& from, const System& to) {
  const State before = from.written_start();
  const State after = to.written_start();
  for (std::size_t i = 0; i < after.size(); ++i) {
    // What was added to it, as by a nudge, stays.
    if (after[i] != before[i]) start[i] = after[i] + (start[i] - before[i]);
  }
  return start;
}

double typical_rate(const System& system, const State& start) {
  if (std::isfinite(system.fall_seconds())) return 1 / system.fall_seconds();
  double rate = system.drive().fastest;
  for (std::size_t i = system.coordinate_count(); i < std::min(2 * system.coordinate_count(), start.size());
       ++i)
    rate = std::max(rate, std::abs(start[i]));
  return rate > 0 ? rate : 1;
}

std::vector<double> accelerations(const System& system, const State& state, double time) {
  std::vector<double> all(system.coordinate_count());
  system.accelerator()(system.begun(state, time).data(), time, all.data());
  return all;
}

const std::shared_ptr<const SeriesPlan>& TaylorSeries::plan() const {
  std::call_once(planned_, [&] { plan_ = std::make_shared<const SeriesPlan>(flow()); });
  return plan_;
}

}  // namespace pendula
