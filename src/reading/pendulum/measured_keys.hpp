#pragma once

#include "keys/key.hpp"

namespace pendula {

/// Each kind of system adds the keys that say which columns are its coordinates.
struct MeasuredKeys {
  Section section{"measured", "`[pendulum.measured]`"};
  Key<InputFile> file{section,
                      "file",
                      "A table of numbers, found from the scene's folder.",
                      {.required = true, .suffixes = ".csv .tsv .txt .dat"}};
  Key<std::string> time{
      section,
      "time",
      "The time in seconds, unless its header names another unit. Like the angles and points, it is "
      "an expression of columns, by their "
      "headers or as `col1`, `col2` and so on.",
      {.otherwise = "the column that is headed as the time, or else the first"}};
  Key<double> smoothing{section,
                        "smoothing",
                        "Velocities are found by fitting a curve to the rows within this length of time.",
                        {.otherwise = "0.04, or six rows", .bounds = {1e-6, 100}, .unit = "s"}};
  Key<double> longest_gap{section,
                          "longest_gap",
                          "A longer gap between two rows is bridged with a warning.",
                          {.otherwise = "0.2, or five rows", .bounds = positive, .unit = "s"}};
};

}  // namespace pendula
