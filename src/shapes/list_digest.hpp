#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "shapes/display_list.hpp"

namespace pendula {

/// Tells what a run of display lists would draw, at a small part of the cost of drawing them.
class ListDigest {
 public:
  /// Appends bytes that, with those of finish(), differ whenever the pixels could.
  void add(const DisplayList& list, std::string& bytes);
  /// As much of each curve as the lists have shown, so that what it does later counts for nothing.
  [[nodiscard]] std::string finish() const;

 private:
  struct Shown {
    std::shared_ptr<const Curve> curve;
    std::size_t first;
    std::size_t end;
    std::shared_ptr<const RibbonColors> colors;
  };

  [[nodiscard]] static std::string digest_of(const Shown& shown);
  void add(const Figure& figure, std::string& bytes);
  void add(const Ribbon& ribbon, std::string& bytes);
  void add(const Bitmap& bitmap, std::string& bytes);
  static void add(const Light& light, std::string& bytes);
  static void add(const Ball& ball, std::string& bytes);
  void add(const Wash& wash, std::string& bytes);

  /// Of large paths and images, which are held so that their addresses stay theirs.
  std::map<std::shared_ptr<const void>, std::string> digests_;
  std::map<std::pair<const Curve*, const RibbonColors*>, std::size_t> numbers_;
  std::vector<Shown> curves_;
};

}  // namespace pendula
