# Functions that install what the checks need, where it is missing. Source this file from bash.
#
#   apt_install g++ dosbox
#   rust=$(rust_with_targets); PATH="$rust:$PATH" cargo xtask dist
#   old=$(rust_1_75); "$old/rustc" --edition 2021 packed.rs
#
# Toolchains go to $KNIGHT_TOOLS, by default knight-tools in the user's cache folder.

# The checks share one cache of `knight`, and leave the user's own alone.
export KNIGHT_CACHE=${KNIGHT_CACHE:-$PWD/target/knight-cache}

# Installs those of the given Debian packages that are missing.
apt_install() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# conda_bin NAME PACKAGE...: prints the bin folder of an environment with these conda-forge packages.
conda_bin() {
    local prefix="${KNIGHT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/knight-tools}/$1"
    shift
    # The list is written last, so an interrupted or outdated environment is made again.
    if [[ $(cat "$prefix/packages.txt" 2>/dev/null) != "$*" ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "micromamba is not on PATH. Install it: it fetches $* from conda-forge." >&2
            return 1
        fi
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge "$@" >&2 || return
        echo "$*" >"$prefix/packages.txt"
    fi
    echo "$prefix/bin"
}

# Prints the bin folder of Rust 1.96.0, with the standard library's sources and its builds for
# WebAssembly, Windows and macOS.
rust_with_targets() {
    conda_bin rust-1.96 rust=1.96.0 rust-src=1.96.0 \
        rust-std-{wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin}=1.96.0
}

# Prints the bin folder of Rust 1.88, the oldest that builds this project and packs as C++.
rust_1_88() {
    conda_bin rust-1.88 rust=1.88.0 rust-src=1.88.0
}

# Prints the bin folder of Rust 1.75, the oldest that the judges run.
rust_1_75() {
    conda_bin rust-1.75 rust=1.75.0
}
