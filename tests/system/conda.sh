#!/usr/bin/env bash
# Builds the conda package, and uses it and ./run as a user who has neither root nor apt.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone --quiet "file://$root" clone

mkdir tools home
cp "$(command -v micromamba)" "$root/tests/system/try_python.sh" "$root/docs/examples/manim_scene.py" tools
echo ID=fedora >os-release
as_user=(env -u CCACHE_DIR -u MAMBA_ROOT_PREFIX HOME="$work/home" PATH="$work/tools:/usr/bin:/bin")
((EUID != 0)) || as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups "${as_user[@]}")
hand_over() { ((EUID != 0)) || chown -R nobody "$work"; }

echo "The package"
# It is built again only if what goes into it has changed.
sources=$(git -C clone rev-parse HEAD:{src,scenes,conda,CMakeLists.txt,pyproject.toml,package-lock.json})
kept=$root/build/conda-channel
if [[ $(cat "$kept/sources" 2>/dev/null) != "$sources" ]]; then
  rattler-build build --recipe clone/conda --channel conda-forge --output-dir built >build.log 2>&1 ||
    { grep -E -A4 'error[: ]|undefined|FAILED' build.log | cut -c1-300 | sed -n 1,80p && exit 1; }
  rm -rf "$kept" && mkdir "$kept" && cp -r built/{linux-*,noarch} "$kept"
  echo "$sources" >"$kept/sources"
fi
cp -r "$kept" channel
hand_over
in_environment() {
  "${as_user[@]}" micromamba "$@" --quiet --yes --prefix "$work/env" --override-channels --channel "$work/channel" --channel conda-forge
}
in_environment create pendula
"${as_user[@]}" try_python.sh "$work/env"

echo "In a Manim scene"
in_environment install manim
"${as_user[@]}" env/bin/manim -ql --progress_bar none --verbosity ERROR tools/manim_scene.py
[[ $(ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 media/videos/*/*/DoublePendulum.mp4) == 120 ]]

echo "./run, with no apt"
# The package has had the optimised build, and this one is quicker.
run=("${as_user[@]}" PENDULA_OS_RELEASE=os-release
  PENDULA_CMAKE_FLAGS="-DPENDULA_MERGE_LAYERS=ON -DCMAKE_BUILD_TYPE=None -DCODEMIRROR_DIR=OFF -DDIFF_DIR=OFF" clone/run)
"${run[@]}" frame filmed.toml --at 1 -ql -o run.png
"${as_user[@]}" env -i clone/build/pendula frame filmed.toml --at 1 -ql -o - | cmp - run.png
"${run[@]}" python -c 'import pendula; assert pendula.Clip.load("filmed.toml").frame(1).any()'
