#pragma once

#include <memory>

#include "base/context.hpp"
#include "footage/footage.hpp"

struct AVFrame;

namespace pendula {

using DecodedFrame = std::shared_ptr<const AVFrame>;

/// Gives any frame of a video, which is quickest in order. The footage must outlive it.
class FootageReader {
 public:
  FootageReader(const Footage& footage, int threads);
  ~FootageReader();

  /// Throws an InputError if the frame, or one that it depends on, is damaged.
  [[nodiscard]] DecodedFrame at(std::size_t frame, const Context& context);

 private:
  class Decoder;

  /// The decoder gives frame `from` next. Nothing if the other cannot be reached from there.
  [[nodiscard]] DecodedFrame decode(std::size_t from, std::size_t frame, const Context& context);

  const Footage& footage_;
  int threads_;
  std::unique_ptr<Decoder> decoder_;
  DecodedFrame last_;
  std::size_t last_number_ = 0;
};

}  // namespace pendula
