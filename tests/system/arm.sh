#!/usr/bin/env bash
# Builds the simulation for aarch64, and holds it to this machine's bits under qemu.
set -euo pipefail
cd "$(dirname "$0")/../.."
system=$PWD/build/arm/system
packages=libc6-dev,libstdc++-12-dev,catch2,libboost-dev,libeigen3-dev,libfmt-dev,libglib2.0-dev,libmpfr-dev,libpugixml-dev
packages+=,libsleef-dev,libtbb-dev,libtomlplusplus-dev,libuchardet-dev,libxsimd-dev,libxxhash-dev,libzip-dev,nlohmann-json3-dev

# Debian's arm64 packages are unpacked into a folder, so the machine's own are left alone.
if [[ $(cat "$system/wanted" 2>/dev/null) != "$packages" ]]; then
  rm -rf "$system" && mkdir -p "$system"
  # shellcheck disable=SC2016
  source=$(apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
  mmdebstrap --quiet --variant=extract --mode=chrootless --architectures=arm64 --include="$packages" \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg "" "$system" "$source"
  find "$system" -type l -lname '/*' -exec sh -c 'ln -sfn "$0$(readlink "$1")" "$1"' "$system" {} \;
  echo "$packages" >"$system/wanted"
fi

PKG_CONFIG_SYSROOT_DIR=$system PKG_CONFIG_LIBDIR=$system/usr/lib/aarch64-linux-gnu/pkgconfig:$system/usr/share/pkgconfig \
  cmake -S . -B build/arm -G Ninja -DPENDULA_WERROR=ON -DPENDULA_SIMULATION_ONLY=ON -DCMAKE_SYSTEM_NAME=Linux \
  -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$system" -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
  -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER >/dev/null
ninja -C build/arm -j "$(nproc)" bits_tests simulation_only | sed '/^\[/d; /^ninja: [En]/d'

on_arm() { qemu-aarch64 -L "$system" "$@"; }
on_arm build/arm/tests/bits_tests '[bits]'

# Whole scenes, with the choice of the step: chains, typed pendulums, events, and a crowd for each kind of lanes.
cat >build/arm/crowds.toml <<'TOML'
duration = 2
pendulum = [
  { name = "chain", lengths = [1, 1], angles_deg = [120, 150], ensemble = { count = 101, spread_deg = [0, 9] } },
  { name = "taylor", like = "chain", method = "taylor", ensemble = { count = 101, spread_deg = [0, 9] } },
  { name = "exact", lengths = [1, 1], angles_deg = [120, 150], method = "exact" },
  { name = "typed", coordinates = ["a"], bob = [{ mass = 1, at = ["sin(a)", "exp(a / 9) - cos(a)"] }], ensemble = { count = 101, spread = { a = 1 } } },
]
TOML
scenes=(scenes/{double,triple,kapitza,coupled,cart,balance,spherical,lorenz,galileo,cradle,friction}.toml build/arm/crowds.toml)
XDG_CACHE_HOME=/dev/null build/tests/simulation_only "${scenes[@]}" >build/arm/here.txt
XDG_CACHE_HOME=/dev/null on_arm build/arm/tests/simulation_only "${scenes[@]}" | diff build/arm/here.txt -
echo "$(wc -l <build/arm/here.txt) last states are the same"
