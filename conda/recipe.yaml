# One package with the program, the Python module and the fonts:
#   rattler-build build --recipe conda --channel conda-forge --output-dir build/packages
# packages.sh reads the lists below, so ./run and the checks use the same libraries.
package:
  name: pendula
  version: 1.2.0

source:
  path: ..

build:
  script:
    env:
      PENDULA_FONT_FOLDER: ${{ env.get("PENDULA_FONT_FOLDER", default="") }}
      # For npm, on a network that has its own certificates.
      NODE_EXTRA_CA_CERTS: ${{ env.get("NODE_EXTRA_CA_CERTS", default="") }}
    content:
      - export CMAKE_ARGS="$CMAKE_ARGS -DCODEMIRROR_DIR=OFF -DDIFF_DIR=OFF" CMAKE_BUILD_PARALLEL_LEVEL="$CPU_COUNT"
      - export CMAKE_GENERATOR=Ninja PKG_CONFIG_PATH="$PREFIX/lib/pkgconfig:$PREFIX/share/pkgconfig"
      - $PYTHON -m pip install . --no-deps --no-build-isolation --config-settings build-dir=build --verbose
  python:
    entry_points:
      - pendula = pendula_command:main

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.22
    - ninja
    - pkg-config
    - esbuild
    - nodejs
  host:
    - ffmpeg >=5.1 gpl*
    - libopencv >=4.6 *headless*
    - cairo
    - pango
    - harfbuzz
    - fontconfig
    - glib
    - icu
    - gdk-pixbuf
    - librsvg
    - libjpeg-turbo
    - libpng
    - libimagequant
    - lcms2
    - libexif
    - eigen >=3.4
    - sleef <4
    - xsimd
    - mpfr
    - tbb-devel
    - fmt
    - cli11
    - cpp-httplib
    - libboost-headers
    - libzip
    - nlohmann_json
    - pugixml
    - tomlplusplus
    - uchardet
    - xxhash
    # The files of the others for pkg-config name these.
    - libxml2-devel
    - expat
    - zlib
    - xorg-xorgproto
    # For Python alone.
    - python
    - pip
    - pybind11
    - scikit-build-core
  run:
    - ffmpeg >=5.1 gpl*
    - python
    - numpy >=1.24
    - tomlkit >=0.11
    - tqdm >=4.64

tests:
  - script:
      - pendula new double
      - pendula render double.toml -ql --to 1
      - python -c "import pendula; pendula.Clip.load('double.toml').frame(1)"

about:
  summary: Offline video renderer for pendulum scenes
