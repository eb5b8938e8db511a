#pragma once

#include <functional>

#include "golden/manifest.hpp"
#include "golden/report.hpp"

namespace pendula {

/// The frames that a scene gives today.
struct Subject {
  using Visit = std::function<void(const Manifest::Frame&, const Image&)>;

  int tolerance = 0;
  /// Draws each in turn, and returns what they are.
  std::function<Manifest(const Visit&)> draw;
  /// Whether a frame is in the part of the lesson that is looked at. The others are left alone.
  std::function<bool(const Manifest::Frame&)> covers;
  /// A shell command that draws a frame.
  std::function<std::string(const Manifest::Frame&)> command;
};

/// Brings the references in `folder` up to date, and returns a line for each file that it changed.
std::vector<std::string> update_references(const Subject& subject, const std::filesystem::path& folder);

[[nodiscard]] std::vector<Failure> test_references(const Subject& subject,
                                                   const std::filesystem::path& folder);

}  // namespace pendula
