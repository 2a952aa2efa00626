//! The thread that checks open files and publishes what it finds.

use std::sync::mpsc::{self, Receiver, Sender};

use lsp_server::Notification;
use serde_json::{Value, json};
use studioproc::lang::Named;

use super::document::{Document, Documents, range};
use crate::check::shown::{advice, printable};

/// The URI that changed, and every open file as it stood then.
type Change = (String, Documents);

pub struct Checker(Sender<Change>);

impl Checker {
    /// The thread ends when the checker is dropped.
    pub fn start(publish: impl Fn(Notification) + Send + 'static) -> Self {
        let (sender, changes) = mpsc::channel();
        std::thread::spawn(move || work(&changes, publish));
        Self(sender)
    }

    pub fn request(&self, uri: &str, documents: Documents) {
        // If the thread has gone, requests can still be answered.
        let _ = self.0.send((uri.into(), documents));
    }
}

fn work(changes: &Receiver<Change>, publish: impl Fn(Notification)) {
    // The last is checked first.
    let mut stale: Vec<String> = Vec::new();
    let mut documents = Documents::default();
    loop {
        let first = if stale.is_empty() { changes.recv().ok() } else { None };
        for (uri, latest) in first.into_iter().chain(changes.try_iter()) {
            documents = latest;
            // Inside a checkout, one file's counters and signals bear on the others'.
            let related = documents.iter().filter(|(_, document)| document.mud.is_some()).map(|(uri, _)| uri);
            for uri in related.chain([&uri]) {
                stale.retain(|other| other != uri);
                stale.push(uri.clone());
            }
        }
        let Some(uri) = stale.pop() else { return };
        let mut params = json!({ "uri": uri, "diagnostics": [] });
        if let Some(document) = documents.get(&uri) {
            params["diagnostics"] = diagnostics(document, &documents).into();
            document.version.into_iter().for_each(|version| params["version"] = version.into());
        }
        publish(Notification::new("textDocument/publishDiagnostics".into(), params));
    }
}

fn diagnostics(document: &Document, documents: &Documents) -> Vec<Value> {
    let set = match document.file_set(documents) {
        Ok(set) => set,
        Err(message) => {
            return vec![
                json!({ "range": range(0, b"", 0..0), "severity": 1, "source": "studioproc", "message": message }),
            ];
        }
    };
    document.mud.iter().for_each(|mud| mud.preload());
    let findings = set.check(document.mud.as_deref()).findings;
    let described = findings.iter().map(|finding| {
        let advice = advice(finding).map_or(String::new(), |advice| format!("; {advice}"));
        json!({
            "range": range(finding.line - 1, &finding.text, finding.span.clone()),
            "severity": if finding.code.is_error() { 1 } else { 2 },
            "code": finding.code.word(),
            "source": "studioproc",
            "message": printable(format!("{}{advice}", finding.message).as_bytes()),
        })
    });
    described.collect()
}
