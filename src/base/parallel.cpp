#include "base/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <deque>

namespace pendula::parallel {
namespace {

/// All work with one limit shares an arena, so nesting it adds no threads.
tbb::task_arena& arena_of(int threads) {
  static auto arenas = [] {
    // An arena takes nothing until it is first used.
    std::deque<tbb::task_arena> all;
    for (int size = 1; size <= granted_threads(); ++size) all.emplace_back(size);
    return all;
  }();
  return arenas[std::min<std::size_t>(threads, arenas.size()) - 1];
}

}  // namespace

int granted_threads() { return tbb::info::default_concurrency(); }

void for_each(int threads, std::size_t count, Callback body) {
  const auto call = [body](std::size_t i) { body.function(body.data, i); };
  if (threads == 1 || count <= 1) {
    for (std::size_t i = 0; i < count; ++i) call(i);
    return;
  }
  // Callers cut their work into pieces of a useful size, and those can be very unequal.
  arena_of(threads).execute(
      [&] { tbb::parallel_for(std::size_t{0}, count, call, tbb::simple_partitioner()); });
}

void pipeline(int threads, std::size_t most_ahead, Callback make, Callback use) {
  std::size_t made = 0;
  const auto first = [&](tbb::flow_control& flow) {
    if (!make.function(make.data, made)) flow.stop();
    return made++;
  };
  const auto second = [&](std::size_t i) { use.function(use.data, i); };
  constexpr auto in_order = tbb::filter_mode::serial_in_order;
  arena_of(threads).execute([&] {
    tbb::parallel_pipeline(most_ahead, tbb::make_filter<void, std::size_t>(in_order, first) &
                                           tbb::make_filter<std::size_t, void>(in_order, second));
  });
}

}  // namespace pendula::parallel
