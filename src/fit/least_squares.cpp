#include "fit/least_squares.hpp"

#include <unsupported/Eigen/NonLinearOptimization>

namespace pendula {
namespace {

/// It works on the way from the start, since the size of that vector sets the first step.
struct Shifted {
  const LeastSquares& problem;
  const Eigen::VectorXd origin;

  [[nodiscard]] int values() const { return static_cast<int>(problem.rows); }
  int operator()(const Eigen::VectorXd& way, Eigen::VectorXd& residuals) const {
    residuals = problem.residuals(origin + way);
    return 0;
  }
  int df(const Eigen::VectorXd& way, Eigen::MatrixXd& jacobian) const {
    jacobian = problem.jacobian(origin + way);
    return 0;
  }
};

}  // namespace

bool minimise(const LeastSquares& problem, Eigen::VectorXd& x, double reach, double tolerance,
              int most_tries) {
  if (x.size() == 0) return true;
  Shifted shifted{problem, x};
  Eigen::LevenbergMarquardt<Shifted> solver(shifted);
  solver.parameters.factor = reach;
  solver.parameters.ftol = tolerance;
  solver.parameters.xtol = tolerance;
  solver.parameters.maxfev = most_tries;
  solver.useExternalScaling = true;
  solver.diag = Eigen::VectorXd::Ones(x.size());
  Eigen::VectorXd way = Eigen::VectorXd::Zero(x.size());
  const auto status = solver.minimize(way);
  x += way;
  return status != Eigen::LevenbergMarquardtSpace::TooManyFunctionEvaluation &&
         status != Eigen::LevenbergMarquardtSpace::ImproperInputParameters;
}

}  // namespace pendula
