#include "reading/pendulum/family_keys.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "keys/quantity_names.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "scene/quantities/setting.hpp"

namespace pendula {
namespace {

Bounds bounds_of(const Quantity& setting, const Structure& structure) {
  const auto index = structure.find_parameter(setting.variable.name());
  const Parameter::Sign sign = index ? structure.parameters[*index].sign : Parameter::Sign::any;
  return sign == Parameter::Sign::above_zero  ? positive
         : sign == Parameter::Sign::from_zero ? not_negative
                                              : any_value;
}

std::vector<double> swept_values(const Table& table, Bounds bounds) {
  const auto& keys = keys_of<SweepKeys>();
  if (const auto values = table.given(keys.values, {bounds})) {
    if (values->size() < 2 || values->size() > limits::swept)
      table.fail(keys.values, fmt::format("must have from 2 to {} values", limits::swept));
    return *values;
  }
  table.require(keys.range);
  const std::vector<double> ends = table.given(keys.range, {bounds}).value();
  if (ends.size() != 2)
    table.fail(keys.range, fmt::format("has {}, but needs 2: the first and the last",
                                       counted(std::ssize(ends), "value")));
  const int count = table[keys.count];
  std::vector<double> values(count, ends[1]);
  for (int i = 0; i + 1 < count; ++i) values[i] = ends[0] + (ends[1] - ends[0]) * i / (count - 1);
  return values;
}

}  // namespace

Sweep read_sweep(const Table& table, const Pendulum& pendulum) {
  const Key<std::string>& vary = keys_of<SweepKeys>().vary;
  const Structure& structure = pendulum.structure();
  const Quantity setting = to_setting(table, vary, table[vary], settings_of(structure), structure,
                                      fmt::format("cannot be \"{}\"", table[vary]));
  kind_keys(pendulum).check_swept(table, vary, pendulum.system(), setting);
  return {setting, swept_values(table, bounds_of(setting, structure))};
}

Ensemble read_ensemble(const Table& table, const Pendulum& pendulum) {
  const EnsembleKeys& keys = pendulum_keys().of_ensemble;
  Ensemble ensemble{table[keys.count], pendulum.members[0].start,
                    kind_keys(pendulum).read_spread(table, pendulum.system()), table[keys.show],
                    table[keys.exposure]};
  table.warn_if_idle(ensemble.count <= Ensemble::most_drawn_singly, {keys.exposure},
                     "only more than 100 members are drawn as light");
  return ensemble;
}

std::size_t read_solved(const Table& sweep, std::size_t pendulum, const Scene& scene) {
  const Key<std::string>& solve = keys_of<SweepKeys>().solve;
  const Pendulum& own = scene.pendulums[pendulum];
  const std::string usual = own.structure().rate_of(0).name();
  const Quantity rate = to_quantity(sweep, solve, sweep.given(solve).value_or(usual), {{{pendulum}}}, scene);
  if (!rate.is_rate() || rate.variable.follows || own.swept.value().variable.name() == rate.variable.name())
    sweep.fail(solve, fmt::format(R"(must be a rate, such as "{}", that the sweep does not vary)", usual));
  return rate.variable.coordinate;
}

void warn_of_idle_colormap(const Table& sweep, const Table& ensemble) {
  const std::string reason = "the pendulum's own colours are given";
  sweep.warn_if_idle(true, {keys_of<SweepKeys>().colormap}, reason);
  ensemble.warn_if_idle(true, {pendulum_keys().of_ensemble.colormap}, reason);
}

void describe_family(const Pendulum& pendulum, Facts& facts) {
  const auto& keys = pendulum_keys().of_ensemble;
  facts.add(keys.count.name(), std::to_string(pendulum.member_count()), "1");
  facts.add(keys.colormap, pendulum.colormap);
  facts.add("sweep",
            pendulum.swept ? fmt::format("{} from {} to {}", pendulum.swept->name(),
                                         Facts::words(pendulum.members.front().swept),
                                         Facts::words(pendulum.members.back().swept))
                           : "none",
            "none");
  if (!pendulum.ensemble) return;
  facts.add(keys.show, pendulum.ensemble->show);
  facts.add(keys.exposure, pendulum.ensemble->exposure);
}

}  // namespace pendula
