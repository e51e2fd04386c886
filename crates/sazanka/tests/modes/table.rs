//! The table in docs/modes.md is the one that `suite` gives.

use sazanka::suite::{Cipher, MacMode, Mode};

fn table() -> String {
    let ciphers = || Cipher::all().filter(|cipher| cipher.block_len().is_some());
    let row = |label: &str, cell: &dyn Fn(Cipher) -> String| {
        format!("| {label} | {} |\n", ciphers().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let yes_if = |offered: bool| String::from(if offered { "yes" } else { "" });
    let mut table = row("", &|cipher| format!("`{cipher}`")) + &row("---", &|_| "---".into());
    table += &row("Status", &|cipher| cipher.status().to_string());
    table += &row("Block", &|cipher| cipher.block_len().unwrap().to_string());
    table += &row("Key", &|cipher| sazanka::Lengths::OneOf(cipher.key_lens(None)).to_string());
    for mode in Mode::all() {
        table += &row(&format!("`{mode}`"), &|cipher| yes_if(cipher.takes(Some(mode))));
    }
    for mac in MacMode::all() {
        table += &row(&format!("`{mac}`"), &|cipher| {
            yes_if(cipher.mac_modes().any(|offered| offered == mac))
        });
    }
    table
        + &row("`davies-meyer`, `mmo`", &|cipher| {
            if cipher.hash_is_weak() { "weak" } else { "yes" }.into()
        })
}

#[test]
fn the_docs_hold_the_current_table() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/modes.md"))
        .unwrap();
    assert!(page.replace('\r', "").contains(&table()), "docs/modes.md should hold:\n\n{}", table());
}
