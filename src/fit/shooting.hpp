#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "fit/observations.hpp"
#include "fit/unknowns.hpp"
#include "physics/recorded/recording.hpp"

namespace pendula {

/// Multiple shooting. The data are cut into pieces, too short for chaos to matter, and each has a start of
/// its own. Those starts are solved for within each evaluation (Golub and Pereyra's variable projection), so
/// the cost grows only as the data do.
class Shooting {
 public:
  struct Problem {
    const Member& guess;
    std::span<const Unknown> unknowns;
    const Recording& recording;
    /// In order of time.
    std::span<const Observation> observations;
    double step;
    const Context& context;
  };

  /// What the residuals do about the present solution.
  struct Slopes {
    /// By the unknowns, with every start following them.
    Eigen::MatrixXd by_unknowns;
    /// For each piece in turn, its own residuals by its start.
    std::vector<Eigen::MatrixXd> by_starts;
    /// The first piece's start by the unknowns.
    Eigen::MatrixXd start_by_unknowns;
  };

  /// One piece, from the guess.
  explicit Shooting(const Problem& problem);
  /// Another solution's values and starts as they are, for a problem with other observations, another model,
  /// or more unknowns after those that it had.
  Shooting(const Problem& problem, const Shooting& from);

  /// Cuts the longest run into this many pieces, and each other into as long ones. Their starts come from the
  /// present solution, or at first from the data.
  void cut(std::size_t count);
  /// Returns whether it came to rest. `held` unknowns keep their values.
  bool solve(const std::vector<bool>& held, double tolerance);

  /// Changes the unknowns, and lets the starts follow.
  void move_to(const Eigen::VectorXd& values);
  Eigen::VectorXd x;

  [[nodiscard]] const Problem& problem() const { return *problem_; }
  [[nodiscard]] SystemPtr system() const {
    return system_with(problem_->guess, problem_->unknowns, x.data());
  }
  /// Of the longest run.
  [[nodiscard]] std::size_t pieces() const;
  [[nodiscard]] State start() const;
  /// One for each observation.
  [[nodiscard]] const Eigen::VectorXd& residuals() const { return residuals_; }
  [[nodiscard]] std::span<const double> residual_span() const {
    return {residuals_.data(), static_cast<std::size_t>(residuals_.size())};
  }
  /// Their RMS, allowing for the numbers that were fitted.
  [[nodiscard]] double scatter() const;
  [[nodiscard]] std::vector<double> scatter_of_coordinates() const;
  /// The most that a measured value changes for each unit of its piece's start.
  [[nodiscard]] double amplification() const;
  [[nodiscard]] Slopes slopes() const;
  /// The rate of each observation's coordinate in the model, and beside it the acceleration.
  [[nodiscard]] Eigen::MatrixXd rates() const;

 private:
  struct Piece {
    std::int64_t first_step = 0;
    std::span<const Observation> observations;
    /// Its coordinates, and the rates that do not follow from the rest over a typical one.
    Eigen::VectorXd start;
    /// How the best start moves with the unknowns.
    Eigen::MatrixXd follow;
  };

  /// What some values of the unknowns give.
  struct Trial {
    SystemPtr system;
    /// For each coordinate.
    std::vector<double> offsets;
  };

  [[nodiscard]] Trial trial_at(const Eigen::VectorXd& values) const;
  [[nodiscard]] Piece piece_of(std::span<const Observation> observations, std::int64_t first_step,
                               const Trial& present) const;
  [[nodiscard]] State state_of(const System& model, const Piece& piece, const Eigen::VectorXd& start) const;
  /// The state at each of a piece's steps.
  [[nodiscard]] std::vector<double> history_of(const System& model, const Piece& piece,
                                               const Eigen::VectorXd& start) const;
  [[nodiscard]] Eigen::VectorXd misses(const Trial& trial, const Piece& piece,
                                       const Eigen::VectorXd& start) const;
  [[nodiscard]] Eigen::MatrixXd by_start(const Trial& trial, const Piece& piece,
                                         const Eigen::VectorXd& start) const;
  /// Moves every start to its best for these unknowns, and returns the residuals.
  Eigen::VectorXd settle(const Eigen::VectorXd& at, std::vector<Piece>& pieces) const;
  [[nodiscard]] Eigen::MatrixXd projected(std::vector<Piece>& pieces) const;

  const Problem* problem_;
  double rate_;
  Eigen::VectorXd first_x_;
  std::vector<Piece> pieces_;
  Eigen::VectorXd residuals_;
};

}  // namespace pendula
