//! Mutating JSON one value at a time. Changes to its bytes seldom get past the syntax.

use libfuzzer_sys::fuzzer_mutate;
use serde_json::Value;

const EDGES: [f64; 8] = [
    0.0,
    -1.0,
    0.001,
    0.999,
    255.0,
    65_535.0,
    4_294_967_295.0,
    1e30,
];

/// A mutator for `fuzz_mutator!`. It leaves one turn in four, and all but JSON, to libFuzzer.
pub fn mutate_json(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    if random.u8(..4) > 0
        && let Ok(mut json) = serde_json::from_slice(&data[..size])
    {
        mutate(&mut json, &mut random);
        let text = json.to_string();
        if text.len() <= max_size {
            data[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}

fn mutate(value: &mut Value, random: &mut fastrand::Rng) {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let place = random.usize(..items.len());
            match random.u8(..8) {
                0 => _ = items.remove(place),
                1 => items.push(items[place].clone()),
                _ => mutate(&mut items[place], random),
            }
        }
        Value::Object(fields) => {
            if let Some(field) = random.choice(fields.values_mut()) {
                mutate(field, random);
            }
        }
        Value::String(text) => *text = mutated(text),
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) if random.bool() => {
            *value = mutated(&number.to_string()).parse().unwrap_or_default();
        }
        // Through text, so that a whole number is written as one.
        _ => {
            *value = EDGES[random.usize(..EDGES.len())]
                .to_string()
                .parse()
                .unwrap()
        }
    }
}

fn mutated(text: &str) -> String {
    let mut bytes = [text.as_bytes(), &[0; 16]].concat();
    let room = bytes.len();
    let size = fuzzer_mutate(&mut bytes, text.len(), room);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}
