//! Sums up the times that a benchmark took.

pub(super) fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

pub(super) fn percentile_99(times: &mut [f64]) -> f64 {
    *times.select_nth_unstable_by((times.len() * 99).div_ceil(100) - 1, f64::total_cmp).1
}
