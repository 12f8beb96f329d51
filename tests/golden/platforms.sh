#!/usr/bin/env bash
# Builds laglab_golden for each platform, and holds its digests against digests.txt and its metrics
# against those of the first platform. Usage: platforms.sh BUILD_FOLDER [NAME...]
set -euo pipefail

here=$(cd "$(dirname "$0")" >/dev/null && pwd)
builds=$1
shift

# A compiler and its flags.
declare -A platforms=(
  [gcc-O0]="g++ -O0"
  [gcc-native]="g++ -O3 -march=native"
  [clang-O0]="clang++-16 -O0"
  [clang-native]="clang++-16 -O3 -march=native"
  [aarch64]="aarch64-linux-gnu-g++ -O2 -static"
)
(($# > 0)) || set -- gcc-O0 gcc-native clang-O0 clang-native aarch64
for name in "$@"; do
  [[ -v platforms[$name] ]] && continue
  echo "no platform is called '$name'; there are ${!platforms[*]}" >&2
  exit 2
done

build_and_run() {
  local compiler flags emulator=()
  read -r compiler flags <<<"${platforms[$1]}"
  [[ $1 != aarch64 ]] || emulator=(qemu-aarch64)
  # Debian's cross compiler looks in /usr/include last, and finds fmt and xxHash there.
  cmake -S "$here/alone" -B "$builds/$1" -G Ninja --log-level=WARNING \
    -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS="$flags" >/dev/null &&
    cmake --build "$builds/$1" >&2 &&
    "${emulator[@]}" "$builds/$1/laglab_golden" --metrics >"$builds/$1.txt"
}

status=0
for name in "$@"; do
  build_and_run "$name" || {
    echo "$name: could not build or run the golden cases" >&2
    exit 3
  }
  results=$builds/$name.txt
  if grep -v '^ ' "$results" | diff "$here/digests.txt" - && diff "$builds/$1.txt" "$results" | head; then
    echo "$name: $(grep -cv '^ ' "$results") digests and $(grep -c '^ ' "$results") metrics agree"
  else
    echo "$name: DIFFERENT; see $results"
    status=1
  fi
done
exit "$status"
