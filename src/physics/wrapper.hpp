#pragma once

#include "physics/system.hpp"

namespace pendula {

/// A system that is another in all but where its motion comes from.
class Wrapper : public System {
 public:
  explicit Wrapper(SystemPtr inner) : inner_(std::move(inner)) {}

  [[nodiscard]] const System& alone() const override { return inner_->alone(); }
  [[nodiscard]] const Structure& structure() const override { return inner_->structure(); }
  [[nodiscard]] double parameter(std::size_t index) const override { return inner_->parameter(index); }
  /// Other values would not give that motion, so the result is on its own.
  [[nodiscard]] SystemPtr with(std::span<const Assignment> assignments) const override {
    return inner_->with(assignments);
  }
  void place(const double* coordinates, double time, Vec3* places) const override {
    inner_->place(coordinates, time, places);
  }
  [[nodiscard]] std::vector<Vec3> velocities(const State& state, double time) const override {
    return inner_->velocities(state, time);
  }
  void pose_rows(const StateRows& rows, BobPose* found) const override { inner_->pose_rows(rows, found); }
  [[nodiscard]] std::optional<StringPath> string_path(std::span<const double> state,
                                                      double time) const override {
    return inner_->string_path(state, time);
  }
  [[nodiscard]] const Events* events() const override { return inner_->events(); }
  [[nodiscard]] bool knows_its_region() const override { return inner_->knows_its_region(); }
  [[nodiscard]] const Bodies* bodies() const override { return inner_->bodies(); }
  [[nodiscard]] State dragged(State start, std::size_t bob, const Ray& target) const override {
    return inner_->dragged(std::move(start), bob, target);
  }
  [[nodiscard]] double reach() const override { return inner_->reach(); }
  [[nodiscard]] double fall_seconds() const override { return inner_->fall_seconds(); }
  [[nodiscard]] Drive drive() const override { return inner_->drive(); }
  [[nodiscard]] Accelerator accelerator() const override { return inner_->accelerator(); }
  void advance(Scheme scheme, StepRange steps, double* state, double* history) const override {
    inner_->advance(scheme, steps, state, history);
  }
  [[nodiscard]] const Energetics* energetics() const override { return inner_->energetics(); }
  [[nodiscard]] std::vector<NormalMode> normal_modes() const override { return inner_->normal_modes(); }
  [[nodiscard]] const RigidLinks* rigid_links() const override { return inner_->rigid_links(); }

 private:
  SystemPtr inner_;
};

}  // namespace pendula
