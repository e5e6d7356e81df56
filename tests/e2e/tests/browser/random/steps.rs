//! What a restless player might do next.

use fastrand::Rng;

use super::sites::Site;
use crate::support::AWKWARD_NAME;

const NAMED_KEYS: &str = "Enter Enter Enter Escape Escape Tab Space Backspace Delete Home End \
    PageUp PageDown Up Down Left Right F1 F2 F4 F5 F6 F7 F8 F9 F9 F10";
const MODIFIERS: [&str; 3] = ["Ctrl+", "Shift+", "Alt+"];
/// With Ctrl, a browser keeps these for its tabs and windows whatever a page says.
const RESERVED: [&str; 7] = ["N", "P", "Q", "T", "W", "Tab", "F4"];
/// Each wins or loses some of the trial levels.
const ROUTES: [&str; 4] = ["UU", "FUU", "UUUUUU", "LL"];
const TEXTS: [&str; 8] = [
    "2",
    "100",
    "0",
    "99999999999",
    "R3 U2 F W",
    "Trial.lvl",
    "Жук\n",
    AWKWARD_NAME,
];
const WINDOWS: [(u32, u32, f64); 6] = [
    (1280, 800, 1.0),
    (1000, 640, 1.5),
    (390, 844, 2.0),
    (844, 390, 2.0),
    (320, 480, 1.0),
    (200, 120, 1.0),
];

/// Which of the matches of a selector, and where on it, as fractions. Without a selector it is a
/// control of the topmost dialog or menu.
#[derive(Debug)]
pub struct Target(pub Option<&'static str>, pub [f32; 3]);

#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Left,
    Right,
    Finger,
}

#[derive(Debug)]
pub enum Step {
    /// The game's keys, as letters.
    Play(String),
    /// The same from the start, with time for them to be played.
    Route(&'static str),
    /// Shortcuts in quick succession.
    Keys(Vec<String>),
    Type(&'static str),
    /// Each in turn, as through a menu.
    Clicks(Vec<Target>),
    Drag(Pointer, Vec<Target>),
    /// A key in the middle of a stroke.
    KeyInDrag(String, [Target; 2]),
    /// Places among the site's files.
    Drop(Vec<usize>),
    Resize((u32, u32, f64)),
    /// The most bytes that storage takes in a value from now on, or `None` for any.
    Room(Option<u32>),
}

impl Step {
    pub fn random(rng: &mut Rng, site: &Site, has_dialog: bool) -> Self {
        let control = |rng: &mut Rng| target(rng, None);
        if has_dialog && rng.u8(..10) < 7 {
            return match rng.u8(..10) {
                0..2 => Self::Keys(vec!["Enter".into()]),
                2..4 => Self::Type(pick(rng, &TEXTS)),
                4..7 => Self::Clicks(vec![target(rng, Some("dialog .buttons .button"))]),
                _ => Self::Clicks(vec![control(rng)]),
            };
        }
        match rng.u8(..100) {
            0..6 => Self::Route(pick(rng, &ROUTES)),
            6..14 => Self::Play(String::from_iter(several(rng, 6, |rng| {
                pick(rng, &['U', 'U', 'U', 'R', 'D', 'L', 'F', '.'])
            }))),
            14..30 => Self::Keys(several(rng, 4, key)),
            30..36 => Self::Keys(vec![pick(rng, site.favourite_keys).into()]),
            36..38 => Self::Type(pick(rng, &TEXTS)),
            38..56 => {
                let menu = target(rng, Some("[role=menubar] > * > button"));
                Self::Clicks(vec![menu, control(rng)])
            }
            56..62 => Self::Clicks(vec![control(rng)]),
            62..68 => Self::Clicks(vec![target(rng, Some("main .button:enabled"))]),
            68..83 => {
                let pointer = pick(
                    rng,
                    &[
                        Pointer::Left,
                        Pointer::Left,
                        Pointer::Right,
                        Pointer::Finger,
                    ],
                );
                let area = pick(
                    rng,
                    &[
                        site.board,
                        site.board,
                        site.board,
                        "body",
                        ".grip, .title-bar",
                    ],
                );
                let mut path = vec![target(rng, Some(area))];
                path.extend((0..rng.u8(..3)).map(|_| target(rng, Some("body"))));
                Self::Drag(pointer, path)
            }
            83..86 => Self::KeyInDrag(
                pick(rng, site.favourite_keys).into(),
                [(); 2].map(|()| target(rng, Some(site.board))),
            ),
            86..92 => Self::Drop(some_files(rng, 1)),
            92..96 => Self::Resize(pick(rng, &WINDOWS)),
            _ => Self::Room(pick(rng, &[None, None, Some(0), Some(1000)])),
        }
    }
}

/// Places among a site's files, which wrap round.
pub fn some_files(rng: &mut Rng, fewest: u8) -> Vec<usize> {
    let count = pick(rng, &[fewest, 1, 1, 1, 3]);
    (0..count).map(|_| rng.u16(..).into()).collect()
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn several<T>(rng: &mut Rng, most: u8, one: impl Fn(&mut Rng) -> T) -> Vec<T> {
    (0..rng.u8(1..=most)).map(|_| one(rng)).collect()
}

fn target(rng: &mut Rng, selector: Option<&'static str>) -> Target {
    Target(
        selector,
        [(); 3].map(|()| f32::from(rng.u8(1..100)) / 100.0),
    )
}

fn key(rng: &mut Rng) -> String {
    let name = match rng.bool() {
        true => rng.uppercase().to_string(),
        false => pick(rng, &Vec::from_iter(NAMED_KEYS.split(' '))).into(),
    };
    let is_modified =
        rng.u8(..3) == 0 && !RESERVED.contains(&name.as_str()) && !name.starts_with("Page");
    match is_modified {
        true => [pick(rng, &MODIFIERS), &name].concat(),
        false => name,
    }
}
