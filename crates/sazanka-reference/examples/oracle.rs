//! Answers one request a line, for tests that are not written in Rust. `-` is an empty field.

use std::process::ExitCode;

use sazanka_reference::panama::{self, Order};
use sazanka_reference::{block_cipher, multi_s01};

const USAGE: &str = "\
CIPHER encrypt|decrypt KEY BLOCKS
CIPHER states KEY BLOCK
panama-le|panama-be encrypt|decrypt KEY IV DATA
panama-le|panama-be hash DATA
multi-s01 encrypt|decrypt KEY Q R DATA";

fn main() -> ExitCode {
    for (number, line) in (1..).zip(std::io::stdin().lines()) {
        let Some(answer) = line.ok().and_then(|line| answer(&line)) else {
            eprintln!("line {number}: expected one of these, in hex of the right lengths\n{USAGE}");
            return ExitCode::from(2);
        };
        println!("{answer}");
    }
    ExitCode::SUCCESS
}

fn answer(line: &str) -> Option<String> {
    let mut words = line.split_whitespace();
    let (name, action) = (words.next()?, words.next()?);
    let fields: Vec<Vec<u8>> = words.map(unhex).collect::<Option<_>>()?;
    let lengths: Vec<usize> = fields.iter().map(Vec::len).collect();
    let order = if name == "panama-le" { Order::Little } else { Order::Big };
    let (data, field) = (fields.last()?, |i: usize| fields[i].as_slice());
    Some(match (name, action, lengths.as_slice()) {
        ("multi-s01", "encrypt", [32, 32, 8, _]) => {
            hex(&multi_s01::encrypt(field(0), field(1), field(2), data))
        }
        ("multi-s01", "decrypt", [32, 32, 8, _]) => {
            multi_s01::decrypt(field(0), field(1), field(2), data)
                .map_or("reject".into(), |message| hex(&message))
        }
        ("panama-le" | "panama-be", "hash", [_]) => hex(&panama::hash(order, data)),
        ("panama-le" | "panama-be", "encrypt" | "decrypt", &[32, 32, len]) => {
            let stream = panama::keystream(order, field(0), field(1), len);
            hex(&data.iter().zip(stream).map(|(byte, key)| byte ^ key).collect::<Vec<_>>())
        }
        (_, _, [_, _]) => blocks(name, action, field(0), data.clone())?,
        _ => return None,
    })
}

fn blocks(name: &str, action: &str, key: &[u8], mut data: Vec<u8>) -> Option<String> {
    let cipher = block_cipher(name, key)?;
    let len = cipher.block_len();
    match (action, data.len() % len) {
        ("encrypt", 0) => data.chunks_mut(len).for_each(|block| cipher.encrypt(block)),
        ("decrypt", 0) => data.chunks_mut(len).for_each(|block| cipher.decrypt(block)),
        ("states", _) if data.len() == len => {
            let states: Vec<String> = cipher.round_states(&data).iter().map(|s| hex(s)).collect();
            return Some(states.join(" "));
        }
        _ => return None,
    }
    Some(hex(&data))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn unhex(text: &str) -> Option<Vec<u8>> {
    let text = if text == "-" { "" } else { text };
    (0..text.len()).step_by(2).map(|i| u8::from_str_radix(text.get(i..i + 2)?, 16).ok()).collect()
}
