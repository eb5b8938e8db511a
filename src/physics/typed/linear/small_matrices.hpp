#pragma once

#include <Eigen/Core>
#include <complex>
#include <span>
#include <vector>

namespace pendula {

// A motion can rest on the first two, so they sum in an order that no version of Eigen changes.

[[nodiscard]] Eigen::MatrixXd matrix_product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);

/// X with A X = B, where A may have more rows than it needs. It is not finite if A is singular.
[[nodiscard]] Eigen::MatrixXd solution_of(Eigen::MatrixXd a, Eigen::MatrixXd b);

/// From numbers column by column.
[[nodiscard]] Eigen::MatrixXd matrix_from(std::span<const double> numbers, std::size_t rows);

struct Eigenpair {
  std::complex<double> value;
  std::vector<std::complex<double>> vector;
};

/// None if the matrix is not finite.
[[nodiscard]] std::vector<Eigenpair> eigenpairs_of(const Eigen::MatrixXd& matrix);

}  // namespace pendula
