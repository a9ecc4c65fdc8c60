//! The program carries every file of mznlib/, so a new one there has to rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=mznlib");
}
