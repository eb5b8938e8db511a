#pragma once

#include <string>

#include "app/results.hpp"
#include "app/track/track.hpp"
#include "cache/disk_cache.hpp"
#include "media/parts/parts.hpp"

// The commands' results as whole lines of output.
namespace pendula {

[[nodiscard]] std::string summary_of(const VideoResult& video);
[[nodiscard]] std::string summary_of(const CacheUse& use, bool cleared);
[[nodiscard]] std::string summary_of(const StillResult& still);
[[nodiscard]] std::string summary_of(const SheetResult& sheet);
[[nodiscard]] std::string summary_of(const HandoutResult& handout);
[[nodiscard]] std::string summary_of(const TableResult& table);
[[nodiscard]] std::string summary_of(const TrackResult& result);
[[nodiscard]] std::string summary_of(const CheckResult& check);
[[nodiscard]] std::string summary_of(const Joined& joined, const std::filesystem::path& file);

}  // namespace pendula
