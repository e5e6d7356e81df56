//! Files and steps that many tests share.

use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::{
    Collection, Difficulty, GraphicsSet, Level, LevelNumber, Recording, Text,
};
use lasertank::rules::{Direction, Game, Key, Layout, Pos, Size, Tile};
use lasertank_e2e::{Page, Reply, Server, project_path};
use sha2::{Digest, Sha256};

pub const WARNING: &str = "Game in Progress ...";
pub const ERROR: &str = "LaserTank Error";
pub const DEAD: &str = "YOU ARE DEAD ! ! !";
pub const NEW_SCORE: &str = "! New High Score !";
/// Menu items of the classic page that only open a dialog, each with that dialog's title.
pub const MENU_DIALOGS: [([&str; 2], &str); 11] = [
    (["Game", "View High Scores"], "High Scores"),
    (["Game", "Global High Score List"], "Global High Scores"),
    (["Options", "Change Difficulty..."], "Game Difficulty"),
    (["Options", "Change Graphics ..."], "Select Graphics Set"),
    (["Help", "Hint"], "LaserTank Hint"),
    (["Help", "Index"], "LaserTank Help"),
    (["Help", "Quick Help"], "Quick Help"),
    (["Help", "About"], "About LaserTank"),
    (["Extras", "Stored Files..."], "Stored Files"),
    (["Extras", "Unfinished Games..."], "Unfinished Games"),
    (["Extras", "Language..."], "Language"),
];
/// Markup, path separators, a control character and a right-to-left override.
pub const AWKWARD_NAME: &str = "<img src=x>&lt;../a\\b\u{7}\u{202e}c";

pub fn cell(name: &str) -> Pos {
    name.parse().unwrap()
}

/// A level with the tank on H16.
pub fn level(name: &str, difficulty: Option<Difficulty>, tiles: &[(&str, Tile)]) -> Level {
    let (mut level, mut layout) = (Level::default(), Layout::default());
    tiles
        .iter()
        .for_each(|&(name, tile)| layout[cell(name)] = tile);
    level.set_layout(&layout);
    level.name = Text::new(name).unwrap();
    level.author = Text::new("Tests").unwrap();
    level.rating = difficulty.map(Into::into).unwrap_or_default();
    level
}

/// Levels 1, 2, 3 and 5 are won by driving north 2, 6, 1 and 1 cells. On level 1 there is water
/// to the west. On level 4 one step north starts an endless ride.
pub fn trial_levels() -> Vec<Level> {
    use Direction::*;
    let mut first = level(
        "Two Steps",
        Some(Difficulty::Kids),
        &[("H14", Tile::Flag), ("G16", Tile::Water)],
    );
    first.hint = Text::new("Up,\r\nand  <i>up</i>.").unwrap();
    let mut second = level("Corridor", Some(Difficulty::Hard), &[("H10", Tile::Flag)]);
    second.author = Text::new("Étude").unwrap();
    let ring = [("H15", East), ("I15", North), ("I14", West), ("H14", South)]
        .map(|(at, way)| (at, Tile::Belt(way)));
    vec![
        first,
        second,
        level("<b>Bold</b> &amp;", None, &[("H15", Tile::Flag)]),
        level("Ring", Some(Difficulty::Easy), &ring),
        level(
            "Last Step",
            Some(Difficulty::Kids),
            &[("H15", Tile::Flag), ("A1", Tile::Solid)],
        ),
    ]
}

pub fn collection_bytes(levels: &[Level]) -> Vec<u8> {
    levels.iter().flat_map(Level::to_bytes).collect()
}

pub fn trial_bytes() -> Vec<u8> {
    collection_bytes(&trial_levels())
}

pub fn keys(letters: &str) -> Vec<Key> {
    letters
        .chars()
        .map(|letter| Key::from_letter(letter).unwrap())
        .collect()
}

pub fn trial_recording(number: u16, letters: &str) -> Vec<u8> {
    let number = LevelNumber::new(number).unwrap();
    let player = Text::new("Somebody").unwrap();
    Recording::new(
        number,
        &trial_levels()[number.index()],
        player,
        keys(letters),
    )
    .to_bytes()
    .unwrap()
}

pub fn recorded_letters(file: &[u8]) -> String {
    Recording::read(file)
        .unwrap()
        .keys
        .into_iter()
        .map(Key::letter)
        .collect()
}

/// An `.hs` or `.ghs` with these moves, shots and initials.
pub fn score_file(scores: &[(u16, u16, &str)]) -> Vec<u8> {
    let record = |&(moves, shots, initials): &(u16, u16, &str)| {
        [
            &moves.to_le_bytes()[..],
            &shots.to_le_bytes(),
            format!("{initials:\0<6}").as_bytes(),
        ]
        .concat()
    };
    scores.iter().flat_map(record).collect()
}

pub fn project_file(path: &str) -> Vec<u8> {
    std::fs::read(project_path(path)).unwrap()
}

pub fn written_by_original(name: &str) -> Vec<u8> {
    project_file(&format!(
        "crates/lasertank/tests/data/written-by-original/{name}"
    ))
}

pub fn built_in_levels() -> Collection {
    Collection::read(&project_file("www/builtin/FirstSteps.lvl")).unwrap()
}

pub fn built_in_set() -> GraphicsSet {
    GraphicsSet::read(&project_file("crates/shell/assets/Standard.ltg")).unwrap()
}

/// The built-in set with other colours.
pub fn tinted_set(name: &str, tint: u8) -> GraphicsSet {
    let plain = built_in_set();
    let mut sheet = plain.sheet_bmp().to_vec();
    let palette = 54..usize::from(u16::from_le_bytes([sheet[10], sheet[11]]));
    sheet[palette]
        .iter_mut()
        .step_by(4)
        .for_each(|blue| *blue ^= tint);
    let mut set = GraphicsSet::from_bitmaps(&sheet, plain.mask_bmp()).unwrap();
    set.name = Text::new(name).unwrap();
    set.author = Text::new("A Painter").unwrap();
    set.description = Text::new("Two\r\nlines").unwrap();
    set
}

/// What the library draws, as [`Page::board_hash`] gives it.
pub fn hash_of(game: &Game, set: &GraphicsSet, size: CellSize, frame: Frame) -> String {
    let mut painter = Painter::new(Sprites::new(set, size), Size::CLASSIC);
    painter.paint(game, frame, false);
    hex::encode(Sha256::digest(painter.to_rgb()))
}

pub fn start_hash(level: &Level, set: &GraphicsSet) -> String {
    hash_of(
        &Game::new(&level.layout()),
        set,
        CellSize::Medium,
        Frame::default(),
    )
}

/// The page on a trial level, through a link.
pub fn trial(number: u16) -> Page {
    let page = Page::blank();
    page.server.route("Trial.lvl", Reply::new(trial_bytes()));
    page.open(&format!("?levels=Trial.lvl&level={number}"));
    page.wait_for_level(number);
    page
}

/// The page on the first trial level, through the file picker.
pub fn picked_trial() -> Page {
    let page = Page::at("");
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    page
}

pub trait Steps {
    fn choose_files(&self, files: &[(&str, &[u8])]);
    fn open_files(&self, files: &[(&str, &[u8])]);
    fn wait_for_level(&self, number: u16);
    fn wait_for_score(&self, moves: u32, shots: u32);
    /// Presses a dialog's button, and waits for the dialog to go.
    fn answer(&self, title: &str, button: &str);
    /// Closes a dialog with Ok once it says `text`.
    fn expect_message(&self, title: &str, text: &str);
    /// Wins with these keys and accepts the new score.
    fn win(&self, letters: &str);
    fn go_to_level(&self, number: u16);
    /// The cells of each row of the topmost list, joined by single spaces.
    fn rows(&self) -> Vec<String>;
    fn wait_for_rows(&self, expected: &[&str]);
    /// Waits until everything that the page has begun to write is stored.
    fn wait_until_stored(&self);
}

impl Steps for Page {
    #[track_caller]
    fn choose_files(&self, files: &[(&str, &[u8])]) {
        let paths: Vec<_> = files
            .iter()
            .map(|(name, bytes)| self.file(name, bytes))
            .collect();
        self.pick_files(&paths);
    }

    #[track_caller]
    fn open_files(&self, files: &[(&str, &[u8])]) {
        self.menu(&["Extras", "Open Files..."]);
        self.choose_files(files);
    }

    #[track_caller]
    fn wait_for_level(&self, number: u16) {
        self.wait_for_eq(
            || {
                self.text("#level-number")
                    .split(' ')
                    .next()
                    .unwrap()
                    .to_owned()
            },
            number.to_string(),
        );
    }

    #[track_caller]
    fn wait_for_score(&self, moves: u32, shots: u32) {
        self.wait_for_eq(
            || (self.text("#moves"), self.text("#shots")),
            (moves.to_string(), shots.to_string()),
        );
    }

    #[track_caller]
    fn answer(&self, title: &str, button: &str) {
        self.dialog(title).button(button);
        self.dialog(title).wait_until_gone();
    }

    #[track_caller]
    fn expect_message(&self, title: &str, text: &str) {
        self.dialog(title).wait_for_text(text);
        self.answer(title, "Ok");
    }

    #[track_caller]
    fn win(&self, letters: &str) {
        self.press(letters);
        self.answer(NEW_SCORE, "Ok");
    }

    #[track_caller]
    fn go_to_level(&self, number: u16) {
        self.key("L");
        self.dialog("Pick Level to Load").wait_until_shown();
        self.type_text(&number.to_string());
        self.key("Enter");
        self.wait_for_level(number);
    }

    fn rows(&self) -> Vec<String> {
        let tidy = |row: &String| row.split_whitespace().collect::<Vec<_>>().join(" ");
        self.find("dialog [role=option]")
            .texts()
            .iter()
            .map(tidy)
            .collect()
    }

    #[track_caller]
    fn wait_for_rows(&self, expected: &[&str]) {
        self.find("dialog [role=listbox]").wait_until_shown();
        self.wait_for_eq(|| self.rows(), expected);
    }

    /// Transactions take their turns, so a new one finishes after all earlier ones. The page
    /// begins each of its own only when the last has ended.
    fn wait_until_stored(&self) {
        self.run(
            "const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
             const database = await done(indexedDB.open('lasertank'));
             for (let round = 0; round < 12; round++)
                 await done(database.transaction('records', 'readwrite').objectStore('records').count());
             database.close();",
        );
    }
}

/// Saves the recording through F6, giving a name if asked for one, and returns its keys.
pub fn saved_keys(page: &Page) -> String {
    if !page.eval::<String>("document.title").contains("RECORDING") {
        page.key("F5");
    }
    page.key("F6");
    if page.eval("!window.hasGivenName") {
        page.role("textbox", "Please Enter Your Name")
            .fill("Tester");
        page.answer("Recording Game", "Ok");
        page.run("window.hasGivenName = true");
    }
    recorded_letters(&page.download().bytes)
}

pub fn zip_of(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        zip.start_file(*path, zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A reply that other origins may read.
pub fn shared(bytes: impl Into<Vec<u8>>) -> Reply {
    Reply::new(bytes).header("access-control-allow-origin", "*")
}

/// An `original.tsv` of these paths, bytes and languages, which `source` then serves.
pub fn manifest_of(source: &Server, files: &[(&str, &[u8], &str)]) -> Reply {
    let mut manifest = "address\tbytes\tsha256\tlanguage\r\n".to_owned();
    for (path, bytes, language) in files {
        source.route(path, shared(*bytes));
        manifest += &format!(
            "{}\t{}\t{}\t{language}\r\n",
            source.url(path),
            bytes.len(),
            hex::encode(Sha256::digest(bytes))
        );
    }
    Reply::new(manifest)
}

pub fn stored_files(page: &Page) -> Vec<String> {
    page.menu(&["Extras", "Stored Files..."]);
    page.find("[role=option]").wait_until_shown();
    let rows = page.rows();
    page.answer("Stored Files", "Close");
    rows
}

/// The start of a pack whose first menu is "Spiel".
pub const GERMAN_PACK: &[u8] = b"00,--,--,&Spiel\r\n";

/// Until the server releases it.
pub fn stall_the_second_download(page: &Page) {
    let html = String::from_utf8(lasertank_e2e::site_file("index.html")).unwrap();
    let name = html
        .split('"')
        .find(|part| part.starts_with("deferred-") && part.ends_with(".wasm"))
        .unwrap();
    page.server.route(
        name,
        lasertank_e2e::Reply::new(lasertank_e2e::site_file(name)).stall_after(10),
    );
}
