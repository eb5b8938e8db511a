#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "physics/chain/model.hpp"
#include "physics/springs/coupling.hpp"

namespace pendula {

/// The equations of chains that springs join: each one's own, with the pull on its tip as one more force.
template <class Scalar>
class CoupledModel {
 public:
  using Vector = typename Model<Scalar>::Vector;

  /// The coupling must outlive it.
  explicit CoupledModel(const Coupling& coupling)
      : coupling_(&coupling), links_(static_cast<Eigen::Index>(coupling.links())) {
    for (const Coupling::Part& part : coupling_->parts) {
      const Vector blank = Vector::Constant(static_cast<Eigen::Index>(part.chain.links()), Scalar(0.0));
      parts_.push_back({Model<Scalar>(part.chain), blank, blank, blank, blank});
    }
  }

  [[nodiscard]] Eigen::Index links() const { return links_; }
  [[nodiscard]] static bool linear() { return false; }

  template <class Wave>
  void set_waves(const Wave& wave) {
    for (Part& part : parts_) part.model.set_waves(wave);
  }

  void accelerations(const Vector& sin, const Vector& cos, const Vector& omega, Vector& alpha) {
    for (std::size_t p = 0; p < parts_.size(); ++p) {
      Part& part = parts_[p];
      const auto& [chain, pivot, first] = coupling_->parts[p];
      const Vec2 shake = chain.forces.template get<Shake>().amplitude;
      part.x = Scalar(pivot.x) + Scalar(shake.x) * part.model.template wave_of<Shake>();
      part.y = Scalar(pivot.y) + Scalar(shake.y) * part.model.template wave_of<Shake>();
      for (Eigen::Index i = 0; i < part.model.links(); ++i) {
        part.sin[i] = sin[first + i];
        part.cos[i] = cos[first + i];
        part.omega[i] = omega[first + i];
        part.x = part.x + Scalar(chain.lengths[i]) * part.sin[i];
        part.y = part.y - Scalar(chain.lengths[i]) * part.cos[i];
      }
      part.model.assemble(part.sin, part.cos, part.omega, part.force);
    }
    for (const Coupling::Spring& spring : coupling_->springs) {
      using std::sqrt;
      const Scalar x = parts_[spring.b].x - parts_[spring.a].x;
      const Scalar y = parts_[spring.b].y - parts_[spring.a].y;
      const Scalar gain = spring.length > 0 ? Scalar(spring.stiffness) *
                                                  (Scalar(1.0) - Scalar(spring.length) / sqrt(x * x + y * y))
                                            : Scalar(spring.stiffness);
      pull_tip(spring.a, gain * x, gain * y);
      pull_tip(spring.b, -(gain * x), -(gain * y));
    }
    for (std::size_t p = 0; p < parts_.size(); ++p) {
      Part& part = parts_[p];
      part.model.respond(part.sin, part.cos, part.omega, part.force);
      for (Eigen::Index i = 0; i < part.model.links(); ++i)
        alpha[coupling_->parts[p].first + i] = part.force[i];
    }
  }

 private:
  struct Part {
    Model<Scalar> model;
    Vector sin, cos, omega, force;
    /// Of its tip.
    Scalar x{}, y{};
  };

  void pull_tip(std::size_t index, const Scalar& x, const Scalar& y) {
    Part& part = parts_[index];
    for (Eigen::Index i = 0; i < part.model.links(); ++i)
      part.force[i] = part.force[i] +
                      Scalar(coupling_->parts[index].chain.lengths[i]) * (x * part.cos[i] + y * part.sin[i]);
  }

  const Coupling* coupling_;
  Eigen::Index links_;
  std::vector<Part> parts_;
};

}  // namespace pendula
