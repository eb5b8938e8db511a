#pragma once

#include "elements/illustration.hpp"
#include "footage/footage.hpp"
#include "picture/stage/panel_parts.hpp"

// An image that is a video.
namespace pendula {

/// Throws an InputError if it cannot be read.
[[nodiscard]] std::shared_ptr<const Footage> footage_of(const InputFile& file, const Context& context);

/// Holds the videos that are tied to a panel's pendulums.
[[nodiscard]] StageRegion footage_extent(const Panel& panel, const PictureBuilder& builder);

[[nodiscard]] PictureBuilder::Finish prepare_footage(const Element& element, const InputFile& file,
                                                     const Illustration::Playing& playing,
                                                     PictureBuilder& builder);

}  // namespace pendula
