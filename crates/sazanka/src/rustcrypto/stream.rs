//! The stream cipher traits.

use crate::hazmat::{BlockCipher, Ctr};
use cipher::common::InnerUser;
use cipher::{
    BlockSizeUser, InOutBuf, InnerIvInit, Iv, IvSizeUser, OverflowError, SeekNum, StreamCipher,
    StreamCipherError, StreamCipherSeek,
};

impl<C> InnerUser for Ctr<C> {
    type Inner = C;
}

impl<C: BlockSizeUser> IvSizeUser for Ctr<C> {
    type IvSize = C::BlockSize;
}

impl<C: BlockCipher + BlockSizeUser> InnerIvInit for Ctr<C> {
    fn inner_iv_init(cipher: C, iv: &Iv<Self>) -> Self {
        Self::new(cipher, iv).expect("the IV is one block")
    }
}

impl<C: BlockCipher> StreamCipher for Ctr<C> {
    fn check_remaining(&self, len: usize) -> Result<(), StreamCipherError> {
        if self.has_room(len) { Ok(()) } else { Err(StreamCipherError) }
    }

    /// Panics at the end of the keystream, which it will not reuse.
    fn unchecked_apply_keystream_inout(&mut self, buffer: InOutBuf<'_, '_, u8>) {
        Ctr::apply_keystream(self, buffer.into_out_with_copied_in())
            .expect("the caller checked for room");
    }

    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        buffer.fill(0);
        self.unchecked_apply_keystream(buffer);
    }
}

impl<C: BlockCipher> StreamCipherSeek for Ctr<C> {
    fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
        // In blocks of one byte, the last of which is used up.
        T::from_block_byte(self.position(), 1, 1)
    }

    fn try_seek<T: SeekNum>(&mut self, position: T) -> Result<(), StreamCipherError> {
        let (position, _) = position.into_block_byte::<u64>(1)?;
        Ctr::seek(self, position).map_err(|_| StreamCipherError)
    }
}

#[cfg(feature = "panama")]
impl StreamCipher for crate::hazmat::Panama {
    fn check_remaining(&self, _: usize) -> Result<(), StreamCipherError> {
        Ok(())
    }

    fn unchecked_apply_keystream_inout(&mut self, mut buffer: InOutBuf<'_, '_, u8>) {
        self.xor(buffer.reborrow());
    }

    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        buffer.fill(0);
        self.xor(buffer.into());
    }
}
