#pragma once

#include <optional>
#include <vector>

#include "fit/errors/error_bars.hpp"

namespace pendula {

/// How well the data fix a solution's unknowns, its start, and anything that follows from them.
class Uncertainty {
 public:
  /// `short_pieces` is a solution in which chaos blurs no slope, which shows what is tied. `noise` is each
  /// coordinate's. `best` must outlive it.
  Uncertainty(const Shooting& best, const Shooting& short_pieces, const std::vector<double>& noise);
  Uncertainty(const Uncertainty&) = delete;
  Uncertainty& operator=(const Uncertainty&) = delete;

  /// Orthonormal columns: the changes of the unknowns' coordinates that leave the motion as it is.
  [[nodiscard]] const Eigen::MatrixXd& free_directions() const { return free_; }
  /// Sets of unknowns that can change together in that way, or one alone.
  [[nodiscard]] std::vector<std::vector<std::size_t>> tied_sets() const;
  /// The correlation of two unknowns' errors.
  [[nodiscard]] double correlation(std::size_t a, std::size_t b) const;

  /// Of a number with these slopes by the unknowns' coordinates. Nothing if the data leave it free.
  [[nodiscard]] std::optional<ErrorBars::Error> of(const Eigen::VectorXd& gradient) const;
  /// How the unknowns' coordinates move to make up for a change in the residuals.
  [[nodiscard]] Eigen::VectorXd response_to(const Eigen::VectorXd& change) const;
  /// Of one of the start's values and rates.
  [[nodiscard]] ErrorBars::Error of_start(std::size_t index) const;

 private:
  Shooting::Slopes slopes_;
  Eigen::MatrixXd free_;
  /// A column for each unknown, and for each number of the start: see least_squares_weights().
  Eigen::MatrixXd unknown_weights_;
  Eigen::MatrixXd start_weights_;
  std::optional<ErrorBars> bars_;
};

}  // namespace pendula
