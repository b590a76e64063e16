//! Swaps `libm`'s routines for the instructions that wasm has for them.
//!
//! On stable Rust `libm` works these out in software. Each has one right answer, so no bit changes.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use wasm_encoder::{CodeSection, Function, Instruction, Module, RawSection};
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

/// The routine, its count of arguments, and the instruction.
const ROUTINES: [(&str, u32, Instruction<'_>); 6] = [
    ("libm::math::sqrt::sqrtf::", 1, Instruction::F32Sqrt),
    ("libm::math::sqrt::sqrt::", 1, Instruction::F64Sqrt),
    ("libm::math::copysign::copysignf::", 2, Instruction::F32Copysign),
    ("libm::math::floor::floorf::", 1, Instruction::F32Floor),
    ("libm::math::ceil::ceilf::", 1, Instruction::F32Ceil),
    ("libm::math::trunc::truncf::", 1, Instruction::F32Trunc),
];

/// `module` must still have its names.
pub(super) fn substitute(module: &[u8]) -> Result<Vec<u8>> {
    let payloads = Parser::new(0).parse_all(module).collect::<Result<Vec<_>, _>>()?;
    let bodies = new_bodies(&payloads)?;
    ensure!(!bodies.is_empty(), "the module names none of libm's routines");

    let (mut result, mut code) = (Module::new(), CodeSection::new());
    let (mut imports, mut count) = (0, 0);
    for payload in &payloads {
        if let Payload::ImportSection(section) = payload {
            for import in section.clone().into_imports() {
                imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
            }
        }
        if let Payload::CodeSectionStart { count: all, .. } = payload {
            count = *all;
        } else if let Payload::CodeSectionEntry(body) = payload {
            match bodies.get(&(imports + code.len())) {
                Some(function) => code.function(function),
                None => code.raw(body.as_bytes()),
            };
            if code.len() == count {
                result.section(&code);
            }
        } else if let Some((id, range)) = payload.as_section() {
            result.section(&RawSection { id, data: &module[range] });
        }
    }
    Ok(result.finish())
}

/// By the index of the function.
fn new_bodies(payloads: &[Payload<'_>]) -> Result<HashMap<u32, Function>> {
    let mut bodies = HashMap::new();
    for payload in payloads {
        let Payload::CustomSection(section) = payload else { continue };
        let KnownCustom::Name(names) = section.as_known() else { continue };
        for names in names {
            let Name::Function(names) = names? else { continue };
            for naming in names {
                let naming = naming?;
                let routine = ROUTINES.iter().find(|routine| naming.name.starts_with(routine.0));
                let Some((_, arguments, instruction)) = routine else { continue };
                let mut function = Function::new([]);
                for argument in 0..*arguments {
                    function.instruction(&Instruction::LocalGet(argument));
                }
                function.instruction(instruction).instruction(&Instruction::End);
                bodies.insert(naming.index, function);
            }
        }
    }
    Ok(bodies)
}
