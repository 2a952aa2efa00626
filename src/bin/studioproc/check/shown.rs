//! The two forms of the report.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::json;
use studioproc::lang::lints::Finding;
use studioproc::lang::{Named, limits};

use super::Outcome;
use crate::console::{count, printable};

/// The finding's line made printable, and its span in that.
fn quote(finding: &Finding) -> (String, Range<usize>) {
    let Range { start, end } = finding.span;
    let [before, inside, after] =
        [0..start, start..end, end..finding.text.len()].map(|at| printable(&finding.text[at]));
    (format!("{before}{inside}{after}"), before.len()..before.len() + inside.len())
}

/// The nearest valid word, or other advice.
pub fn advice(finding: &Finding) -> Option<String> {
    let suggestion = finding.suggestion.as_ref().map(|word| {
        let quote = if word.starts_with(['\'', '"']) { "" } else { "'" };
        format!("did you mean {quote}{word}{quote}?")
    });
    suggestion.or_else(|| finding.help.clone())
}

impl Outcome {
    fn omitted(&self) -> usize {
        self.report.errors + self.report.warnings - self.report.findings.len()
    }
}

pub fn for_people(outcome: &Outcome, colour: bool) -> String {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let report = &outcome.report;
    let mut text = String::new();
    for finding in &report.findings {
        let (line, span) = quote(finding);
        let message = printable(finding.message.as_bytes());
        let title = if finding.code.is_error() {
            Level::ERROR.primary_title(message)
        } else {
            Level::WARNING.primary_title(message).id(finding.code.word())
        };
        // The blank gives the mark for a missing word a place to stand.
        let snippet = Snippet::source(if span.start == line.len() { line + " " } else { line })
            .line_start(finding.line as usize)
            .path(printable(outcome.names[finding.file].as_bytes()))
            .annotation(AnnotationKind::Primary.span(span));
        let advice = advice(finding).map(|advice| Level::HELP.message(printable(advice.as_bytes())));
        text += &renderer.render(&[title.element(snippet).elements(advice)]);
        text += "\n\n";
    }
    if outcome.omitted() > 0 {
        text += &format!("note: {} more not shown; the limit is {}\n", outcome.omitted(), limits::DIAGNOSTICS);
    }
    for note in &outcome.notes {
        text += &format!("note: {note}\n");
    }
    let verdict = match (report.errors, report.warnings) {
        (0, 0) => "no problems".into(),
        (errors, 0) => count(errors, "error"),
        (0, warnings) => count(warnings, "warning"),
        (errors, warnings) => format!("{} and {}", count(errors, "error"), count(warnings, "warning")),
    };
    let (records, triggers) = (count(report.records, "record"), count(report.triggers, "trigger"));
    text + &format!("Checked {}: {verdict}. Would load {records} with {triggers}.\n", count(outcome.checked, "file"))
}

pub fn as_json(outcome: &Outcome) -> String {
    let report = &outcome.report;
    let diagnostics = report.findings.iter().map(|finding| {
        let (line, span) = quote(finding);
        let column = |at: usize| line[..at].chars().count() + 1;
        json!({
            "file": outcome.names[finding.file],
            "line": finding.line,
            "column": column(span.start),
            "end_column": column(span.end),
            "severity": if finding.code.is_error() { "error" } else { "warning" },
            "code": finding.code.word(),
            "message": printable(finding.message.as_bytes()),
            "suggestion": finding.suggestion,
            "help": finding.help,
            "source": line,
        })
    });
    let whole = json!({
        "diagnostics": diagnostics.collect::<Vec<_>>(),
        "errors": report.errors,
        "warnings": report.warnings,
        "omitted": outcome.omitted(),
        "files": outcome.checked,
        "records": report.records,
        "triggers": report.triggers,
        "mud": outcome.mud.as_ref().map(|root| root.to_string_lossy()),
        "notes": outcome.notes,
    });
    format!("{whole:#}\n")
}
