#!/usr/bin/env bash
# Installs Pendula from its .deb, from a clone and with pip, and uses each from outside the checkout. Needs root or sudo.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
as_root=()
((EUID == 0)) || as_root=(sudo)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect_frames() {
  local found
  found=$(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "$1")
  [[ $found == "$2" ]] || { echo "$1 has $found frames, not $2" >&2 && exit 1; }
}

# Uses the installation under a prefix as a newcomer would.
try_installation() (
  mkdir "$2" && cd "$2"
  "$1/bin/pendula" new butterfly -o "my scène.toml"
  "$1/bin/pendula" render "my scène.toml" -ql -o first.mp4
  expect_frames first.mp4 450
  "$1/bin/pendula" new filmed
  "$1/bin/pendula" track filmed/swing.mp4 -o swing.csv
  exec 3< <(exec "$1/bin/pendula" studio --no-open)
  read -r address <&3
  python3 -c 'import sys, urllib.request as web
assert b"CodeMirror" in web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read()' "${address/\?/main.js?}"
  kill $!
  for file in man/man1/pendula.1 bash-completion/completions/pendula pendula/scene.schema.json; do
    # Minimal systems are set to drop man pages as they unpack.
    [[ -s $1/share/$file ]] || dpkg --listfiles pendula | grep -x "$1/share/$file"
  done
  cp -r "$root/docs/examples/api" example
  cmake -S example -B example/build -G Ninja -DCMAKE_PREFIX_PATH="$1" >/dev/null
  cmake --build example/build >/dev/null
  ctest --test-dir example/build --output-on-failure --no-tests=error
)

echo "From a clone"
git clone --quiet "file://$root" clone
CCACHE_BASEDIR=$work/clone clone/run --version >/dev/null
cmake --install clone/build --prefix "$work/prefix" >/dev/null
cpack --config clone/build/CPackConfig.cmake -B "$work/package" >/dev/null

echo "With pip"
# The tools that pip would fetch for the build are in build/pip.
pip_install() {
  /usr/bin/python3 -m venv --system-site-packages "$1"
  CC=cc CXX=c++ PYTHONPATH=$root/build/pip/lib/python3.11/site-packages CCACHE_BASEDIR=$work TMPDIR=$work CMAKE_ARGS=${PENDULA_CMAKE_FLAGS-} \
    "$1/bin/python" -m pip install --quiet --no-index --no-build-isolation --config-settings build-dir=build "$2"
}
pip_install from-folder ./clone
rm -rf clone
pip_install from-git "git+file://$root"
for environment in from-folder from-git; do
  (mkdir "use-$environment" && cd "use-$environment" && "$root/tests/system/try_python.sh" "$work/$environment")
done
try_installation "$work/prefix" from-clone

echo "In parts, with GNU parallel"
PATH=$work/prefix/bin:$PATH
pendula new fan -o "a fan.toml"
sed -i 's/^\[title\]/video = { size = [320, 180], fps = 10 }\n&/' "a fan.toml"
"$root/docs/examples/render-parallel.sh" "a fan.toml" "a fan.mp4" 5
expect_frames "a fan.mp4" 130

echo "From the .deb"
if dpkg --status pendula &>/dev/null; then
  echo "a pendula package is already installed, and this check would replace it" >&2
  exit 1
fi
depends=$(dpkg-deb --field package/pendula_*.deb Depends)
for needed in fonts-lmodern libavcodec libavfilter libcairo2 libpangocairo libsleef libmpfr libopencv-imgproc; do
  [[ $depends == *"$needed"* ]] || { echo "the package does not depend on $needed" >&2 && exit 1; }
done
trap 'rm -rf "$work"; "${as_root[@]}" dpkg --purge pendula >/dev/null' EXIT
"${as_root[@]}" dpkg --install package/pendula_*.deb >/dev/null
try_installation /usr from-package
