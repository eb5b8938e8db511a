// A released scene's motion must never change. These tests fail if any operation rounds differently.
#include <cstdio>

#include "physics/springs/joined_systems.hpp"
#include "support/catch.hpp"
#include "support/references.hpp"
#include "support/typed.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

std::vector<double> after(const Stepping& stepping, const State& start, std::int64_t steps) {
  State state = start;
  stepping.advance({0, steps}, state.data());
  return state;
}

std::string hexadecimal(const std::vector<double>& values) {
  std::ostringstream text;
  for (const double value : values) text << std::hexfloat << value << ' ';
  return text.str();
}

Chain with_everything(Chain chain) {
  chain.forces.get<Drag>().damping = 0.01;
  chain.forces.get<Torque>() = {2, 3};
  chain.forces.get<Shake>() = {{0.02, 0.03}, 7};
  return chain;
}

}  // namespace

double multiply_add(double a, double b, double c);
double multiply_add_with_fusing(double a, double b, double c);

namespace {

void check_that_nothing_is_fused() {
  // (1 + ε)(1 - ε) rounds to 1 on its own. Fused with the subtraction, -ε² survives.
  constexpr double epsilon = 0x1p-30;
  CHECK(multiply_add(1 + epsilon, 1 - epsilon, -1) == 0);
  CHECK(multiply_add_with_fusing(1 + epsilon, 1 - epsilon, -1) == -epsilon * epsilon);
}

// Catch2 2 cannot skip a test. So where this one could check nothing, it is not registered.
[[maybe_unused]] const bool fusing_is_tested = [] {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("fma")) {
    std::fputs("Skipped the test of fused multiply-adds: this processor has none.\n", stderr);
    return false;
  }
#endif
  REGISTER_TEST_CASE(check_that_nothing_is_fused, "The build does not fuse a multiply with an add", "[bits]");
  return true;
}();

}  // namespace

TEST_CASE("A minute of chaos ends on the pinned bits", "[bits]") {
  const auto ending = [](const std::string& name, const Chain& chain, Method method = Method::rk4) {
    return hexadecimal(after({chain_system(chain), 0.001, method}, reference(name).start, 60'000));
  };
  CHECK(ending("double", reference("double").chain) ==
        "0x1.513aff79196a7p+4 -0x1.2caad0e17583cp+5 -0x1.ec789ad718d2dp+0 -0x1.8f67a8b9f9473p+2 ");
  CHECK(ending("triple", reference("triple").chain) ==
        "0x1.29d0efe2afcafp+3 0x1.d6bfa50be2e48p+3 0x1.0279a23a85ef2p+6 -0x1.65e095a786919p+0 "
        "-0x1.d1f7cdee98481p+1 0x1.0462b78dbecdep+1 ");
  CHECK(ending("five-links", reference("five-links").chain) ==
        "-0x1.1613ccd0c351cp-6 0x1.7ea1e553f1038p-1 0x1.44d7aaae34778p+0 0x1.6d69457627663p+4 "
        "-0x1.c479177146e1cp+5 0x1.61f3ae5452e5cp+1 -0x1.1a25f2baa922cp+1 0x1.c68f381df0a92p+2 "
        "0x1.3065c1fb0730dp+4 0x1.06cce8ccc1828p+4 ");
  CHECK(ending("uniform-rods", with_everything(reference("uniform-rods").chain)) ==
        "-0x1.50f3f42bb33d6p+5 0x1.de2f351c0882fp+7 -0x1.5063a2751b0f7p+2 0x1.597975ba83983p+3 ");
  CHECK(ending("single", reference("single").chain, Method::euler) ==
        "0x1.fdb3739ebb0eap+0 -0x1.6ccea497d336bp-2 ");
  CHECK(ending("butterfly-a", reference("butterfly-a").chain, Method::semi_implicit_euler) ==
        "-0x1.e2c42d1f762cfp-2 -0x1.f468d98aadb3ap+5 0x1.3e88b5dd4892cp+2 -0x1.51ee66c8147e2p+0 ");
}

#if defined(__aarch64__)
TEST_CASE("An ARM processor has its lanes", "[bits]") {
  CHECK(instruction_sets().back() == InstructionSet::neon);
}
#endif

TEST_CASE("A member of a batch has the bits that it has alone, on every instruction set", "[bits]") {
  const std::size_t links = GENERATE(1, 2, 3, 5);
  const bool driven = GENERATE(false, true);
  const Method method = GENERATE(Method::rk4, Method::semi_implicit_euler);
  std::mt19937 random(3);
  const Chain chain = random_pendulum(random, links).chain;
  const Stepping stepping{chain_system(driven ? with_everything(chain) : chain), 0.001, method};
  // Neighbouring lanes get angles from each of the sine's ways of reducing its argument.
  Batch starts(2 * links, 19);
  for (std::size_t member = 0; member < starts.size(); ++member) {
    State start = random_pendulum(random, links).start;
    start[0] *= std::array{1.0, 40.0, 1.0, 1e5, 1.0, 1.0, 1e15}[member % 7];
    starts.set(member, start);
  }
  for (const InstructionSet set : instruction_sets()) {
    CAPTURE(links, driven, method, set);
    Batch batch = starts;
    batch.advance(stepping, {0, 70}, set);
    batch.advance(stepping, {70, 130}, set);
    for (std::size_t member = 0; member < batch.size(); ++member) {
      CHECK(batch.get(member) == after(stepping, starts.get(member), 200));
    }
  }
}

TEST_CASE("A minute of a typed pendulum ends on the pinned bits", "[bits]") {
  const SystemPtr system = typed_system(shaken_spring(), standard_gravity);
  CHECK(hexadecimal(after({system, 0.001}, system->written_start(), 60'000)) ==
        "0x1.61df23e2b7b5ep+0 -0x1.bc0bda29ada8fp+6 0x1.89c850d078ad2p-4 -0x1.3586abdf21f84p-1 "
        "0x1.f790507ff644dp+0 0x1.8c603dc235ab1p-1 ");
}

TEST_CASE("A typed member of a batch has the bits that it has alone, on every instruction set", "[bits]") {
  const Method method = GENERATE(Method::rk4, Method::euler, Method::semi_implicit_euler);
  const SystemPtr first = typed_system(shaken_spring(), standard_gravity);
  Batch starts(first->state_size(), 75);
  std::vector<Stepping> steppings;
  for (std::size_t member = 0; member < starts.size(); ++member) {
    const Assignment stiffness{0, 30.0 + static_cast<double>(member)};
    steppings.push_back({first->with({&stiffness, 1}), 0.001, method});
    State start = first->written_start();
    start[1] *= std::array{1.0, 40.0, 1.0, 1e5, 1.0, 1.0, 1e15}[member % 7];
    starts.set(member, start);
  }
  for (const InstructionSet set : instruction_sets()) {
    CAPTURE(method, set);
    Batch batch = starts;
    batch.advance(steppings, {0, 70}, nullptr, set);
    batch.advance(steppings, {70, 130}, nullptr, set);
    for (std::size_t member = 0; member < batch.size(); ++member)
      CHECK(batch.get(member) == after(steppings[member], starts.get(member), 200));
  }
}

TEST_CASE("A minute of the Taylor method ends on the pinned bits", "[bits]") {
  const auto end_of = [](const SystemPtr& system, const State& start) {
    return hexadecimal(Trajectory({system, 0.001, Method::taylor, 1e-9}, start, 60).state_at(60));
  };
  const Reference triple = reference("triple");
  CHECK(end_of(chain_system(with_everything(triple.chain)), triple.start) ==
        "-0x1.3942d28e7cd5p+2 0x1.a5a7432933a28p+3 0x1.983a7e3895b26p+6 0x1.8b9e70f3894bap+1 "
        "0x1.deea0d34c12fbp+0 -0x1.bf29dd8a6935ep+2 ");
  const SystemPtr typed = typed_system(shaken_spring(), standard_gravity);
  CHECK(end_of(typed, typed->written_start()) ==
        "0x1.3a589fa3ca1dp+0 -0x1.defee4870a589p+6 -0x1.143dbb9f42d46p-1 -0x1.21945d0e82e15p+2 "
        "0x1.53e9e60cc920ap+2 0x1.6f6fb5da16ba6p-3 ");
}

TEST_CASE("With the Taylor method, a member of a batch has the bits that it has alone", "[bits]") {
  std::mt19937 random(3);
  Batch starts(6, 37);
  std::vector<Stepping> steppings;
  for (std::size_t member = 0; member < starts.size(); ++member) {
    Reference own = random_pendulum(random, 3);
    own.chain.kind = LinkKind::rod;
    steppings.push_back({chain_system(with_everything(own.chain)), 0.001, Method::taylor, 1e-9});
    starts.set(member, own.start);
  }
  for (const InstructionSet set : instruction_sets()) {
    CAPTURE(set);
    Batch batch = starts;
    batch.advance(steppings, {0, 333}, nullptr, set);
    batch.advance(steppings, {333, 1}, nullptr, set);
    batch.advance(steppings, {334, 666}, nullptr, set);
    for (std::size_t member = 0; member < batch.size(); ++member)
      CHECK(batch.get(member) == Trajectory(steppings[member], starts.get(member), 2).state_at(1));
  }
}

TEST_CASE("A minute with a peg, a slack string, impacts and dry friction ends on the pinned bits", "[bits]") {
  Chain string{.lengths = {1}, .masses = {1}, .kind = LinkKind::string, .pegs = {{0.1, -0.5}}};
  string.forces.get<QuadraticDrag>().coefficient = 0.01;
  Chain chain{.lengths = {0.5, 0.5}, .masses = {1, 2}, .dry_friction = {0.01, 0.02}};
  chain.forces.get<Torque>() = {6, 3};
  const SystemPtr part =
      joined({.parts = {{chain_system(string), {}, {-2, 0}}, {chain_system(chain), {0.4, 0}, {1, 2, 0, 0}}},
              .contacts = {{0, 1, 0.2, 0.9}}})[0];
  const SystemPtr whole = part->whole()->whole_system();
  const State end = after({whole, 0.001}, whole->begun(part->whole()->whole_start()), 60'000);
  CHECK(hexadecimal({end[0], end[1], whole->events()->heat(end), end.back()}) ==
        "0x1.2fae0cb2525adp+4 0x1.58e77d64d0761p+2 0x1.6a76dcb417a6bp+7 0x1.48b094666c7f3p+6 ");
}

TEST_CASE("Air drag has the same bits on every instruction set", "[bits]") {
  std::mt19937 random(4);
  auto [chain, start] = random_pendulum(random, 3);
  chain.forces.get<QuadraticDrag>().coefficient = 0.2;
  const Stepping stepping{chain_system(chain), 0.001};
  for (const InstructionSet set : instruction_sets()) {
    Batch batch(6, 9);
    for (std::size_t member = 0; member < batch.size(); ++member) batch.set(member, start);
    batch.advance(stepping, {0, 300}, set);
    CHECK(batch.get(8) == after(stepping, start, 300));
  }
}
