#include "physics/typed/typed_poses.hpp"

#include <algorithm>

#include "physics/typed/linear/small_matrices.hpp"

namespace pendula {

// Levenberg's method, in steps so short that the bob does not leap to another branch of its positions.
State dragged_start(const TypedValues& values, State start, std::size_t bob, const Ray& target) {
  const Equations& equations = values.model->equations;
  const auto count = static_cast<Eigen::Index>(equations.names.size());
  Evaluation places(values, Routine::places);
  const auto miss_of = [&](const State& state) {
    const Vec3 away = places.at(state, 0).point(3 * bob) - target.through;
    const Vec3 aside = away - dot(away, target.direction) * target.direction;
    return matrix_from(std::array{aside.x, aside.y, aside.z}, 3);
  };

  double damping = 1e-3;
  for (int steps = 0; steps < 300 && damping < 1e6; ++steps) {
    const Eigen::MatrixXd miss = miss_of(start);
    Eigen::MatrixXd slopes(3, count);
    for (Eigen::Index i = 0; i < count; ++i) {
      State near = start;
      near[i] += 1e-7;
      slopes.col(i) = (miss_of(near) - miss) / 1e-7;
    }
    Eigen::MatrixXd normal = matrix_product(slopes.transpose(), slopes);
    normal.diagonal().array() += damping * normal.diagonal().maxCoeff();
    const Eigen::MatrixXd way = solution_of(normal, -matrix_product(slopes.transpose(), miss));
    double turn = 0;
    for (Eigen::Index i = 0; i < count; ++i)
      turn = std::max(turn, equations.is_angle[i] ? std::abs(way(i)) : 0);
    State next = start;
    for (Eigen::Index i = 0; i < count; ++i) next[i] += way(i) * std::min(1.0, 0.2 / turn);
    const bool nearer = miss_of(next).squaredNorm() < miss.squaredNorm();
    if (nearer) start = std::move(next);
    damping = nearer ? std::max(damping / 3, 1e-6) : damping * 4;
  }
  complete_state(values, start, 0);
  return start;
}

}  // namespace pendula
