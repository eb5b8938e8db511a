#include "cache/cached_function.hpp"

#include <numeric>
#include <set>
#include <thread>

#include "cache/memory_cache.hpp"
#include "physics/chain/chain_system.hpp"
#include "physics/chain/integrate.hpp"
#include "physics/springs/joined_systems.hpp"
#include "physics/stepping.hpp"
#include "support/catch.hpp"
#include "support/fresh_cache.hpp"

using namespace pendula;

namespace {

struct ListMaker;
std::pair<int, std::vector<std::vector<double>>> make_list(const Context& context, int number,
                                                           Unkeyed<ListMaker*> maker);
constexpr CachedFunction list_of_number{"lists", keep::on_disk_if_slow, make_list};

/// Finds a list of its own length for each number, and counts how many it had to.
struct ListMaker {
  Context context;
  std::chrono::milliseconds delay{0};
  std::atomic<int> computed = 0;

  void check(const std::vector<int>& numbers) {
    std::vector<decltype(list_of_number)::Call> calls;
    calls.reserve(numbers.size());
    for (const int number : numbers) calls.push_back({number, {this}});
    const auto lists = list_of_number.each(context, "listing", calls);
    REQUIRE(lists.size() == numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const int number = numbers[i];
      CHECK((*lists[i] == std::pair(number, std::vector(number % 3, std::vector(number, 0.5 * number)))));
    }
  }
};

std::pair<int, std::vector<std::vector<double>>> make_list(const Context& /*context*/, int number,
                                                           Unkeyed<ListMaker*> maker) {
  std::this_thread::sleep_for(maker.value->delay);
  ++maker.value->computed;
  return {number, std::vector(number % 3, std::vector(number, 0.5 * number))};
}

int square_or_cancel(const Context& context, int x) {
  context.check();
  return x * x;
}

std::vector<int> counting_to(std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

TEST_CASE("Quick results that add up to a wait are kept together", "[threads]") {
  const test::FreshCache cache;
  ListMaker maker{{2}, std::chrono::milliseconds(2)};
  std::vector<int> numbers = counting_to(50);
  maker.check(numbers);
  maker.check(numbers);
  CHECK(maker.computed == 50);
  CHECK(cache_use().kinds.at("results").entries == 16);
  numbers[7] = 99;
  maker.check(numbers);
  CHECK(maker.computed == 50 + 3);
}

TEST_CASE("What is quick in all is left off the disk") {
  const test::FreshCache cache;
  ListMaker maker{{.slow_seconds = INFINITY}};
  maker.check(counting_to(GENERATE(0, 1, 40)));
  CHECK(cache_use().kinds.empty());
}

TEST_CASE("Work that is stopped goes on from its finished groups, and its progress counts them") {
  const test::FreshCache cache;
  std::atomic<bool> stop = false;
  std::vector<double> shares;
  ListMaker maker{{.stop = &stop,
                   .on_progress =
                       [&](std::string_view, double done, double total) {
                         shares.push_back(done / total);
                         stop = shares.size() == 17;
                       },
                   .slow_seconds = 0}};
  CHECK_THROWS_AS(maker.check(counting_to(32)), Cancelled);
  stop = false;
  maker.check(counting_to(32));
  CHECK(maker.computed == 32 + 1);
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.back() == 1);
}

TEST_CASE("A memory cache keeps whole results for as long as they are used") {
  constexpr CachedFunction square{"square", keep::in_memory, square_or_cancel};
  MemoryCache cache;
  const Context context{.memory_cache = &cache};
  const std::atomic<bool> stop = true;
  CHECK_THROWS_AS(square({.stop = &stop, .memory_cache = &cache}, 3), Cancelled);
  CHECK(*square(context, 3) + *square(context, 4) + *square(context, 3) == 34);
  CHECK(cache.computed("square") == 2);
  cache.forget_unused();
  CHECK(square(context, 3).key != square({}, 4).key);
  cache.forget_unused();
  CHECK(*square(context, 3) + *square(context, 4) == 25);
  CHECK(cache.computed("square") == 3);
}

TEST_CASE("A key has every field of its arguments, however deep, and no place in a file") {
  std::vector<Chain> chains(5, {{1, 1}, {1, 1}});
  chains[1].forces.get<Drag>().damping = 1;
  chains[2].forces.get<JointFriction>().damping = {1};
  chains[3].centers = {1, 1};
  chains[4].inertias = {1, 1};
  const SystemPtr plain = chain_system(chains[0]);
  const auto sprung = [&](double stiffness) {
    return Stepping{joined({{{plain, {}, State(4)}, {plain, {1, 0}, State(4)}}, {{0, 1, stiffness, 1}}})[0]};
  };
  std::vector<Stepping> all{{plain, 0.002}, {plain, 0.001, Method::euler}, sprung(1), sprung(2)};
  for (const Chain& chain : chains) all.push_back({chain_system(chain)});
  std::set<std::string> keys;
  for (const Stepping& stepping : all) keys.insert(fingerprint(stepping));
  CHECK(keys.size() == all.size());
  CHECK(fingerprint(sprung(1), Location{"a.toml", 1}) == fingerprint(sprung(1), Location{"b.toml", 2}));
}
