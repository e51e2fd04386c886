//! Other people's known answers, read from the directory that `SAZANKA_VECTORS` names.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use sazanka_reference::clefia::{self, Clefia};
use sazanka_reference::panama::{self, Order, Panama};
use sazanka_reference::{BlockCipher, block_cipher};
use serde_json::Value;

fn records(test: &str) -> Option<Vec<Value>> {
    let Some(root) = std::env::var_os("SAZANKA_VECTORS").map(PathBuf::from) else {
        // The harness would hide `eprintln!`, and a skip must be seen.
        let notice = format!("SKIPPED {test}: SAZANKA_VECTORS is unset\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
        return None;
    };
    let mut records = Vec::new();
    for folder in ["published", "generated"] {
        for file in root.join(folder).read_dir().expect("SAZANKA_VECTORS holds no vectors") {
            let text = std::fs::read(file.unwrap().path()).unwrap();
            records.extend(serde_json::from_slice::<Vec<Value>>(&text).unwrap());
        }
    }
    Some(records)
}

fn bytes(record: &Value, field: &str) -> Vec<u8> {
    hex::decode(record[field].as_str().unwrap()).unwrap()
}

#[test]
fn block_ciphers_give_the_outside_answers() {
    let Some(records) = records("outside block vectors") else { return };
    let mut sizes = BTreeSet::new();
    for record in records.iter().filter(|r| r["mode"] == "ecb" || r["mode"] == "ecb-iterated") {
        let (name, key) = (record["cipher"].as_str().unwrap(), bytes(record, "key"));
        let cipher = block_cipher(name, &key).unwrap();
        let iterations = record["iterations"].as_u64().unwrap_or(1);
        let mut data = bytes(record, "plaintext");
        for _ in 0..iterations {
            data.chunks_mut(cipher.block_len()).for_each(|block| cipher.encrypt(block));
        }
        assert_eq!(data, bytes(record, "ciphertext"), "{record}");
        for _ in 0..iterations {
            data.chunks_mut(cipher.block_len()).for_each(|block| cipher.decrypt(block));
        }
        assert_eq!(data, bytes(record, "plaintext"), "{record}");
        sizes.insert((name, key.len()));
    }
    // Camellia 3, CLEFIA 3, Rijndael 25, Square 1, BKSQ 1.
    assert_eq!(sizes.len(), 33, "{sizes:?}");
}

#[test]
fn panama_gives_the_outside_answers() {
    let Some(records) = records("outside PANAMA vectors") else { return };
    let mut kinds = BTreeSet::new();
    for record in &records {
        let order = match record["cipher"].as_str() {
            Some("panama-le") => Order::Little,
            Some("panama-be") => Order::Big,
            _ => continue,
        };
        let mode = record["mode"].as_str().unwrap();
        let input = bytes(record, "plaintext").repeat(record["repeat"].as_u64().unwrap_or(1) as _);
        let output: Vec<u8> = if mode == "hash" {
            panama::hash(order, &input).into()
        } else {
            let iv = (mode != "stream-no-iv").then(|| bytes(record, "iv"));
            let mut panama = Panama::keyed(order, &bytes(record, "key"), iv.as_deref());
            let stream = std::iter::repeat_with(|| panama.pull()).flatten();
            input.iter().zip(stream).map(|(byte, key)| byte ^ key).collect()
        };
        assert_eq!(output, bytes(record, "ciphertext"), "{record}");
        kinds.insert((order == Order::Big, mode));
    }
    assert_eq!(kinds.len(), 5, "{kinds:?}");
}

#[test]
fn clefia_gives_rfc_6114s_intermediate_values() {
    let Some(mut records) = records("CLEFIA's intermediate values") else { return };
    records.retain(|record| record.get("CON").is_some());
    assert_eq!(records.len(), 3);
    let words = |words: &[u32]| words.iter().map(|w| format!("{w:08x}")).collect::<Vec<_>>();
    for record in records {
        let key = bytes(&record, "key");
        let cipher = Clefia::new(&key);
        assert_eq!(record["CON"], Value::from(words(&clefia::constants(key.len()))));
        assert_eq!(record["L"], words(&clefia::intermediate_key(&key)).concat());
        assert_eq!(record["WK"], Value::from(words(&cipher.wk)));
        assert_eq!(record["RK"], Value::from(words(&cipher.rk)));
        let states = cipher.round_states(&bytes(&record, "plaintext"));
        let inputs: Value = states[..cipher.rounds()].iter().map(hex::encode).collect();
        assert_eq!(record["round_inputs"], inputs);
    }
}
