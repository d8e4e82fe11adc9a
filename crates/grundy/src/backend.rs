//! The processor's vector instructions, chosen at run time.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Level, prelude::*};

use crate::SolveError;

/// A set of vector instructions that this processor has. All give the same answers.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static str,
    level: Level,
}

impl Backend {
    /// Every back end that this processor can run, the fastest first and `portable` last.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", best.as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            ("portable", Some(Level::fallback())),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    pub(crate) fn level(self) -> Level {
        self.level
    }
}

/// The fastest back end that this processor has.
impl Default for Backend {
    fn default() -> Self {
        Self::available()[0]
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl FromStr for Backend {
    type Err = SolveError;

    fn from_str(name: &str) -> Result<Self, SolveError> {
        let available = Self::available();
        available.iter().copied().find(|backend| backend.name == name).ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|backend| backend.name).collect();
            SolveError::Unsupported(format!("this processor's back ends are {}", names.join(", ")))
        })
    }
}

/// In each lane, `high << shift` filled from the top of `low`, for shifts below 64.
///
/// The kernels spend most of their time here, so x86 gets its own instructions.
#[inline(always)]
pub(crate) fn funnel<S: Simd>(simd: S, high: S::u64s, low: S::u64s, shift: S::u64s) -> S::u64s {
    #[cfg(target_arch = "x86_64")]
    {
        let (high, low, shift) = (high.as_slice(), low.as_slice(), shift.as_slice());
        match simd.level() {
            Level::Avx512(token) => {
                return S::u64s::from_slice(
                    simd,
                    x86::funnel_512(token, high, low, shift).as_slice(),
                );
            }
            Level::Avx2(token) => {
                return S::u64s::from_slice(
                    simd,
                    x86::funnel_256(token, high, low, shift).as_slice(),
                );
            }
            _ => {}
        }
    }
    // The shift is made in two steps, since processors disagree about the result of a shift by 64.
    (high << shift) | ((low >> 1) >> (shift ^ S::u64s::splat(simd, 63)))
}

/// The `N` words from `place` on. Written like this, the access needs no bounds check when the
/// caller has masked `place`.
#[inline(always)]
pub(crate) fn span<T, const N: usize>(words: &[T], place: usize) -> &[T; N] {
    words[place..place + N].try_into().expect("the range has N words")
}

/// As [`span`], for writing.
#[inline(always)]
pub(crate) fn span_mut<T, const N: usize>(words: &mut [T], place: usize) -> &mut [T; N] {
    (&mut words[place..place + N]).try_into().expect("the range has N words")
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::asm;
    use std::arch::x86_64::{__m256i, _mm256_or_si256, _mm256_sllv_epi64, _mm512_shldv_epi64};

    use fearless_simd::{Avx2, Avx512, kernel, prelude::*, u64x4, u64x8};

    kernel!(
        #[inline(always)]
        pub(super) fn funnel_512(
            token: Avx512,
            high: &[u64],
            low: &[u64],
            shift: &[u64],
        ) -> u64x8<Avx512> {
            let load = |lanes| u64x8::from_slice(token, lanes).into();
            _mm512_shldv_epi64(load(high), load(low), load(shift)).simd_into(token)
        }
    );

    kernel!(
        #[inline(always)]
        #[allow(unsafe_code)]
        pub(super) fn funnel_256(
            token: Avx2,
            high: &[u64],
            low: &[u64],
            shift: &[u64],
        ) -> u64x4<Avx2> {
            let load = |lanes| u64x4::from_slice(token, lanes);
            let back: __m256i = (u64x4::splat(token, 64) - load(shift)).into();
            let mut low: __m256i = load(low).into();
            // The instruction gives zero for a shift by 64, which is what we need. With the
            // intrinsic, the compiler ensures that a second time with masks, and in a loop those
            // use up the registers. SAFETY: the token proves AVX2, and the instruction touches only
            // these registers.
            unsafe {
                asm!(
                    "vpsrlvq {low}, {low}, {back}",
                    low = inout(ymm_reg) low,
                    back = in(ymm_reg) back,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            let high = _mm256_sllv_epi64(load(high).into(), load(shift).into());
            _mm256_or_si256(high, low).simd_into(token)
        }
    );
}
