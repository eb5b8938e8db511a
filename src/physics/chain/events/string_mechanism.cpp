#include "physics/chain/events/string_mechanism.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include "expressions/trig.hpp"
#include "physics/chain/events/chain_mechanism.hpp"
#include "physics/offers.hpp"

namespace pendula {
namespace {

constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

/// A string meets a peg at this angle before the peg's direction. So one that has just left a peg cannot, by
/// rounding, be taken to have met it from the other side.
constexpr double peg_angle = 1e-12;

/// Its limits are the string itself, the friction at its pivot if it has any, leaving the last peg, and then
/// meeting each peg from either side.
class StringMechanism final : public Mechanism {
 public:
  explicit StringMechanism(const Chain& chain) : chain_(chain) {
    layout = StringState::layout_of(chain);
    limits.push_back({Limit::Kind::tether, "snap"});
    limits.resize(leaving_, {Limit::Kind::friction});
    if (!chain.pegs.empty()) limits.resize(leaving_ + 1 + 2 * chain.pegs.size(), {Limit::Kind::trigger});
    reach = chain.reach();
    rate = std::sqrt(chain.gravity() / reach);
  }

  void begin(double* state) override {
    const auto [sin, cos] = sin_cos(state[0]);
    const double length = chain_.lengths[0];
    std::ranges::copy(
        std::array{length * sin, -length * cos, length * state[1] * cos, length * state[1] * sin},
        state + StringState::position);
  }

  void tidy(double* state, double /*time*/) override {
    const StringState now(chain_, state);
    state[0] +=
        std::remainder(portable::atan2(now.outward.x, -now.outward.y) - state[0], 2 * std::numbers::pi);
    state[1] = now.omega;
  }

  void look(const double* state, double time, double* slopes) override {
    state_ = state;
    time_ = time;
    const StringState& now = now_.emplace(chain_, state);
    const double own_mass = chain_.masses[0];
    const auto& drive = chain_.forces.get<Torque>();
    const std::vector<double>& viscous = chain_.forces.get<JointFriction>().damping;
    // A slack string passes no torque on.
    const double braking = now.is_taut && !viscous.empty() ? viscous[0] * now.omega : 0;
    const double torque =
        now.is_taut && drive.acts() ? drive.amplitude * sin_cos(drive.rate * time + drive.phase).cos : 0;
    const Vec2 drag = now.drag(chain_);
    const Vec2 pushed = drag - pivot_motion(chain_, time).coasting.xy() +
                        (torque - braking) / (own_mass * now.distance) * now.across();
    std::ranges::copy(std::array{0.0, 0.0, now.speed.x, now.speed.y, pushed.x, pushed.y - chain_.gravity()},
                      slopes);
    mass = {own_mass, 0, 0, own_mass};
    power = own_mass * dot(pushed, now.speed);
    dissipation = braking * now.omega - own_mass * dot(drag, now.speed);
  }

  void finish(double* slopes) const override {
    const StringState& now = now_.value();
    const Vec2 acceleration{slopes[StringState::velocity], slopes[StringState::velocity + 1]};
    slopes[0] = now.omega;
    slopes[1] =
        (cross(now.outward, acceleration) - 2 * dot(now.outward, now.speed) * now.omega) / now.distance;
  }

  [[nodiscard]] Gap gap(std::size_t limit) override {
    const StringState& now = now_.value();
    if (limit == 0) return {now.length - now.distance, -dot(now.outward, now.speed)};
    if (limit < leaving_) return {0, now.omega};
    if (limit == leaving_) {
      if (now.wraps == 0) return {1};
      const double* last = state_ + StringState::wrap(now.wraps - 1);
      return {std::copysign(1.0, last[0]) * (state_[0] - last[1]), std::copysign(1.0, last[0]) * now.omega};
    }
    const Vec2 way = chain_.pegs[(limit - leaving_ - 1) / 2] - now.hinge;
    if (way == Vec2()) return {1};
    const double side = (limit - leaving_) % 2 == 0 ? 1 : -1;
    return {side * cross(now.outward, way) / norm(way) - peg_angle,
            -side * now.omega * dot(now.outward, way) / norm(way)};
  }

  double row(std::size_t limit, double* levers) override {
    const StringState& now = now_.value();
    const Vec2 lever = limit == 0 ? -1 * now.outward : 1 / now.distance * now.across();
    levers[0] = lever.x;
    levers[1] = lever.y;
    return limit == 0 ? -now.distance * now.omega * now.omega
                      : -2 * dot(now.outward, now.speed) * now.omega / now.distance;
  }
  [[nodiscard]] double strength(std::size_t /*limit*/) const override {
    return now_.value().is_taut ? chain_.dry_friction[0] : 0;
  }

  void find_tip(Tip& tip) override {
    const Tip pivot = pivot_motion(chain_, time_);
    tip.place = pivot.place + now_.value().place;
    tip.velocity = pivot.velocity + now_.value().speed;
    tip.coasting = pivot.coasting;
    tip.levers = {Vec2{1, 0}, Vec2{0, 1}};
  }

  double fire(std::size_t limit, double* state, double time) override {
    const StringState now(chain_, state);
    if (limit == leaving_) {
      state[StringState::wrap(now.wraps - 1)] = state[StringState::wrap(now.wraps - 1) + 1] = 0;
      --state[StringState::wrap_count];
    } else if (const auto peg = peg_in_line(now)) {
      if (now.wraps == StringState::most_wraps(chain_))
        throw Breakdown(
            time, {},
            fmt::format("at {:.4g} s a string is wrapped round its pegs more than {} times", time, now.wraps),
            "move the pegs further apart");
      ++state[StringState::wrap_count];
      state[StringState::wrap(now.wraps)] = std::copysign(static_cast<double>(*peg + 1), now.omega);
    }
    tidy(state, time);
    if (StringState(chain_, state).wraps > now.wraps) state[StringState::wrap(now.wraps) + 1] = state[0];
    return 0;
  }

 private:
  /// The farthest of those that the string lies against. It does not bend at the nearer ones.
  [[nodiscard]] std::optional<std::size_t> peg_in_line(const StringState& now) const {
    std::optional<std::size_t> found;
    double farthest = 0;
    for (std::size_t peg = 0; peg < chain_.pegs.size(); ++peg) {
      const Vec2 way = chain_.pegs[peg] - now.hinge;
      const double along = dot(way, now.outward);
      if (along <= farthest || along >= now.distance - 1e-9 * reach ||
          std::abs(cross(now.outward, way)) > 1000 * peg_angle * along)
        continue;
      found = peg;
      farthest = along;
    }
    return found;
  }

  const Chain& chain_;
  std::size_t leaving_ = 1 + chain_.dry_friction.size();
  const double* state_ = nullptr;
  double time_ = 0;
  std::optional<StringState> now_;
};

}  // namespace

Vec2 StringState::peg_of(const Chain& chain, const double* state, std::size_t index) {
  return chain.pegs.at(static_cast<std::size_t>(std::abs(state[wrap(index)])) - 1);
}

StringState::StringState(const Chain& chain, const double* state)
    : place{state[position], state[position + 1]},
      speed{state[velocity], state[velocity + 1]},
      wraps(static_cast<std::size_t>(state[wrap_count])),
      length(chain.lengths[0]),
      is_taut(static_cast<Regime>(state[layout_of(chain).regime(0)]) == Regime::held) {
  for (std::size_t i = 0; i < wraps; ++i) {
    const Vec2 peg = peg_of(chain, state, i);
    length -= norm(peg - hinge);
    hinge = peg;
  }
  // A bob that flies through its hinge has no direction just there.
  distance = std::max(norm(place - hinge), 1e-150);
  outward = 1 / distance * (place - hinge);
  omega = cross(outward, speed) / distance;
}

Vec2 StringState::drag(const Chain& chain) const {
  return -(chain.forces.get<Drag>().damping + chain.forces.get<QuadraticDrag>().coefficient * norm(speed)) *
         speed;
}

std::unique_ptr<Mechanism> string_mechanism(const Chain& chain) {
  return std::make_unique<StringMechanism>(chain);
}

}  // namespace pendula
