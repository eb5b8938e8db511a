#pragma once

#include "keys/data_keys.hpp"

namespace pendula {

/// Each kind of system adds the keys that say which columns are its coordinates.
struct MeasuredKeys {
  Section section{"measured", "`[pendulum.measured]`"};
  Key<InputFile> file = data_file_key(section);
  Key<std::string> sheet = sheet_key(section);
  Key<std::string> time{
      section,
      "time",
      "The time in seconds, unless its header names another unit. Like the angles and points, it is "
      "an expression of columns, by their "
      "headers or as `col1`, `col2` and so on. `row` counts the rows of data from 0.",
      {.otherwise = "the column that is headed as the time, or else the first"}};
  Key<std::string> where = where_key(section);
  Key<std::string> run{section,
                       "run",
                       "The column that numbers the runs. Each has a start of its own in a fit.",
                       {.otherwise = "a new run after a long gap, or when the clock starts again"}};
  Key<double> skip{section,
                   "skip",
                   "How much of the start is left out. A fit writes the time of the release here.",
                   {.fallback = 0, .bounds = not_negative, .unit = "s"}};
  Key<std::vector<double>> offsets{
      section,
      "offsets",
      "For each angle or coordinate, what the file gives for zero, in radians or SI units.",
      {.otherwise = "0 each", .per_link = true}};
  Key<UnreadValue> origin{
      section,
      "origin",
      "The pivot `[x, y]` in the units of `points`, or `\"auto\"` to find it from the arc.",
      {.otherwise = "[0, 0]", .words = "auto"}};
  Key<bool> y_down{section,
                   "y_down",
                   "Whether the y of `points` grows downwards, as it does in a picture.",
                   {.fallback = false}};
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
