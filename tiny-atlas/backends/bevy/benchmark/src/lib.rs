//! What the benchmarks share.

/// The `full` size of some work, or the `small` one if `SMALL` is set. That only shows that a benchmark runs.
pub fn sized(full: usize, small: usize) -> usize {
    if std::env::var_os("SMALL").is_some() { small } else { full }
}
