#include "base/lasting.hpp"

#include <chrono>
#include <numeric>
#include <thread>

#include "support/catch.hpp"
#include "support/fresh_cache.hpp"

using namespace pendula;

TEST_CASE("Quick results that add up to a wait are kept together", "[threads]") {
  const test::FreshCache cache;
  std::vector<std::string> keys(50);
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = std::to_string(i);
  std::vector<int> expected(keys.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::atomic<int> computed = 0;
  const auto find = [&] {
    return remembered_each(Context{2}, "numbers", keys, [&](std::size_t i) {
      std::this_thread::sleep_for(std::chrono::milliseconds(4));
      ++computed;
      return std::stoi(keys[i]);
    });
  };
  CHECK(find() == expected);
  CHECK(find() == expected);
  CHECK(computed == 50);
  keys[7] = "99";
  expected[7] = 99;
  CHECK(find() == expected);
}
