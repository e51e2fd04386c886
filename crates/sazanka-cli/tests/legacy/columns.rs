//! `--lines`.

use crate::support::{Sandbox, pattern};
use crate::{IV, KEY};
use sazanka::compat::lines::MAX_LINE_LEN;

const DECRYPT: &str =
    "mcrypt decrypt -a rijndael-256 -m ecb --key-text winter --trim-zeros --lines";
/// From PHP.
const HELLO: &str = "+ymErT+U49tQkV70dVeQ+ExyDmiY1qpAsa+cKkR7aLY=";
const ALICE: &str = "r0yXEj0JGFGmAd/RRJENWMcqP590p95Tw92gxrGYygc=";

#[test]
fn a_column_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let plain = "hello\n\nalice@example.com\n".repeat(3000);
    let column = format!("{HELLO}\n\n{ALICE}\n").repeat(3000);
    let crlf = format!("\u{feff}{}", column.replace("=\n\n", "= \n\n").replace('\n', "\r\n"));
    for variant in [
        column.trim_end().into(),
        column.replace('\n', "\r").into_bytes(),
        column.replace(HELLO, &format!(" \"{HELLO}\"")).into_bytes(),
        crlf.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        crlf.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        crlf.into_bytes(),
    ] {
        assert!(sandbox.run(DECRYPT, variant).text() == plain);
    }
    let encrypt = DECRYPT.replace("decrypt", "encrypt");
    assert_eq!(
        sandbox.run(&encrypt, "\u{feff}hello\r\nalice@example.com").text(),
        format!("{HELLO}\n{ALICE}\n")
    );
}

#[test]
fn a_crlf_across_two_reads_is_one_line_end() {
    for first in ["", " "] {
        let column = format!("{first}{}", "\r\n".repeat(40_000));
        assert!(Sandbox::new().run(DECRYPT, column).text() == "\n".repeat(40_000));
    }
}

#[test]
fn bad_lines_keep_their_numbers_and_places_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let bad = [1, 700, 701, 5000];
    let lines = |good: &str, other: &str| -> String {
        (1..=5000).map(|n| format!("{}\n", if bad.contains(&n) { other } else { good })).collect()
    };
    for threads in [1, 4] {
        let outcome =
            sandbox.run(&format!("{DECRYPT} -j {threads} -f -o out"), lines(HELLO, "AAAA"));
        let outcome = outcome.fails(1, "4 of 5000 lines failed");
        let reported = outcome.stderr.lines().filter_map(|line| {
            line.strip_prefix("sazanka: line ")?.split(':').next()?.parse::<i32>().ok()
        });
        assert_eq!(reported.collect::<Vec<_>>(), bad);
        assert!(sandbox.read("out") == lines("hello", "").as_bytes());
    }
}

#[test]
fn a_line_break_in_a_value_needs_an_encoding() {
    let sandbox = Sandbox::new();
    let options = format!("--key {KEY} --iv {IV} --lines");
    let values = "610a62\n63\n610d\n";
    let column = sandbox.run(&format!("dotnet encrypt {options} --in-format hex"), values).ok();
    let bare = sandbox.run(&format!("dotnet decrypt {options}"), &column);
    assert_eq!(
        bare.fails(1, "line 3: the plaintext holds a line break; use --out-format").stdout,
        b"\nc\n\n"
    );
    assert_eq!(
        sandbox.run(&format!("dotnet decrypt {options} --out-format hex"), column).text(),
        values
    );
}

#[test]
fn each_value_has_its_own_salt_and_iv() {
    let sandbox = Sandbox::new();
    for (encrypt, decrypt, options) in [
        ("dotnet encrypt", "dotnet decrypt", "--envelope --password winter --text utf16"),
        ("enc", "enc -d", "-aes256 -iter 2 -k winter"),
    ] {
        let text = "椿\n椿\n\n";
        let column = sandbox.run(&format!("{encrypt} {options} --lines"), text).text();
        let values: Vec<_> = column.lines().collect();
        assert_ne!(values[0], values[1]);
        assert_eq!(sandbox.run(&format!("{decrypt} {options} --lines"), &column).text(), text);
        let base64 = if encrypt == "enc" { "-a" } else { "--in-format base64" };
        assert_eq!(sandbox.run(&format!("{decrypt} {options} {base64}"), values[1]).text(), "椿");
    }
}

#[test]
fn an_overlong_line_is_one_bad_line() {
    let long = "A".repeat(MAX_LINE_LEN + 100_000);
    let outcome = Sandbox::new().run(DECRYPT, format!("{HELLO}\n{long}\r\n{ALICE}"));
    assert_eq!(
        outcome.fails(1, "line 2: the line is longer").stdout,
        b"hello\n\nalice@example.com\n"
    );
}

#[test]
fn binary_input_is_only_bad_lines() {
    Sandbox::new().run(DECRYPT, pattern(50_000)).fails(1, "lines failed");
}
