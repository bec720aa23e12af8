//! Spreads independent work over the machine's cores.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};
use std::thread;

use super::error::Result;

/// `work` on each item, in order.
pub(crate) fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    try_map(items, |item| Ok(work(item))).unwrap_or_default()
}

/// `work` on each item, in order. The error is that of the earliest item that fails.
pub(crate) fn try_map<T: Send, U: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    // Asking the system reads several files.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    let helpers = CORES.min(items.len()).saturating_sub(1);
    let queue = Mutex::new(items.into_iter().enumerate());
    let has_failed = AtomicBool::new(false);
    let drain = || {
        let mut results = Vec::new();
        while !has_failed.load(Ordering::Relaxed) {
            let Some((index, item)) = queue.lock().ok().and_then(|mut queue| queue.next()) else {
                break;
            };
            let result = work(item);
            has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
            results.push((index, result));
        }
        results
    };
    let mut results = thread::scope(|scope| {
        // Where a thread cannot be had, this one does its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, drain).ok();
        let helpers = Vec::from_iter((0..helpers).filter_map(spawn));
        let mut results = drain();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Both results, of which the first is worked out on a thread of its own if one can be had.
pub fn join<A: Send, B>(first: impl Fn() -> A + Sync, second: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &first);
        let other = second();
        match helper {
            Ok(helper) => {
                (helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), other)
            }
            Err(_) => (first(), other),
        }
    })
}
