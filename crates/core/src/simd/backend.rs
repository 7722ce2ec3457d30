//! The vector instruction sets, and the choice between them at run time.

use std::{env, fmt, str::FromStr};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use fearless_simd::Level;
use fearless_simd::prelude::*;

/// What every CPU of the target has.
type Baseline = cfg_select! {
    target_arch = "x86_64" => fearless_simd::Sse2,
    _ => fearless_simd::Fallback,
};

fn baseline() -> Option<Baseline> {
    cfg_select! {
        target_arch = "x86_64" => Level::baseline().as_sse2(),
        _ => Some(Baseline::new()),
    }
}

/// A set of vector instructions that this CPU has. Every back end gives the same answers.
///
/// ```
/// let portable: ninefold_core::Backend = "portable".parse()?;
/// assert_eq!(portable.name(), "portable");
/// # Ok::<(), ninefold_core::BackendError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backend(pub(crate) Token);

/// Proof that the CPU has an instruction set, which `fearless_simd` calls a token.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    Portable(Baseline),
}

/// Evaluates `$body` with `$simd` as the back end's own [`Vectors`].
macro_rules! with_vectors {
    ($backend:expr, |$simd:ident| $body:expr) => {
        match $backend.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::backend::Token::Avx512($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::backend::Token::Avx2($simd) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::simd::backend::Token::Neon($simd) => $body,
            $crate::simd::backend::Token::Portable($simd) => $body,
        }
    };
}
pub(crate) use with_vectors;

/// Why a back end cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BackendError {
    /// No back end has this name.
    #[error("no back end is called {0:?}; there are avx512, avx2, neon and portable")]
    Unknown(String),
    /// This CPU lacks the instructions.
    #[error("this CPU cannot run the {0} back end")]
    Unsupported(String),
}

impl Backend {
    /// The fastest back end on this CPU.
    pub fn best() -> Backend {
        Backend::available().next().expect("every CPU runs the portable back end")
    }

    /// The back end that `NINEFOLD_SIMD` names, or the best if it names none.
    pub fn from_env() -> Result<Backend, BackendError> {
        match env::var_os("NINEFOLD_SIMD").filter(|name| !name.is_empty()) {
            Some(name) => name.to_string_lossy().parse(),
            None => Ok(Backend::best()),
        }
    }

    /// Every back end that this CPU runs, fastest first.
    pub fn available() -> impl Iterator<Item = Backend> {
        let tokens = [
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx512().map(Token::Avx512),
            #[cfg(target_arch = "x86_64")]
            Level::new().as_avx2().map(Token::Avx2),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(Token::Neon),
            baseline().map(Token::Portable),
        ];
        tokens.into_iter().flatten().map(Backend)
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        self.0.into()
    }

    /// Runs `work`, and what is inlined into it, with this back end's instructions allowed.
    #[inline(always)]
    pub fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        with_vectors!(self, |simd| simd.vectorize(work))
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Backend, BackendError> {
        Backend::available().find(|backend| backend.name() == name).ok_or_else(|| match name {
            "avx512" | "avx2" | "neon" => BackendError::Unsupported(name.into()),
            _ => BackendError::Unknown(name.into()),
        })
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// All that the engines need of an instruction set: the portable operations, and one more.
pub(crate) trait Vectors: Simd {
    /// Interleaves the bytes of `a` and `b` within each 128-bit block: the low halves, then the
    /// high halves.
    #[inline(always)]
    fn zip_blocks(self, a: Self::u8s, b: Self::u8s) -> (Self::u8s, Self::u8s) {
        const { assert!(Self::u8s::LEN == 16) };
        a.interleave(b)
    }
}

impl Vectors for Baseline {}

#[cfg(target_arch = "aarch64")]
impl Vectors for fearless_simd::Neon {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, kernel, prelude::*};

    macro_rules! vectors {
        ($token:ident, $bytes:ty, $low:ident, $high:ident) => {
            impl super::Vectors for $token {
                #[inline(always)]
                fn zip_blocks(self, a: Self::u8s, b: Self::u8s) -> (Self::u8s, Self::u8s) {
                    kernel!(
                        #[inline(always)]
                        fn zip(simd: $token, a: $bytes, b: $bytes) -> ($bytes, $bytes) {
                            ($low(a, b), $high(a, b))
                        }
                    );
                    let (low, high) = zip(self, a.into(), b.into());
                    (low.simd_into(self), high.simd_into(self))
                }
            }
        };
    }

    vectors!(Avx2, __m256i, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
    vectors!(Avx512, __m512i, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);
}
