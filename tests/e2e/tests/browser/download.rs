//! What a first visit has to download.

use std::io::Read;

use flate2::{Compression, read::GzEncoder};
use lasertank_e2e::site_file;

#[test]
fn the_files_that_a_first_move_needs_stay_under_150_kb_gzipped() {
    let gzipped = |name| {
        let file = site_file(name);
        let mut packed = GzEncoder::new(&file[..], Compression::best());
        packed.read_to_end(&mut Vec::new()).unwrap()
    };
    let sizes = ["index.html", "lasertank-web.js", "lasertank-web_bg.wasm"].map(gzipped);
    assert!(sizes.iter().sum::<usize>() < 150_000, "{sizes:?}");
}
