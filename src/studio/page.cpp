#include "studio/page.hpp"

namespace pendula {

const std::map<std::string, std::string_view>& page_files() {
  static const std::map<std::string, std::string_view> files{
#include "studio_page.inc"
  };
  return files;
}

}  // namespace pendula
