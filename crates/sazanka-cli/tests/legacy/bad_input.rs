//! None of the old tools' harm: nothing is lost, and every refusal names its cause.

use crate::support::{Sandbox, pattern};
use crate::{IV, KEY, shell};

/// Encrypting and decrypting commands that check padding, with the key last.
fn padded_commands() -> [(String, String); 3] {
    [
        ("enc -e", "enc -d", format!("-aes-256-ecb -K {KEY}")),
        (
            "mcrypt encrypt",
            "mcrypt decrypt",
            format!("-a rijndael-192 -m ecb --padding pkcs7 --key {KEY}"),
        ),
        ("dotnet encrypt", "dotnet decrypt", format!("--block-size 256 --iv {KEY} --key {KEY}")),
    ]
    .map(|(encrypt, decrypt, options)| {
        (format!("{encrypt} {options}"), format!("{decrypt} {options}"))
    })
}

fn files(command: &str, input: &str, output: &str) -> String {
    match command.starts_with("enc") {
        true => format!("{command} -in {input} -out {output}"),
        false => format!("{command} {input} --force -o {output}"),
    }
}

#[test]
fn the_input_is_never_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "precious");
    std::os::unix::fs::symlink("file", sandbox.path("link")).unwrap();
    for (encrypt, _) in padded_commands() {
        for output in ["file", "link"] {
            sandbox.run(&files(&encrypt, "file", output), "").fails(1, "same file");
        }
    }
    sandbox.run("enc -aes256 -pbkdf2 -pass file:file -out file", "").fails(1, "same file");
    assert_eq!(sandbox.read("file"), b"precious");
}

#[test]
fn a_wrong_key_leaves_no_garbage_in_a_file_or_a_stream() {
    let sandbox = Sandbox::new();
    for (encrypt, decrypt) in padded_commands() {
        let wrong = format!("{}ff", &decrypt[..decrypt.len() - 2]);
        for len in [300_000, 1_400_000] {
            sandbox.run(&files(&encrypt, "-", "secret"), pattern(len)).ok();
            sandbox.write("old", "precious");
            for output in ["old", "new", "-"] {
                let outcome = sandbox.run(&files(&wrong, "secret", output), "");
                assert!(outcome.fails(1, "bad decrypt").stdout.is_empty(), "{wrong}");
            }
            assert_eq!(
                (sandbox.names(), sandbox.read("old")),
                (vec!["old".into(), "secret".into()], b"precious".into())
            );
            assert!(sandbox.run(&files(&decrypt, "secret", "-"), "").ok() == pattern(len));
        }
        sandbox.run(&format!("{wrong} -j 1"), sandbox.read("secret")).fails(1, "discard it");
    }
}

#[test]
fn cut_ciphertext_is_refused() {
    let sandbox = Sandbox::new();
    for (encrypt, decrypt) in padded_commands() {
        let whole = sandbox.run(&encrypt, pattern(100)).ok();
        for len in [0, 5, whole.len() - 1] {
            assert_eq!(sandbox.run(&decrypt, &whole[..len]).fails(1, "likely causes").stdout, b"");
        }
    }
    let php = "mcrypt decrypt -a rijndael-256 -m cbc --key 01";
    assert_eq!(sandbox.run(php, pattern(33)).fails(1, "multiple of 32").stdout, b"");
    sandbox.run(&format!("{php} --iv-from prefix"), pattern(31)).fails(1, "inside its 32-byte IV");
    sandbox.run(&format!("{php} --iv-from suffix"), pattern(31)).fails(1, "inside its 32-byte IV");
    sandbox.run("enc -d -aes256 -k a", "Salted__1234").fails(1, "inside its 8-byte salt");
}

#[test]
fn base64_and_hex_are_read_as_people_save_them() {
    let (sandbox, options) = (Sandbox::new(), format!("-camellia-256-cbc -K {KEY} -iv {IV}"));
    for flag in ["-a", "-hex"] {
        let text = sandbox.run(&format!("enc {options} {flag}"), pattern(2000)).text();
        let one_line = text.replace('\n', "");
        let spaced: String = one_line.chars().flat_map(|c| [c, ' ']).collect();
        for variant in [format!("\u{feff}{}", text.replace('\n', "\r\n")), one_line, spaced] {
            for more in ["", "-A"] {
                assert_eq!(
                    sandbox.run(&format!("enc -d {options} {flag} {more}"), &variant).ok(),
                    pattern(2000)
                );
            }
        }
    }
}

#[test]
fn utf16_keeps_its_last_character_when_zeros_are_trimmed() {
    // From Mono.
    let stored = "EOQkxeV5VXvyrCFsyWMqQr77DJ9QmHs7pdgIMnrmPb81RIoB1kEqS3Z77xXNQkUrGkIl8BU8UYhVHXrKxiUtTw==\n";
    let (sandbox, text) = (Sandbox::new(), "pässwörd 🌺 in the garden");
    let options = "--block-size 256 --padding zeros --text utf16 --password 'garden gate' --salt-text 'Ivan Medvedev'";
    let decrypt = format!("sazanka dotnet decrypt {options} --trim-zeros --in-format base64");
    assert_eq!(shell(&sandbox, &decrypt, stored).text(), text);
    let encrypt = format!("sazanka dotnet encrypt {options} --out-format base64");
    assert_eq!(shell(&sandbox, &encrypt, text).text(), stored);
    shell(&sandbox, &encrypt, b"caf\xe9").fails(1, "not UTF-8");
}

#[test]
fn wrong_usage_names_its_cause() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("enc -k winter", "no cipher"),
        ("enc -a -pass pass:winter", "no cipher"),
        ("enc -aes-256-gcm -k a", "sazanka raw"),
        ("enc -des3 -k a", "-list"),
        ("enc -aes128 -K 01", "iv undefined"),
        ("enc -aes128 -K xy -iv 01", "-K: "),
        ("enc -aes128 -k", "needs a value"),
        ("enc -aes128 -k a file", "-in and -out"),
        ("enc -aes128 -pass winter", "-pass takes"),
        ("enc -aes128 -k a -md md2", "not a supported digest"),
        ("enc -aes128 -k a -iter 0", "from 1"),
        ("enc -aes128 -k a -iter 100000001", "1 to 100000000"),
        ("mcrypt decrypt -a rijndael-128 --key 01", "both -a and -m"),
        ("mcrypt decrypt -a rijndael-128 -m stream --key 01", "no mode stream"),
        ("mcrypt decrypt -a rijndael-128 -m ecb --key winter", "--key-text"),
        ("mcrypt decrypt -a rijndael-128 -m ecb --key 01 --key-size 33", "1 to 32"),
        ("mcrypt decrypt -a panama --key 01 --lines --in-format binary", "base64 or hex"),
        ("dotnet decrypt --password a", "--salt"),
        ("dotnet decrypt --password a --salt 01 --iterations 100000001", "1 to 100000000"),
        ("dotnet decrypt --password a --salt-prefix 1025", "at most 1024"),
        ("dotnet decrypt --envelope --password a -m cfb --feedback-size 12", "multiple of 8"),
        ("dotnet decrypt --envelope --password a --trim-zeros", "zero or none"),
        (&format!("dotnet decrypt --key {KEY}"), "needs an IV"),
    ] {
        assert_eq!(sandbox.run(line, "data").fails(2, cause).stdout, b"", "{line}");
    }
}

#[test]
fn endless_input_is_refused_where_it_must_be_held() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        (format!("enc -aes256-wrap -K {KEY} -in /dev/zero"), "at most 1 MiB"),
        ("enc -aes256 -pass exact:/dev/zero".into(), "at most 65536"),
        (
            "mcrypt decrypt -a rijndael-128 -m cbc --key 01 --iv-from suffix /dev/zero".into(),
            "at most 64 MiB",
        ),
    ] {
        sandbox.run(&line, "").fails(1, cause);
    }
    let endless_name = [&b"\0m\x03\x40"[..], &[b'a'; 1000]].concat();
    sandbox.run("mcrypt decrypt --key-text a", endless_name).fails(1, "at most 32 bytes");
}

#[test]
fn a_missing_header_says_what_the_input_is() {
    let sandbox = Sandbox::new();
    let base64 = sandbox.run("enc -aes256 -k a -a", "hello").ok();
    sandbox.run("enc -d -aes256 -k a", base64).fails(1, "add -a");
    sandbox.run("enc -d -aes256 -k a", "").fails(1, "empty");
    sandbox.run("mcrypt decrypt --key-text a", pattern(64)).fails(1, "no mcrypt header");
    let php = "mcrypt decrypt -a rijndael-128 -m ctr --key-text a";
    let file = sandbox.run("mcrypt encrypt --file -m ctr --key-text a", "hello").ok();
    sandbox.run(php, file).fails(1, "file of the mcrypt command");
    sandbox.run(php, "+ymErT+U49tQkV70dVeQ+A==\n").fails(0, "--in-format base64");
}

#[test]
fn the_help_warns_and_decrypt_never_falls_back() {
    let sandbox = Sandbox::new();
    for line in ["enc -help", "enc --help", "help enc", "mcrypt --help", "dotnet -h"] {
        assert!(sandbox.run(line, "").text().contains("not authenticated"), "{line}");
    }
    sandbox.write("password", "winter\n");
    let file = sandbox.run("enc -camellia256 -pbkdf2 -pass file:password", "hello").ok();
    let outcome = sandbox.run("decrypt --passphrase-file password", file);
    assert_eq!((outcome.status, outcome.stdout), (Some(1), vec![]));
}
