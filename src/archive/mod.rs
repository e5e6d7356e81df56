//! ZIP files: unpacking the community's, and making and reading backups.
//!
//! All of this runs in a worker, whose code is downloaded when it is first needed. The page
//! uses only the messages.

mod backup;
pub(crate) mod messages;
#[cfg(any(test, feature = "fuzzing"))]
pub mod properties;
#[cfg(test)]
mod tests;
mod unpack;

use js_sys::{Array, Uint8Array};
use lasertank_shell::files::UNREADABLE;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, File, FileReaderSync};

use crate::store::encode;
use messages::Unpacked;

/// Answers the page. A `Blob` is unpacked into an encoded summary followed by a `File` for each
/// entry. An array of the store's keys and values, in turn, is packed into one or more `Blob`s.
pub fn answer(request: JsValue) -> JsValue {
    match request.dyn_into::<Blob>() {
        Ok(zip) => unpack_blob(&zip).into(),
        Err(records) => pack_records(&records.unchecked_into()).into(),
    }
}

/// Bytes outside the wasm's own memory, which never shrinks.
fn file(name: &str, bytes: &[u8]) -> JsValue {
    let parts = Array::of1(&Uint8Array::from(bytes));
    File::new_with_u8_array_sequence(&parts, name)
        .expect("any bytes make a file")
        .into()
}

fn unpack_blob(zip: &Blob) -> Array {
    let reply = Array::of1(&JsValue::NULL);
    let unpacked = match FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(zip)) {
        Ok(bytes) => unpack::unpack(&Uint8Array::new(&bytes).to_vec(), &mut |path, bytes| {
            _ = reply.push(&file(path, bytes))
        }),
        Err(_) => Unpacked::Refused(UNREADABLE.into()),
    };
    reply.set(0, Uint8Array::from(&encode(&unpacked)[..]).into());
    reply
}

fn pack_records(keys_and_values: &Array) -> Array {
    let record = |pair: &[JsValue]| {
        Some((
            pair[0].as_string()?,
            pair[1].dyn_ref::<Uint8Array>()?.to_vec(),
        ))
    };
    let records = keys_and_values
        .to_vec()
        .chunks_exact(2)
        .filter_map(record)
        .collect();
    backup::pack(&records, backup::PART_LIMITS)
        .iter()
        .map(|zip| file("", zip))
        .collect()
}
