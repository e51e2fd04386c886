//! The six paddings.

use fastrand::Rng;
use sazanka::Error;
use sazanka::hazmat::Padding;

#[test]
fn each_padding_adds_the_bytes_of_its_standard() {
    for (padding, partial, aligned) in [
        (Padding::Pkcs7, &b"ab\x02\x02"[..], &b"abcd\x04\x04\x04\x04"[..]),
        (Padding::Zero, b"ab\0\0", b"abcd"),
        (Padding::AnsiX923, b"ab\0\x02", b"abcd\0\0\0\x04"),
        (Padding::Iso7816, b"ab\x80\0", b"abcd\x80\0\0\0"),
    ] {
        for (len, expected) in [(2, partial), (4, aligned)] {
            let mut buffer = *b"abcd????";
            let padded_len = padding.pad(&mut buffer, len, 4).unwrap();
            assert_eq!(&buffer[..padded_len], expected);
            assert_eq!(padding.unpad(expected, 4), Ok(len));
        }
    }
    assert_eq!(Padding::None.pad(&mut [0; 8], 4, 4), Ok(4));
    assert!(matches!(
        Padding::None.pad(&mut [0; 8], 5, 4),
        Err(Error::DataLength { given: 5, .. })
    ));

    let [first, second] = [(); 2].map(|()| {
        let mut block = [0; 32];
        Padding::Iso10126.pad(&mut block, 0, 32).map(|_| block).unwrap()
    });
    assert!(first != second && first[31] == 32);
}

/// How many bytes to remove, found the obvious way.
fn added(padding: Padding, block: &[u8]) -> Option<usize> {
    let count = usize::from(block[block.len() - 1]);
    let zeros = block.iter().rev().take_while(|&&byte| byte == 0).count();
    let filled = |is_filler: &dyn Fn(u8) -> bool| {
        let filler = block.get(block.len().checked_sub(count)?..block.len() - 1)?;
        filler.iter().all(|&byte| is_filler(byte)).then_some(count)
    };
    match padding {
        Padding::Pkcs7 => filled(&|byte| usize::from(byte) == count),
        Padding::AnsiX923 => filled(&|byte| byte == 0),
        Padding::Iso10126 => filled(&|_| true),
        Padding::Iso7816 => (block.iter().rev().nth(zeros) == Some(&0x80)).then_some(zeros + 1),
        Padding::Zero => Some(zeros.min(block.len() - 1)),
        _ => Some(0),
    }
}

#[test]
fn removal_accepts_exactly_the_valid_paddings() {
    let rng = &mut Rng::with_seed(17);
    for (padding, unit) in
        Padding::all().flat_map(|padding| [1, 2, 12, 16, 32, 255].map(|unit| (padding, unit)))
    {
        for _ in 0..400 {
            // A valid padding of any kind, often with one byte changed.
            let mut data = vec![0x80; 2 * unit];
            let maker = rng.choice([Padding::Pkcs7, Padding::AnsiX923, Padding::Iso7816]).unwrap();
            maker.pad(&mut data, unit + rng.usize(..unit), unit).unwrap();
            let at = rng.choice([0, rng.clone().usize(..2 * unit), 2 * unit - 1]).unwrap();
            data[at] = rng.choice([0, 1, 0x80, unit as u8, (unit + 1) as u8]).unwrap();
            let expected =
                added(padding, &data[unit..]).map(|added| 2 * unit - added).ok_or(Error::Padding);
            assert_eq!(padding.unpad(&data, unit), expected, "{padding} of {data:?}");
        }
    }
}

#[test]
fn bad_arguments_are_errors() {
    for padding in Padding::all() {
        for unit in [0, 256] {
            assert!(matches!(padding.pad(&mut [0; 512], 0, unit), Err(Error::Parameter { .. })));
            assert!(matches!(padding.unpad(&[1; 256], unit), Err(Error::Parameter { .. })));
        }
        assert!(
            padding.pad(&mut [0; 8], 16, 8).is_err()
                && padding.pad(&mut [0; 8], usize::MAX, 8).is_err()
        );
        assert!(matches!(padding.unpad(&[1; 9], 8), Err(Error::DataLength { .. })));
        assert_eq!(padding.unpad(&[], 8).is_ok(), matches!(padding, Padding::None | Padding::Zero));
    }
}
