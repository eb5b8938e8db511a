// A large ensemble, as beams of light.
#include <numbers>
#include <utility>

#include "base/fingerprint.hpp"
#include "motion/crowd.hpp"
#include "picture/stage/panel_parts.hpp"
#include "shapes/confine.hpp"

namespace pendula {
namespace {

using Beams = std::vector<Beam>;
using Amount = std::array<float, 4>;

/// Beams whose ends are all this close, in pixels, are drawn as one.
constexpr float merge_distance = 0.25F;

/// A crowd covers far more of the frame than a line does, and at full strength would be lost in its own haze.
constexpr double crowd_glow = 0.35;

void add_to(Amount& sum, const Amount& more) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += more[i];
}

/// Neighbouring members nearly coincide until they part, so a run of them becomes its mean.
class Merger {
 public:
  explicit Merger(Beams& out) : out_(out) {}

  void add(const Beam& beam) {
    const auto near = [](float a, float b) { return std::abs(a - b) < merge_distance; };
    if (open_ && near(beam.x1, first_.x1) && near(beam.y1, first_.y1) && near(beam.x0, first_.x0) &&
        near(beam.y0, first_.y0)) {
      Beam& run = out_.back();
      add_to(run.light, beam.light);
      for (const auto end : {&Beam::x0, &Beam::y0, &Beam::x1, &Beam::y1})
        run.*end += (beam.*end - run.*end) / run.light[3];
      return;
    }
    open_ = true;
    out_.push_back(first_ = beam);
  }

 private:
  Beams& out_;
  Beam first_{};
  bool open_ = false;
};

/// All that a crowd's painter draws from, besides the time and the view. It sees nothing else of the scene,
/// so this is the whole of what identifies its frames.
struct CrowdLook {
  Stepping stepping;
  Ensemble ensemble;
  Vec2 pivot;
  Colormap colormap;
  bool show_rods;
  double glow;
  bool dark;
  /// Pixels in a point.
  double unit;
};

CrowdLook look_of_crowd(const PictureBuilder& builder, std::size_t index) {
  const Pendulum& pendulum = builder.scene.pendulums[index];
  return {builder.motion.run({index}).stepping,
          pendulum.ensemble.value(),
          pendulum.pivot,
          pendulum.colormap,
          pendulum.style.show_rods,
          pendulum.style.glow,
          builder.scene.theme.dark,
          builder.unit};
}

class CrowdLight {
 public:
  CrowdLight(CrowdLook look, CrowdCursor cursor, const Viewport& viewport)
      : look_(std::move(look)), cursor_(std::move(cursor)), viewport_(viewport) {
    for (std::size_t i = 0; i < colors_.size(); ++i) {
      const Color color = look_.colormap.line_at(static_cast<double>(i) / (shades - 1), look_.dark);
      const auto linear = [](double value) { return static_cast<float>(to_linear(value)); };
      colors_[i] = {linear(color.red), linear(color.green), linear(color.blue), 1};
    }
  }

  void operator()(const Moment& moment, DisplayList& list) {
    const Lens view = viewport_.at(moment.time, moment.sim_time);
    if (std::pair(moment.sim_time, view) != drawn_for_) {
      drawn_for_.reset();
      items_.clear();
      cursor_.seek(moment.sim_time, moment.context);
      gather(moment, view);
      drawn_for_ = {moment.sim_time, view};
    }
    list.insert(list.end(), items_.begin(), items_.end());
  }

 private:
  static constexpr std::size_t shades = 512;

  [[nodiscard]] bool show_tips() const {
    const std::vector<Bob>& bobs = look_.stepping.system->structure().bobs;
    return look_.ensemble.show != Ensemble::Show::rods || bobs.back().hanger == Bob::Hanger::none;
  }

  struct Block {
    Beams first_rods;
    Beams other_rods;
    Beams tips;
  };

  [[nodiscard]] const Amount& color_of(std::size_t block, std::size_t member) const {
    return colors_[(block * Crowd::block_size + member) * shades / cursor_.crowd().size()];
  }

  /// The quick way, for rigid links that are seen from the front.
  [[nodiscard]] Block beams_of_links(std::size_t number, Point pivot, double scale) const {
    const System& system = *look_.stepping.system;
    const std::vector<Bob>& bobs = system.structure().bobs;
    const std::vector<double> coordinates = cursor_.coordinates(number);
    const std::size_t count = coordinates.size() / system.placing_size();
    std::vector<Arm> arms(bobs.size() * count);
    system.rigid_links()->place_arms(coordinates.data(), count, scale, arms.data());

    Block block;
    // A row of `count` for the pivot, and one for each bob.
    std::vector<Arm> points((bobs.size() + 1) * count,
                            {static_cast<float>(pivot.x), static_cast<float>(pivot.y)});
    for (std::size_t bob = 0; bob < bobs.size(); ++bob) {
      Merger rods(bob == 0 ? block.first_rods : block.other_rods);
      for (std::size_t i = 0; i < count; ++i) {
        const Arm from = points[bobs[bob].hangs_from * count + i];
        const Arm arm = arms[bob * count + i];
        const Arm to = points[(bob + 1) * count + i] = {from.x + arm.x, from.y - arm.y};
        if (look_.show_rods) rods.add({from.x, from.y, to.x, to.y, color_of(number, i)});
      }
    }
    Merger tips(block.tips);
    for (std::size_t i = 0; show_tips() && i < count; ++i) {
      const auto [x, y] = points[bobs.size() * count + i];
      tips.add({x, y, x, y, color_of(number, i)});
    }
    return block;
  }

  /// Under a close camera, floats cannot say where a line passes, so each is first cut down in doubles.
  [[nodiscard]] Block beams_of(std::size_t number, double time, const Lens& lens) const {
    const System& system = *look_.stepping.system;
    const std::vector<Bob>& bobs = system.structure().bobs;
    const std::vector<double> coordinates = cursor_.coordinates(number);
    const std::size_t count = coordinates.size() / system.placing_size();
    std::vector<BobPose> poses(bobs.size() * count);
    system.pose_rows({.values = coordinates.data(), .stride = count, .count = count, .time = time},
                     poses.data());
    const auto add_beams = [&](std::size_t bob, Vec3 BobPose::*from, Beams& beams) {
      Merger merger(beams);
      for (std::size_t i = 0; i < count; ++i) {
        const BobPose& pose = poses[bob * count + i];
        const auto part =
            part_within(lens(look_.pivot + pose.*from), lens(look_.pivot + pose.end), guard_band);
        if (!part) continue;
        const auto [a, b] = *part;
        merger.add({static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(b.x),
                    static_cast<float>(b.y), color_of(number, i)});
      }
    };
    Block block;
    for (std::size_t bob = 0; look_.show_rods && bob < bobs.size(); ++bob) {
      if (bobs[bob].hanger != Bob::Hanger::none) add_beams(bob, &BobPose::hinge, block.other_rods);
    }
    if (show_tips()) add_beams(bobs.size() - 1, &BobPose::end, block.tips);
    return block;
  }

  /// First links share the pivot, so however the members are shuffled there are only so many directions.
  static void add_by_direction(const std::vector<Block>& blocks, double length, Beams& out) {
    const auto directions =
        static_cast<std::size_t>(std::clamp(2 * std::numbers::pi * length / (2 * merge_distance), 8.0, 1e6));
    std::vector<Beam> fan(directions);
    for (const Block& block : blocks) {
      for (const Beam& beam : block.first_rods) {
        const double turn = std::atan2(beam.x1 - beam.x0, beam.y1 - beam.y0) / (2 * std::numbers::pi) + 1;
        Beam& sum = fan[static_cast<std::size_t>(turn * static_cast<double>(directions)) % directions];
        add_to(sum.light, beam.light);
        const float weight = beam.light[3] / sum.light[3];
        sum = {beam.x0, beam.y0, std::lerp(sum.x1, beam.x1, weight), std::lerp(sum.y1, beam.y1, weight),
               sum.light};
      }
    }
    std::ranges::copy_if(fan, std::back_inserter(out), [](const Beam& beam) { return beam.light[3] > 0; });
  }

  void gather(const Moment& moment, const Lens& view) {
    const System& system = *look_.stepping.system;
    const double time = moment.sim_time;
    const Point pivot = view(look_.pivot + system.points(look_.ensemble.first, time)[0]);
    const bool as_links = system.rigid_links() != nullptr && view.projection.is_front() &&
                          system.reach() * view.scale() <= 30'000;
    std::vector<Block> blocks(cursor_.crowd().blocks());
    moment.context.for_each(blocks.size(), [&](std::size_t i) {
      blocks[i] = as_links ? beams_of_links(i, pivot, view.scale()) : beams_of(i, time, view);
    });
    const auto add_light = [&](Beams beams, Beams Block::*part, double softness, double exposure) {
      std::size_t total = beams.size();
      for (const Block& block : blocks) total += (block.*part).size();
      beams.reserve(total);
      for (Block& block : blocks)
        std::ranges::copy(std::exchange(block.*part, {}), std::back_inserter(beams));
      if (beams.empty()) return;
      items_.push_back({Light{std::make_shared<const Beams>(std::move(beams)), softness * look_.unit,
                              exposure * look_.ensemble.exposure, look_.dark},
                        {},
                        viewport_.clip(),
                        crowd_glow * look_.glow});
    };
    Beams fan;
    if (as_links) add_by_direction(blocks, system.rigid_links()->length(0) * view.scale(), fan);
    // With tips on top, the rods stand back.
    add_light(std::move(fan), &Block::other_rods, 0.7, show_tips() ? 0.35 : 1);
    add_light({}, &Block::tips, 0.99, 1.5);
  }

  CrowdLook look_;
  CrowdCursor cursor_;
  Viewport viewport_;
  std::array<Amount, shades> colors_{};
  std::optional<std::pair<double, Lens>> drawn_for_;
  DisplayList items_;
};

}  // namespace

std::function<Painter()> crowd_painters(PictureBuilder& builder, std::size_t pendulum,
                                        const Viewport& viewport) {
  const CrowdCursor cursor(crowd_of(builder.scene, builder.motion, pendulum, builder.context),
                           builder.scene.pendulums[pendulum].where);
  return [unopened = CrowdLight(look_of_crowd(builder, pendulum), cursor, viewport)] { return unopened; };
}

Identity crowd_identity(const PictureBuilder& builder, std::size_t pendulum, const Viewport& viewport) {
  return [viewport,
          fixed = fingerprint(look_of_crowd(builder, pendulum), viewport.clip())](const Moment& moment) {
    const Lens view = viewport.at(moment.time, moment.sim_time);
    return fingerprint(fixed, moment.sim_time, view);
  };
}

}  // namespace pendula
