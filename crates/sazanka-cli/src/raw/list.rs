//! `list`.

use super::options::joined;
use crate::failure::Result;
use crate::io::print;
use sazanka::Backend;
use sazanka::suite::Cipher;

pub(super) const EXAMPLES: &str = "\
Examples:
  sazanka list
  SAZANKA_BACKEND=portable sazanka list";

pub(super) fn run() -> Result<()> {
    let header = ["CIPHER", "STATUS", "BLOCK", "KEY BITS", "BACK END", "MODES"];
    let mut ciphers = vec![header.map(String::from).to_vec()];
    let mut notes = Vec::new();
    for cipher in Cipher::all() {
        let modes = joined(cipher.modes(), " ");
        ciphers.push(vec![
            cipher.to_string(),
            cipher.status().to_string(),
            cipher.block_len().map_or("-".to_owned(), |len| (8 * len).to_string()),
            joined(cipher.key_lens(None).iter().map(|len| 8 * len), ","),
            cipher.backend()?.to_string(),
            if modes.is_empty() { "-".to_owned() } else { modes },
        ]);
        let macs = joined(cipher.mac_modes(), " ");
        let macs = if macs.is_empty() { "-".to_owned() } else { macs };
        notes.push(vec![cipher.to_string(), macs, cipher.summary().to_owned()]);
    }
    notes.insert(0, ["CIPHER", "MACS", "NOTES"].map(String::from).to_vec());
    print(format!(
        "{}\n{}\nBack ends on this machine: {} (SAZANKA_BACKEND forces one)\n",
        table(&ciphers),
        table(&notes),
        joined(Backend::available(), ", "),
    ))
}

/// Lines of columns, each as wide as its widest cell.
fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(i, cell)| format!("{cell:0$}", width(i)));
        format!("{}\n", joined(cells, "  ").trim_end())
    };
    rows.iter().map(line).collect()
}
