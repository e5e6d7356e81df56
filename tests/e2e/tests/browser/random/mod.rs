//! Seeded random input against both pages. Nothing may panic, hang or lose data.
//!
//! `LASERTANK_SEEDS`, as in `7` or `100-120`, and `LASERTANK_STEPS` choose other runs. A failed
//! test prints its seed and every step.

mod driver;
mod sites;
mod steps;

use std::ops::RangeInclusive;

use driver::Driver;
use sites::Site;

fn seeds() -> RangeInclusive<u64> {
    let text = std::env::var("LASERTANK_SEEDS").unwrap_or("1".into());
    let (first, last) = text.split_once('-').unwrap_or((&text, &text));
    let [first, last] = [first, last].map(|seed| seed.parse().expect("a seed is a number"));
    first..=last
}

fn steps() -> u32 {
    std::env::var("LASERTANK_STEPS").map_or(100, |steps| steps.parse().expect("a number of steps"))
}

fn stress(site: &'static Site) {
    for seed in seeds() {
        println!("seed {seed}");
        Driver::new(site, seed).run(steps());
    }
}

#[test]
fn the_classic_page_withstands_random_input() {
    stress(&sites::CLASSIC);
}

#[test]
fn the_workshop_withstands_random_input() {
    stress(&sites::WORKSHOP);
}
