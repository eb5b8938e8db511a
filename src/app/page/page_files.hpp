#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/page/page_plan.hpp"
#include "files/files.hpp"

namespace pendula {

enum class PageForm { one_file, folder };

/// What has been rendered for a page.
struct PageMedia {
  /// One for each of the plan's.
  std::vector<fs::path> videos;
  /// For a browser that runs no script: a PNG, and the first version's subtitles as WebVTT if it has any.
  std::string poster;
  std::string subtitles;
};

/// Writes index.html into the folder, and for that form of page moves the videos to their names under it.
/// Returns the bytes of it all.
std::uintmax_t write_page_files(const PagePlan& plan, const PageMedia& media, PageForm form,
                                const fs::path& folder);

/// About what that would return for videos of so many bytes.
[[nodiscard]] double likely_page_bytes(const PagePlan& plan, const PageMedia& media, PageForm form,
                                       double video_bytes);

/// Throws an InputError if a page in this folder would replace a file that is no page.
void check_page_folder(const fs::path& folder);

/// Moves a page from one folder to another. A page that is there works until the new one does, and then its
/// files are removed.
void move_page_folder(const fs::path& from, const fs::path& to);

}  // namespace pendula
