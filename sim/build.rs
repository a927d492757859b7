//! The `cc` crate runs at run time here, where Cargo no longer tells it the target.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=TARGET={}", std::env::var("TARGET").expect("Cargo sets TARGET"));
}
