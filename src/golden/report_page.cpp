#include <nlohmann/json.hpp>

#include <map>

#include "base/text.hpp"
#include "golden/report.hpp"
#include "png/png.hpp"

namespace pendula {

std::string report_page(const std::vector<SceneReport>& scenes) {
  // The build makes this from golden/page.
  const std::map<std::string, std::string_view> files{
#include "report_page.inc"
  };
  nlohmann::json data = nlohmann::json::array();
  for (const SceneReport& scene : scenes) {
    nlohmann::json entry{{"name", scene.name},
                         {"title", scene.title},
                         {"changes", scene.changes},
                         {"accept", scene.accept},
                         {"frames", nlohmann::json::array()}};
    for (const Failure& failure : scene.failures) {
      if (failure.frame.empty()) {
        entry["changes"].push_back(failure.message);
        continue;
      }
      const auto [left, top, right, bottom] = failure.region;
      entry["frames"].push_back(
          {{"message", failure.message},
           {"command", failure.command},
           {"expected", png_data_url(failure.expected)},
           {"actual", png_data_url(failure.actual)},
           {"difference", png_data_url(failure.difference)},
           {"width", failure.size.width},
           {"height", failure.size.height},
           {"region", {{"left", left}, {"top", top}, {"right", right}, {"bottom", bottom}}}});
    }
    data.push_back(std::move(entry));
  }
  std::string page = replaced(std::string(files.at("report.html")), "/* style */", files.at("report.css"));
  page = replaced(page, "/* script */", files.at("report.js"));
  // With no < in it, nothing can end its element.
  return replaced(
      page, "/* data */",
      replaced(data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "<", "\\u003c"));
}

}  // namespace pendula
