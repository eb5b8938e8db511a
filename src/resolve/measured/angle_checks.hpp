#pragma once

// What can be wrong with angles and tracked points, which other coordinates are spared.

#include <string>
#include <vector>

#include "resolve/measured/measured_file.hpp"

namespace pendula {

/// Before the rows are read: throws if the headers' units are not those that the scene says.
void check_header_units(const MeasuredFile& file);

/// Adds whole turns so that each angle follows on, and warns of leaps. `owner` is "link 2".
void unwrap_track(const MeasuredFile& file, const std::string& owner, Recording::Track& track);

/// Throws if points do not circle the origin, and warns of what looks wrong. Returns what to change if a fit
/// then fails, or nothing.
[[nodiscard]] std::string review_angles(const MeasuredFile& file, const std::vector<MeasuredTrack>& tracks,
                                        const Structure& structure);

/// Of a coordinate that is read as it stands: its header must not name another unit.
void review_plain_column(const MeasuredFile& file, std::size_t index, const Variable& coordinate,
                         const MeasuredTrack& track);

}  // namespace pendula
