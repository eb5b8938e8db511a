#include "fit/points.hpp"

#include <fmt/format.h>

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "fit/least_squares.hpp"

namespace pendula {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

class PointsFitter {
 public:
  explicit PointsFitter(const PointsTask& task) : task_(task), x_(unknowns_.size()) {
    for (Index i = 0; i < x_.size(); ++i) x_[i] = unknowns_[i].coordinate_of(unknowns_[i].first_value);
    for (Index i = 0; const PointsTask::Point& point : task.points) {
      places_.push_back(point.x);
      measured_[i++] = point.y;
    }
  }

  PointsFit run() {
    PointsFit result{.degrees_of_freedom = task_.points.size() - unknowns_.size()};
    const VectorXd first = modelled(x_, places_);
    for (Index i = 0; i < count_; ++i) {
      if (!std::isfinite(first[i]))
        throw InputError(
            {}, fmt::format("the model gives no value for the point at {:g}", places_[i]),
            "check the unit of the points; or give the plot a later 'sim_to', for a whole swing");
    }
    bool rested = false;
    // The weights depend on the model's slopes, which are first known only roughly.
    for (int round = 0; round < 2; ++round) {
      weigh();
      rested = minimise({count_, [&](const VectorXd& at) { return misses(at); },
                         [&](const VectorXd& at) { return slopes(at); }},
                        x_, 0.5, 1e-9, 60);
    }
    Fit& fit = result.fit;
    fit.member = task_.task.guess;
    fit.member.system = system_with(fit.member, unknowns_, x_.data());
    const VectorXd model = modelled(x_, places_);
    const double squares = misses(x_).squaredNorm();
    if (has_errors_) result.chi_squared = squares;
    for (Index i = 0; i < count_; ++i)
      fit.samples.push_back({.at = places_[i],
                             .measured = measured_[i],
                             .modelled = model[i],
                             .error = has_errors_ ? 1 / weights_[i] : 0});
    std::ranges::stable_sort(fit.samples, {}, &Fit::Sample::at);
    for (Index i = 0; i < x_.size(); ++i)
      fit.values.push_back({.name = unknowns_[i].name(),
                            .value = unknowns_[i].value_at(x_[i]),
                            .unit = unknowns_[i].parameter.variable.unit});
    if (!((model - measured_).norm() < 0.15 * measured_.norm())) {
      fit.failure = "the model is far from the points";
      fit.remedy = "check their units, and that each time is that of one period";
    } else if (!rested) {
      fit.failure = "the values were still moving when it gave up";
    } else {
      const double variance =
          squares / static_cast<double>(std::max<std::size_t>(result.degrees_of_freedom, 1));
      add_errors(has_errors_ ? std::max(variance, 1.0) : variance, fit);
    }
    return result;
  }

 private:
  [[nodiscard]] VectorXd modelled(const VectorXd& at, std::span<const double> places,
                                  Assignment nudge = {}) const {
    const std::vector<double> values =
        task_.model(system_with(task_.task.guess, unknowns_, at.data()), places, nudge);
    return Eigen::Map<const VectorXd>(values.data(), count_);
  }

  /// A trial that has no value is merely a very bad one.
  [[nodiscard]] VectorXd misses(const VectorXd& at) const {
    return (modelled(at, places_) - measured_).cwiseProduct(weights_).unaryExpr([](double miss) {
      return std::isfinite(miss) ? miss : 1e9;
    });
  }

  [[nodiscard]] MatrixXd slopes(const VectorXd& at) const {
    MatrixXd all(count_, at.size());
    for (Index i = 0; i < at.size(); ++i) {
      const VectorXd way = small_step * VectorXd::Unit(at.size(), i);
      all.col(i) = (misses(at + way) - misses(at - way)) / (2 * small_step);
    }
    return all;
  }

  void weigh() {
    std::vector<double> moved = places_;
    for (Index i = 0; i < count_; ++i) moved[i] += 0.01 * task_.points[i].x_error;
    const VectorXd from_x = 100 * (modelled(x_, moved) - modelled(x_, places_));
    for (Index i = 0; i < count_; ++i) weights_[i] = std::hypot(task_.points[i].y_error, from_x[i]);
    has_errors_ = weights_.maxCoeff() > 0;
    if (has_errors_ && !(weights_.minCoeff() > 0))
      throw InputError({}, "some points have an error and others have none",
                       "give every point an error above 0");
    weights_ = has_errors_ ? VectorXd(weights_.cwiseInverse()) : VectorXd::Ones(count_);
  }

  void add_errors(double variance, Fit& fit) const {
    const MatrixXd by_unknowns = slopes(x_);
    const Eigen::SelfAdjointEigenSolver<MatrixXd> normal(by_unknowns.transpose() * by_unknowns);
    const double least = 1e-10 * measured_.cwiseProduct(weights_).squaredNorm();
    MatrixXd covariance = MatrixXd::Zero(x_.size(), x_.size());
    VectorXd freedom = VectorXd::Zero(x_.size());
    for (Index k = 0; k < x_.size(); ++k) {
      const VectorXd way = normal.eigenvectors().col(k);
      if (normal.eigenvalues()[k] > least)
        covariance += way * way.transpose() / normal.eigenvalues()[k];
      else
        freedom += way.cwiseAbs2();
    }
    std::vector<std::string> tied;
    const auto change_of = [&](Index i, double shift) {
      return std::abs(unknowns_[i].value_at(x_[i] + small_step) - unknowns_[i].value_at(x_[i] - small_step)) /
             (2 * small_step) * std::abs(shift);
    };
    for (Index i = 0; i < x_.size(); ++i) {
      if (freedom[i] > 1e-4)
        tied.push_back(fit.values[i].name);
      else
        fit.values[i].error = change_of(i, std::sqrt(variance * covariance(i, i)));
    }
    if (!tied.empty()) fit.tied.push_back(tied);

    for (const auto& [parameter, error] : task_.task.uncertainties) {
      if (std::ranges::count(unknowns_, parameter, &Unknown::index) > 0) continue;
      const VectorXd change =
          100 * (modelled(x_, places_, {parameter, 0.01 * error}) - modelled(x_, places_));
      const VectorXd shift = covariance * (by_unknowns.transpose() * change.cwiseProduct(weights_));
      for (Index i = 0; i < x_.size(); ++i)
        fit.values[i].add_to_budget(fit.member.system->structure().parameters[parameter].variable, error,
                                    change_of(i, shift[i]));
    }
  }

  static constexpr double small_step = 1e-5;
  const PointsTask& task_;
  const std::vector<Unknown>& unknowns_ = task_.task.unknowns;
  Index count_ = std::ssize(task_.points);
  std::vector<double> places_;
  VectorXd measured_{count_};
  VectorXd weights_{count_};
  bool has_errors_ = false;
  VectorXd x_;
};

}  // namespace

PointsFit fit_points(const PointsTask& task) {
  const bool has_errors = std::ranges::any_of(
      task.points, [](const PointsTask::Point& point) { return point.x_error + point.y_error > 0; });
  if (task.points.size() < task.task.unknowns.size() + (has_errors ? 0 : 2))
    throw InputError(
        {},
        fmt::format("{} too few to fit {}, with an error",
                    task.points.size() == 1 ? "1 point is" : fmt::format("{} points are", task.points.size()),
                    counted(std::ssize(task.task.unknowns), "number")),
        "measure more, or give the points their errors");
  return PointsFitter(task).run();
}

}  // namespace pendula
