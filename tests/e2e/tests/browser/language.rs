//! Language packs.

use lasertank_e2e::Page;

use crate::support::*;

fn open_pack(page: &Page, bytes: &[u8], language: &str) {
    page.open_files(&[("Language.dat", bytes)]);
    page.find("[role=listbox]").wait_for_text(language);
    let place = page
        .rows()
        .iter()
        .position(|row| row.starts_with(language))
        .unwrap();
    page.key("Home");
    (0..place).for_each(|_| page.key("Down"));
    page.key("Enter");
}

fn first_menu(page: &Page) -> String {
    page.find("[role=menuitem]").text()
}

#[test]
fn a_pack_is_decoded_as_its_language_says_and_missing_entries_stay_english() {
    let page = trial(1);
    open_pack(
        &page,
        b"# Part of a pack\r\n00,--,--,&\xc8in\r\n00,00,--,Ne&w <b>\\tF2\r\n",
        "Croatian",
    );
    page.wait_for_eq(|| first_menu(&page), "Čin");
    assert!(page.menu_item(&["Čin", "New <b>"]).is_enabled());
    assert!(page.menu_item(&["Čin", "Skip Level"]).is_enabled());
    page.key("Escape");
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    page.reload();
    page.wait_for_eq(|| first_menu(&page), "Čin");
    page.menu(&["Extras", "Language..."]);
    page.wait_for_rows(&["English (built in)", "Croatian"]);
    page.key("Up");
    page.answer("Language", "Ok");
    page.wait_for_eq(|| first_menu(&page), "Game");
}

#[test]
#[ignore = "needs the corpus"]
fn all_ten_packs_display_correctly() {
    let packs = [
        ("de", "German", "windows-1252"),
        ("es", "Spanish", "windows-1252"),
        ("fr", "French", "windows-1252"),
        ("hr", "Croatian", "windows-1250"),
        ("nl", "Dutch", "windows-1252"),
        ("pt", "Portuguese", "windows-1252"),
        ("sv", "Swedish", "windows-1252"),
        ("zh-Hans", "Chinese (Simplified)", "gbk"),
        ("zh-Hant", "Chinese (Traditional)", "big5"),
        ("en", "English", "ascii"),
    ];
    let page = trial(1);
    for (folder, language, encoding) in packs {
        let bytes = lasertank_corpus::read(format!("corpus/languages/{folder}/Language.dat"));
        let text: String = page.eval(&format!(
            "new TextDecoder('{encoding}').decode(new Uint8Array({bytes:?}))"
        ));
        let entries: Vec<_> = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .collect();
        let entry = |number: usize| entries[number - 1].replacen('&', "", 1).trim().to_owned();

        open_pack(&page, &bytes, language);
        page.wait_for_eq(
            || page.eval::<String>("document.documentElement.lang"),
            folder,
        );
        page.wait_for_eq(|| first_menu(&page), &entry(1)[9..]);
        page.wait_for_text("#level-number", &format!("1{}", entries[103].trim_end()));
        let cut_off = "[...document.querySelectorAll('.panel-buttons button, .heading, .menu-bar')]
            .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.innerText)";
        assert_eq!(page.eval::<Vec<String>>(cut_off), [""; 0], "{language}");
        page.button(&entry(82));
        page.dialog(&entry(156)).wait_for_text(&entry(162));
        page.screenshot(&format!("language-{folder}"));
        page.answer(&entry(156), &entry(157));
    }
}
