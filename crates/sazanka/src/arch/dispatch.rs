//! Running a kernel on a back end.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use super::neon::Isa;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::x86::Isa;
use super::{Backend, Simd};

/// A job with one body for plain integers and one for every vector instruction set.
pub(crate) trait Kernel {
    type Output;

    fn portable(self) -> Self::Output;

    /// Must be `#[inline(always)]`, like everything between it and the vector operations, and
    /// free of closures. Otherwise the intrinsics silently become function calls.
    fn vector<S: Simd>(self, simd: S) -> Self::Output;
}

/// Proof that this CPU has the instructions of a back end.
#[derive(Clone, Copy)]
pub struct Cpu(Option<Isa>);

impl Cpu {
    pub(crate) const PORTABLE: Self = Self(None);

    pub(crate) fn detect(backend: Backend) -> Option<Self> {
        match backend {
            Backend::Portable => Some(Self::PORTABLE),
            _ => Isa::detect(backend).map(|isa| Self(Some(isa))),
        }
    }

    pub(crate) fn backend(self) -> Backend {
        self.0.map_or(Backend::Portable, Isa::backend)
    }

    /// The 16-byte lanes in this back end's vectors.
    #[inline]
    pub(crate) fn lanes(self) -> usize {
        match self.backend() {
            Backend::Avx512 => 4,
            Backend::Avx2 | Backend::Vaes | Backend::Gfni => 2,
            Backend::Portable | Backend::Aesni | Backend::Neon => 1,
        }
    }

    /// Whether its kernels see [`Simd::GFNI`].
    #[inline]
    pub(crate) fn has_gfni(self) -> bool {
        matches!(self.backend(), Backend::Gfni | Backend::Avx512)
    }

    #[inline(always)]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Some(isa) => isa.run(kernel),
            None => kernel.portable(),
        }
    }
}

#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
)))]
use no_vectors::Isa;

mod no_vectors {
    use super::{Backend, Kernel};

    /// Stands for the vector instruction sets on a target that has none.
    #[derive(Clone, Copy)]
    pub(super) enum Isa {}

    impl Isa {
        pub(super) fn detect(_: Backend) -> Option<Self> {
            None
        }

        pub(super) fn backend(self) -> Backend {
            match self {}
        }

        pub(super) fn run<K: Kernel>(self, _: K) -> K::Output {
            match self {}
        }
    }
}
