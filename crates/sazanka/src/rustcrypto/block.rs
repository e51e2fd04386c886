//! The block ciphers, with their key size in their type.

#![allow(unused_imports, reason = "which sizes are used depends on the ciphers in the build")]

use crate::ciphers::engine::Engine;
use crate::hazmat::{self, Block128, BlockCipher, KeySetup, cipher::HasEngine};
use cipher::array::{Array, ArraySize};
use cipher::consts::{U12, U16, U18, U20, U24, U28, U32};
use cipher::{
    AlgorithmName, Block, BlockCipherDecBackend, BlockCipherDecClosure, BlockCipherDecrypt,
    BlockCipherEncBackend, BlockCipherEncClosure, BlockCipherEncrypt, BlockSizeUser, InOut,
    InOutBuf, Key, KeyInit, KeySizeUser, ParBlocks, ParBlocksSizeUser,
};
use core::{fmt, marker::PhantomData};

/// A [`hazmat`] block cipher `C` with a key of `K` bytes. A size that it does not take fails to compile.
///
/// ```
/// use sazanka::cipher::{BlockCipherEncrypt, KeyInit, consts::U28};
/// use sazanka::{hazmat::Rijndael, rustcrypto::Keyed};
///
/// let cipher = Keyed::<Rijndael<20>, U28>::new(&[7; 28].into());
/// cipher.encrypt_block(&mut [0; 20].into());
/// ```
#[derive(Clone)]
pub struct Keyed<C, K>(C, PhantomData<K>);

macro_rules! aliases {
    ($($feature:literal: $name:ident = $cipher:ty, $size:ident, $len:literal, $doc:literal;)*) => {$(
        #[doc = concat!($doc, "\n\n```\nuse sazanka::cipher::{BlockCipherEncrypt, KeyInit};\n")]
        #[doc = concat!("let cipher = sazanka::rustcrypto::", stringify!($name), "::new(&[7; ", $len, "].into());")]
        #[doc = "cipher.encrypt_block(&mut Default::default());\n```"]
        #[cfg(feature = $feature)]
        pub type $name = Keyed<$cipher, $size>;
    )*};
}

aliases! {
    "camellia": Camellia128 = hazmat::Camellia, U16, 16, "Camellia with a 128-bit key.";
    "camellia": Camellia192 = hazmat::Camellia, U24, 24, "Camellia with a 192-bit key.";
    "camellia": Camellia256 = hazmat::Camellia, U32, 32, "Camellia with a 256-bit key.";
    "clefia": Clefia128 = hazmat::Clefia, U16, 16, "CLEFIA with a 128-bit key.";
    "clefia": Clefia192 = hazmat::Clefia, U24, 24, "CLEFIA with a 192-bit key.";
    "clefia": Clefia256 = hazmat::Clefia, U32, 32, "CLEFIA with a 256-bit key.";
    "rijndael": Aes128 = hazmat::Aes, U16, 16, "AES-128.";
    "rijndael": Aes192 = hazmat::Aes, U24, 24, "AES-192.";
    "rijndael": Aes256 = hazmat::Aes, U32, 32, "AES-256.";
    "rijndael": RijndaelB256K256 = hazmat::Rijndael<32>, U32, 32, "Rijndael with a 256-bit block and key.";
    "square": Square128 = hazmat::Square, U16, 16, "Square.";
    "bksq": Bksq96 = hazmat::Bksq, U12, 12, "BKSQ with a 96-bit key.";
    "bksq": Bksq144 = hazmat::Bksq, U18, 18, "BKSQ with a 144-bit key.";
    "bksq": Bksq192 = hazmat::Bksq, U24, 24, "BKSQ with a 192-bit key.";
}

mod sealed {
    /// A block cipher's name, and its block size as a type.
    pub trait Typed: super::KeySetup {
        type BlockSize: super::ArraySize;
        const NAME: &str;
    }
}

pub(super) use sealed::Typed;

macro_rules! typed {
    ($($feature:literal: $cipher:ty, $size:ident, $name:literal;)*) => {$(
        #[cfg(feature = $feature)]
        impl Typed for $cipher {
            type BlockSize = $size;
            const NAME: &str = $name;
        }
    )*};
}

typed! {
    "camellia": hazmat::Camellia, U16, "Camellia";
    "clefia": hazmat::Clefia, U16, "Clefia";
    "rijndael": hazmat::Rijndael<16>, U16, "RijndaelB128K";
    "rijndael": hazmat::Rijndael<20>, U20, "RijndaelB160K";
    "rijndael": hazmat::Rijndael<24>, U24, "RijndaelB192K";
    "rijndael": hazmat::Rijndael<28>, U28, "RijndaelB224K";
    "rijndael": hazmat::Rijndael<32>, U32, "RijndaelB256K";
    "square": hazmat::Square, U16, "Square";
    "bksq": hazmat::Bksq, U12, "Bksq";
}

impl<C, K: ArraySize> KeySizeUser for Keyed<C, K> {
    type KeySize = K;
}

impl<C: KeySetup, K: ArraySize> KeyInit for Keyed<C, K> {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        const { assert!(crate::Lengths::OneOf(C::KEY_LENS).contains(K::USIZE), "no such key size") };
        let make =
            |backend: Option<_>| backend.map_or_else(|| C::new(key), |on| C::with_backend(key, on));
        Self(super::infallibly(make), PhantomData)
    }
}

impl<C: Typed, K> BlockSizeUser for Keyed<C, K> {
    type BlockSize = C::BlockSize;
}

impl<C: Typed, K> ParBlocksSizeUser for Keyed<C, K> {
    // One batch of the common kernels. Some mode crates take what is left over a block at a time,
    // so more would slow them down.
    type ParBlocksSize = U32;
}

/// The output buffer as bytes, holding the input.
#[inline]
fn flatten<'out, N: ArraySize>(blocks: InOutBuf<'_, 'out, Array<u8, N>>) -> &'out mut [u8] {
    let (input, mut blocks) = (blocks.get_in().as_ptr(), blocks);
    if input != blocks.get_out().as_ptr() {
        for mut block in blocks.reborrow() {
            *block.get_out() = block.clone_in();
        }
    }
    Array::slice_as_flattened_mut(blocks.into_out())
}

macro_rules! direction {
    ($run:ident: $cipher:ident, $with:ident, $closure:ident, $backend:ident, $one:ident, $batch:ident, $tail:ident) => {
        impl<C: Typed, K> $cipher for Keyed<C, K> {
            #[inline]
            fn $with(&self, closure: impl $closure<BlockSize = Self::BlockSize>) {
                closure.call(self);
            }
        }

        impl<C: Typed, K> $backend for Keyed<C, K> {
            #[inline]
            fn $one(&self, block: InOut<'_, '_, Block<Self>>) {
                self.engine().$run(block.into_buf().reborrow());
            }

            #[inline]
            fn $batch(&self, blocks: InOut<'_, '_, ParBlocks<Self>>) {
                self.$tail(blocks.into_buf());
            }

            #[inline]
            fn $tail(&self, blocks: InOutBuf<'_, '_, Block<Self>>) {
                self.engine().$run(flatten(blocks).into());
            }
        }
    };
}

direction!(encrypt: BlockCipherEncrypt, encrypt_with_backend, BlockCipherEncClosure, BlockCipherEncBackend, encrypt_block, encrypt_par_blocks, encrypt_tail_blocks);
direction!(decrypt: BlockCipherDecrypt, decrypt_with_backend, BlockCipherDecClosure, BlockCipherDecBackend, decrypt_block, decrypt_par_blocks, decrypt_tail_blocks);

impl<C: Typed, K: ArraySize> AlgorithmName for Keyed<C, K> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", C::NAME, 8 * K::USIZE)
    }
}

impl<C: Typed, K: ArraySize> fmt::Debug for Keyed<C, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::write_alg_name(f)?;
        f.write_str(" { ... }")
    }
}

impl<C: KeySetup, K> zeroize::ZeroizeOnDrop for Keyed<C, K> {}

impl<C: BlockCipher, K> HasEngine for Keyed<C, K> {
    #[inline]
    fn engine(&self) -> &dyn Engine {
        self.0.engine()
    }
}

impl<C: BlockCipher, K> BlockCipher for Keyed<C, K> {
    const BLOCK_LEN: usize = C::BLOCK_LEN;
}

impl<C: Block128, K> Block128 for Keyed<C, K> {}
