//! Changes to the module that wasm-bindgen has made.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use walrus::ir::{Value, Visitor, dfs_in_order};
use walrus::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExportItem, FunctionId, FunctionKind, Module,
};

use super::needs::reachable;
use crate::wasm::{change_data, constant};

/// Bytes, and the address at which they belong.
pub struct Run {
    address: u32,
    bytes: Vec<u8>,
}

/// The names of the functions that the start cannot reach.
pub fn functions_that_can_wait(module: &Module, spare_slots: &BTreeSet<u32>) -> Vec<String> {
    let needed = reachable(roots(module, spare_slots), |&id| callees(module, id));
    let spare = (module.funcs.iter_local()).filter(|(id, _)| !needed.contains(id));
    Vec::from_iter(spare.filter_map(|(id, _)| module.funcs.get(id).name.clone()))
}

fn roots(module: &Module, spare_slots: &BTreeSet<u32>) -> Vec<FunctionId> {
    let mut roots = Vec::from_iter(module.start);
    for export in module.exports.iter() {
        if let ExportItem::Function(id) = export.item {
            roots.push(id);
        }
    }
    for element in module.elements.iter() {
        if let ElementItems::Functions(functions) = &element.items
            && let ElementKind::Active { offset, .. } = &element.kind
        {
            let slots = constant(offset).expect("the linker places the table")..;
            let needed = slots
                .zip(functions)
                .filter(|(slot, _)| !spare_slots.contains(slot));
            roots.extend(needed.map(|(_, id)| id));
        }
    }
    roots
}

fn callees(module: &Module, id: FunctionId) -> Vec<FunctionId> {
    struct Callees(Vec<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, id: &FunctionId) {
            self.0.push(*id);
        }
    }
    let mut callees = Callees(Vec::new());
    if let FunctionKind::Local(function) = &module.funcs.get(id).kind {
        dfs_in_order(&mut callees, function, function.entry_block());
    }
    callees.0
}

/// Takes the data at those addresses out of a module. It leaves zeros, which cost next to nothing.
pub fn take_data(module: &mut Module, addresses: &BTreeSet<u32>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    change_data(module, |start, bytes| {
        let bytes = (start..).zip(bytes);
        for (address, byte) in bytes.filter(|(address, _)| addresses.contains(address)) {
            let byte = std::mem::take(byte);
            match runs.last_mut() {
                Some(run) if run.address + run.bytes.len() as u32 == address => {
                    run.bytes.push(byte)
                }
                _ => runs.push(Run {
                    address,
                    bytes: vec![byte],
                }),
            }
        }
    });
    runs
}

/// Has a module write those bytes into its memory when it is instantiated.
pub fn add_data(module: &mut Module, runs: Vec<Run>) -> Result<()> {
    let memory = module.memories.iter().next().context("no memory")?.id();
    for Run { address, bytes } in runs {
        let offset = ConstExpr::Value(Value::I32(address as i32));
        module.data.add(DataKind::Active { memory, offset }, bytes);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_memory(runs: Vec<Run>) -> Module {
        let mut module = Module::default();
        module.memories.add_local(false, false, 1, None, None);
        add_data(&mut module, runs).unwrap();
        module
    }

    fn segments(module: &Module) -> Vec<(Option<u32>, &[u8])> {
        let segments = module.data.iter().map(|segment| match &segment.kind {
            DataKind::Active { offset, .. } => (constant(offset), &segment.value[..]),
            DataKind::Passive => (None, &segment.value[..]),
        });
        segments.collect()
    }

    #[test]
    fn moved_data_keeps_its_addresses_and_leaves_the_rest_alone() {
        let mut first = with_memory(vec![Run {
            address: 100,
            bytes: b"abcdef".into(),
        }]);
        let second = with_memory(take_data(&mut first, &[7, 101, 102, 105].into()));
        assert_eq!(segments(&first), [(Some(100), &b"a\0\0de\0"[..])]);
        assert_eq!(
            segments(&second),
            [(Some(101), &b"bc"[..]), (Some(105), b"f")]
        );
    }
}
