#include "cli/summaries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>

#include "base/text.hpp"
#include "cli/chapter_list.hpp"

namespace pendula {
namespace {

using Verdict = Trust::Verdict;

std::string in_megabytes(std::uintmax_t bytes) {
  return fmt::format("{:.{}f} MB", static_cast<double>(bytes) / 1e6, bytes < 1'000'000 ? 2 : 1);
}

const char* span_of(const Trust& trust) { return trust.chapter.empty() ? "video" : "chapter"; }

std::string verdict_text(const Verdict& verdict, const Trust& trust, const std::string& subject) {
  if (verdict.measured_until) return fmt::format("measured, for {:.4g} s\n", *verdict.measured_until);
  const double end = trust.end;
  const std::string span = fmt::format("{} at {}x{}", span_of(trust), trust.size.width, trust.size.height);
  if (trust.checked_until < end && verdict.true_until >= trust.checked_until)
    return fmt::format(
        "true as far as this goes, energy error {:.2g}; {} holds for the first {:.4g} s of the {}\n",
        verdict.energy_error, subject, verdict.true_until_time, span);
  const bool early = verdict.true_until < end;
  // Just short of the end, a time is not rounded up to it.
  const auto seconds = [close = end - verdict.true_until < 0.05](double time) {
    return close ? fmt::format("{:.2f}", std::floor(time * 100) / 100) : fmt::format("{:.1f}", time);
  };
  std::string text = early ? fmt::format("true until {} s of {:g} s", seconds(verdict.true_until), end)
                           : fmt::format("true until the end at {:g} s", end);
  text += fmt::format(", energy error {:.2g}", verdict.energy_error);
  if (const auto& found = verdict.lyapunov)
    text += fmt::format(", Lyapunov exponent {:.3f} ± {:.3f} per second (over {:.0f} s)", found->exponent,
                        found->uncertainty, found->seconds);
  return text + (early ? fmt::format("; {} holds for {} s of the {}\n", subject,
                                     seconds(verdict.true_until_time), span)
                       : fmt::format("; {} holds for all {:g} s of the {}\n", subject,
                                     verdict.true_until_time, span));
}

/// Of whichever pendulum or map stops being true first, with the largest energy error of all.
std::string worst_verdict_text(const Trust& trust) {
  Verdict worst{.true_until = INFINITY};
  double energy_error = 0;
  std::size_t computed = 0;
  for (const auto& [kind, verdicts] :
       {std::pair("pendulum ", &trust.pendulums), std::pair("map ", &trust.maps)}) {
    for (const Verdict& verdict : *verdicts) {
      if (verdict.measured_until) continue;
      ++computed;
      energy_error = std::max(energy_error, verdict.energy_error);
      if (verdict.true_until >= worst.true_until) continue;
      worst = verdict;
      worst.name = kind + verdict.name;
    }
  }
  if (computed == 0) return "";
  worst.energy_error = energy_error;
  if (worst.true_until >= trust.checked_until && computed > 1)
    worst.name = fmt::format("every {}pendulum{}",
                             computed < trust.pendulums.size() + trust.maps.size() ? "computed " : "",
                             trust.maps.empty() ? "" : " and map");
  return (trust.chapter.empty() ? "" : trust.chapter + ": ") + verdict_text(worst, trust, worst.name);
}

std::string controller_text(const std::string& name, const Controller& controller,
                            const std::string& indent) {
  std::vector<std::string> gains;
  gains.reserve(controller.gains.size());
  for (std::size_t i = 0; i < controller.gains.size(); ++i)
    gains.push_back(fmt::format("{} {:.6g}", controller.state[i], controller.gains[i]));
  std::vector<std::string> poles;
  for (const std::complex<double> pole : controller.poles) {
    if (pole.imag() >= 0)
      poles.push_back(fmt::format("{:.4g}", pole.real()) +
                      (pole.imag() > 0 ? fmt::format(" ± {:.4g}i", pole.imag()) : ""));
  }
  return fmt::format(
      "{0}LQR of {1}: {2} = -K (state - about), with K for {3}\n{0}closed-loop poles of {1}: {4} per "
      "second\n",
      indent, name, controller.input, listed(gains, "and"), listed(poles, "and"));
}

std::string chapter_text(const CheckResult::Chapter& chapter, const std::string& indent) {
  const Trust& trust = chapter.trust;
  std::string text;
  for (const Verdict& verdict : trust.pendulums)
    text += fmt::format("{}pendulum {}: {}", indent, verdict.name, verdict_text(verdict, trust, "it"));
  for (const auto& [first, second, distance, sim_time, time, sim_duration] : chapter.partings) {
    text += fmt::format("{}{} and {} ", indent, first, second);
    text +=
        sim_time && time
            ? fmt::format("part at {:.1f} s ({:.1f} s {} the {}), when their tips are {:.2g} m apart\n",
                          *sim_time, std::abs(*time), *time < 0 ? "before" : "into", span_of(trust), distance)
        : sim_duration > 0 ? fmt::format("never part: their tips do not stay {:.2g} m apart for {:g} s\n",
                                         distance, sim_duration)
                           : fmt::format("never part: their tips stay within {:.2g} m\n", distance);
  }
  for (const Verdict& verdict : trust.maps)
    text += fmt::format("{}map {}: {}", indent, verdict.name, verdict_text(verdict, trust, "it"));
  for (const Verdict& verdict : trust.pendulums) {
    std::vector<std::string> modes;
    for (const double hertz : verdict.modes_hz) {
      if (hertz > 0 && modes.size() < 6) modes.push_back(fmt::format("{:.4g}", hertz));
    }
    if (!modes.empty() && !verdict.measured_until)
      text += fmt::format("{}small swings of {}: {} Hz{}\n", indent, verdict.name, listed(modes, "and"),
                          std::ranges::count_if(verdict.modes_hz, [](double hertz) { return hertz > 0; }) > 6
                              ? ", and faster ones"
                              : "");
    if (verdict.controller) text += controller_text(verdict.name, *verdict.controller, indent);
    if (!verdict.rough_term.empty())
      text += fmt::format(
          "{}'{}' of {} has a corner or a jump; RK4 is less accurate across it, so the step may be shorter, "
          "and there is no exact method\n",
          indent, verdict.rough_term, verdict.name);
  }
  for (const auto& [name, distance, sim_time, time] : chapter.spreadings) {
    text += fmt::format("{}the members of {} ", indent, name);
    text += sim_time == 0.0 ? "are visibly apart from the start\n"
            : sim_time && time
                ? fmt::format(
                      "spread visibly at {:.1f} s ({:.1f} s {} the {}), when their tips are {:.2g} m apart\n",
                      *sim_time, std::abs(*time), *time < 0 ? "before" : "into", span_of(trust), distance)
                : fmt::format("never spread visibly: their tips stay within {:.2g} m\n", distance);
  }
  return text;
}

}  // namespace

std::string summary_of(const VideoResult& video) {
  std::string text;
  for (const auto& file : video.subtitles) text += fmt::format("wrote {}\n", file.string());
  for (const Trust& trust : video.trust) text += worst_verdict_text(trust);
  return text +
         fmt::format(
             "wrote {} ({}{}x{}, {:.4g} fps, {}, {}) in {:.1f} s{}\n", video.file.string(),
             video.versions > 0 ? counted(static_cast<long long>(video.versions), "version") + ", " : "",
             video.size.width, video.size.height, video.rate.per_second(), counted(video.frames, "frame"),
             in_megabytes(video.bytes), video.seconds_taken,
             video.reused_frames > 0 ? fmt::format(", reused {} ({}%)", counted(video.reused_frames, "frame"),
                                                   100 * video.reused_frames / video.frames)
                                     : "");
}

std::string summary_of(const CacheUse& use, bool cleared) {
  if (use.folder.empty()) return "there is no cache: neither XDG_CACHE_HOME nor HOME names a folder\n";
  std::string lines;
  std::uintmax_t bytes = 0;
  for (const auto& [name, kind] : use.kinds) {
    lines += fmt::format("  {:<10}{:>10} in {}\n", name, in_megabytes(kind.bytes),
                         counted(static_cast<long long>(kind.entries), "file"));
    bytes += kind.bytes;
  }
  return cleared ? fmt::format("removed {} from {}\n", in_megabytes(bytes), use.folder.string())
                 : fmt::format("{} holds {} of at most {}\n{}", use.folder.string(), in_megabytes(bytes),
                               in_megabytes(use.limit), lines);
}

std::string summary_of(const StillResult& still) {
  if (still.file.empty()) return "";
  return fmt::format("wrote {} ({}x{}, frame {} at {:g} s)\n", still.file.string(), still.size.width,
                     still.size.height, still.frame, still.time);
}

std::string summary_of(const SheetResult& sheet) {
  return fmt::format("wrote {} ({}x{}, {} pictures)\n", sheet.file.string(), sheet.size.width,
                     sheet.size.height, sheet.pictures);
}

std::string summary_of(const HandoutResult& handout) {
  return fmt::format("wrote {} ({})\n", handout.file.string(), counted(handout.pages, "page"));
}

std::string summary_of(const TableResult& table) {
  return table.file.empty() ? ""
                            : fmt::format("wrote {} ({})\n", table.file.string(), counted(table.rows, "row"));
}

std::string summary_of(const Joined& joined, const std::filesystem::path& file) {
  return fmt::format("wrote {} ({}, {})\n", file.string(), counted(joined.frames, "frame"),
                     in_megabytes(joined.bytes));
}

std::string summary_of(const CheckResult& check) {
  std::string text =
      fmt::format("{}: {} of {}x{} at {:.4g} fps", check.scene.string(), counted(check.frames, "frame"),
                  check.size.width, check.size.height, check.rate.per_second());
  if (const auto& only = check.chapters[0]; only.trust.chapter.empty())
    return text + fmt::format(", step {} s\n", only.step) + chapter_text(only, "  ");
  text += fmt::format(", {}\n", counted(std::ssize(check.chapters), "chapter"));
  for (const CheckResult::Chapter& chapter : check.chapters) {
    if (!chapter.trust.pendulums.empty())
      text += fmt::format("  {}: step {} s\n", chapter.trust.chapter, chapter.step) +
              chapter_text(chapter, "    ");
  }
  return text + chapter_list(check);
}

}  // namespace pendula
