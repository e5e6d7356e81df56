//! Follows the guide in a temporary folder, with the packaged crates in place of a checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use lasertank_e2e::project_path;
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use walkdir::WalkDir;

/// The folders of `examples/`. Each is built by putting its files into the guide's project.
pub const EXAMPLES: [&str; 2] = ["doors", "two_players"];

const GUIDE: &str = include_str!("../../../../docs/extending.md");

/// The packages that a game needs, and their folders in `crates/`.
const PACKAGES: [(&str, &str); 3] = [
    ("lasertank", "lasertank"),
    ("lasertank-store", "store"),
    ("lasertank-shell", "shell"),
];

/// The built site of `guide` or of one of the [`EXAMPLES`].
pub fn site(game: &str) -> PathBuf {
    static SITES: OnceLock<PathBuf> = OnceLock::new();
    SITES.get_or_init(build_if_changed).join(game)
}

/// Every file in and below a folder, in a fixed order.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file()).collect()
}

/// Each browser has a run of its own, and all but the first find the sites built.
fn build_if_changed() -> PathBuf {
    let sites = target_folder().join("derived");
    let mut package = command("cargo", &project_path(""));
    package.args(["package", "--locked", "--no-verify", "--allow-dirty"]);
    run(package.args(PACKAGES.map(|(name, _)| format!("--package={name}"))));

    let (stamp, inputs) = (sites.join("inputs.sha256"), hash_of_inputs());
    if fs::read_to_string(&stamp).is_ok_and(|built| built == inputs) {
        return sites;
    }
    if sites.exists() {
        fs::remove_dir_all(&sites).unwrap();
    }
    let outside = TempDir::new().unwrap();
    unpack_crates(outside.path());
    let project = follow_guide(outside.path());
    build(&project, &sites.join("guide"));
    for game in EXAMPLES {
        let example = project_path("examples").join(game);
        fs::remove_dir_all(project.join("src")).unwrap();
        for file in example_files(game) {
            let copy = project.join(file.strip_prefix(&example).unwrap());
            write(&copy, fs::read(file).unwrap());
        }
        build(&project, &sites.join(game));
    }
    write(&stamp, inputs);
    sites
}

fn hash_of_inputs() -> String {
    let mut files = Vec::from(PACKAGES.map(|(name, _)| package_file(name)));
    files.extend(EXAMPLES.into_iter().flat_map(example_files));
    // This program holds the guide and the steps of the build.
    files.push(std::env::current_exe().unwrap());
    let mut hash = Sha256::new();
    for file in files {
        hash.update(fs::read(file).unwrap());
    }
    hex::encode(hash.finalize())
}

fn example_files(game: &str) -> Vec<PathBuf> {
    let folder = project_path("examples").join(game);
    let mut files = files_in(&folder.join("src"));
    files.push(folder.join("index.html"));
    files
}

/// Puts the packages where the guide expects a checkout's crates. They name each other by version
/// alone, so a patch stands in for the registry.
fn unpack_crates(outside: &Path) {
    // With the workspace's own flags, its compiled dependencies can be used again.
    let mut config = fs::read_to_string(project_path(".cargo/config.toml")).unwrap();
    config += "[profile.dev]\ndebug = false\n[patch.crates-io]\n";
    for (name, folder) in PACKAGES {
        let folder = format!("lasertank/crates/{folder}");
        fs::create_dir_all(outside.join(&folder)).unwrap();
        let mut tar = command("tar", &outside.join(&folder));
        run(tar
            .args(["--strip-components=1", "-xzf"])
            .arg(package_file(name)));
        config += &format!("{name}.path = \"{folder}\"\n");
    }
    write(&outside.join(".cargo/config.toml"), config);
}

/// Runs the block that starts the project, and writes each block that follows a line ending in
/// a file's name and a colon. Returns the project's folder.
fn follow_guide(outside: &Path) -> PathBuf {
    let project = outside.join("coins");
    let parts = Vec::from_iter(GUIDE.split("```"));
    for [before, block] in parts.as_chunks().0 {
        let (_language, code) = block.split_once('\n').unwrap();
        if code.starts_with("cargo new") {
            run(command("sh", outside).args(["-ec", code]));
        } else if let Some(before) = before.trim_end().strip_suffix("`:") {
            write(&project.join(before.rsplit('`').next().unwrap()), code);
        }
    }
    // These versions are in the registry's local cache, and match the `wasm-bindgen` command.
    fs::copy(project_path("Cargo.lock"), project.join("Cargo.lock")).unwrap();
    project
}

/// The debug build that `trunk serve` makes.
fn build(project: &Path, site: &Path) {
    fs::create_dir_all(site).unwrap();
    let options = ["build", "--offline=true", "--public-url=./", "--dist"];
    run(command("trunk", project).args(options).arg(site));
}

fn target_folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

fn package_file(name: &str) -> PathBuf {
    let version = env!("CARGO_PKG_VERSION");
    target_folder().join(format!("package/{name}-{version}.crate"))
}

fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .env("CARGO_NET_OFFLINE", "true")
        .env("CARGO_TARGET_DIR", target_folder())
        // A temporary folder is never built twice.
        .env("CARGO_INCREMENTAL", "0");
    command
}

#[track_caller]
fn run(command: &mut Command) {
    let output = command.output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?}\n{out}{errors}");
}

fn write(file: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap();
}
