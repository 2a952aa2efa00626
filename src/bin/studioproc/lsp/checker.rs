//! The thread that checks open files and publishes what it finds.

use std::sync::mpsc::{self, Receiver, Sender};

use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Uri};
use studioproc::lang::Named;

use super::document::{Document, Documents, range};
use crate::check::shown::advice;
use crate::console::printable;

/// The URI that changed, and every open file as it stood then.
type Change = (Uri, Documents);

pub struct Checker(Sender<Change>);

impl Checker {
    /// The thread ends when the checker is dropped.
    pub fn start(publish: impl Fn(PublishDiagnosticsParams) + Send + 'static) -> Self {
        let (sender, changes) = mpsc::channel();
        std::thread::spawn(move || work(&changes, publish));
        Self(sender)
    }

    pub fn request(&self, uri: Uri, documents: Documents) {
        // If the thread has gone, requests can still be answered.
        let _ = self.0.send((uri, documents));
    }
}

fn work(changes: &Receiver<Change>, publish: impl Fn(PublishDiagnosticsParams)) {
    // The last is checked first.
    let mut stale: Vec<Uri> = Vec::new();
    let mut documents = Documents::default();
    loop {
        let first = if stale.is_empty() { changes.recv().ok() } else { None };
        for (uri, latest) in first.into_iter().chain(changes.try_iter()) {
            documents = latest;
            // Inside a checkout, one file's counters and signals bear on the others'.
            let related = documents.values().filter(|document| document.mud.is_some()).map(|document| &document.uri);
            for uri in related.chain([&uri]) {
                stale.retain(|other| other != uri);
                stale.push(uri.clone());
            }
        }
        let Some(uri) = stale.pop() else { return };
        let document = documents.get(uri.as_str());
        let diagnostics = document.map(|document| diagnostics(document, &documents)).unwrap_or_default();
        publish(PublishDiagnosticsParams { uri, diagnostics, version: document.map(|document| document.version) });
    }
}

fn diagnostics(document: &Document, documents: &Documents) -> Vec<Diagnostic> {
    let error = Diagnostic {
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some("studioproc".into()),
        ..Diagnostic::default()
    };
    let set = match document.file_set(documents) {
        Ok(set) => set,
        Err(message) => return vec![Diagnostic { message, ..error }],
    };
    document.mud.iter().for_each(|mud| mud.preload());
    let findings = set.check(document.mud.as_deref()).findings;
    let described = findings.iter().map(|finding| {
        let advice = advice(finding).map_or(String::new(), |advice| format!("; {advice}"));
        Diagnostic {
            range: range(finding.line - 1, &finding.text, finding.span.clone()),
            severity: if finding.code.is_error() { error.severity } else { Some(DiagnosticSeverity::WARNING) },
            code: Some(NumberOrString::String(finding.code.word().into())),
            message: printable(format!("{}{advice}", finding.message).as_bytes()),
            ..error.clone()
        }
    });
    described.collect()
}
