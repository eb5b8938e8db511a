#pragma once

#include <map>
#include <string>
#include <string_view>

namespace pendula {

/// The page's files and the templates' pictures, by name. The build makes them from studio/page.
[[nodiscard]] const std::map<std::string, std::string_view>& page_files();

}  // namespace pendula
