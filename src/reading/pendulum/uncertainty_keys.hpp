#pragma once

#include <string>
#include <vector>

#include "keys/table.hpp"
#include "physics/system.hpp"

namespace pendula {

/// Each has the name of the key that it is the error of.
struct UncertaintyKeys {
  Section section{.name = "uncertainty", .header = "`[pendulum.uncertainty]`", .example = "gravity = 0"};
  std::vector<Key<std::vector<double>>> lists{of_links("lengths", "m"), of_links("masses", "kg"),
                                              of_links("centers", "m"), of_links("inertias", "kg·m²")};
  Key<double> gravity{section,
                      "gravity",
                      "The standard error of the gravity.",
                      {.fallback = 0, .bounds = not_negative, .unit = "m/s²"}};
  Key<NamedNumbers> parameters{
      section,
      "parameters",
      "The standard error of each of these parameters, where the equations are typed.",
      {.bounds = not_negative}};

  /// The errors that are above 0.
  [[nodiscard]] std::vector<Assignment> read(const Table& table, const Structure& structure) const;

 private:
  [[nodiscard]] Key<std::vector<double>> of_links(const std::string& name, std::string_view unit) {
    return {section,
            name,
            "The standard error of each of the `" + name + "`.",
            {.otherwise = "0 each", .bounds = not_negative, .unit = unit, .per_link = true}};
  }
};

}  // namespace pendula
