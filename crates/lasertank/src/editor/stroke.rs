//! The cells between two reports of a pointer.

use crate::rules::Pos;

/// The cells of a straight line, both ends included. Each touches the one before.
pub(super) fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let steps = u32::from(
        from.column
            .abs_diff(to.column)
            .max(from.row.abs_diff(to.row)),
    )
    .max(1);
    let between = move |from: u8, to: u8, step: u32| {
        let weighted = u32::from(from) * (steps - step) + u32::from(to) * step;
        ((weighted + steps / 2) / steps) as u8
    };
    (0..=steps).map(move |step| {
        Pos::new(
            between(from.column, to.column, step),
            between(from.row, to.row, step),
        )
    })
}
