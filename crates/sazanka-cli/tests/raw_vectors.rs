//! Outside answers, through the built command. The library's own test runs every record; this one
//! takes a sample of each cipher, mode, key length and origin.

mod support;

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;
use support::Sandbox;

/// Constructions that are not one call of `raw`.
const COMPOSED: [&str; 3] = ["ecb-iterated", "hmac-davies-meyer", "ctr-hmac-tag"];

fn field<'a>(record: &'a Value, name: &str) -> &'a str {
    record[name].as_str().unwrap_or_default()
}

/// The first and the last record of each kind.
fn sample(folder: &Path) -> Vec<Value> {
    let mut kinds = BTreeMap::<_, Vec<Value>>::new();
    for origin in ["published", "generated"] {
        for file in folder.join(origin).read_dir().unwrap() {
            let path = file.unwrap().path();
            let records: Vec<Value> =
                serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            for record in records {
                let [cipher, mode, key] =
                    ["cipher", "mode", "key"].map(|name| field(&record, name));
                // The intermediate values of CLEFIA have no mode.
                if !mode.is_empty() && !COMPOSED.contains(&mode) {
                    let kind = (path.clone(), cipher.to_owned(), mode.to_owned(), key.len());
                    let records = kinds.entry(kind).or_default();
                    records.truncate(1);
                    records.push(record);
                }
            }
        }
    }
    kinds.into_values().flatten().collect()
}

fn check(sandbox: &Sandbox, record: &Value) {
    let [cipher, mode, key, iv, aad] =
        ["cipher", "mode", "key", "iv", "aad"].map(|name| field(record, name));
    let repeat = record["repeat"].as_u64().unwrap_or(1) as usize;
    let plaintext = field(record, "plaintext").repeat(repeat).to_lowercase();
    let ciphertext = field(record, "ciphertext").to_lowercase();
    let expect = |line: String, input: &str, output: &str| {
        let line = format!("raw {line} -c {cipher} --in-format hex --out-format hex");
        assert_eq!(sandbox.run(&line, input).text().trim_end(), output, "{line}");
    };
    let options = match mode {
        "hash" => return expect("hash".into(), &plaintext, &ciphertext),
        "davies-meyer" => {
            return expect(format!("hash -m {mode} --padding none"), &plaintext, &ciphertext);
        }
        "cmac" => {
            let line = format!("mac -m cmac --key {key} --tag-len {}", ciphertext.len() / 2);
            return expect(line, &plaintext, &ciphertext);
        }
        "stream" | "stream-no-iv" => String::new(),
        "gcm" | "ccm" | "eax" | "ocb" => {
            format!("-m {mode} --tag-len {}", (ciphertext.len() - plaintext.len()) / 2)
        }
        _ => format!("-m {mode}"),
    };
    let iv = if mode == "stream-no-iv" { "--no-iv".into() } else { format!("--iv={iv}") };
    let options = format!("{options} --key {key} {iv} --aad={aad} --padding none");
    expect(format!("encrypt {options}"), &plaintext, &ciphertext);
    expect(format!("decrypt {options}"), &ciphertext, &plaintext);
}

#[test]
fn a_sample_of_every_cipher_and_mode_passes() {
    let Some(folder) = std::env::var_os("SAZANKA_VECTORS") else {
        // Written directly, so that the test harness does not hide it.
        let notice = b"SAZANKA_VECTORS is unset: no outside vectors were run through the command\n";
        return std::io::Write::write_all(&mut std::io::stderr(), notice).unwrap();
    };
    let (sandbox, records) = (Sandbox::new(), sample(folder.as_ref()));
    assert!(!records.is_empty(), "no records in SAZANKA_VECTORS");
    records.iter().for_each(|record| check(&sandbox, record));
}
