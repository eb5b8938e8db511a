#pragma once

#include <Eigen/Core>
#include <functional>

namespace pendula {

struct LeastSquares {
  Eigen::Index rows;
  std::function<Eigen::VectorXd(const Eigen::VectorXd&)> residuals;
  std::function<Eigen::MatrixXd(const Eigen::VectorXd&)> jacobian;
};

/// By Eigen's Levenberg-Marquardt, with a first step of about `reach`. Returns whether it came to rest, to a
/// relative `tolerance`, within `most_tries`.
bool minimise(const LeastSquares& problem, Eigen::VectorXd& x, double reach, double tolerance,
              int most_tries);

}  // namespace pendula
