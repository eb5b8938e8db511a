#include "physics/typed/linear/small_matrices.hpp"

#include <Eigen/Eigenvalues>
#include <numeric>

namespace pendula {

Eigen::MatrixXd matrix_product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  Eigen::MatrixXd result = Eigen::MatrixXd::Zero(a.rows(), b.cols());
  for (Eigen::Index j = 0; j < b.cols(); ++j) {
    for (Eigen::Index k = 0; k < a.cols(); ++k) result.col(j) += a.col(k) * b(k, j);
  }
  return result;
}

// Gauss and Jordan's elimination, with the largest entry that is left as each pivot.
Eigen::MatrixXd solution_of(Eigen::MatrixXd a, Eigen::MatrixXd b) {
  std::vector<Eigen::Index> unknowns(a.cols());
  std::iota(unknowns.begin(), unknowns.end(), 0);
  for (Eigen::Index k = 0; k < a.cols(); ++k) {
    Eigen::Index row = k;
    Eigen::Index column = k;
    for (Eigen::Index j = k; j < a.cols(); ++j) {
      for (Eigen::Index i = k; i < a.rows(); ++i) {
        if (std::abs(a(i, j)) > std::abs(a(row, column))) std::tie(row, column) = std::pair(i, j);
      }
    }
    a.row(k).swap(a.row(row));
    b.row(k).swap(b.row(row));
    a.col(k).swap(a.col(column));
    std::swap(unknowns[k], unknowns[column]);
    for (Eigen::Index i = 0; i < a.rows(); ++i) {
      if (i == k) continue;
      const double factor = a(i, k) / a(k, k);
      a.row(i) -= factor * a.row(k);
      b.row(i) -= factor * b.row(k);
    }
  }
  Eigen::MatrixXd x(a.cols(), b.cols());
  for (Eigen::Index k = 0; k < a.cols(); ++k) x.row(unknowns[k]) = b.row(k) / a(k, k);
  return x;
}

Eigen::MatrixXd matrix_from(std::span<const double> numbers, std::size_t rows) {
  Eigen::MatrixXd matrix(rows, numbers.size() / rows);
  std::copy(numbers.begin(), numbers.end(), matrix.data());
  return matrix;
}

std::vector<Eigenpair> eigenpairs_of(const Eigen::MatrixXd& matrix) {
  std::vector<Eigenpair> pairs;
  if (!matrix.allFinite()) return pairs;
  const Eigen::EigenSolver<Eigen::MatrixXd> solver(matrix);
  if (solver.info() != Eigen::Success) return pairs;
  const Eigen::MatrixXcd vectors = solver.eigenvectors();
  for (Eigen::Index k = 0; k < matrix.rows(); ++k)
    pairs.push_back({solver.eigenvalues()[k], {&vectors(0, k), &vectors(0, k) + matrix.rows()}});
  return pairs;
}

}  // namespace pendula
