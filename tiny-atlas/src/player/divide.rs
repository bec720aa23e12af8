//! 64-bit division that does not link the compiler's, which takes 1.4 KB on a Cortex-M0.

/// The quotient and the remainder. The divisor is at least 1 and below 2⁶³.
#[inline(always)]
pub(super) fn divide(dividend: u64, divisor: u64) -> (u64, u64) {
    if cfg!(target_pointer_width = "64") {
        (dividend / divisor, dividend % divisor)
    } else {
        bit_by_bit(dividend, divisor)
    }
}

/// The quotient's bits fill the dividend from below as its own leave from above.
#[inline(never)]
fn bit_by_bit(mut bits: u64, divisor: u64) -> (u64, u64) {
    let mut remainder = 0;
    for _ in 0..64 {
        remainder = remainder << 1 | bits >> 63;
        bits <<= 1;
        if remainder >= divisor {
            remainder -= divisor;
            bits |= 1;
        }
    }
    (bits, remainder)
}

#[test]
fn bit_by_bit_is_the_processors_division() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let a = random.u64(..) >> random.u32(..64);
        let b = (random.u64(..) >> random.u32(1..64)).max(1);
        assert_eq!(bit_by_bit(a, b), (a / b, a % b));
    }
}
