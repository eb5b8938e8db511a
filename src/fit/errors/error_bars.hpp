#pragma once

#include <Eigen/Core>
#include <vector>

#include "fit/shooting.hpp"

namespace pendula {

/// Takes out of each column, of a number for each observation, what the fitted starts could imitate.
void remove_starts(const Shooting::Slopes& slopes, Eigen::MatrixXd& columns);

/// The standard errors of fitted values, from the structure of the residuals.
///
/// A value's error is a weighted sum of the noise, and the fit has taken just that sum out of the residuals.
/// Its neighbours are still there: the same weights times slow cosines. They are explained as a mix of level
/// noise and of a slow wander in the swing's size and phase, which is what a draught, noise near the swing's
/// frequency, or a force that the model lacks all look like. Each mix predicts the lost sum's variance, and
/// counts as much as it is probable.
class ErrorBars {
 public:
  struct Error {
    double error = 0;
    /// The natural logarithm of the odds by which the residuals speak against white noise.
    double structure = 0;
  };

  /// `fitted` has orthonormal columns for the unknowns' slopes, and `noise` is each coordinate's. The
  /// solution and the slopes must outlive it.
  ErrorBars(const Shooting& solution, const Shooting::Slopes& slopes, Eigen::MatrixXd fitted,
            const std::vector<double>& noise);

  /// Of the value that the data make with these weights.
  [[nodiscard]] Error of(const Eigen::VectorXd& weights) const;

 private:
  [[nodiscard]] Eigen::MatrixXd neighbours_of(const Eigen::VectorXd& weights) const;

  const Shooting& solution_;
  const Shooting::Slopes& slopes_;
  Eigen::MatrixXd fitted_;
  /// For each observation: its time as a share of the whole, the scatter of its coordinate's residuals and
  /// their noise, and the cosine and sine of its swing's phase.
  Eigen::VectorXd shares_;
  Eigen::VectorXd scatter_;
  Eigen::VectorXd noise_;
  Eigen::MatrixXd phase_;
};

}  // namespace pendula
