//! A first visit on a slow line, from a host that compresses with gzip, and a later one.

use lasertank_e2e::{Page, Reply, gzipped_site_file, site_folder};
use serde_json::json;
use walkdir::WalkDir;

use crate::{RUNS, median, offer, report, report_time, settled_page};

const BITS_A_SECOND: u32 = 1_600_000;
const ROUND_TRIP_MS: u32 = 150;

/// Notes when the frame that first shows a level has been drawn, and the bytes received by then.
const WATCH: &str = "
    window.playable = (async () => {
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector('#level-name')?.textContent);
        await new Promise((painted) => setTimeout(painted));
        const files = ['navigation', 'resource'].flatMap((kind) => performance.getEntriesByType(kind));
        return [performance.now(), files.reduce((bytes, file) => bytes + file.encodedBodySize, 0)];
    })();";

pub fn run() {
    let files = compressed_site();
    let (times, sizes): (Vec<_>, Vec<_>) = (0..RUNS).map(|_| visit(&files)).unzip();
    report(
        "gzipped bytes until a level is playable",
        median(sizes) / 1000.0,
        "kB",
    );
    report("cold start at 1.6 Mbit/s and 150 ms", median(times), "ms");
    come_back();
}

fn come_back() {
    let page = settled_page();
    offer(
        &page,
        "LaserTank.lvl",
        lasertank_corpus::read("corpus/collections/LaserTank.lvl"),
    );
    page.run("choose(file)");
    page.wait_for_script("shown('#level-name')");
    page.preload(WATCH);
    report_time("a later visit, back on one of 2030 stored levels", |_| {
        page.goto("");
        page.eval("(await playable)[0]")
    });
}

fn compressed_site() -> Vec<(String, Reply)> {
    let files = WalkDir::new(site_folder()).into_iter().flatten();
    let compressed = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(site_folder()).unwrap();
        let name = name.display().to_string();
        let packed = gzipped_site_file(&name);
        (name, Reply::new(packed).header("content-encoding", "gzip"))
    };
    files
        .filter(|file| file.file_type().is_file())
        .map(compressed)
        .collect()
}

/// Each page has an origin of its own, so nothing is cached.
fn visit(files: &[(String, Reply)]) -> (f64, f64) {
    let page = Page::hurried();
    for (name, reply) in files {
        page.server.route(name, reply.clone());
    }
    page.preload(WATCH);
    page.devtools("Network.enable", json!({}));
    let line = json!({
        "offline": false,
        "latency": ROUND_TRIP_MS,
        "downloadThroughput": BITS_A_SECOND / 8,
        "uploadThroughput": BITS_A_SECOND / 8,
    });
    page.devtools("Network.emulateNetworkConditions", line);
    page.goto("?level=1");
    page.eval("await playable")
}
