#pragma once

#include <functional>

#include "golden/manifest.hpp"
#include "golden/report.hpp"

namespace pendula {

/// The frames that a scene gives today.
struct Subject {
  Manifest manifest;
  int tolerance = 0;
  std::function<Image(const Manifest::Frame&)> draw;
  /// A shell command that draws a frame.
  std::function<std::string(const Manifest::Frame&)> command;
};

/// Brings the references in `folder` up to date, and returns a line for each file that it changed.
std::vector<std::string> update_references(const Subject& subject, const std::filesystem::path& folder);

[[nodiscard]] std::vector<Failure> test_references(const Subject& subject,
                                                   const std::filesystem::path& folder);

}  // namespace pendula
