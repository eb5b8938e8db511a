#!/usr/bin/env bash
# Lists the packages of conda-forge that building the program needs, one to a line, from the recipe.
echo gxx
sed -n '/^requirements:/,/# For Python alone/s/^    - \([a-z]\)/\1/p' "$(dirname "$0")/recipe.yaml"
