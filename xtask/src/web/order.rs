//! Orders a module's functions so that it compresses well.
//!
//! Gzip finds a repeat only within the last 32 kB. So each next function is the one that has most in
//! common with those just before it. That takes a twentieth off an order by name.

use std::collections::{BinaryHeap, HashMap, VecDeque};

use anyhow::Result;
use wasm_encoder::{NameMap, NameSection, Section};
use wasmparser::{Operator, Parser, Payload, TypeRef};

/// How many bytes in a row count as a repeat.
const PHRASE: usize = 6;
/// A phrase that is in more functions than this is at hand anywhere.
const COMMON: usize = 300;
/// How far back a phrase counts, in bytes.
const WINDOW: usize = 28_000;
/// A call to a function below this index is a byte shorter.
const SHORT_CALLS: usize = 128;

/// Appends names to a module that has none, whose alphabetical order is the good one.
pub(super) fn name_in_order(module: &mut Vec<u8>) -> Result<()> {
    let (mut imports, mut bodies, mut calls) = (0, Vec::new(), HashMap::<usize, usize>::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => {
                for operator in body.get_operators_reader()? {
                    if let Operator::Call { function_index } = operator? {
                        *calls.entry(function_index as usize).or_default() += 1;
                    }
                }
                bodies.push(body.as_bytes());
            }
            _ => {}
        }
    }
    let mut most_called = Vec::from_iter(0..bodies.len());
    most_called.sort_by_key(|body| std::cmp::Reverse(calls.get(&(imports + body))));
    most_called.truncate(SHORT_CALLS.saturating_sub(imports));

    let mut names = NameMap::new();
    (0..imports).for_each(|import| names.append(import as u32, &format!("a{import:06}")));
    for (body, rank) in ranks(&bodies, most_called).into_iter().enumerate() {
        names.append((imports + body) as u32, &format!("b{rank:06}"));
    }
    let mut section = NameSection::new();
    section.functions(&names);
    section.append_to(module);
    Ok(())
}

/// The place of each body, in an order that starts with `first`.
fn ranks(bodies: &[&[u8]], first: Vec<usize>) -> Vec<usize> {
    let (phrases, users) = shared_phrases(bodies);
    // For each phrase, how many bodies in the window have it; for each body, the worth of its own there.
    let (mut at_hand, mut shared) = (vec![0_u32; users.len()], vec![0_usize; bodies.len()]);
    // A rare phrase will have few other chances.
    let worth = |phrase: usize| 1 + 1024 / (users[phrase].len() + 1);
    let score = |shared: &[usize], body: usize| (shared[body] << 12) / (bodies[body].len() + 300);
    let (mut ranks, mut first, mut rest) =
        (vec![None; bodies.len()], first.into_iter(), 0..bodies.len());
    let (mut best, mut window, mut bytes) =
        (BinaryHeap::<(usize, usize)>::new(), VecDeque::new(), 0);

    for rank in 0..bodies.len() {
        let mut next = first.next();
        while next.is_none()
            && let Some((was, body)) = best.pop()
        {
            match score(&shared, body) {
                now if now == 0 || ranks[body].is_some() => {}
                now if now >= was => next = Some(body),
                now => best.push((now, body)),
            }
        }
        let next = next.or_else(|| rest.find(|&body| ranks[body].is_none()));
        let next = next.expect("a body is left for each rank");
        ranks[next] = Some(rank);
        window.push_back(next);
        bytes += bodies[next].len();

        let mut raised = Vec::new();
        for &phrase in &phrases[next] {
            at_hand[phrase] += 1;
            if at_hand[phrase] == 1 {
                users[phrase].iter().for_each(|&user| shared[user] += worth(phrase));
                raised.extend(users[phrase].iter().filter(|&&user| ranks[user].is_none()));
            }
        }
        while bytes > WINDOW
            && window.len() > 1
            && let Some(old) = window.pop_front()
        {
            bytes -= bodies[old].len();
            for &phrase in &phrases[old] {
                at_hand[phrase] -= 1;
                if at_hand[phrase] == 0 {
                    users[phrase].iter().for_each(|&user| shared[user] -= worth(phrase));
                }
            }
        }
        raised.sort_unstable();
        raised.dedup();
        best.extend(raised.into_iter().map(|body| (score(&shared, body), body)));
    }
    ranks.into_iter().flatten().collect()
}

/// The phrases of each body that some others have too, and the bodies of each such phrase.
fn shared_phrases(bodies: &[&[u8]]) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    let mut users = HashMap::<&[u8], Vec<usize>>::new();
    for (body, bytes) in bodies.iter().enumerate() {
        for phrase in bytes.windows(PHRASE) {
            let users = users.entry(phrase).or_default();
            if users.last() != Some(&body) {
                users.push(body);
            }
        }
    }
    let users = Vec::from_iter(users.into_values().filter(|it| (2..=COMMON).contains(&it.len())));
    let mut phrases = vec![Vec::new(); bodies.len()];
    for (phrase, users) in users.iter().enumerate() {
        users.iter().for_each(|&body| phrases[body].push(phrase));
    }
    (phrases, users)
}
