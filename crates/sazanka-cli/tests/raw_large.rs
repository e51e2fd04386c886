//! `raw` on inputs of many pieces: threads, the two passes, and flat memory.

mod support;

use sazanka::suite::{Cipher, Key, Mode, Params};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use support::{Sandbox, pattern};

const MIB: usize = 1 << 20;

/// A cipher and mode, as options and as the library's key.
struct Case {
    options: String,
    key: Key,
    iv: Vec<u8>,
}

impl Case {
    fn new(cipher: Cipher, mode: Option<Mode>) -> Self {
        let key = pattern(cipher.key_lens(mode)[0]);
        let iv_len = [11].into_iter().chain(0..=32).find(|&len| cipher.iv_lens(mode).contains(len));
        let iv = pattern(iv_len.unwrap());
        let named = mode.map_or(String::new(), |mode| format!("-m {mode}"));
        let options =
            format!("-c {cipher} {named} --key {} --iv={}", hex::encode(&key), hex::encode(&iv));
        Self { options, key: Key::new(cipher, mode, &key).unwrap(), iv }
    }

    fn aes(mode: Mode) -> Self {
        Self::new(Cipher::RijndaelB128, Some(mode))
    }

    fn authenticated() -> impl Iterator<Item = Self> {
        let modes = [Mode::Gcm, Mode::Ccm, Mode::Eax, Mode::Ocb, Mode::Siv];
        modes.into_iter().map(Self::aes).chain([Self::new(Cipher::MultiS01, None)])
    }

    fn encrypt(&self, message: &[u8]) -> Vec<u8> {
        let mut params = Params::new(&self.iv);
        params.aad = Some(&[]);
        self.key.encrypt(&params, message).unwrap()
    }
}

#[test]
fn threads_and_piece_boundaries_never_change_the_output() {
    let sandbox = Sandbox::new();
    let plain =
        [Mode::Ecb, Mode::Cbc, Mode::CbcCs3, Mode::Cfb, Mode::Ctr, Mode::Xts].map(Case::aes);
    let others =
        [Case::new(Cipher::RijndaelB160, Some(Mode::Cbc)), Case::new(Cipher::PanamaLe, None)];
    for case in plain.into_iter().chain(others).chain(Case::authenticated()) {
        // A piece is 256 KiB with one thread, and 2 MiB with two.
        let mut runs = vec![(MIB / 4, 1), (MIB / 4 - 16, 1), (MIB / 4 + 5, 1), (MIB / 2 + 5, 3)];
        if matches!(case.key.mode(), None | Some(Mode::Ctr | Mode::Gcm | Mode::Xts)) {
            runs.push((2 * MIB + 5, 2));
        }
        for (len, threads) in runs {
            let message = pattern(len);
            let expected = case.encrypt(&message);
            let options = format!("{} -j {threads}", case.options);
            assert!(
                sandbox.run(&format!("raw encrypt {options}"), &message).ok() == expected,
                "{options}"
            );
            sandbox.write("in", expected);
            assert!(
                sandbox.run(&format!("raw decrypt {options} in"), "").ok() == message,
                "{options}"
            );
        }
    }
}

#[test]
fn a_forged_last_byte_keeps_back_the_first() {
    let sandbox = Sandbox::new();
    for case in Case::authenticated() {
        let mut forged = case.encrypt(&pattern(MIB / 4 + 100));
        *forged.last_mut().unwrap() ^= 1;
        sandbox.write("in", &forged);
        for input in ["in", "-", "in -o out", "-o out"] {
            let outcome =
                sandbox.run(&format!("raw decrypt {} -j 1 {input}", case.options), &forged);
            assert!(outcome.fails(1, "authentication failed").stdout.is_empty());
            assert_eq!(sandbox.names(), ["in"]);
        }
    }
}

#[test]
fn text_input_is_decoded_in_each_pass() {
    let (sandbox, case, message) = (Sandbox::new(), Case::aes(Mode::Ccm), pattern(MIB / 2));
    let text = hex::encode(case.encrypt(&message));
    sandbox.write("in", &text);
    for input in ["in", "-"] {
        let line = format!("raw decrypt {} --in-format hex -j 1 {input}", case.options);
        assert!(sandbox.run(&line, &text).ok() == message);
    }
}

#[test]
fn standard_input_is_read_again_from_where_it_started() {
    let (sandbox, case) = (Sandbox::new(), Case::aes(Mode::Gcm));
    sandbox.write("in", [b"header", &case.encrypt(b"body")[..]].concat());
    let mut file = File::open(sandbox.path("in")).unwrap();
    file.seek(SeekFrom::Start(6)).unwrap();
    let line = format!("raw decrypt {}", case.options);
    assert_eq!(
        support::run(sandbox.command(line.split_whitespace()).stdin(file), "").text(),
        "body"
    );
}

#[test]
fn a_file_that_changes_after_its_check_releases_no_changed_byte() {
    let (sandbox, message) = (Sandbox::new(), pattern(5 * MIB / 2));
    for (direction, case) in [("decrypt", Case::aes(Mode::Gcm)), ("encrypt", Case::aes(Mode::Siv))]
    {
        let (mut input, mut expected) = (message.clone(), case.encrypt(&message));
        if direction == "decrypt" {
            std::mem::swap(&mut input, &mut expected);
        }
        sandbox.write("in", &input);
        let line = format!("raw {direction} {} -j 1 in", case.options);
        let mut child = sandbox.command(line.split_whitespace()).spawn().unwrap();

        // The first byte shows that the second pass has begun; the full pipe then holds it up.
        let mut released = vec![0];
        child.stdout.as_mut().unwrap().read_exact(&mut released).unwrap();
        let mut file = File::options().write(true).open(sandbox.path("in")).unwrap();
        let modified = file.metadata().unwrap().modified().unwrap();
        file.seek(SeekFrom::Start(2 * MIB as u64)).unwrap();
        file.write_all(&[!input[2 * MIB]]).unwrap();
        file.set_modified(modified).unwrap();

        let outcome = support::Outcome::from(child.wait_with_output().unwrap());
        released.extend(outcome.fails(1, "in changed").stdout);
        assert!(released.len() <= 2 * MIB + 16 && expected.starts_with(&released));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_input_larger_than_memory_opens_from_a_file_and_from_a_pipe() {
    let (sandbox, message) = (Sandbox::new(), pattern(18 * MIB));
    for case in [Case::aes(Mode::Gcm), Case::new(Cipher::MultiS01, None)] {
        let sealed = case.encrypt(&message);
        sandbox.write("in", &sealed);
        for (input, stdin) in [("in", &[][..]), ("-", &sealed)] {
            let script =
                format!("ulimit -d 16384; exec \"$0\" raw decrypt {} -j 1 {input}", case.options);
            let mut shell = sandbox.program("sh");
            shell.args(["-c", &script, support::SAZANKA]).env("TMPDIR", sandbox.path(""));
            assert!(support::run(&mut shell, stdin).ok() == message);
            assert_eq!(sandbox.names(), ["in"]);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn piped_plaintext_waits_encrypted_in_a_file_with_no_name() {
    let (sandbox, case) = (Sandbox::new(), Case::aes(Mode::Siv));
    let line = format!("raw encrypt {} -j 1", case.options);
    let mut child =
        sandbox.command(line.split_whitespace()).env("TMPDIR", sandbox.path("")).spawn().unwrap();
    let message = vec![b's'; 6 * MIB];
    child.stdin.as_mut().unwrap().write_all(&message).unwrap();

    let folder = sandbox.path("").canonicalize().unwrap();
    let open_files = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap();
    let mut open_files = open_files.map(|entry| entry.unwrap().path());
    let spool =
        open_files.find(|path| path.read_link().is_ok_and(|file| file.starts_with(&folder)));
    let spooled = std::fs::read(spool.unwrap()).unwrap();
    assert!(spooled.len() > 4 * MIB && !spooled.chunks(16).any(|block| block == &message[..16]));
    assert_eq!(sandbox.names(), [""; 0]);

    assert!(
        support::Outcome::from(child.wait_with_output().unwrap()).ok() == case.encrypt(&message)
    );
}

#[cfg(unix)]
#[test]
fn a_missing_temporary_folder_is_named_and_is_not_needed_with_an_output_file() {
    let (sandbox, case, message) = (Sandbox::new(), Case::aes(Mode::Gcm), pattern(4 * MIB));
    let sealed = case.encrypt(&message);
    let decrypt = |output: &str| {
        let line = format!("raw decrypt {} {output}", case.options);
        support::run(sandbox.command(line.split_whitespace()).env("TMPDIR", "absent"), &sealed)
    };
    assert!(decrypt("").fails(1, "temporary file in absent").stdout.is_empty());
    decrypt("-o out").ok();
    assert!(sandbox.read("out") == message);
}
