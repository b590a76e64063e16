//! All results of `check`, as a table, Markdown or JSON.

use serde::Serialize;

use super::agreement::Agreement;
use super::matrix::Matrix;
use super::output;
use crate::{Result, Verdict};

/// A part is absent if the call chose nothing of it.
pub(super) struct Report {
    pub(super) matrix: Option<Matrix>,
    pub(super) agreement: Option<Agreement>,
}

impl Report {
    fn verdicts(&self) -> impl Iterator<Item = &Verdict> {
        self.matrix.iter().flat_map(Matrix::verdicts)
    }

    /// How many cells of the matrix, and families, failed or crashed.
    pub(super) fn failures(&self) -> usize {
        let findings = self.agreement.iter().flat_map(Agreement::findings);
        let outcomes = self.verdicts().map(|verdict| verdict.outcome);
        let outcomes = outcomes.chain(findings.map(|finding| finding.outcome));
        outcomes.filter(|outcome| !outcome.is_expected()).count()
    }

    /// Failures and totals come last, where a terminal leaves them in view.
    pub(super) fn table(&self, verbose: bool) -> String {
        let (matrix, agreement) = (self.matrix.as_ref(), self.agreement.as_ref());
        let tables = [matrix.map(Matrix::table), agreement.map(Agreement::table)];
        let mut text = Vec::from_iter(tables.into_iter().flatten()).join("\n");
        text.extend(matrix.map(|matrix| matrix.notes(verbose)));
        text.extend(agreement.map(|agreement| agreement.notes(verbose)));
        text
    }

    pub(super) fn markdown(&self) -> String {
        let mut text = "# Conformance\n".to_owned();
        text.extend(self.matrix.iter().map(|matrix| format!("\n{}", matrix.markdown())));
        text.extend(self.agreement.iter().map(|agreement| format!("\n{}", agreement.markdown())));
        text
    }

    pub(super) fn json(&self) -> Result<String> {
        #[derive(Serialize)]
        struct Json<'a> {
            results: Vec<&'a Verdict>,
            #[serde(skip_serializing_if = "Option::is_none")]
            agreement: Option<&'a Agreement>,
        }
        let (results, agreement) = (self.verdicts().collect(), self.agreement.as_ref());
        output::json(&Json { results, agreement })
    }
}
