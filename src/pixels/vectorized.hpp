#pragma once

namespace pendula {

#if defined(__x86_64__)

template <class Work>
[[gnu::target("avx2"), gnu::flatten]] auto with_avx2(const Work& work) {
  return work();
}

template <class Work>
[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl"), gnu::flatten]] auto with_avx512(const Work& work) {
  return work();
}

#endif

/// Calls work(), compiled for the widest vector instructions that the processor has. The build neither fuses
/// nor reorders arithmetic, so the result is the same with all of them.
template <class Work>
auto vectorized(const Work& work) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    return with_avx512(work);
  if (__builtin_cpu_supports("avx2")) return with_avx2(work);
#endif
  return work();
}

}  // namespace pendula
