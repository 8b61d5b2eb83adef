//! Has the demos built again when an asset is replaced, even by an older file.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
