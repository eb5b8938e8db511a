#include "golden/manifest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "golden/changes.hpp"

namespace pendula {

std::string Manifest::Frame::stem() const {
  // Names that differ only in punctuation have one form in a file's name.
  return chapter.empty()
             ? fmt::format("frame-{:06}", index)
             : fmt::format("frame-{}-{}-{:06}", name_for_file(chapter), digest(chapter).substr(0, 4), index);
}

const Manifest::Frame* Manifest::find(const Frame& same) const {
  const auto found = std::ranges::find_if(
      frames, [&](const Frame& frame) { return frame.index == same.index && frame.chapter == same.chapter; });
  return found == frames.end() ? nullptr : &*found;
}

std::string to_json(const Manifest& manifest) {
  // A line for each state keeps the file short and its changes easy to read.
  const auto text = [](const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  };
  std::vector<std::string> frames;
  for (const Manifest::Frame& frame : manifest.frames) {
    std::vector<std::string> states;
    for (const auto& [name, state] : frame.states) {
      const auto rates = state.begin() + std::ssize(state) / 2;
      states.push_back(fmt::format(R"(      {}: {{"theta": {}, "omega": {}}})", text(name),
                                   text(std::vector(state.begin(), rates)),
                                   text(std::vector(rates, state.end()))));
    }
    std::string extras = frame.digests.empty() ? "" : "\"digests\": " + text(frame.digests) + ", ";
    nlohmann::json masks;
    for (const auto& [left, top, right, bottom] : frame.masks) masks.push_back({left, top, right, bottom});
    if (!masks.empty()) extras += "\"masks\": " + text(masks) + ", ";
    frames.push_back(
        fmt::format("    {{\"file\": \"{}.png\", {}\"frame\": {}, \"time\": {}, \"sim_time\": {}, "
                    "{}\"state\": {{\n{}}}}}",
                    frame.stem(), frame.chapter.empty() ? "" : "\"chapter\": " + text(frame.chapter) + ", ",
                    frame.index, frame.time, frame.sim_time, extras, fmt::join(states, ",\n")));
  }
  std::vector<std::string> timeline;
  for (const Described& described : as_stored(manifest.timeline)) {
    nlohmann::json facts = nlohmann::json::object();
    for (const auto& [key, fact] : described.facts) facts[key] = fact.value;
    timeline.push_back(
        fmt::format(R"(    {{{}"name": {}, "kind": {}, "has": {}}})",
                    described.chapter.empty() ? "" : "\"chapter\": " + text(described.chapter) + ", ",
                    text(described.name), text(described.kind), text(facts)));
  }
  return fmt::format(R"({{
  "format": {},
  "scene": {},
  "size": [{}, {}],
  "libraries": {},
  "fonts": {},
  "timeline": [
{}
  ],
  "frames": [
{}
  ]
}}
)",
                     Manifest::current_format, text(manifest.scene), manifest.size.width,
                     manifest.size.height, text(manifest.libraries), text(manifest.fonts),
                     fmt::join(timeline, ",\n"), fmt::join(frames, ",\n"));
}

Manifest parse_manifest(const std::string& text) {
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    if (const int format = json.at("format"); format > Manifest::current_format) {
      throw LaterFormat(
          fmt::format("it has format {}, and this Pendula reads up to {}; install a newer Pendula", format,
                      Manifest::current_format));
    }
    Manifest manifest;
    manifest.size = {json.at("size").at(0), json.at("size").at(1)};
    json.at("libraries").get_to(manifest.libraries);
    json.at("fonts").get_to(manifest.fonts);
    manifest.format = std::max(json.at("format").get<int>(), 1);
    if (manifest.format > 1) manifest.scene = json.at("scene");
    for (const nlohmann::json& entry : manifest.format > 1 ? json.at("timeline") : nlohmann::json::array()) {
      Described& described = manifest.timeline.emplace_back(
          Described{entry.value("chapter", ""), entry.at("kind"), entry.at("name")});
      for (const auto& fact : entry.at("has").items()) described.facts[fact.key()].value = fact.value();
    }
    for (const nlohmann::json& entry : json.at("frames")) {
      Manifest::Frame frame{entry.at("frame"), entry.at("time"), entry.at("sim_time")};
      frame.chapter = entry.value("chapter", "");
      frame.digests = entry.value("digests", frame.digests);
      for (const nlohmann::json& mask : entry.value("masks", nlohmann::json::array()))
        frame.masks.push_back({mask.at(0), mask.at(1), mask.at(2), mask.at(3)});
      if (frame.index < 0) throw std::runtime_error("it is corrupt (a frame's number is negative)");
      for (const auto& state : entry.at("state").items()) {
        for (const char* part : {"theta", "omega"}) {
          for (const double value : state.value().at(part)) frame.states[state.key()].push_back(value);
        }
      }
      manifest.frames.push_back(std::move(frame));
    }
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(fmt::format("it is corrupt ({})", error.what()));
  }
}

}  // namespace pendula
