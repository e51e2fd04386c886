//! Against the installed tools. Debian's packages: openssl, mcrypt, php-cli and php-mcrypt.

use crate::support::{self, Sandbox, pattern};
use crate::{IV, KEY, shell};

/// Runs another tool, which must be installed.
fn tool(sandbox: &Sandbox, line: &str, stdin: &[u8]) -> Vec<u8> {
    let outcome = shell(sandbox, line, stdin);
    assert_ne!(outcome.status, Some(127), "install openssl, mcrypt, php-cli and php-mcrypt");
    assert_eq!(outcome.status, Some(0), "{line}: {}", outcome.stderr);
    outcome.stdout
}

fn same_as_openssl(sandbox: &Sandbox, options: &str, plaintext: &[u8]) {
    let theirs = tool(sandbox, &format!("openssl enc {options}"), plaintext);
    assert!(tool(sandbox, &format!("sazanka enc {options}"), plaintext) == theirs, "{options}");
    assert!(tool(sandbox, &format!("sazanka enc -d {options}"), &theirs) == plaintext, "{options}");
}

fn each_reads_the_other(sandbox: &Sandbox, options: &str, plaintext: &[u8]) {
    for (writer, reader) in [("openssl", "sazanka"), ("sazanka", "openssl")] {
        let file = tool(sandbox, &format!("{writer} enc {options}"), plaintext);
        assert!(
            tool(sandbox, &format!("{reader} enc -d {options}"), &file) == plaintext,
            "{options}"
        );
    }
}

#[test]
fn openssl_agrees_in_every_cipher_and_mode() {
    let sandbox = Sandbox::new();
    for cipher in ["aes", "camellia"] {
        for (bits, len) in [(128, 16), (192, 129), (256, 1029)] {
            for mode in ["ecb", "cbc", "cbc-cts", "cfb", "cfb1", "cfb8", "ofb", "ctr"] {
                let options = format!("-{cipher}-{bits}-{mode} -K {} -iv {IV}", &KEY[..bits / 4]);
                same_as_openssl(&sandbox, &options, &pattern(len));
            }
        }
    }
    for (name, iv, len) in [("aes256-wrap", &IV[..16], 40), ("id-aes256-wrap-pad", &IV[..8], 21)] {
        same_as_openssl(&sandbox, &format!("-{name} -K {KEY} -iv {iv}"), &pattern(len));
        same_as_openssl(&sandbox, &format!("-{name} -k winter -nosalt"), &pattern(len));
    }
}

#[test]
fn openssl_agrees_on_every_digest() {
    let sandbox = Sandbox::new();
    for digest in sazanka::compat::Digest::all() {
        for derivation in ["", "-iter 3"] {
            let options = format!("-camellia192 -md {digest} {derivation} -k winter -nosalt");
            same_as_openssl(&sandbox, &options, b"hello");
        }
    }
}

#[test]
fn openssl_agrees_on_the_spelling_of_options() {
    let sandbox = Sandbox::new();
    sandbox.write("password", "winter\r\nsecond\n");
    for options in [
        "--aes128 --k=winter --nosalt",
        "-AES-128-CBC -k '-d' -nosalt -iter 0x10",
        "-aes128 -k a -pass pass:b -nosalt -iter 020 -pbkdf2",
        "-aes128 -pass pass:a:b -salt -nosalt -bufsize 1k -a -A",
        "-aes128 -kfile password -nosalt -base64",
        "-aes128 -pass file:password -nosalt -md SHA2-512/256",
        "-aes128 -pass fd:3 -nosalt 3<password",
        "-aes128 -pass env:HOME -nosalt",
        "-aes128 -K abc -iv 1",
        "-aes128 -K 01 -k winter -nosalt",
        "-aes128 -iv 01 -k winter -nosalt",
        "-aes128 -k '' -nosalt",
        "-a",
        "-none",
    ] {
        same_as_openssl(&sandbox, options, &pattern(100));
    }
    let options = "enc -aes-256-ofb -pbkdf2 -k winter -S 0102030405060708 -P";
    let [ours, theirs] =
        ["sazanka", "openssl"].map(|it| tool(&sandbox, &format!("{it} {options}"), b""));
    assert_eq!(ours, theirs);
}

#[test]
fn a_password_and_then_the_data_on_standard_input() {
    let sandbox = Sandbox::new();
    let file = sandbox.run("enc -aes256 -pbkdf2 -pass stdin", "winter\nhello").ok();
    assert_eq!(tool(&sandbox, "openssl enc -d -aes256 -pbkdf2 -k winter", &file), b"hello");
    sandbox.write("file", file);
    assert_eq!(sandbox.run("enc -d -aes256 -pbkdf2 -pass stdin -in file", "winter").ok(), b"hello");
}

#[test]
fn salted_files_pass_both_ways() {
    let sandbox = Sandbox::new();
    for options in ["-camellia256 -k winter", "-aes-128-ctr -pbkdf2 -k winter -a"] {
        each_reads_the_other(&sandbox, options, &pattern(100_000));
    }
}

#[test]
fn threads_and_buffers_never_change_the_output() {
    let (sandbox, plaintext) = (Sandbox::new(), pattern((4 << 20) + 70_001));
    for mode in ["ctr", "cbc"] {
        let options = format!("-aes-256-{mode} -K {KEY} -iv {IV}");
        let theirs = tool(&sandbox, &format!("openssl enc {options}"), &plaintext);
        for more in ["-j 1", "-j 2", "-j 3 -bufsize 1000003"] {
            assert!(sandbox.run(&format!("enc -d {options} {more}"), &theirs).ok() == plaintext);
        }
        assert!(sandbox.run(&format!("enc {options} -j 2"), &plaintext).ok() == theirs);
    }
}

/// Prints `algorithm mode key iv plaintext ciphertext` for keys and lengths of many sizes.
const PHP: &str = r#"
    function_exists('mcrypt_generic') or exit(127);
    $n = 0;
    foreach ([128, 192, 256] as $bits) foreach (mcrypt_list_modes() as $mode) {
        if ($mode == 'stream') continue;
        foreach ([1, 200] as $len) {
            $cipher = mcrypt_module_open("rijndael-$bits", '', $mode, '');
            $key = substr(hash('sha256', ++$n, true), 0, 1 + 5 * $n % 32);
            $iv = substr(hash('sha256', "iv$n", true), 0, $bits / 8);
            $text = str_pad("", $len + $n, "camellia in winter ");
            mcrypt_generic_init($cipher, $key, $iv);
            $fields = array_map('bin2hex', [$key, $iv, $text, mcrypt_generic($cipher, $text)]);
            echo "rijndael-$bits $mode ", implode(' ', $fields), "\n";
        }
    }"#;

#[test]
fn libmcrypt_agrees_through_php() {
    let sandbox = Sandbox::new();
    sandbox.write("cases.php", format!("<?php {PHP}"));
    let cases =
        String::from_utf8(tool(&sandbox, "php -d error_reporting=1 cases.php", b"")).unwrap();
    assert_eq!(cases.lines().count(), 3 * 7 * 2);
    for case in cases.lines() {
        let [algorithm, mode, key, iv, plaintext, ciphertext] =
            case.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("{case}")
        };
        let options = format!(
            "-a {algorithm} -m {mode} --key {key} --iv {iv} --in-format hex --out-format hex"
        );
        let run = |action, input| sandbox.run(&format!("mcrypt {action} {options}"), input).text();
        assert_eq!(run("encrypt", plaintext).trim(), ciphertext, "{case}");
        assert_eq!(run("decrypt --trim-zeros", ciphertext).trim(), plaintext, "{case}");
    }
}

#[test]
fn files_of_the_mcrypt_command_open() {
    let (sandbox, plaintext) = (Sandbox::new(), pattern(5003));
    let key_modes = sazanka::compat::mcrypt::KeyMode::all().map(|mode| format!("-o {mode}"));
    let modes = ["ecb", "cfb", "ncfb", "ofb", "nofb", "ctr"].map(|mode| format!("-m {mode}"));
    let hashes =
        ["crc32", "crc32b", "md5", "sha256", "sha512", "ripemd160"].map(|it| format!("-h {it}"));
    let others = ["--noiv", "-s 16", "-s 24 -a rijndael-192", "-a rijndael-256"].map(String::from);
    for options in key_modes.chain(modes).chain(hashes).chain(others) {
        let file = tool(&sandbox, &format!("mcrypt -q -F {options} -k a1b2c3"), &plaintext);
        assert!(
            sandbox.run("mcrypt decrypt --key-text a1b2c3", &file).ok() == plaintext,
            "{options}"
        );
        let wrong = sandbox.run("mcrypt decrypt --key-text a1b2c4", &file);
        assert_eq!(wrong.fails(1, "password is wrong").stdout, b"", "{options}");
    }
    for hash in
        ["adler32", "tiger", "tiger128", "haval224", "gost", "md4", "ripemd320", "whirlpool"]
    {
        let file = tool(&sandbox, &format!("mcrypt -q -F -h {hash} -k winter"), &plaintext);
        sandbox.run("mcrypt decrypt --key-text winter", &file).fails(1, hash);
        assert!(
            sandbox.run("mcrypt decrypt --key-text winter --ignore-checksum", &file).ok()
                == plaintext
        );
    }
}

#[test]
fn the_mcrypt_command_opens_our_files() {
    let sandbox = Sandbox::new();
    for (len, options) in
        [(0, "-m cbc"), (12, "-m ecb"), (5003, "-m ctr --noiv"), (64, "-m cbc --bare")]
    {
        let options = format!("-a rijndael-256 {options}");
        let mut command = sandbox.command(["mcrypt", "encrypt", "--file", "--key-text", "winter"]);
        let file = support::run(command.args(options.split(' ')), pattern(len)).ok();
        let theirs = tool(&sandbox, &format!("mcrypt -d -q -F {options} -k winter"), &file);
        assert!(theirs == pattern(len), "{options}");
    }
}
