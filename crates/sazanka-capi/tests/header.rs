//! The committed header is what cbindgen makes of the source.

use std::{env, fs};

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut generated = Vec::new();
    bindings.unwrap().write(&mut generated);
    if env::var_os("SAZANKA_WRITE_HEADER").is_some() {
        fs::write("include/sazanka.h", &generated).unwrap();
    }
    assert!(
        fs::read("include/sazanka.h").unwrap() == generated,
        "sazanka.h is out of date: run SAZANKA_WRITE_HEADER=1 cargo test -p sazanka-capi"
    );
}
