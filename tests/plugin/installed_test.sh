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

for file in man/man1/laglab.1 bash-completion/completions/laglab zsh/site-functions/_laglab \
  fish/vendor_completions.d/laglab.fish doc/laglab/docs/scenario.md; do
  grep -q laglab "prefix/share/$file"
done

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
