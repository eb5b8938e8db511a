#include "fit/shooting.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "fit/least_squares.hpp"
#include "physics/hermite.hpp"

namespace pendula {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Of a function by each of its arguments, from central differences.
MatrixXd differences(Index rows, const VectorXd& at, const Context& context,
                     const std::function<VectorXd(const VectorXd&)>& function) {
  MatrixXd slopes(rows, at.size());
  constexpr double nudge = 1e-7;
  context.for_each(at.size(), [&](std::size_t i) {
    const VectorXd way = nudge * VectorXd::Unit(at.size(), static_cast<Index>(i));
    slopes.col(static_cast<Index>(i)) = (function(at + way) - function(at - way)) / (2 * nudge);
  });
  return slopes;
}

}  // namespace

Shooting::Shooting(const Problem& problem)
    : x(problem.unknowns.size()),
      problem_(&problem),
      rate_(typical_rate(*problem.guess.system, problem.guess.start)) {
  for (Index i = 0; i < x.size(); ++i)
    x[i] = problem.unknowns[i].coordinate_of(problem.unknowns[i].first_value);
  first_x_ = x;
}

Shooting::Shooting(const Problem& problem, const Shooting& from) : Shooting(problem) {
  rate_ = from.rate_;
  x.head(from.x.size()) = from.x;
  const Trial present = trial_at(x);
  residuals_.resize(std::ssize(problem.observations));
  std::span<const Observation> rest = problem.observations;
  for (std::size_t k = 0; k < from.pieces_.size(); ++k) {
    const auto end = std::ranges::partition_point(rest, [&](const Observation& one) {
      return k + 1 == from.pieces_.size() ||
             StepTime(one.time, problem.step).index < from.pieces_[k + 1].first_step;
    });
    if (end == rest.begin()) continue;
    const Piece& old = from.pieces_[k];
    Piece& piece = pieces_.emplace_back(
        Piece{old.first_step, {rest.begin(), end}, old.start, MatrixXd::Zero(old.start.size(), x.size())});
    piece.follow.leftCols(from.x.size()) = old.follow;
    residuals_.segment(residuals_.size() - std::ssize(rest), end - rest.begin()) =
        misses(present, piece, piece.start);
    rest = {end, rest.end()};
  }
}

Shooting::Trial Shooting::trial_at(const VectorXd& values) const {
  Trial trial{system_with(problem_->guess, problem_->unknowns, values.data()),
              std::vector<double>(problem_->guess.system->coordinate_count())};
  for (Index i = 0; const Unknown& unknown : problem_->unknowns) {
    if (const auto coordinate = unknown.offset_of) trial.offsets[*coordinate] = unknown.value_at(values[i]);
    ++i;
  }
  return trial;
}

std::size_t Shooting::pieces() const {
  const std::size_t run = longest_run_in(problem_->observations)[0].run;
  return std::ranges::count(pieces_, run, [](const Piece& piece) { return piece.observations[0].run; });
}

State Shooting::state_of(const System& model, const Piece& piece, const VectorXd& start) const {
  State state(start.begin(), start.end());
  for (std::size_t i = model.coordinate_count(); i < state.size(); ++i) state[i] *= rate_;
  state.resize(2 * model.coordinate_count());
  model.complete(state, static_cast<double>(piece.first_step) * problem_->step);
  return state;
}

State Shooting::start() const { return state_of(*system(), pieces_.at(0), pieces_[0].start); }

std::vector<double> Shooting::history_of(const System& model, const Piece& piece,
                                         const VectorXd& start) const {
  const double step = problem_->step;
  problem_->context.check();
  const std::size_t width = model.state_size();
  const std::int64_t count = StepTime(piece.observations.back().time, step).index + 1 - piece.first_step;
  std::vector<double> state =
      model.begun(state_of(model, piece, start), static_cast<double>(piece.first_step) * step);
  std::vector<double> history = state;
  history.resize(width * (count + 1));
  model.advance({step}, {piece.first_step, count}, state.data(), &history[width]);
  return history;
}

VectorXd Shooting::misses(const Trial& trial, const Piece& piece, const VectorXd& start) const {
  const System& model = *trial.system;
  const int order = problem_->recording.source().order;
  const double step = problem_->step;
  const std::size_t n = model.coordinate_count();
  const std::vector<double> history = history_of(model, piece, start);
  const std::size_t width = model.state_size();
  const EventStepper stepper = model.events() != nullptr ? model.events()->stepper() : nullptr;
  State between;
  VectorXd all(piece.observations.size());
  for (Index i = 0; const auto& [time, coordinate, value, row, run] : piece.observations) {
    const StepTime when(time, step);
    const double* from = &history[width * (when.index - piece.first_step)];
    between.assign(from, from + width);
    if (stepper) {
      stepper(between.data(), static_cast<double>(when.index) * step, time, nullptr);
    } else {
      for (std::size_t k = order == 2 ? 0 : coordinate; k < (order == 2 ? n : coordinate + 1); ++k) {
        const double* own = from + k;
        between[k] = Hermite(when.share, step)(own[0], own[n], own[width], own[width + n]);
        if (order > 0)
          between[n + k] = Hermite::slope(when.share, step, own[width] - own[0], own[n], own[width + n]);
      }
    }
    const double miss =
        observed_in(model, between, time, coordinate, order) + trial.offsets[coordinate] - value;
    // A trial that runs away is merely a very bad one.
    all[i++] = std::abs(miss) < 100 ? miss : 100;
  }
  return all;
}

MatrixXd Shooting::by_start(const Trial& trial, const Piece& piece, const VectorXd& start) const {
  return differences(std::ssize(piece.observations), start, problem_->context,
                     [&](const VectorXd& near) { return misses(trial, piece, near); });
}

Shooting::Piece Shooting::piece_of(std::span<const Observation> observations, std::int64_t first_step,
                                   const Trial& present) const {
  const Stepping stepping{present.system, problem_->step};
  const auto n = static_cast<Index>(stepping.system->coordinate_count());
  const Index free = std::ranges::count(stepping.system->structure().state, false, &Variable::follows);
  Piece piece{first_step, observations, VectorXd(free), MatrixXd::Zero(free, x.size())};
  std::vector<double> state;
  if (pieces_.empty()) {
    state = problem_->recording.state_at(static_cast<double>(first_step) * stepping.step);
    for (Index i = 0; i < n && !problem_->recording.is_of_derivatives(); ++i) state[i] -= present.offsets[i];
  } else {
    const Piece& old = *std::prev(std::ranges::upper_bound(pieces_, first_step, {}, &Piece::first_step));
    state = stepping.system->begun(state_of(*stepping.system, old, old.start),
                                   static_cast<double>(old.first_step) * stepping.step);
    stepping.advance({old.first_step, first_step - old.first_step}, state.data());
  }
  for (Index i = 0; i < free; ++i) piece.start[i] = state[i] / (i < n ? 1 : rate_);
  return piece;
}

void Shooting::cut(std::size_t count) {
  const Trial present = trial_at(x);
  const std::size_t longest = longest_run_in(problem_->observations).size();
  std::vector<Piece> pieces;
  for (const std::span<const Observation> run : runs_in(problem_->observations)) {
    const std::size_t own = std::max<std::size_t>(count * run.size() / longest, 1);
    for (std::size_t k = 0; k < own; ++k) {
      const std::size_t first = k * run.size() / own;
      pieces.push_back(piece_of(run.subspan(first, (k + 1) * run.size() / own - first),
                                pieces.empty() ? 0 : StepTime(run[first].time, problem_->step).index,
                                present));
    }
  }
  pieces_ = std::move(pieces);
  residuals_ = settle(x, pieces_);
}

VectorXd Shooting::settle(const VectorXd& at, std::vector<Piece>& pieces) const {
  const Trial trial = trial_at(at);
  VectorXd all(problem_->observations.size());
  problem_->context.for_each(pieces.size(), [&](std::size_t k) {
    Piece& piece = pieces[k];
    if (at.size() > 0) piece.start += piece.follow * (at - x);
    const auto own_misses = [&](const VectorXd& start) { return misses(trial, piece, start); };
    minimise({std::ssize(piece.observations), own_misses,
              [&](const VectorXd& start) { return by_start(trial, piece, start); }},
             piece.start, 0.3, 1e-7, 12);
    all.segment(piece.observations.data() - problem_->observations.data(), std::ssize(piece.observations)) =
        own_misses(piece.start);
  });
  return all;
}

MatrixXd Shooting::projected(std::vector<Piece>& pieces) const {
  MatrixXd all(problem_->observations.size(), x.size());
  const Trial present = trial_at(x);
  problem_->context.for_each(pieces.size(), [&](std::size_t k) {
    Piece& piece = pieces[k];
    const Index rows = std::ssize(piece.observations);
    const MatrixXd own = by_start(present, piece, piece.start);
    const auto normal = (own.transpose().lazyProduct(own)).eval().ldlt();
    const auto slopes_with = [&](const MatrixXd& follow) {
      return differences(rows, x, problem_->context, [&](const VectorXd& near) {
        return misses(trial_at(near), piece, piece.start + follow * (near - x));
      });
    };
    // With the start following as far as is known, the nudges stay small however chaotic the piece.
    MatrixXd slopes = slopes_with(piece.follow);
    for (Index i = 0; i < x.size(); ++i) {
      const VectorXd more = normal.solve(own.transpose() * slopes.col(i));
      piece.follow.col(i) -= more;
      slopes.col(i) -= own * more;
    }
    all.middleRows(piece.observations.data() - problem_->observations.data(), rows) = slopes;
  });
  return all;
}

void Shooting::move_to(const VectorXd& values) {
  residuals_ = settle(values, pieces_);
  x = values;
}

bool Shooting::solve(const std::vector<bool>& held, double tolerance) {
  const Index rows = residuals_.size();
  std::vector<Index> free;
  for (Index i = 0; i < x.size(); ++i) {
    if (!held[i]) free.push_back(i);
  }
  const auto count = static_cast<Index>(free.size());
  const auto whole = [&](const VectorXd& some) {
    VectorXd all = x;
    for (Index i = 0; i < count; ++i) all[free[i]] = some[i];
    return all;
  };
  // A faint pull to the guess, as of one more row for each, decides what the data leave open.
  const double pull = std::max(scatter(), 1e-5) / 3;

  const auto residuals = [&](const VectorXd& some) {
    std::vector<Piece> trial = pieces_;
    VectorXd all(rows + count);
    all.head(rows) = settle(whole(some), trial);
    for (Index i = 0; i < count; ++i) all[rows + i] = pull * (some[i] - first_x_[free[i]]);
    return all;
  };
  const auto jacobian = [&](const VectorXd& some) {
    move_to(whole(some));
    const MatrixXd slopes = projected(pieces_);
    MatrixXd all = MatrixXd::Zero(rows + count, count);
    for (Index i = 0; i < count; ++i) {
      all.col(i).head(rows) = slopes.col(free[i]);
      all(rows + i, i) = pull;
    }
    return all;
  };
  VectorXd some(count);
  for (Index i = 0; i < count; ++i) some[i] = x[free[i]];
  const bool rested = minimise({rows + count, residuals, jacobian}, some, 0.5, tolerance, 80);
  move_to(whole(some));
  return rested;
}

double Shooting::scatter() const {
  const auto fitted = static_cast<Index>(pieces_.size()) * pieces_[0].start.size() + x.size();
  return residuals_.norm() / std::sqrt(static_cast<double>(std::max<Index>(residuals_.size() - fitted, 1)));
}

std::vector<double> Shooting::scatter_of_coordinates() const {
  const double allowance = scatter() * scatter() * static_cast<double>(residuals_.size()) /
                           std::max(residuals_.squaredNorm(), 1e-300);
  std::vector<double> all;
  for (std::size_t coordinate = 0; coordinate < problem_->guess.system->coordinate_count(); ++coordinate) {
    const std::vector<double> own = values_of_coordinate(problem_->observations, residual_span(), coordinate);
    all.push_back(std::sqrt(allowance * std::inner_product(own.begin(), own.end(), own.begin(), 0.0) /
                            static_cast<double>(own.size())));
  }
  return all;
}

double Shooting::amplification() const {
  const Trial present = trial_at(x);
  double most = 0;
  for (const Piece& piece : pieces_)
    most = std::max(most, by_start(present, piece, piece.start).cwiseAbs().maxCoeff());
  return most;
}

Shooting::Slopes Shooting::slopes() const {
  const Trial present = trial_at(x);
  std::vector<Piece> pieces = pieces_;
  Slopes found{projected(pieces), {}, pieces[0].follow};
  const Index n =
      found.start_by_unknowns.rows() - static_cast<Index>(problem_->guess.system->coordinate_count());
  for (const Piece& piece : pieces)
    found.by_starts.emplace_back(by_start(present, piece, piece.start)).rightCols(n) /= rate_;
  found.start_by_unknowns.bottomRows(n) *= rate_;
  return found;
}

MatrixXd Shooting::rates() const {
  const SystemPtr present = system();
  const std::size_t n = present->coordinate_count();
  MatrixXd all(residuals_.size(), 2);
  for (Index i = 0; const Piece& piece : pieces_) {
    const std::vector<double> history = history_of(*present, piece, piece.start);
    for (const Observation& one : piece.observations) {
      const double* omega =
          &history[present->state_size() * (StepTime(one.time, problem_->step).index - piece.first_step) + n +
                   one.coordinate];
      all(i, 0) = omega[0];
      all(i++, 1) = (omega[present->state_size()] - omega[0]) / problem_->step;
    }
  }
  return all;
}

}  // namespace pendula
