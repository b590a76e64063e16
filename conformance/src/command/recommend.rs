//! The sentence with which `anyphys compare` opens.

use super::compare::Column;

/// Times within this ratio count as alike, since they move that much between runs.
const ALIKE: f64 = 1.15;

/// Names the engine that loses least of the scene, then approximates least, then is fastest.
pub(super) fn verdict(columns: &[Column]) -> String {
    let mut ranked = Vec::from_iter(columns.iter().filter(|column| column.ran));
    let faults = |column: &Column| (column.mishaps, column.lacking.len());
    let time = |column: &Column| column.step_ms.iter().sum::<f64>();
    ranked.sort_by(|a, b| faults(a).cmp(&faults(b)).then(time(a).total_cmp(&time(b))));
    let [best, others @ ..] = &ranked[..] else {
        return "No engine here can hold this scene.".to_owned();
    };
    let why = match others.first() {
        None if columns.len() == 1 => "it is the only engine that was compared".to_owned(),
        None => "only it can hold the scene".to_owned(),
        Some(next) if best.mishaps < next.mishaps => {
            "it loses the fewest bodies and contacts".to_owned()
        }
        Some(next) if best.lacking.len() < next.lacking.len() => {
            let has = |name: &&str| best.lacking.iter().all(|lack| lack.capability.name() != *name);
            let names = next.lacking.iter().map(|lack| lack.capability.name()).filter(has);
            let names = Vec::from_iter(names).join(" and ").replace('_', " ");
            format!("it has {names}, which {} must approximate", next.engine)
        }
        Some(next) if time(next) > ALIKE * time(best) => format!(
            "no engine holds the scene better, and it steps {:.1} times as fast as {}",
            time(next) / time(best),
            next.engine
        ),
        Some(next) => {
            format!("no engine holds the scene better, though {} is about as fast", next.engine)
        }
    };
    format!("Try {} first: {why}.", best.engine)
}

#[cfg(test)]
mod tests {
    use anyphys::Capability;

    use super::*;
    use crate::command::compare::Lack;

    fn ran(engine: &'static str, milliseconds: f64) -> Column {
        Column { engine, ran: true, step_ms: vec![milliseconds], ..Column::default() }
    }

    #[test]
    fn keeping_the_scene_comes_before_having_its_features_and_that_before_speed() {
        let lacking = vec![Lack { capability: Capability::DynamicMeshes, note: "" }];
        let mut columns =
            vec![Column { mishaps: 1, ..ran("a", 1.0) }, Column { lacking, ..ran("b", 2.0) }];
        assert_eq!(verdict(&columns), "Try b first: it loses the fewest bodies and contacts.");
        columns.push(ran("c", 8.0));
        assert_eq!(
            verdict(&columns),
            "Try c first: it has dynamic meshes, which b must approximate."
        );
        columns.push(ran("d", 4.0));
        assert!(
            verdict(&columns).starts_with("Try d first")
                && verdict(&columns).contains("2.0 times as fast as c")
        );
        columns.push(ran("e", 4.2));
        assert!(verdict(&columns).ends_with("though e is about as fast."));
    }

    #[test]
    fn an_engine_that_cannot_hold_the_scene_is_never_named() {
        let refuses = || Column { engine: "a", ..Column::default() };
        assert_eq!(verdict(&[refuses()]), "No engine here can hold this scene.");
        assert_eq!(
            verdict(&[refuses(), ran("b", 9.0)]),
            "Try b first: only it can hold the scene."
        );
    }
}
