#include "fit/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "base/error.hpp"
#include "fit/shooting.hpp"
#include "fit/uncertainty.hpp"
#include "physics/modes.hpp"
#include "physics/sensitivity.hpp"
#include "scene/setting.hpp"

namespace pendula {
namespace {

std::vector<Observation> observations_of(const Recording& recording) {
  std::vector<Observation> all;
  for (std::size_t link = 0; link < recording.links().size(); ++link) {
    const auto& [times, angles] = recording.links()[link];
    const std::size_t rows =
        std::ranges::upper_bound(times, std::min(recording.end(), Fit::most_seconds)) - times.begin();
    for (std::size_t row = 0; row < rows; row += 1 + (rows - 1) / Fit::most_rows)
      all.push_back({times[row], link, angles[row]});
  }
  std::ranges::stable_sort(all, {}, &Observation::time);
  return all;
}

/// The error that a model which describes the data may be left with: twice their noise, or a tenth of the
/// swing.
double tolerable_error(const Recording& recording, const std::vector<Observation>& observations) {
  double swing = 0;
  std::vector<double> wiggles;
  for (std::size_t link = 0; link < recording.links().size(); ++link) {
    std::vector<double> own;
    for (const Observation& one : observations) {
      if (one.link == link) own.push_back(one.angle);
    }
    const double mean = std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(own.size());
    for (const double angle : own) swing += std::min((angle - mean) * (angle - mean), 4.0);
    for (std::size_t i = 4; i < own.size(); ++i)
      wiggles.push_back(std::abs(own[i] - 4 * own[i - 1] + 6 * own[i - 2] - 4 * own[i - 3] + own[i - 4]));
  }
  // A fourth difference of white noise has 70 times its variance, and a median size of 0.6745 of its
  // deviation.
  std::ranges::sort(wiggles);
  const double noise = wiggles[wiggles.size() / 2] / 0.6745 / std::sqrt(70.0);
  swing = std::sqrt(swing / static_cast<double>(observations.size()));
  return std::min(std::max(2 * noise, 0.1 * swing), 0.5 * swing);
}

/// Of friction, which may pass through zero on the way, the one that has ended farthest below it.
std::optional<Eigen::Index> most_negative(const Shooting& shooting, const std::vector<Unknown>& unknowns) {
  std::optional<Eigen::Index> worst;
  for (Eigen::Index i = 0; i < shooting.x.size(); ++i) {
    if (!unknowns[i].logarithmic && bounds_of_setting(unknowns[i].setting).low == 0 &&
        shooting.x[i] < (worst ? shooting.x[*worst] : 0))
      worst = i;
  }
  return worst;
}

/// The pieces grow for as long as one start can still follow each. Where they cannot become one, the last
/// that fitted about as well as the shortest is taken.
Shooting grown(Shooting best, const std::vector<bool>& held, double tolerable, const Context& context) {
  best.solve(held, 1e-5);
  const double least_scatter = best.scatter();
  const auto most_pieces = static_cast<double>(best.pieces());
  for (Shooting longer = best; longer.pieces() > 1;) {
    const double before = longer.scatter();
    context.progress("fitting", 1 - std::log(longer.pieces()) / std::log(most_pieces), 1);
    longer.cut(longer.pieces() > 3 ? longer.pieces() * 3 / 5 : longer.pieces() - 1);
    // Past that much amplification, rounding spoils the slopes.
    if (longer.scatter() > 5 * std::max(tolerable, before) || longer.amplification() > 1e5) break;
    longer.solve(held, 1e-5);
    if (longer.scatter() > std::min(3 * before + 1e-6, std::max(tolerable, 1.1 * before))) break;
    if (longer.pieces() == 1 || longer.scatter() < std::max(1.1 * least_scatter, 1e-4 * tolerable))
      best = longer;
  }
  return best;
}

void add_values(const Shooting& best, const Shooting& short_pieces, const std::vector<Unknown>& unknowns,
                const std::vector<Observation>& observations, Fit& fit) {
  const std::size_t links = fit.member.chain.links();
  const Uncertainty errors = uncertainty_of(best, short_pieces, observations, links);
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    const Unknown& unknown = unknowns[i];
    const double value = unknown.value_at(best.x[static_cast<Eigen::Index>(i)]);
    fit.values.push_back({unknown.setting.name(), value,
                          errors.unknowns[i] * (unknown.logarithmic ? value : unknown.scale),
                          std::string(unknown.setting.kind->unit)});
  }
  const std::vector<double> start = packed(fit.member.start);
  for (std::size_t i = 0; i < start.size(); ++i)
    fit.values.push_back({fmt::format("{}{}", i < links ? "theta" : "omega", i % links + 1), start[i],
                          errors.start[i], i < links ? "rad" : "rad/s"});
  for (const auto& [sets, names] :
       {std::pair(&errors.tied, &fit.tied), std::pair(&errors.alike, &fit.alike)}) {
    for (const std::vector<std::size_t>& set : *sets) {
      names->emplace_back();
      for (const std::size_t i : set) names->back().push_back(fit.values[i].name);
    }
  }
  fit.rms_in_pieces.resize(links);
  for (std::size_t i = 0; i < observations.size(); ++i)
    fit.rms_in_pieces[observations[i].link] += std::pow(best.residuals()[static_cast<Eigen::Index>(i)], 2);
  for (std::size_t link = 0; link < links; ++link)
    fit.rms_in_pieces[link] =
        std::sqrt(fit.rms_in_pieces[link] /
                  static_cast<double>(std::ranges::count(observations, link, &Observation::link)));
}

}  // namespace

Fit fit_to(const Recording& recording, const Member& guess, const std::vector<Unknown>& unknowns, double step,
           const Context& context) {
  const std::vector<Observation> observations = observations_of(recording);
  const std::size_t links = guess.chain.links();
  if (observations.size() < 2 * (unknowns.size() + 2 * links) + 3 * links)
    throw InputError({},
                     fmt::format("{} measured angles are too few to fit {} numbers", observations.size(),
                                 unknowns.size() + 2 * links),
                     "measure for longer, or vary less");
  const double seconds = observations.back().time;
  const Context quiet = context.quiet();
  const Shooting::Problem problem{guess, unknowns, recording, observations, step, quiet};
  const double tolerable = tolerable_error(recording, observations);

  // A quarter of a swing each, with six rows or more.
  const double swing_seconds = 2 * std::numbers::pi / typical_rate(guess.chain, guess.start);
  const auto most_pieces = std::max<std::size_t>(
      1, std::min(static_cast<std::size_t>(4 * seconds / swing_seconds), observations.size() / (6 * links)));
  Shooting best(problem);
  std::vector<bool> held(unknowns.size());
  bool rested = false;
  for (;;) {
    best.cut(most_pieces);
    Eigen::VectorXd values = best.x;
    for (Eigen::Index i = 0; i < values.size(); ++i) values[i] = held[i] ? 0 : values[i];
    best.move_to(values);
    best = grown(best, held, tolerable, context);
    // Without chaos to excuse it, a model must follow all the data from one start.
    for (const bool calm = log_growth({best.chain(), step}, best.start(), seconds) < 5;
         calm && best.pieces() > 1; best.solve(held, 1e-5))
      best.cut(best.pieces() / 2);
    rested = best.solve(held, 1e-6);
    const auto negative = most_negative(best, unknowns);
    if (!negative) break;
    held[*negative] = true;
  }

  Fit fit{.member = guess, .seconds = seconds};
  fit.member.chain = best.chain();
  fit.member.start = best.start();
  fit.pieces = best.pieces();
  Shooting short_pieces = best;
  short_pieces.cut(most_pieces);
  add_values(best, short_pieces, unknowns, observations, fit);
  if (best.scatter() > tolerable) {
    fit.failure = fmt::format("the model still misses the data by {:.2g}° RMS",
                              best.scatter() * 180 / std::numbers::pi);
  } else if (fit.pieces > 1 && seconds / static_cast<double>(fit.pieces) < swing_seconds / 2) {
    fit.failure = "the model cannot follow the data for half a swing";
  } else if (!rested) {
    fit.failure = "the values were still moving when it gave up";
  }
  return fit;
}

}  // namespace pendula
