//! Files into and out of the page.

use std::path::{Path, PathBuf};

use fantoccini::elements::{Element, ElementRef};
use serde_json::{Value, json};

use crate::Page;
use crate::browser::DOWNLOAD_EVENT;

/// The key under which WebDriver returns an element.
const ELEMENT_KEY: &str = "element-6066-11e4-a52e-4f735466cecf";

/// A file that the page gave the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Download {
    /// The name that the browser saved it under.
    pub name: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

impl Page {
    /// Writes a file for [`pick_files`](Self::pick_files). It is removed after the test.
    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, bytes).expect(name);
        path
    }

    /// Waits for the page to open the file picker, and chooses these files in it.
    #[track_caller]
    pub fn pick_files(&self, paths: &[impl AsRef<Path>]) {
        let full = |path: &Path| match path.canonicalize() {
            Ok(path) => path.display().to_string(),
            Err(error) => panic!("{}: {error}", path.display()),
        };
        let lines: Vec<_> = paths.iter().map(|path| full(path.as_ref())).collect();
        let (browser, picker) = (self.browser(), self.wait_for_picker());
        let id = ElementRef::from(picker[ELEMENT_KEY].as_str().unwrap().to_owned());
        let input = Element::from_element_id(browser.client.clone(), id);
        browser.run(input.send_keys(&lines.join("\n")));
    }

    /// Waits for the page to open the file picker, and cancels it.
    #[track_caller]
    pub fn cancel_picker(&self) {
        let (browser, picker) = (self.browser(), self.wait_for_picker());
        let script = "arguments[0].dispatchEvent(new Event('cancel', { bubbles: true }))";
        browser.run(browser.client.execute(script, vec![picker]));
    }

    #[track_caller]
    fn wait_for_picker(&self) -> Value {
        let picker = || self.eval::<Option<Value>>("harness.takePicker()");
        self.wait(|| picker().ok_or_else(|| "the page opens no file picker".into()))
    }

    /// Drops files, given by name and bytes, on the middle of the page. WebDriver cannot drag
    /// from outside the browser, so a script makes the events.
    #[track_caller]
    pub fn drop_files(&self, files: &[(&str, &[u8])]) {
        self.run(&format!(
            "const dataTransfer = new DataTransfer();
            for (const [name, bytes] of {})
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            const target = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
            const details = {{ dataTransfer, bubbles: true, cancelable: true }};
            for (const type of ['dragenter', 'dragover', 'drop'])
                target.dispatchEvent(new DragEvent(type, details));",
            json!(files)
        ));
    }

    pub(crate) fn catch_downloads(&self) {
        let folder = self.folder.path().join("downloads");
        std::fs::create_dir(&folder).unwrap();
        let behaviour = json!({ "type": "allowed", "destinationFolder": folder });
        let params = json!({ "downloadBehavior": behaviour });
        self.browser().call("browser.setDownloadBehavior", params);
    }

    /// Waits for the next download to finish.
    #[track_caller]
    pub fn download(&self) -> Download {
        let next = || self.browser().bidi.borrow_mut().next_event(DOWNLOAD_EVENT);
        let ended = self.wait(|| next().ok_or_else(|| "the page downloads nothing".into()));
        assert_eq!(ended["status"], "complete", "the download failed");
        let path = Path::new(ended["filepath"].as_str().expect("the download has a file"));
        let download = Download {
            name: path.file_name().unwrap().to_string_lossy().into(),
            bytes: std::fs::read(path).unwrap(),
        };
        // Otherwise the browser would rename the next file of this name.
        std::fs::remove_file(path).unwrap();
        download
    }
}
