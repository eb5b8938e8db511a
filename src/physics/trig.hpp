#pragma once

namespace pendula {

template <class Scalar>
struct SinCos {
  Scalar sin;
  Scalar cos;
};

/// Unlike the system's, these have the same bits on every machine and at every vector width.
[[nodiscard]] SinCos<double> sin_cos(double angle);

}  // namespace pendula
