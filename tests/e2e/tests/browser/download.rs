//! What a first visit has to download.

use lasertank_e2e::gzipped_site_file;

#[test]
fn the_files_that_a_first_move_needs_stay_under_150_kb_gzipped() {
    let gzipped = |name| gzipped_site_file(name).len();
    let sizes = ["index.html", "lasertank-web.js", "lasertank-web_bg.wasm"].map(gzipped);
    assert!(sizes.iter().sum::<usize>() < 150_000, "{sizes:?}");
}

#[test]
fn the_embed_stays_under_90_kb_gzipped() {
    let gzipped = |name| gzipped_site_file(name).len();
    let sizes = ["embed/index.html", "embed.js", "embed_bg.wasm"].map(gzipped);
    assert!(sizes.iter().sum::<usize>() < 90_000, "{sizes:?}");
}
