fn main() {
    // These folders are built into the binary, and `include_dir!` cannot tell cargo when a file is added to one.
    println!("cargo::rerun-if-changed=world");
    println!("cargo::rerun-if-changed=src/content/standard");
    println!("cargo::rerun-if-changed=src/net/web/page");
}
