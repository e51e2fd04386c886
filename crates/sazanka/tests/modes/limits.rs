//! Bad input: each limit is an error that says what is valid, and a forgery leaves nothing.

use crate::{algorithms, bytes, iv_len, valid_len};
use Direction::{Decrypt, Encrypt};
use fastrand::Rng;
use sazanka::Error;
use sazanka::hazmat::{Camellia, Cbc, Ccm, Kw, Kwp, Xts};
use sazanka::suite::{
    Cipher, Direction, HashMode, Hasher, Key, Mac, MacMode, Mode, Padding, Params,
};

fn camellia(mode: Mode) -> Key {
    Key::new(Cipher::Camellia, mode, &[7; 32]).unwrap()
}

#[test]
fn exactly_the_listed_lengths_are_taken() {
    for (cipher, mode) in algorithms() {
        for len in 0..=70 {
            match Key::new(cipher, mode, &vec![7; len]) {
                Ok(_) => assert!(cipher.key_lens(mode).contains(&len)),
                Err(Error::KeyLength { valid, .. }) => {
                    assert!(valid == cipher.key_lens(mode) && !valid.contains(&len))
                }
                Err(other) => panic!("{cipher} {mode:?}: {other}"),
            }
        }
        let key = Key::new(cipher, mode, &vec![7; cipher.key_lens(mode)[0]]).unwrap();
        for len in 0..=40 {
            match key.start(Encrypt, &Params::new(&vec![1; len])) {
                Ok(_) => assert!(cipher.iv_lens(mode).contains(len), "{cipher} {mode:?}, {len}"),
                Err(Error::IvLength { valid, .. }) => {
                    assert!(!valid.contains(len) && !cipher.iv_lens(mode).contains(len))
                }
                Err(other) => panic!("{cipher} {mode:?}: {other}"),
            }
            let mut params = Params::new(&[1; 32][..iv_len(cipher, mode)]);
            params.tag_len = Some(len);
            let listed = mode.and_then(Mode::tag_lens).is_some_and(|lens| lens.contains(len));
            assert_eq!(
                key.encrypt(&params, b"").is_ok(),
                listed,
                "{cipher} {mode:?}, tag of {len}"
            );
        }
    }
}

#[test]
fn no_length_of_data_panics() {
    for (cipher, mode) in
        algorithms().filter(|(cipher, _)| !matches!(cipher, Cipher::Clefia | Cipher::Square))
    {
        let key = Key::new(cipher, mode, &vec![7; cipher.key_lens(mode)[0]]).unwrap();
        let params = Params::new(&[1; 32][..iv_len(cipher, mode)]);
        for len in 0..=41 {
            let data = &[0xa5; 41][..len];
            assert_eq!(
                key.encrypt(&params, data).is_ok(),
                valid_len(cipher, mode, len) == len,
                "{cipher} {mode:?}, {len}"
            );
            assert!(key.decrypt(&params, data).is_err() || !key.is_authenticated());
        }
    }
}

#[test]
fn any_changed_bit_or_cut_is_refused() {
    let rng = &mut Rng::with_seed(18);
    let modes = Mode::all()
        .filter(|mode| mode.is_authenticated())
        .map(|mode| (Cipher::Camellia, Some(mode)));
    for (cipher, mode) in modes.chain([(Cipher::MultiS01, None)]) {
        let key = Key::new(cipher, mode, &bytes(rng, 32)).unwrap();
        let mut params = Params::new(&[1; 32][..iv_len(cipher, mode)]);
        params.message_len = Some(40);
        let ciphertext = key.encrypt(&params, &bytes(rng, 40)).unwrap();
        for bit in 0..8 * ciphertext.len() {
            let mut forged = ciphertext.clone();
            forged[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(
                key.decrypt(&params, &forged),
                Err(Error::Authentication),
                "{mode:?}, bit {bit}"
            );
            let mut pass = key.first_pass(Decrypt, &params).unwrap();
            pass.update(&forged).unwrap();
            assert_eq!(pass.finish().err(), Some(Error::Authentication), "{mode:?}, bit {bit}");
            assert!(key.decrypt(&params, &ciphertext[..bit / 8]).is_err());
        }
    }
}

#[test]
fn a_bad_tag_or_padding_leaves_no_plaintext() {
    for key in Mode::all().filter(|mode| mode.tag_lens().is_some()).map(camellia) {
        let mut params = Params::new(b"never again!");
        let mut text = [b'x'; 700];
        let tag = key.seal(&params, &mut text).unwrap();
        assert!(matches!(key.open(&params, &mut text, &tag[..12]), Err(Error::TagLength { .. })));
        params.aad = Some(b"forged");
        let mut output = [1; 700];
        assert_eq!(key.open(&params, (&text, &mut output), &tag), Err(Error::Authentication));
        assert_eq!(key.open(&params, &mut text, &tag), Err(Error::Authentication));
        assert_eq!((text, output), ([0; 700], [0; 700]), "{key:?}");
    }
    let cipher = Camellia::new(&[7; 16]).unwrap();
    let mut output = [1; 24];
    assert_eq!(Kw::new(&cipher).unwrap(&[9; 32], &mut output), Err(Error::Authentication));
    assert_eq!(output, [0; 24]);
    let mut text = [b'x'; 32];
    Cbc::new(&cipher, &[1; 16]).unwrap().encrypt(&mut text).unwrap();
    assert_eq!(
        Cbc::new(&cipher, &[1; 16]).unwrap().decrypt_padded(Padding::Pkcs7, &mut text),
        Err(Error::Padding)
    );
    assert_eq!(text, [0; 32]);
}

#[test]
fn kwp_checks_its_length_and_its_zeros() {
    let cipher = Camellia::new(&[7; 16]).unwrap();
    // KW with a chosen IV makes any KWP ciphertext.
    let unwrap = |len: u32, body: &[u8; 16]| {
        let iv = [[0xa6, 0x59, 0x59, 0xa6], len.to_be_bytes()].concat();
        let mut wrapped = [0; 24];
        Kw::new(&cipher).with_iv(&iv).unwrap().wrap(body, &mut wrapped).unwrap();
        Kwp::new(&cipher).unwrap(&wrapped, &mut [0; 16]).map(<[u8]>::len).ok()
    };
    for len in (0..=25).chain([265, u32::MAX]) {
        assert_eq!(unwrap(len, &[0; 16]), (9..=16).contains(&len).then_some(len as usize));
        assert_eq!(unwrap(len, b"thirteen byte\0\0\0").is_some(), (13..=16).contains(&len));
    }
}

#[test]
fn ccm_holds_to_its_lengths() {
    let ccm = Ccm::new(Camellia::new(&[7; 16]).unwrap());
    assert!(ccm.seal(&[1; 13], b"", &mut vec![0; 65_535]).is_ok());
    assert_eq!(
        ccm.seal(&[1; 13], b"", &mut vec![0; 65_536]),
        Err(Error::TooLong { algorithm: "ccm", max: 65_535 })
    );
    let start = || ccm.encryptor(&[1; 12], 2, 3).unwrap();
    assert!(start().aad(b"abc").is_err() && start().update(b"abc", &mut [0; 3]).is_err());
    let mut encryptor = start();
    encryptor.aad(b"ab").unwrap();
    assert!(encryptor.update(b"abcd", &mut [0; 4]).is_err());
    encryptor.update(b"ab", &mut [0; 2]).unwrap();
    assert!(encryptor.finish(&mut []).is_err());
}

#[test]
fn xts_units_have_from_16_bytes_to_16_mib() {
    let xts = Xts::<sazanka::hazmat::Aes>::from_key(&[7; 32]).unwrap();
    let mut unit = vec![0; (16 << 20) + 1];
    assert!(matches!(xts.encrypt(&[0; 16], &mut unit), Err(Error::TooLong { .. })));
    assert!(matches!(
        xts.encrypt(&[0; 16], &mut unit[..15]),
        Err(Error::DataLength { given: 15, .. })
    ));
    assert!(matches!(
        xts.encrypt_sectors(0, 512, &mut unit[..527]),
        Err(Error::DataLength { given: 15, .. })
    ));
    for size in [0, 15, unit.len()] {
        assert!(matches!(xts.encrypt_sectors(0, size, &mut unit), Err(Error::Parameter { .. })));
    }
    assert!(xts.encrypt_sectors(u128::MAX, 16, &mut unit[..32]).is_err());
    assert_eq!(unit[..1024], [0; 1024]);
    assert!(xts.encrypt_sectors(u128::MAX, 16, &mut unit[..16]).is_ok());
    assert!(xts.encrypt(&[0; 16], &mut unit[1..]).is_ok());
}

#[test]
fn a_second_pass_over_other_bytes_fails() {
    let (key, params) = (camellia(Mode::Siv), Params::new(b""));
    let mut pass = key.first_pass(Encrypt, &params).unwrap();
    pass.update(b"winter").unwrap();
    let mut stream = pass.finish().unwrap();
    stream.update(b"summer", &mut [0; 22]).unwrap();
    assert_eq!(stream.finish(&mut []), Err(Error::Authentication));
}

#[test]
fn calls_out_of_order_are_errors() {
    let out_of_order = |result: Result<(), Error>| {
        assert!(matches!(result, Err(Error::CallOrder(_))), "{result:?}")
    };
    let mut params = Params::new(b"never again!");
    params.detached_tag = true;
    let mut stream = camellia(Mode::Gcm).start(Encrypt, &params).unwrap();
    assert_eq!(
        stream.update(b"abc", &mut [0; 2]),
        Err(Error::OutputLength { given: 2, needed: 3 })
    );
    stream.aad(b"still allowed").unwrap();
    stream.update(b"abc", &mut [0; 3]).unwrap();
    out_of_order(stream.aad(b"late"));
    out_of_order(stream.tag().map(drop));
    out_of_order(stream.set_tag(&[0; 16]));
    stream.finish(&mut []).unwrap();
    out_of_order(stream.update(b"abc", &mut [0; 3]).map(drop));
    out_of_order(stream.finish(&mut []).map(drop));
    for mode in [Mode::Gcm, Mode::Siv] {
        out_of_order(camellia(mode).start(Decrypt, &params).unwrap().finish(&mut []).map(drop));
    }
}

#[test]
fn settings_that_would_be_ignored_are_refused() {
    let settings: [fn(&mut Params); 9] = [
        |params| params.aad = Some(b"header"),
        |params| params.detached_tag = true,
        |params| params.padding = Some(Padding::Pkcs7),
        |params| params.padding_unit = Some(8),
        |params| params.segment_bits = Some(8),
        |params| params.counter_bits = Some(32),
        |params| params.sector_size = Some(512),
        |params| params.redundancy = Some([0; 8]),
        |params| params.without_iv = true,
    ];
    for set in settings {
        let mut params = Params::new(&[1; 16]);
        set(&mut params);
        assert!(matches!(
            camellia(Mode::CbcCs3).start(Encrypt, &params),
            Err(Error::Parameter { .. })
        ));
    }
}

#[test]
fn messages_name_the_cause() {
    let text = |error: Option<Error>| error.unwrap().to_string();
    assert_eq!(
        text(Key::new(Cipher::RijndaelB256, Mode::Gcm, &[7; 32]).err()),
        "rijndael-b256 cannot be used with gcm: that is defined for 128-bit blocks only"
    );
    assert_eq!(
        text(camellia(Mode::Ccm).encrypt(&Params::new(&[1; 16]), b"").err()),
        "ccm takes an IV or nonce of 7 to 13 bytes, not 16"
    );
    assert_eq!(
        text(camellia(Mode::Cbc).decrypt(&Params::new(&[1; 16]), &[0; 100]).err()),
        "cbc takes data of at least 16 and a multiple of 16 bytes, not 100"
    );
    assert!(
        text(Mac::new(Cipher::Bksq, MacMode::Cmac, &[7; 12], &Params::default()).err())
            .contains("128-bit")
    );
    assert!(text(Hasher::new(Cipher::PanamaLe, HashMode::Mmo).err()).contains("hash of its own"));

    let refusal = |name: &str| name.parse::<Cipher>().unwrap_err().to_string();
    assert!(
        refusal("Rijndael-256").contains("ambiguous")
            && refusal("rijndael-256").contains("`rijndael-b256`")
    );
    assert!(
        refusal("aes-256").contains("say `aes`") && refusal("twofish").contains("camellia, clefia")
    );
    assert!(Cipher::all().all(|cipher| cipher.name().parse() == Ok(cipher)));
    assert!(Mode::all().all(|mode| mode.name().to_uppercase().parse() == Ok(mode)));
}
