#include "app/tables/sampler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "analysis/ranges.hpp"
#include "app/tables/table_writer.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "keys/quantity_names.hpp"
#include "motion/crowd.hpp"
#include "motion/step_search.hpp"
#include "render/prepared_scene.hpp"
#include "resolve/steps.hpp"

namespace pendula {
namespace {

/// None unless every one is a number of the state itself, which can be sampled in bulk.
std::vector<std::size_t> places_in_state(const std::vector<Quantity>& quantities,
                                         const Structure& structure) {
  std::vector<std::size_t> places;
  for (const Quantity& one : quantities) {
    const bool is_own = !one.compound && !one.owner && one.of == Quantity::Of::pendulum;
    const auto place = is_own ? structure.find_in_state(one.variable.name()) : std::nullopt;
    if (!place || structure.state[*place].name() != one.variable.name()) return {};
    places.push_back(*place);
  }
  return places;
}

}  // namespace

std::optional<Signal> signal_of_member(const Quantity& quantity, MemberId id, const Scene& scene,
                                       const Motion& motion) {
  const Pendulum& pendulum = scene.pendulums[id.pendulum];
  const auto pair =
      std::ranges::find_if(scene.pairs, [&](const Pair& one) { return one.a == id || one.b == id; });
  const bool paired = pair != scene.pairs.end() && !pendulum.is_crowd();
  if (!quantity.suits(pendulum.structure()) || (quantity.needs(Quantity::Of::pair) && !paired))
    return std::nullopt;
  return motion.signal(quantity, {id, !paired ? id : pair->a == id ? pair->b : pair->a});
}

std::size_t Sampler::find(const std::string& pendulum) const {
  if (pendulum.empty() && scene_.pendulums.size() == 1) return 0;
  std::vector<std::string> names;
  for (const Pendulum& one : scene_.pendulums) {
    if (lower_case(one.name) == lower_case(pendulum)) return names.size();
    names.push_back('"' + one.name + '"');
  }
  throw InputError({},
                   pendulum.empty() ? "the scene has several pendulums"
                                    : fmt::format("the scene has no pendulum \"{}\"", printable(pendulum)),
                   "choose " + listed(names));
}

std::size_t Sampler::check(const SampleRequest& request) const {
  const std::size_t index = find(request.pendulum);
  const Pendulum& pendulum = scene_.pendulums[index];
  if (const auto member = request.member; member && (*member < 0 || *member >= pendulum.member_count()))
    throw InputError(fmt::format("pendulum \"{}\" has no member {}: it has {}, counted from 0", pendulum.name,
                                 *member, pendulum.member_count()));
  const double end = scene_.timeline.sim_end();
  for (const double time : request.times) {
    // The slack is for the rounding of a time that is meant to be the end.
    if (!(time >= 0 && time <= end * (1 + 1e-12)))
      throw InputError({}, fmt::format("the motion runs from 0 to {} s, not to {}", end, time),
                       time > end ? "make 'duration' longer" : "");
  }
  return index;
}

std::unique_ptr<Motion> Sampler::make_motion(const RenderOptions& options, const Context& context) const {
  auto made = std::make_unique<Motion>(scene_, resolve_steps(lesson_, chapter_, context), context, options);
  if (context.on_diagnostic) report_motion_warnings(scene_, *made, context);
  return made;
}

const Motion& Sampler::motion(const Context& context) const {
  return *traced_([&] { return make_motion({}, context); });
}

const Motion& Sampler::motion_of_all(const Context& context) const {
  return *every_member_([&] { return make_motion({.every_member = true}, context); });
}

const Motion& Sampler::motion_with(std::size_t pendulum, const Context& context) const {
  const Pendulum& own = scene_.pendulums[pendulum];
  return own.is_crowd() || std::ranges::all_of(own.members, &Member::traced) ? motion(context)
                                                                             : motion_of_all(context);
}

/// A member of a crowd moves alone exactly as it does among the rest.
std::shared_ptr<const Trajectory> Sampler::alone(MemberId in_crowd, double until,
                                                 const Context& context) const {
  constexpr std::size_t most_kept = 1024;
  constexpr std::size_t bytes_each = 256 << 10;
  const Motion& others = motion(context);
  const std::lock_guard lock(mutex_);
  if (const auto kept = alone_.find(in_crowd); kept != alone_.end() && kept->second->end() >= until)
    return kept->second;
  if (alone_.size() == most_kept) alone_.clear();
  const Pendulum& pendulum = scene_.pendulums[in_crowd.pendulum];
  const Stepping stepping = others.run({in_crowd.pendulum}).stepping;
  const State start =
      pendulum.ensemble.value().start_of(static_cast<int>(in_crowd.member), pendulum.system());
  try {
    // It goes twice as far as is needed, so that times which go forward take no more than four runs in all.
    return alone_[in_crowd] =
               std::make_shared<const Trajectory>(stepping, start, std::min(2 * until, others.end()),
                                                  bytes_each, [&](double) { context.check(); });
  } catch (const Diverged& diverged) {
    throw divergence(stepping, start, pendulum.where, diverged.time, context);
  }
}

void Sampler::for_each_in_crowd(std::size_t pendulum, std::span<const double> times, const Visit& visit,
                                const Context& context) const {
  CrowdCursor cursor(crowd_of(scene_, motion(context), pendulum, context), scene_.pendulums[pendulum].where);
  const System& system = scene_.pendulums[pendulum].system();
  std::vector<std::size_t> order(times.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return times[i]; });
  for (double done = 0; const std::size_t i : order) {
    cursor.seek(times[i], times.size() > 1 ? context.quiet() : context);
    context.for_each(cursor.crowd().blocks(), [&](std::size_t block) {
      const std::size_t end = std::min((block + 1) * Crowd::block_size, cursor.crowd().size());
      for (std::size_t member = block * Crowd::block_size; member < end; ++member)
        visit(member, i, {system, cursor.state(member), times[i]});
    });
    context.progress("sampling", ++done, static_cast<double>(times.size()));
  }
}

void Sampler::for_each_piece(const SampleRequest& request, const VisitPiece& visit,
                             const Context& context) const {
  const std::size_t index = find(request.pendulum);
  const Pendulum& pendulum = scene_.pendulums[index];
  const std::span<const double> times = request.times;
  if (times.empty()) return;
  const std::size_t chosen = request.member.value_or(0);
  const Motion& all = motion_with(index, context);
  const auto lone = pendulum.is_crowd() ? alone({index, chosen}, std::ranges::max(times), context) : nullptr;
  constexpr std::size_t piece = 2048;
  const std::size_t pieces = (times.size() + piece - 1) / piece;
  const std::size_t jobs = pieces * (request.member ? 1 : pendulum.members.size());
  std::atomic<std::size_t> done = 0;
  context.for_each(jobs, [&](std::size_t job) {
    const std::size_t member = job / pieces;
    const std::size_t first = job % pieces * piece;
    visit(member, first, times.subspan(first, std::min(piece, times.size() - first)),
          lone ? *lone : all[{index, chosen + member}]);
    context.progress("sampling", static_cast<double>(++done), static_cast<double>(jobs));
  });
}

void Sampler::for_each(const SampleRequest& request, const Visit& visit, const Context& context) const {
  for_each_instant(check(request), request, visit, context);
}

void Sampler::for_each_instant(std::size_t index, const SampleRequest& request, const Visit& visit,
                               const Context& context) const {
  const bool is_crowd = scene_.pendulums[index].is_crowd();
  if (is_crowd && !request.member) return for_each_in_crowd(index, request.times, visit, context);
  const auto visit_piece = [&](std::size_t member, std::size_t at, std::span<const double> times,
                               const Trajectory& own) {
    // A member of a crowd has no past, as in the crowd itself.
    for (const double time : times)
      visit(member, at++, is_crowd ? Instant(own.system(), own.state_at(time), time) : Instant(own, time));
  };
  for_each_piece(request, visit_piece, context);
}

SampledValues Sampler::values(const std::vector<std::string>& quantities, const SampleRequest& request,
                              const Context& context) const {
  const std::size_t index = check(request);
  const Pendulum& pendulum = scene_.pendulums[index];
  const std::size_t members = request.member ? 1 : pendulum.member_count();
  const std::size_t times = request.times.size();
  if (const double wanted = static_cast<double>(members * times) * static_cast<double>(quantities.size());
      wanted > most_numbers_in_memory)
    throw InputError(
        {}, fmt::format("that is {:.3g} values, and the limit is {}", wanted, most_numbers_in_memory),
        "ask for fewer times at once");
  std::vector<Quantity> parsed;
  parsed.reserve(quantities.size());
  for (const std::string& text : quantities)
    parsed.push_back(parse_quantity(text, {{}, "quantity", {{MemberId{index}}}}, scene_));

  // For each member in turn, one for each quantity. A crowd's members share them.
  std::vector<std::optional<Signal>> signals;
  const Motion& all = motion_with(index, context);
  for (std::size_t m = 0; m < (pendulum.is_crowd() ? 1 : members); ++m) {
    const MemberId id{index, pendulum.is_crowd() ? 0 : request.member.value_or(0) + m};
    for (const Quantity& quantity : parsed) signals.push_back(signal_of_member(quantity, id, scene_, all));
  }
  SampledValues result;
  for (std::size_t q = 0; q < parsed.size(); ++q) {
    bool is_known = false;
    for (std::size_t i = q; i < signals.size(); i += parsed.size()) is_known = is_known || signals[i];
    if (!is_known) throw InputError("a separation needs two pendulums that the scene compares");
    result.values.emplace_back(members * times, NAN);
  }
  if (!request.member && (pendulum.swept || pendulum.ensemble)) result.members = members;
  const std::vector<std::size_t> places = places_in_state(parsed, pendulum.structure());
  const auto copy_states = [&](std::size_t member, std::size_t first, std::span<const double> own,
                               const Trajectory& motion) {
    const std::size_t width = std::ranges::max(places) + 1;
    const std::vector<double> states = motion.states_at(own, width);
    for (std::size_t q = 0; q < parsed.size(); ++q) {
      const double unit = parsed[q].value([](const Quantity&) { return 1; });
      for (std::size_t i = 0; i < own.size(); ++i)
        result.values[q][member * times + first + i] = unit * states[i * width + places[q]];
    }
  };
  const auto evaluate_all = [&](std::size_t member, std::size_t time, const Instant& now) {
    for (std::size_t q = 0; q < parsed.size(); ++q) {
      if (const auto& signal = signals[(pendulum.is_crowd() ? 0 : member) * parsed.size() + q])
        result.values[q][member * times + time] = signal->in(now);
    }
  };
  if (places.empty() || pendulum.is_crowd() || pendulum.is_measured()) {
    for_each_instant(index, request, evaluate_all, context);
  } else {
    for_each_piece(request, copy_states, context);
  }
  for (std::size_t q = 0; q < parsed.size(); ++q) {
    if (!parsed[q].variable.needs_history &&
        !std::ranges::all_of(result.values[q], [](double value) { return std::isfinite(value); }))
      context.report(gap_warning(parsed[q], {}));
  }
  return result;
}

}  // namespace pendula
