#!/usr/bin/env bash
# Installs laglab, moves the prefix, and has it write, build and run every example outside the tree.
set -euo pipefail
source=$1 build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first prefix
if grep -rIF -e "$source/" -e "$build/" -e "$scratch/first" prefix; then
  echo "the installed package depends on where it came from"
  exit 1
fi
export PATH=$scratch/prefix/bin:$PATH

for folder in "$source"/examples/*/; do
  example=$(basename "$folder")
  laglab init --example "$example"
  diff -r --exclude build "$folder" "$example"
  cd "$example"
  if [[ -f CMakeLists.txt ]]; then
    cmake -B build -G Ninja
    cmake --build build
  fi
  if [[ -f scenario.yaml ]]; then
    laglab run scenario.yaml --allow-code
  else
    ctest --test-dir build --output-on-failure --no-tests=error
  fi
  cd ..
done
