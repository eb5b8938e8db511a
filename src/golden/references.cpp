#include "golden/references.hpp"

#include <fmt/format.h>

#include <list>
#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"
#include "golden/compare.hpp"
#include "png/png.hpp"

namespace pendula {
namespace {

std::string read_reference(const fs::path& file) {
  if (!fs::is_regular_file(file)) throw std::runtime_error("it is missing");
  return read_file(file);
}

fs::path file_of(const fs::path& folder, const Manifest::Frame& frame) {
  return folder / (frame.stem() + ".png");
}

/// "name (before, now after)" for each entry that differs.
std::vector<std::string> changes(const std::map<std::string, std::string>& before,
                                 const std::map<std::string, std::string>& after) {
  std::map<std::string, std::pair<std::string, std::string>> both;
  for (const auto& [name, value] : before) both[name].first = value;
  for (const auto& [name, value] : after) both[name].second = value;
  const auto brief = [](const std::string& value) { return value.empty() ? "not used" : value.substr(0, 8); };
  std::vector<std::string> found;
  for (const auto& [name, values] : both) {
    if (values.first != values.second)
      found.push_back(fmt::format("{} ({}, now {})", name, brief(values.first), brief(values.second)));
  }
  return found;
}

std::string cause_of(const Manifest& old, const Manifest::Frame& was, const Manifest& now,
                     const Manifest::Frame& is) {
  if (was.sim_time != is.sim_time)
    return fmt::format("the motion changed: the frame shows {} s of it, not {} s", is.sim_time, was.sim_time);
  for (const auto& [name, state] : is.states) {
    const auto before = was.states.find(name);
    // A pendulum that was only renamed has a state that another had.
    if (std::ranges::any_of(was.states, [&, &own = state](const auto& other) { return other.second == own; }))
      continue;
    if (before == was.states.end() || before->second.size() != state.size())
      return fmt::format("the motion changed: \"{}\" is a new pendulum", name);
    const auto [old_value, new_value] = std::ranges::mismatch(before->second, state);
    const auto position = static_cast<std::size_t>(new_value - state.begin());
    const std::size_t links = state.size() / 2;
    return fmt::format("the motion changed: {}{} of \"{}\" was {} and is {}",
                       position < links ? "theta" : "omega", position % links + 1, name, *old_value,
                       *new_value);
  }
  if (was.states.size() != is.states.size())
    return "the motion changed: there is another number of pendulums";
  if (const auto fonts = changes(old.fonts, now.fonts); !fonts.empty())
    return "a font changed: " + listed(fonts, "and");
  const auto libraries = changes(old.libraries, now.libraries);
  return "only the drawing changed" + (libraries.empty() ? "" : ", perhaps with " + listed(libraries, "and"));
}

bool still_matches(const fs::path& file, const Image& image, int tolerance) {
  try {
    return compare(decode_png(read_reference(file), image.size), image, tolerance).matches();
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

std::vector<std::string> update_references(const Subject& subject, const fs::path& folder) {
  const fs::path manifest_file = folder / Manifest::file_name;
  Manifest old;
  try {
    old = parse_manifest(read_reference(manifest_file));
  } catch (const LaterFormat& error) {
    throw std::runtime_error(fmt::format("{} is kept, since {}", manifest_file.string(), error.what()));
  } catch (const std::runtime_error&) {
    // Without a manifest, no file here is known to be ours to remove.
  }
  // All is written aside first, so that a failure half way leaves the old set whole.
  std::list<PendingFile> pending;
  std::vector<std::string> lines;
  const auto stage = [&](const fs::path& file, const std::string& bytes) {
    lines.push_back((fs::exists(file) ? "changed " : "added ") + file.string());
    write_file(pending.emplace_back(file).path(), bytes);
  };
  Manifest now = subject.draw([&](const Manifest::Frame& frame, const Image& image) {
    if (!still_matches(file_of(folder, frame), image, subject.tolerance))
      stage(file_of(folder, frame), encode_png(image));
  });
  for (const Manifest::Frame& frame : old.frames) {
    if (subject.covers(frame)) continue;
    now.frames.push_back(frame);
    now.fonts.insert(old.fonts.begin(), old.fonts.end());
  }
  // Other library versions alone are no reason to touch a set.
  if (!pending.empty() || old.size != now.size || !std::ranges::is_permutation(old.frames, now.frames) ||
      old.fonts != now.fonts)
    stage(manifest_file, to_json(now));
  for (const PendingFile& file : pending) file.commit();
  for (const Manifest::Frame& frame : old.frames) {
    if (now.find(frame) == nullptr && fs::remove(file_of(folder, frame)))
      lines.push_back("removed " + file_of(folder, frame).string());
  }
  return lines;
}

std::vector<Failure> test_references(const Subject& subject, const fs::path& folder) {
  const auto unusable = [](const fs::path& file, std::string_view why) {
    return Failure{fmt::format("{}: {}; `pendula golden update` writes the references", file.string(), why)};
  };

  Manifest old;
  try {
    old = parse_manifest(read_reference(folder / Manifest::file_name));
  } catch (const LaterFormat& error) {
    return {{fmt::format("{}: {}", (folder / Manifest::file_name).string(), error.what())}};
  } catch (const std::runtime_error& error) {
    return {unusable(folder / Manifest::file_name, error.what())};
  }
  std::vector<Failure> failures;
  std::map<std::size_t, Manifest::Frame> differing;
  const Manifest now = subject.draw([&](const Manifest::Frame& frame, const Image& actual) {
    const fs::path file = file_of(folder, frame);
    std::string png;
    Image expected;
    try {
      if (old.find(frame) == nullptr) throw std::runtime_error("it is missing from the manifest");
      png = read_reference(file);
      expected = decode_png(png, actual.size);
    } catch (const std::runtime_error& error) {
      return failures.push_back(unusable(file, error.what()));
    }
    const Comparison comparison = compare(expected, actual, subject.tolerance);
    if (comparison.matches()) return;
    differing.emplace(failures.size(), frame);
    failures.push_back(
        {fmt::format("{} (at {:g} s) differs in {}, by up to {} levels: ", file.string(), frame.time,
                     counted(static_cast<long long>(comparison.changed), "pixel"), comparison.largest),
         frame.stem(), subject.command(frame), png, encode_png(actual), encode_png(comparison.difference)});
  });
  for (const auto& [failure, frame] : differing)
    failures[failure].message += cause_of(old, *old.find(frame), now, frame);
  for (const Manifest::Frame& frame : old.frames) {
    if (subject.covers(frame) && now.find(frame) == nullptr)
      failures.push_back(
          unusable(file_of(folder, frame), "the scene no longer has this time among its golden ones"));
  }
  return failures;
}

}  // namespace pendula
