#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/context.hpp"
#include "fit/observations.hpp"
#include "fit/unknowns.hpp"
#include "physics/recorded/recording.hpp"

namespace pendula {

/// A model that was brought as near to a measured motion as it would go.
struct Fit {
  /// Only so much of a recording is fitted, and only about so many of its rows.
  static constexpr double most_seconds = 120;
  static constexpr std::size_t most_rows = 4000;

  struct Value {
    std::string name;
    double value = 0;
    /// One standard error. Nothing if the data do not fix it, or the fit has failed.
    std::optional<double> error;
    std::string unit;
    /// Of a small-angle model: how far it is above what the full model gives.
    std::optional<double> bias;
    /// What its error is made of, if that is more than the fit: the fit's own part, and then that of each
    /// parameter that has an uncertainty.
    std::vector<std::pair<std::string, double>> budget;

    /// If it has an error, adds the `share` that comes from the `uncertainty` of a parameter.
    void add_to_budget(const Variable& parameter, double uncertainty, double share);
  };

  /// A measurement beside the model.
  struct Sample {
    double at = 0;
    std::size_t coordinate = 0;
    std::size_t run = 0;
    double measured = 0;
    double modelled = 0;
    /// Its standard error, if that is known.
    double error = 0;
  };

  /// Its system and start.
  Member member;
  /// The unknowns, and then the start.
  std::vector<Value> values;
  /// Of a pendulum with one coordinate, those of "period" and "Q" that the data fix.
  std::vector<Value> of_swing;
  /// For each coordinate: what was measured, which may be its rate, and its offset.
  std::vector<Variable> observed;
  std::vector<double> offsets;
  /// Sets of unknowns that can change together, or one alone, with no change in the motion.
  std::vector<std::vector<std::string>> tied;
  /// What the data do fix of those, such as gravity / length1.
  std::vector<Value> combinations;
  /// Pairs of the others that the data can barely tell apart.
  std::vector<std::vector<std::string>> alike;
  /// What it was fitted to: so many seconds, in runs and pieces that each have a start of their own.
  double seconds = 0;
  double seconds_of_first_run = 0;
  std::size_t runs = 1;
  /// Of the longest run.
  std::size_t pieces = 1;
  /// For each coordinate, the RMS of those pieces' errors.
  std::vector<double> rms_in_pieces;
  /// For each coordinate: the scatter of the data from one row to the next, and their largest value.
  std::vector<double> noise;
  std::vector<double> amplitude;
  /// Those that it was fitted to, in order.
  std::vector<Sample> samples;
  /// Those that were left out.
  std::vector<Observation> outliers;
  /// Whether the residuals are more than noise.
  bool structured = false;
  /// The change that would most improve it, if one would.
  std::string remedy;
  /// Why it has not converged, or nothing if it has.
  std::string failure;
};

/// An amount of a coordinate, as a report gives it: an angle in degrees, and anything else in its own unit.
[[nodiscard]] std::string amount_text(double value, const Variable& coordinate, int digits);

struct FitTask {
  Member guess;
  std::vector<Unknown> unknowns;
  /// The standard errors of parameters. Those of unknowns are ignored.
  std::vector<Assignment> uncertainties;
  double step = 0;
  /// Without it, a fit finds only its model and how near that comes, which is much quicker.
  bool is_assessed = true;
};

[[nodiscard]] Fit fit_to(const Recording& recording, const FitTask& task, const Context& context);

}  // namespace pendula
