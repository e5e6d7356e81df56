//! Many files at once.

use lasertank_store::files::Kind;

use crate::samples::*;

/// The calls to the backend, and the records in them, for importing, backing up and restoring.
fn work(count: usize, path: fn(usize) -> String) -> [usize; 2] {
    let files = Vec::from_iter((0..count).map(|it| (path(it), recording(1, &it.to_string()))));
    let (store, other) = (new_store(), new_store());
    assert_eq!(open(&store, &files).taken.len(), count);
    let backup = back_up(&store);
    for _ in 0..2 {
        restore(&other, &backup);
    }
    assert_eq!(ok(other.files(&[Kind::Recording])).all().len(), count);
    let (one, other) = (store.backend(), other.backend());
    [
        one.calls.get() + other.calls.get(),
        one.load.get() + other.load.get(),
    ]
}

fn expect_linear(path: fn(usize) -> String) {
    let ([_, few], [calls, many]) = (work(1000, path), work(20_000, path));
    assert!(calls <= 60, "{calls} calls");
    assert!(many <= 20 * few, "{few} and {many} records");
}

#[test]
fn the_work_for_20_000_recordings_grows_linearly() {
    expect_linear(|number| format!("Pack_{number:05}.lpb"));
}

#[test]
fn so_does_the_work_for_one_name_in_20_000_folders() {
    expect_linear(|number| format!("{number}/Pack_0001.lpb"));
}
