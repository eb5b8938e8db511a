#include "physics/recorded/recorded_system.hpp"

#include <algorithm>
#include <cmath>

#include "physics/instant.hpp"
#include "physics/wrapper.hpp"

namespace pendula {

namespace {

class RecordedSystem final : public Wrapper {
 public:
  RecordedSystem(SystemPtr body, Recording data, const std::vector<Variable>& others)
      : Wrapper(std::move(body)), recording_(std::move(data)), structure_(Wrapper::structure()) {
    for (std::size_t i = 0; i < others.size(); ++i) {
      names_ += others[i].name() + " ";
      structure_.observables.insert(structure_.observables.begin(),
                                    {others[i], [i](const Probe& probe) {
                                       return probe.now.system.recording()->other_at(i, probe.now.time);
                                     }});
    }
  }

  [[nodiscard]] std::string key() const override {
    return "recorded " + names_ + recording_.digest() + alone().key();
  }
  [[nodiscard]] const Structure& structure() const override { return structure_; }
  [[nodiscard]] const Recording* recording() const override { return &recording_; }

  /// Where it has been.
  [[nodiscard]] WorldBox region(const State& /*start*/, bool /*any_energy*/) const override {
    const int looks =
        static_cast<int>(std::min(recording_.end() / std::max(recording_.interval(), 0.005), 1e5)) + 1;
    WorldBox seen{{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i <= looks; ++i) {
      const double time = recording_.end() * i / looks;
      for (const Vec3 point : points(recording_.coordinates_at(time), time))
        seen = {{std::min(seen.low.x, point.x), std::min(seen.low.y, point.y)},
                {std::max(seen.high.x, point.x), std::max(seen.high.y, point.y)}};
    }
    return seen;
  }

 private:
  Recording recording_;
  Structure structure_;
  std::string names_;
};

}  // namespace

SystemPtr recorded_system(SystemPtr body, Recording recording, const std::vector<Variable>& others) {
  return std::make_shared<const RecordedSystem>(std::move(body), std::move(recording), others);
}

Trajectory recorded_trajectory(const SystemPtr& system) {
  const Recording* recording = system->recording();
  return {{system, std::clamp(recording->interval() / 4, 0.00025, 0.001)},
          Trajectory::Given{[recording](double time) { return recording->coordinates_at(time); },
                            [recording](double time) { return recording->state_at(time); },
                            [recording](double time) { return Rates{recording->derivatives_at(time, 2)}; }}};
}

}  // namespace pendula
