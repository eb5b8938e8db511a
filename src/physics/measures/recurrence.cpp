#include "physics/measures/recurrence.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace pendula {

namespace {

constexpr double return_tolerance = 0.004;
/// Positions a little later stand for the velocities, and for the phase of a shaken pivot.
constexpr std::array return_probes{0.0, 0.037, 0.1};

/// How far a motion is from how it was at its start, as a share of its size.
class ReturnGap {
 public:
  ReturnGap(const Run& motion, double start, double longest, const Monitor& monitor)
      : trajectory_(motion.stepping, motion.start, start + longest + 1, 8 << 20, monitor), start_(start) {
    for (const double probe : return_probes) first_.push_back(trajectory_.points_at(start + probe));
    // Spaced by the golden ratio, the samples cannot all fall at one phase of the swing.
    double swing = 0;
    for (int i = 1; i <= 32; ++i)
      swing = std::max(swing, (*this)(longest * std::fmod(i * std::numbers::phi, 1.0)));
    const double reach = trajectory_.system().reach();
    size_ = std::clamp(2 * swing, reach / 100, reach);
  }

  double operator()(double elapsed) const {
    double most = 0;
    for (std::size_t i = 0; i < return_probes.size(); ++i) {
      const std::vector<Vec3> now = trajectory_.points_at(start_ + elapsed + return_probes[i]);
      for (std::size_t point = 0; point < now.size(); ++point)
        most = std::max(most, norm(now[point] - first_[i][point]));
    }
    return most / size_;
  }

  [[nodiscard]] bool whirls(double elapsed) const {
    return !std::ranges::equal(trajectory_.coordinates_at(start_),
                               trajectory_.coordinates_at(start_ + elapsed),
                               [](double a, double b) { return std::abs(a - b) < std::numbers::pi; });
  }

  /// The times of its dips that come within the tolerance, or nothing if it never leaves that.
  [[nodiscard]] std::optional<std::vector<double>> returns(double from, double to) const {
    const double interval = std::min(8 * trajectory_.stepping().step, from / 2);
    std::vector<double> times;
    bool moves = false;
    std::array gaps{0.0, (*this)(from - interval), (*this)(from)};
    for (int i = 0; from + i * interval <= to; ++i) {
      const double time = from + i * interval;
      gaps = {gaps[1], gaps[2], (*this)(time + interval)};
      moves = moves || gaps[1] > return_tolerance / 10;
      if (gaps[1] >= gaps[0] || gaps[1] > gaps[2]) continue;
      double early = time - interval;
      double late = time + interval;
      while (late - early > 1e-7) {
        const double third = (late - early) / 3;
        (*this)(early + third) < (*this)(late - third) ? late -= third : early += third;
      }
      if ((*this)(early) < return_tolerance) times.push_back(early);
    }
    return moves ? std::optional(times) : std::nullopt;
  }

 private:
  Trajectory trajectory_;
  double start_;
  double size_ = 1;
  std::vector<std::vector<Vec3>> first_;
};

}  // namespace

std::optional<Return> common_return(const std::vector<Run>& motions, double start, double span,
                                    const Monitor& monitor) {
  // The first that moves proposes the times, and the others strike them out.
  std::optional<std::vector<double>> times;
  bool whirls = false;
  try {
    for (std::size_t i = 0; i < motions.size(); ++i) {
      const double longest = (times ? times->back() : 1.5 * span) + motions[i].stepping.step * 8;
      const ReturnGap gap(motions[i], start, longest, [&](double done) {
        monitor((static_cast<double>(i) + done) / static_cast<double>(motions.size()));
      });
      if (times) {
        std::erase_if(*times, [&](double time) { return gap(time) >= return_tolerance; });
      } else {
        times = gap.returns(span / 2, 1.5 * span);
      }
      if (times && times->empty()) return std::nullopt;
      whirls = whirls || (times && gap.whirls(times->back()));
    }
  } catch (const Diverged&) {
    return std::nullopt;
  }
  if (!times) return Return{span};
  return Return{std::ranges::min(*times, {}, [&](double time) { return std::abs(time - span); }), whirls};
}

}  // namespace pendula
