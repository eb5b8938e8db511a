// Optimised as the physics is, once with the project's flags and once with fusing allowed. It uses the
// processor's fused instructions if it may, as a build with -march=native would.
#if defined(__x86_64__)
[[gnu::target("fma")]]
#endif
double
PENDULA_PROBE(double a, double b, double c) {
  return a * b + c;
}
