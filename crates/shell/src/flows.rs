//! Running a page's flows one after another, so that no two interleave their dialogs.

use std::rc::Rc;

use lasertank_store::turns::Turns;
use wasm_bindgen_futures::spawn_local;

thread_local! {
    static TURNS: Rc<Turns> = Rc::default();
}

/// Runs a flow once the earlier ones are done.
pub fn run(flow: impl Future<Output = ()> + 'static) {
    let turns = TURNS.with(Rc::clone);
    spawn_local(async move {
        let _turn = turns.wait().await;
        flow.await;
    });
}
