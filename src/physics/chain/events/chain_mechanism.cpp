#include "physics/chain/events/chain_mechanism.hpp"

#include <algorithm>
#include <cmath>
#include "physics/chain/energy.hpp"
#include "physics/chain/model.hpp"

namespace pendula {
namespace {

class ChainMechanism final : public Mechanism {
 public:
  explicit ChainMechanism(const Chain& chain) : chain_(chain), model_(chain) {
    layout = {2 * links_, links_, 0, links_};
    limits.resize(chain.dry_friction.size(), {Limit::Kind::friction});
    mass.resize(links_ * links_);
    reach = chain.reach();
    is_steady = !chain.driven();
    rate = std::sqrt(chain.gravity() / reach);
  }

  void look(const double* state, double time, double* slopes) override {
    const Eigen::Index n = model_.links();
    for (Eigen::Index i = 0; i < n; ++i) {
      const SinCos<double> both = model_.linear() ? SinCos<double>{state[i], 1} : sin_cos(state[i]);
      sin_[i] = both.sin;
      cos_[i] = both.cos;
      slopes[i] = omega_[i] = state[n + i];
    }
    set_time(model_, time_ = time);
    const auto& lower = model_.assemble(sin_, cos_, omega_, alpha_);
    for (Eigen::Index i = 0; i < n; ++i) {
      for (Eigen::Index j = 0; j <= i; ++j) mass[i * n + j] = mass[j * n + i] = lower(i, j);
    }
    model_.respond(sin_, cos_, omega_, alpha_);
    std::copy_n(alpha_.data(), n, slopes + n);
    if (conservative_) return;
    power = pendula::power(chain_, {state, 2 * links_}, time);
    dissipation = chain_.driven() ? pendula::dissipation(chain_, {state, 2 * links_}) : -power;
  }

  [[nodiscard]] Gap gap(std::size_t limit) override {
    return {0, omega_.data()[limit] - (limit > 0 ? omega_.data()[limit - 1] : 0)};
  }
  double row(std::size_t limit, double* levers) override {
    levers[limit] = 1;
    if (limit > 0) levers[limit - 1] = -1;
    return 0;
  }
  [[nodiscard]] double strength(std::size_t limit) const override { return chain_.dry_friction[limit]; }
  bool lock(std::size_t limit, double* values) const override {
    values[limit] = limit > 0 ? values[limit - 1] : 0;
    return true;
  }

  void find_tip(Tip& tip) override {
    const Tip pivot = pivot_motion(chain_, time_);
    tip = {pivot.place, pivot.velocity, pivot.coasting, std::move(tip.levers)};
    tip.levers.resize(links_);
    for (Eigen::Index i = 0; i < model_.links(); ++i) {
      const Vec2 arm = chain_.lengths[i] * Vec2{sin_[i], -cos_[i]};
      tip.levers[i] = Vec2{-arm.y, arm.x};
      tip.place = tip.place + arm;
      tip.velocity = tip.velocity + omega_[i] * tip.levers[i];
      tip.coasting = tip.coasting - omega_[i] * omega_[i] * arm;
    }
  }

 private:
  const Chain& chain_;
  std::size_t links_ = chain_.links();
  bool conservative_ = chain_.conservative();
  Model<double> model_;
  Eigen::VectorXd sin_ = Eigen::VectorXd::Zero(model_.links()), cos_ = sin_, omega_ = sin_, alpha_ = sin_;
  double time_ = 0;
};

}  // namespace

std::unique_ptr<Mechanism> chain_mechanism(const Chain& chain) {
  return std::make_unique<ChainMechanism>(chain);
}

Mechanism::Tip pivot_motion(const Chain& chain, double time) {
  const auto& shake = chain.forces.get<Shake>();
  if (!shake.acts()) return {};
  const auto [sin, cos] = sin_cos(shake.angle_at(time));
  return {cos * shake.amplitude, -shake.rate * sin * shake.amplitude,
          -shake.rate * shake.rate * cos * shake.amplitude};
}

}  // namespace pendula
