//! Finding the present key in the keys' text.

use std::ops::Range;

/// The run of a text such as `R11 U F5` that holds the key last played.
#[derive(Debug, PartialEq, Eq)]
pub struct KeyMark {
    /// Its bytes in the text.
    pub place: Range<usize>,
    /// How much of it has been played.
    pub percent: usize,
}

impl KeyMark {
    /// `text` must be as `KeyText` writes it. There is no mark before the first key.
    pub fn find(text: &str, position: usize) -> Option<Self> {
        let (mut start, mut left) = (0, position);
        for run in text.split(' ').take_while(|_| position > 0) {
            let count = run.get(1..)?.parse().unwrap_or(1);
            if left <= count {
                return Some(Self {
                    place: start..start + run.len(),
                    percent: 100 * left / count,
                });
            }
            (start, left) = (start + run.len() + 1, left - count);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_is_on_the_run_of_the_last_key_played() {
        let text = "R10 U F5";
        let marked =
            |position| KeyMark::find(text, position).map(|it| (&text[it.place], it.percent));
        assert_eq!(marked(0), None);
        assert_eq!(marked(1), Some(("R10", 10)));
        assert_eq!(marked(10), Some(("R10", 100)));
        assert_eq!(marked(11), Some(("U", 100)));
        assert_eq!(marked(13), Some(("F5", 40)));
        assert_eq!(marked(17), None);
        assert_eq!(KeyMark::find("", 1), None);
    }
}
