fn main() {
    // Cargo goes by the times of files, so without this it would miss an asset that is replaced by an older one.
    println!("cargo::rerun-if-changed=assets");
}
