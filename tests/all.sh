#!/usr/bin/env bash
# Formats, lints and runs every test, those that need a graphics adapter, a window or sound included.
# On Debian and Ubuntu it first installs the packages that are missing; elsewhere it names them.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
    mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri # software Vulkan and GL
    xvfb openbox xdotool xclip libxkbcommon-x11-0 libxcursor1 libxi6 # a screen, and hands
    pulseaudio pulseaudio-utils # a loudspeaker that can be recorded
    ffmpeg # videos
)
if command -v apt-get >/dev/null; then
    missing=()
    for package in "${packages[@]}"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
    done
    if ((${#missing[@]})); then
        as_root=()
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
    fi
else
    echo "These tests need your system's counterparts of these Debian packages: ${packages[*]}"
fi

set -x
cargo fmt --check --all
cargo check --locked
cargo clippy --all-targets --workspace -- -D warnings
cargo clippy --all-targets --no-default-features -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --no-deps --lib
cargo test --no-default-features
WGPU_BACKEND=vulkan cargo test -- --include-ignored
WGPU_BACKEND=gl cargo test --test suite -- --ignored
# The committed replays give the same hashes with every optimisation on.
cargo test --release --no-default-features --test replays
