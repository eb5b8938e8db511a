#include "physics/typed/linear/regulator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "physics/typed/linear/small_matrices.hpp"

namespace pendula {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

double largest_in(const MatrixXd& matrix) { return matrix.allFinite() ? matrix.cwiseAbs().maxCoeff() : NAN; }

/// The stabilising P of Aᵀ P + P A − P G P + Q = 0, by Roberts's method: from the matrix sign function of its
/// Hamiltonian. It is not finite if that has an eigenvalue on the imaginary axis.
MatrixXd riccati_by_sign(const MatrixXd& a, const MatrixXd& g, const MatrixXd& q) {
  const Index n = a.rows();
  const MatrixXd identity = MatrixXd::Identity(2 * n, 2 * n);
  MatrixXd sign(2 * n, 2 * n);
  sign.topLeftCorner(n, n) = a;
  sign.topRightCorner(n, n) = -g;
  sign.bottomLeftCorner(n, n) = -q;
  sign.bottomRightCorner(n, n) = -a.transpose();
  for (int steps = 0; steps < 100 && sign.allFinite(); ++steps) {
    const MatrixXd inverse = solution_of(sign, identity);
    const double change = largest_in(sign - inverse) / largest_in(sign);
    const double scale = change > 0.01 ? std::sqrt(largest_in(inverse) / largest_in(sign)) : 1;
    sign = (scale * sign + inverse / scale) / 2;
    if (change < 1e-7) return solution_of((sign + identity).rightCols(n), -(sign + identity).leftCols(n));
  }
  return MatrixXd::Constant(n, n, NAN);
}

/// d(state)/dt = A · (state − about) + B u + drift.
struct Plant {
  MatrixXd a;
  MatrixXd b;
  MatrixXd drift;

  /// As a row. The gains are not finite if none makes it stable.
  [[nodiscard]] MatrixXd gains(std::span<const double> weights, double effort) const {
    const MatrixXd q = matrix_from(weights, weights.size()).col(0).asDiagonal();
    const MatrixXd g = matrix_product(b, b.transpose()) / effort;
    MatrixXd k = matrix_product(b.transpose(), riccati_by_sign(a, g, q)) / effort;
    // Kleinman's steps of Newton's method win back the digits that a badly conditioned plant costs.
    for (int steps = 0; steps < 2; ++steps)
      k = matrix_product(b.transpose(),
                         riccati_by_sign(closed(k), 0 * g, q + effort * matrix_product(k.transpose(), k))) /
          effort;
    const std::vector<Eigenpair> poles = eigenpairs_of(closed(k));
    const auto is_stable = [&](const Eigenpair& pole) {
      return pole.value.real() < -1e-7 * std::sqrt(largest_in(a));
    };
    return !poles.empty() && std::ranges::all_of(poles, is_stable) ? k : MatrixXd::Constant(1, a.rows(), NAN);
  }

  [[nodiscard]] MatrixXd closed(const MatrixXd& gains) const { return a - matrix_product(b, gains); }

  /// Those that are marked, and all that they lead to: `forward` through their effects, or else their causes.
  [[nodiscard]] std::vector<Index> linked_to(const MatrixXd& marks, bool forward) const {
    std::vector<Index> found;
    for (Index i = 0; i < a.rows(); ++i) {
      if (marks(i) != 0) found.push_back(i);
    }
    for (std::size_t k = 0; k < found.size(); ++k) {
      for (Index i = 0; i < a.rows(); ++i) {
        if (std::abs(forward ? a(i, found[k]) : a(found[k], i)) > 1e-12 * largest_in(a) &&
            std::ranges::count(found, i) == 0)
          found.push_back(i);
      }
    }
    std::ranges::sort(found);
    return found;
  }

  /// With no weight on a cart's place, say, that is left out and may drift.
  [[nodiscard]] MatrixXd gains_for_weighted(std::span<const double> weights, double effort) const {
    const std::vector<Index> kept = linked_to(matrix_from(weights, weights.size()), false);
    if (kept.empty()) return MatrixXd::Constant(1, a.rows(), NAN);
    std::vector<double> own(kept.size());
    std::ranges::transform(kept, own.begin(), [&](Index i) { return weights[i]; });
    const MatrixXd some = Plant{a(kept, kept), b(kept, std::array{0})}.gains(own, effort);
    MatrixXd all = MatrixXd::Zero(1, a.rows());
    for (Index i = 0; i < some.size(); ++i) all(kept[i]) = some(i);
    for (const Eigenpair& pole : eigenpairs_of(closed(all))) {
      if (pole.value.real() > 1e-6 * std::sqrt(largest_in(a))) all.setConstant(NAN);
    }
    return all;
  }
};

Plant plant_about(const TypedValues& values, std::span<const double> about) {
  const std::size_t n = about.size();
  Evaluation terms(values, Routine::linearised);
  MatrixXd all = matrix_from(terms.at(about, 0).all(), n);
  for (std::size_t j = 0; j < n; ++j) {
    // The derivative of a drag such as |v| v is 0 / 0 as it is written, but differences find it.
    auto column = all.col(static_cast<Index>(j + 1));
    if (column.allFinite()) continue;
    const auto rates_with = [&](double nudge) {
      std::vector<double> near(about.begin(), about.end());
      near[j] += nudge;
      return MatrixXd(matrix_from(terms.at(near, 0).all(), n).col(0));
    };
    column = (rates_with(0x1p-26) - rates_with(-0x1p-26)) * 0x1p25;
  }
  return {all.middleCols(1, static_cast<Index>(n)), all.rightCols(1), all.leftCols(1)};
}

Diagnostic why_no_gains(const Plant& plant, const Controller& controller, const Location& where) {
  const auto fault = [&](const std::string& cause, const std::string& remedy) {
    return Diagnostic{Severity::error, where, "LQR cannot control this pendulum, since " + cause, remedy};
  };
  if (!plant.a.allFinite() || !plant.b.allFinite())
    return fault("its equations are not finite at 'about'",
                 "choose a state at which every coordinate has inertia");
  if (largest_in(plant.b) == 0)
    return fault(fmt::format("\"{}\" has no effect on it at 'about'", controller.input),
                 "use that input in 'forces'");
  if (plant.gains(std::vector<double>(controller.state.size(), 1), 1).allFinite())
    return fault("a part of its motion that never dies away has no weight",
                 "give each coordinate a weight in 'weights'");
  std::vector<std::string> beyond;
  const std::vector<Index> reached = plant.linked_to(plant.b, true);
  for (Index i = 0; i < plant.a.rows(); ++i) {
    if (std::ranges::count(reached, i) == 0) beyond.push_back(controller.state[i]);
  }
  return fault(fmt::format("\"{}\" cannot {} at 'about'", controller.input,
                           beyond.empty() ? "steer one of its motions" : "move " + listed(beyond)),
               "it is not controllable there, so let the input act elsewhere, or make its parts differ");
}

}  // namespace

Controller find_regulator(const TypedValues& values) {
  const Equations& equations = values.model->equations;
  const Apparatus::Regulator& written = values.model->apparatus.regulator.value();
  const std::size_t n = equations.layout.free();
  Controller controller{
      .input = written.input.text, .state = equations.names, .gains = std::vector<double>(n, NAN)};
  for (std::size_t i = 0; i < equations.layout.second_order; ++i)
    controller.state.push_back(equations.names[i] + "_dot");

  const std::vector<double> numbers = Evaluation(values, Routine::regulator).all();
  const std::span<const double> weights = std::span(numbers).subspan(n, n);
  const double effort = numbers.back();
  if (!(effort > 0) || !std::ranges::all_of(weights, [](double weight) { return weight >= 0; })) {
    controller.fault = {Severity::error, written.where,
                        "LQR needs a positive 'effort', and 'weights' that are not negative"};
    return controller;
  }
  const Plant plant = plant_about(values, std::span(numbers).first(n));
  MatrixXd gains = plant.gains(weights, effort);
  if (!gains.allFinite()) gains = plant.gains_for_weighted(weights, effort);
  if (!gains.allFinite()) {
    controller.fault = why_no_gains(plant, controller, written.where);
    return controller;
  }
  controller.gains.assign(gains.data(), gains.data() + n);
  for (const Eigenpair& pole : eigenpairs_of(plant.closed(gains))) {
    // Rounding splits a double pole.
    controller.poles.push_back(
        std::abs(pole.value.imag()) < 1e-6 * std::abs(pole.value.real()) ? pole.value.real() : pole.value);
  }
  std::ranges::sort(controller.poles, {},
                    [](std::complex<double> pole) { return std::pair(-pole.real(), -pole.imag()); });

  const Index moving = static_cast<Index>(equations.layout.second_order);
  if (largest_in(plant.drift.bottomRows(plant.drift.rows() - moving)) > 1e-3 * largest_in(plant.a))
    controller.fault = warning(
        written.where,
        fmt::format("'about' is no equilibrium with {} = 0, so LQR will not hold the pendulum just there",
                    controller.input),
        R"(choose a state of balance, such as "pi" in place of 3.14, or add the force that holds it there to 'forces')");
  return controller;
}

}  // namespace pendula
