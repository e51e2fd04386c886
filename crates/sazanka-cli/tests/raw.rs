//! `raw`, `list` and `bench` on small inputs: answers, options and messages.

mod support;

use sazanka::suite::{Cipher, Key, Mode, Params};
use sazanka_reference::{block_cipher, multi_s01, panama};
use support::{Sandbox, pattern};

const KEY: &str = "0123456789abcdeffedcba9876543210";
const IV: &str = "000102030405060708090a0b0c0d0e0f";
const HEX: &str = "--in-format hex --out-format hex";

fn sazanka(line: &str, stdin: impl AsRef<[u8]>) -> support::Outcome {
    Sandbox::new().run(line, stdin)
}

#[test]
fn gives_the_example_of_rfc_3713_in_every_format() {
    let options = format!("-c camellia -m ecb --padding none --key {KEY}");
    let hex = sazanka(&format!("raw encrypt {options} {HEX}"), format!("{KEY}\r\n")).text();
    assert_eq!(hex, "67673138549669730857065648eabe43\n");
    let line = format!("raw encrypt {options} --out-format base64");
    let base64 = sazanka(&line, hex::decode(KEY).unwrap()).text();
    assert_eq!(base64, "Z2cxOFSWaXMIVwZWSOq+Qw==\n");
    let plaintext = sazanka(&format!("raw decrypt {options} --in-format base64"), base64).ok();
    assert_eq!(hex::encode(plaintext), KEY);
}

#[test]
fn every_cipher_and_mode_agrees_with_the_library() {
    let (sandbox, message) = (Sandbox::new(), pattern(104));
    for cipher in Cipher::all() {
        for mode in cipher.modes().map(Some).chain(cipher.takes(None).then_some(None)) {
            let key = pattern(*cipher.key_lens(mode).last().unwrap());
            let iv = pattern((0..=32).rfind(|&len| cipher.iv_lens(mode).contains(len)).unwrap());
            let mut params = Params::new(&iv);
            params.aad = Some(&[]);
            let expected =
                Key::new(cipher, mode, &key).unwrap().encrypt(&params, &message).unwrap();

            let mode = mode.map_or(String::new(), |mode| format!("-m {mode}"));
            let (key, iv) = (hex::encode(key), hex::encode(iv));
            let options = format!("-c {cipher} {mode} --key {key} --iv={iv}");
            assert_eq!(
                sandbox.run(&format!("raw encrypt {options}"), &message).ok(),
                expected,
                "{options}"
            );
            assert_eq!(
                sandbox.run(&format!("raw decrypt {options}"), &expected).ok(),
                message,
                "{options}"
            );
        }
    }
}

#[test]
fn each_padding_fills_the_last_block_as_its_standard_says() {
    let endings = [
        ("", "03 03 03"),
        ("--padding pkcs7", "03 03 03"),
        ("--padding zero", "00 00 00"),
        ("--padding ansix923", "00 00 03"),
        ("--padding iso7816", "80 00 00"),
        ("--padding iso10126", "03"),
    ];
    let options = format!("-c square -m cbc --key {KEY} --iv {IV}");
    for (padding, ending) in endings {
        let ciphertext = sazanka(&format!("raw encrypt {options} {padding}"), "thirteen byte").ok();
        let padded = sazanka(&format!("raw decrypt {options} --padding none"), &ciphertext).ok();
        assert!(hex::encode(padded).ends_with(&ending.replace(' ', "")), "{padding}");
        assert_eq!(
            sazanka(&format!("raw decrypt {options} {padding}"), ciphertext).text(),
            "thirteen byte"
        );
    }
}

#[test]
fn segments_counters_and_sectors_reach_the_mode() {
    let message = pattern(64);
    let encrypt = |options: &str, data: &[u8]| {
        sazanka(&format!("raw encrypt -c camellia {options}"), data).ok()
    };

    for (bits, mode) in [(1, "cfb1"), (8, "cfb8")] {
        let by_option =
            encrypt(&format!("-m cfb --segment-bits {bits} --key {KEY} --iv {IV}"), &message);
        assert_eq!(by_option, encrypt(&format!("-m {mode} --key {KEY} --iv {IV}"), &message));
    }

    let ctr = |counter: u128| format!("-m ctr --counter-bits 32 --key {KEY} --iv {counter:032x}");
    assert_eq!(encrypt(&ctr(0xffff_ffff), &[0; 32])[16..], encrypt(&ctr(0), &[0; 16]));

    let xts =
        |sector: u128| format!("-m xts --key {KEY}{IV} --iv {}", hex::encode(sector.to_le_bytes()));
    let sectors = [encrypt(&xts(255), &message[..32]), encrypt(&xts(256), &message[32..])];
    assert_eq!(encrypt(&format!("{} --sector-size 32", xts(255)), &message), sectors.concat());
}

#[test]
fn siv_takes_the_components_of_rfc_5297() {
    let key = "fffefdfcfbfaf9f8f7f6f5f4f3f2f1f0f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff";
    let siv = |options: &str, data| {
        sazanka(&format!("raw encrypt -c aes -m siv --key {key} {HEX} {options}"), data).text()
    };
    let example = siv(
        "--aad 101112131415161718191a1b1c1d1e1f2021222324252627",
        "112233445566778899aabbccddee",
    );
    assert_eq!(example, "85632d07c6e8f37f950acd320a2ecc9340c02b9690c4dc04daef7f6afe5c\n");
    assert_eq!(siv("", ""), siv("--aad=", ""));
    assert_eq!(siv("--no-aad", ""), "f2007a5beb2b8900c588a7adf599f172\n");
}

#[test]
fn multi_s01_has_three_paddings_and_checks_its_redundancy() {
    let (key, q, r) = (pattern(32), [9; 32], [5; 8]);
    let keyed = format!("-c multi-s01 --key {} --iv {}", hex::encode(&key), hex::encode(q));
    let options = format!("{keyed} --redundancy {}", hex::encode(r));
    let cases: [(&str, [&[u8]; 3]); 4] = [
        ("", [b"hello\0", b"hello\0\x80\0", b"hello\0"]),
        ("", [b"", b"\x80\0\0\0\0\0\0\0", b""]),
        ("--padding zero", [b"hello", b"hello\0\0\0", b"hello\0\0\0"]),
        ("--padding none", [b"one word", b"one word", b"one word"]),
    ];
    for (padding, [message, padded, opened]) in cases {
        let sealed = sazanka(&format!("raw encrypt {options} {padding}"), message).ok();
        assert_eq!(sealed, multi_s01::encrypt(&key, &q, &r, padded));
        assert_eq!(sazanka(&format!("raw decrypt {options} {padding}"), &sealed).ok(), opened);
        sazanka(&format!("raw decrypt {keyed} {padding}"), &sealed)
            .fails(1, "authentication failed");
    }
    sazanka(&format!("raw encrypt {options} --padding none"), "hello").fails(1, "a multiple of 8");
    sazanka(&format!("raw encrypt {keyed} --redundancy 00"), "").fails(2, "8 bytes, not 1");
}

#[test]
fn a_forgery_gets_one_message_and_no_output() {
    let sandbox = Sandbox::new();
    let modes = [Mode::Gcm, Mode::Ccm, Mode::Eax, Mode::Ocb, Mode::Siv]
        .map(|mode| format!("-c camellia -m {mode} --iv {}", &IV[..24]));
    let others = [
        "-c camellia -m kw".into(),
        "-c camellia -m kwp".into(),
        format!("-c multi-s01 --iv {IV}{IV}"),
    ];
    for options in modes.into_iter().chain(others) {
        let options = format!("{options} --key {KEY}{IV}");
        let sealed = sandbox.run(&format!("raw encrypt {options}"), pattern(40)).ok();
        let flipped = [0, 20, sealed.len() - 1].map(|at| {
            let mut forged = sealed.clone();
            forged[at] ^= 1;
            forged
        });
        for forged in flipped.into_iter().chain([sealed[..sealed.len() - 8].to_vec()]) {
            for output in ["", "-o plain"] {
                let outcome = sandbox.run(&format!("raw decrypt {options} {output}"), &forged);
                assert_eq!(outcome.fails(1, "authentication failed").stdout, [], "{options}");
                assert_eq!(sandbox.names(), [""; 0]);
            }
        }
        for len in [0, 7] {
            assert_eq!(
                sandbox.run(&format!("raw decrypt {options}"), &sealed[..len]).fails(1, "").stdout,
                []
            );
        }
    }
}

#[test]
fn a_key_file_is_read_as_people_save_it() {
    let sandbox = Sandbox::new();
    let line = "raw encrypt -c clefia -m ecb";
    let expected = sandbox.run(&format!("{line} --key {KEY}"), "text").ok();
    for text in [format!("{KEY}\n"), format!("\u{feff}# mine\r\n\r\n {} ", KEY.to_uppercase())] {
        sandbox.write("key", text);
        assert_eq!(sandbox.run(&format!("{line} --key-file key"), "text").ok(), expected);
    }
    sandbox.run(&format!("{line} --key-file key -f -o key"), "text").fails(1, "same file");
    sandbox.write("key", "0011");
    sandbox.run(&format!("{line} --key-file key"), "").fails(1, "key file key: clefia takes");
}

#[test]
fn wrong_usage_names_the_cause_and_what_is_valid() {
    let cases = [
        ("encrypt -c camellia -m ecb --key 0011", "16, 24 or 32 bytes, not 2"),
        ("encrypt -c bksq -m ecb --key KEY", "12, 18 or 24 bytes, not 16"),
        ("encrypt -c camellia -m xts --key KEY", "32, 48 or 64 bytes, not 16"),
        ("encrypt -c camellia -m ecb", "--key"),
        ("encrypt -c camellia --key KEY", "one of ecb, cbc,"),
        ("encrypt -c rijndael-256 -m ecb --key KEY", "ambiguous"),
        ("encrypt -c twofish -m ecb --key KEY", "camellia, clefia,"),
        ("encrypt -c camellia -m cbc --key KEY", "16 bytes, not 0"),
        ("encrypt -c camellia -m ecb --key KEY --iv 00", "takes no IV"),
        ("encrypt -c camellia -m ccm --key KEY --iv KEY", "7 to 13 bytes, not 16"),
        ("encrypt -c camellia -m gcm --key KEY --iv KEY --tag-len 17", "--tag-len"),
        ("encrypt -c camellia -m ctr --key KEY --iv KEY --aad 00", "associated data"),
        ("encrypt -c camellia -m ctr --key KEY --iv KEY --no-aad", "only siv"),
        ("encrypt -c camellia -m cfb --key KEY --iv KEY --segment-bits 3", "segment"),
        ("encrypt -c camellia -m xts --key KEYKEY --iv KEY --sector-size 0", "sector"),
        ("encrypt -c camellia -m ctr --key KEY --iv xyz", "--iv"),
        ("encrypt -c rijndael-b256 -m gcm --key KEY --iv KEY", "128-bit blocks"),
        ("encrypt -c panama-le -m ctr --key KEYKEY --iv KEYKEY", "takes no mode"),
        ("encrypt -c panama-le --key KEYKEY", "32 bytes, not 0"),
        ("mac -c camellia -m gmac --key KEY", "--iv"),
        ("mac -c bksq -m cmac --key KEY", "128-bit blocks"),
        ("hash -c multi-s01", "only encrypts"),
        ("hash -c panama-le -m mmo", "a hash of its own"),
    ];
    for (line, cause) in cases {
        let outcome = sazanka(&format!("raw {}", line.replace("KEY", KEY)), "").fails(2, cause);
        assert_eq!(outcome.stdout, []);
    }
}

#[test]
fn a_mistyped_key_is_not_printed() {
    let outcome = sazanka(&format!("raw encrypt -c camellia -m ecb --key {KEY}zz"), "");
    assert!(!outcome.fails(2, "--key").stderr.contains(KEY));
}

#[test]
fn bad_data_names_the_cause_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    let cases = [
        ("encrypt -m ecb --padding none", 17, "a multiple of 16 bytes, not 17"),
        ("decrypt -m ecb", 17, "multiple of 16"),
        ("decrypt -m ecb", 32, "bad padding"),
        ("encrypt -m xts --iv IV", 15, "not 15"),
        ("encrypt -m xts --iv IV", (16 << 20) + 1, "--sector-size"),
        ("encrypt -m cbc-cs3 --iv IV", 15, "not 15"),
        ("encrypt -m kw", 20, "multiple of 8"),
        ("encrypt -m kwp", (16 << 20) + 1, "at most 16 MiB"),
        ("encrypt -m ctr --counter-bits 8 --iv IV", 256 * 16 + 1, "at most 4096"),
        ("encrypt -m ccm --iv 000102030405060708090a0b0c", 1 << 16, "at most 65535"),
        ("encrypt -m ecb --in-format hex", 16, "hex"),
    ];
    for (line, len, cause) in cases {
        let line = format!("raw {} -c camellia --key {KEY}{IV} -o out", line.replace("IV", IV));
        sandbox.run(&line, vec![b'z'; len]).fails(1, cause);
        assert_eq!(sandbox.names(), [""; 0]);
    }
}

#[test]
fn macs_give_published_answers_and_verify() {
    // RFC 4493, example 2.
    let line = "raw mac -c aes -m cmac --key 2b7e151628aed2a6abf7158809cf4f3c --in-format hex";
    let (message, tag) = ("6bc1bee22e409f96e93d7e117393172a", "070a16b46b4d4144f79bdd9dd04a287c");
    assert_eq!(sazanka(line, message).text(), format!("{tag}\n"));
    assert_eq!(sazanka(&format!("{line} --verify {tag}"), message).ok(), []);
    sazanka(&format!("{line} --verify {tag}"), "00").fails(1, "authentication failed");
    sazanka(&format!("{line} --verify {}", &tag[..16]), message).fails(1, "16 bytes, not 8");
    sazanka(&format!("{line} --tag-len 8 --verify {}", &tag[..16]), message).ok();

    // Test case 1 of the GCM specification.
    let line = format!("raw mac -c aes -m gmac --key {:032} --iv {:024}", 0, 0);
    assert_eq!(sazanka(&line, "").text(), "58e2fccefa7e3061367f1d57a4e7455a\n");

    let mut block = *b"zeros\0\0\0\0\0\0\0";
    block_cipher("bksq", &[0; 12]).unwrap().encrypt(&mut block);
    let line = format!("raw mac -c bksq -m cbc-mac --key {:024} --out-format binary", 0);
    assert_eq!(sazanka(&line, "zeros").ok(), block);
}

#[test]
fn hashes_follow_their_definitions_and_warn_when_weak() {
    for (name, len) in
        [("bksq", 12), ("camellia", 16), ("rijndael-b160", 20), ("rijndael-b192", 24)]
    {
        let mut block = vec![0; len];
        (block[0], block[1], block[len - 1]) = (b'a', 0x80, 8);
        let (mut davies_meyer, mut mmo) = (vec![0; len], block.clone());
        block_cipher(name, &block).unwrap().encrypt(&mut davies_meyer);
        block_cipher(name, &vec![0; len]).unwrap().encrypt(&mut mmo);
        mmo.iter_mut().zip(&block).for_each(|(byte, term)| *byte ^= term);

        for (mode, digest) in [("", davies_meyer), ("-m mmo", mmo)] {
            let (line, digest) = (format!("raw hash -c {name} {mode}"), hex::encode(digest));
            let outcome = sazanka(&line, "a");
            assert_eq!(outcome.stderr.contains("weak"), len < 24, "{name}");
            assert_eq!(outcome.text().trim_end(), digest);
            assert_eq!(
                sazanka(&format!("{line} --padding none"), &block).text().trim_end(),
                digest
            );
        }
    }
    sazanka("raw hash -c camellia --padding none", "a").fails(1, "a multiple of 16");

    let message = pattern(300_000);
    let outcome = sazanka("raw hash -c panama-be", &message);
    assert!(outcome.stderr.contains("broken"));
    assert_eq!(outcome.text().trim_end(), hex::encode(panama::hash(panama::Order::Big, &message)));
}

#[test]
fn list_shows_each_cipher_with_its_status_back_end_and_modes() {
    let sandbox = Sandbox::new();
    let list =
        |backend| support::run(sandbox.command(["list"]).env("SAZANKA_BACKEND", backend), "");
    let text = list("portable").text();
    for cipher in Cipher::all() {
        let line = text.lines().find(|line| line.starts_with(cipher.name())).unwrap();
        let words: Vec<_> = line.split_whitespace().collect();
        assert_eq!([words[1], words[4]], [&cipher.status().to_string(), "portable"]);
        for mode in Mode::all() {
            assert_eq!(words.contains(&mode.name()), cipher.takes(Some(mode)), "{line}");
        }
    }
    list("abacus").fails(1, "SAZANKA_BACKEND");
}

#[test]
fn bench_measures_every_cipher_and_mode() {
    let modes = Mode::all().map(Mode::name).collect::<Vec<_>>().join(",");
    let every_cipher = sazanka("bench --size 64 --time 1", "").text();
    let every_mode =
        sazanka(&format!("bench -c camellia -m {modes} --size 64 --time 1"), "").text();
    let column = |text: &str, index: usize| -> Vec<String> {
        text.lines()
            .skip(2)
            .map(|line| line.split_whitespace().nth(index).unwrap().into())
            .collect()
    };
    assert!(Cipher::all().all(|cipher| column(&every_cipher, 0).contains(&cipher.to_string())));
    assert_eq!(column(&every_mode, 2).join(","), modes);
    for figure in [column(&every_cipher, 4), column(&every_mode, 5)].concat() {
        assert!(figure.parse::<f64>().unwrap().is_finite());
    }
    let backends = sazanka("bench -c panama-le --all-backends --time 1", "").text();
    assert!(column(&backends, 3).contains(&"portable".to_owned()));
    sazanka("bench -c bksq -m gcm", "").fails(2, "sazanka list");
}

#[test]
fn the_help_of_each_command_has_examples() {
    for command in ["raw encrypt", "raw decrypt", "raw mac", "raw hash", "list", "bench"] {
        let help = sazanka(&format!("{command} --help"), "").text();
        assert!(help.contains(&format!("Examples:\n  sazanka {command}")), "{help}");
    }
}
