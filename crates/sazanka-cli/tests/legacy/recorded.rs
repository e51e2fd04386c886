//! Every record gives the recorded result, both ways where it is deterministic.

use crate::records::{self, Case};
use crate::support::Sandbox;
use crate::unhex;
use sazanka::compat::dotnet::{PasswordDeriveBytes, Rfc2898DeriveBytes};

fn check(cases: &[Case], count: usize) {
    assert_eq!(cases.len(), count);
    let sandbox = Sandbox::new();
    for case in cases {
        let (record, json) = (&case.record, &case.record.0);
        let run = |action, input: &[u8]| {
            let outcome = case.run(&sandbox, action, input);
            assert!(!outcome.stderr.contains("panicked"), "{json}: {}", outcome.stderr);
            assert!(outcome.status == Some(0) || outcome.stdout.is_empty(), "{json}");
            if outcome.status == Some(0) { Ok(outcome.stdout) } else { Err(outcome.stderr) }
        };
        let (plaintext, ciphertext) = match (record.bytes("plaintext"), &case.ciphertext) {
            (Some(plaintext), Some(ciphertext)) => (plaintext, ciphertext),
            (plaintext, ciphertext) => {
                assert!(record.text("error").is_some(), "{json}");
                let action = if plaintext.is_some() { "encrypt" } else { "decrypt" };
                let input = plaintext.or(ciphertext.clone()).unwrap();
                assert!(run(action, &input).is_err(), "{json}");
                continue;
            }
        };
        let mut decrypted = record.bytes("decrypted").unwrap_or(plaintext.clone());
        if record.list("caller").contains(&"zero-padded plaintext") {
            decrypted.resize(ciphertext.len(), 0);
        }
        assert_eq!(run("decrypt", ciphertext).as_ref(), Ok(&decrypted), "{json}");
        let encrypted = run("encrypt", &plaintext);
        if case.is_deterministic {
            assert_eq!(encrypted.as_ref(), Ok(ciphertext), "{json}");
        } else {
            let encrypted = encrypted.unwrap();
            assert_eq!(encrypted.len(), ciphertext.len(), "{json}");
            assert_eq!(run("decrypt", &encrypted), Ok(decrypted), "{json}");
        }
    }
}

#[test]
fn openssl_enc() {
    check(&records::openssl(), 194);
}

#[test]
fn libmcrypt() {
    check(&records::libmcrypt(), 279);
}

#[test]
fn mcrypt_command() {
    check(&records::mcrypt_files(), 18);
}

#[test]
fn dotnet() {
    check(&records::dotnet(), 96);
}

#[test]
fn phpseclib() {
    check(&records::phpseclib(), 34);
}

#[test]
fn printed_keys_are_those_that_openssl_derived() {
    let sandbox = Sandbox::new();
    let mut checked = 0;
    for mut case in records::openssl() {
        let Some(key) = case.record.text("derived_key") else { continue };
        let fields = [
            ("salt=", case.record.text("salt")),
            ("key=", Some(key)),
            ("iv =", case.record.text("derived_iv")),
        ];
        let lines = fields.iter().filter_map(|(label, value)| {
            value.filter(|it| !it.is_empty()).map(|it| format!("{label}{}\n", it.to_uppercase()))
        });
        let expected: String = lines.collect();
        case.options.push("-P".into());
        assert_eq!(
            case.run(&sandbox, "decrypt", case.ciphertext.as_ref().unwrap()).text(),
            expected
        );
        checked += 1;
    }
    assert_eq!(checked, 80);
}

#[test]
fn dotnet_derivations_call_by_call() {
    let mut records = records::load("dotnet-mono");
    records.extend(records::load("dotnet-derive"));
    records.retain(|record| !record.list("outputs").is_empty());
    assert_eq!(records.len(), 36 + 32);
    for record in records {
        let (password, salt) = (record.bytes("password").unwrap(), record.bytes("salt").unwrap());
        let digest = record.text("digest").unwrap().parse().unwrap();
        let count = record.number("iterations").unwrap() as u32;
        let mut pbkdf2 = Rfc2898DeriveBytes::new(&password, &salt, digest, count).unwrap();
        let mut older = PasswordDeriveBytes::new(&password, &salt, digest, count).unwrap();
        for expected in record.list("outputs").into_iter().map(unhex) {
            let output = match record.text("kind").unwrap() {
                "Rfc2898DeriveBytes" => pbkdf2.get_bytes(expected.len()),
                _ => older.get_bytes(expected.len()),
            };
            assert_eq!(output.unwrap(), expected, "{}", record.0);
        }
    }
}

/// Debian's libmcrypt lacks PANAMA, so the answers are its self-test's and the reference's.
#[test]
fn panama_with_and_without_an_iv() {
    use sazanka_reference::panama::{Order, keystream};
    let sandbox = Sandbox::new();
    let key: Vec<u8> = (0..32).map(|i| 2 * i + 10).collect();
    let command = format!("mcrypt encrypt -a panama -m stream --key {}", hex::encode(key));
    let expected = unhex("d76e3c2243feadd2c99edfcb95c64c852ba6c59f");
    assert_eq!(sandbox.run(&command, Vec::from_iter(0..20)).ok(), expected);

    let command = format!("mcrypt decrypt -a panama --key-text winter --iv {}", crate::KEY);
    let key = [&b"winter"[..], &[0; 26]].concat();
    let expected = keystream(Order::Little, &key, &unhex(crate::KEY), 100);
    assert_eq!(sandbox.run(&command, [0; 100]).ok(), expected);
}
