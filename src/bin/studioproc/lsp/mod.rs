//! `studioproc lsp`: the language server.
//!
//! Requests are answered at once, from the few lines around the cursor. Whole
//! files are checked on another thread, which skips the edits that it is late for.

mod checker;
mod complete;
mod document;
mod hover;
mod references;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use studioproc::area::Checkout;

use checker::Checker;
use document::{Document, Documents};

/// Serve an editor: problems as you type, completion, hover and references
#[derive(clap::Args)]
#[command(after_help = "\
An editor starts this itself, and talks to it through standard input and output.

Examples:
  studioproc lsp                  each file is checked against the checkout that holds it
  studioproc lsp --mud ~/duris    for files that are kept elsewhere")]
pub struct Args {
    /// The MUD's checkout, for files that are not inside one
    #[arg(long, value_name = "FOLDER", value_hint = clap::ValueHint::DirPath)]
    mud: Option<PathBuf>,
    /// Some editors pass this; it is the only transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(args: Args) -> ExitCode {
    let served = args.mud.map(|folder| Checkout::open(&folder)).transpose().and_then(|mud| {
        let (connection, threads) = Connection::stdio();
        serve(connection, mud)?;
        threads.join().map_err(|error| error.to_string())
    });
    served.map_or_else(
        |message| {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn serve(connection: Connection, mud: Option<Checkout>) -> Result<(), String> {
    let capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "completionProvider": { "triggerCharacters": ["{", "'", "#"] },
        "hoverProvider": true,
        "referencesProvider": true,
        "definitionProvider": true,
    });
    connection.initialize(capabilities).map_err(|error| error.to_string())?;
    let sender = connection.sender.clone();
    let mut server = Server {
        documents: Documents::default(),
        default_root: mud.map(|mud| mud.root().to_owned()),
        checkouts: Vec::new(),
        checker: Checker::start(move |notification| drop(sender.send(notification.into()))),
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) => {
                if connection.handle_shutdown(&request).map_err(|error| error.to_string())? {
                    return Ok(());
                }
                connection.sender.send(server.answer(request).into()).map_err(|error| error.to_string())?;
            }
            Message::Notification(notification) => drop(server.note(&notification)),
            Message::Response(_) => {}
        }
    }
    Err("the editor left without a shutdown request".into())
}

struct Server {
    documents: Documents,
    default_root: Option<PathBuf>,
    /// Each with the time of its last change before it was read.
    checkouts: Vec<(Arc<Checkout>, Option<std::time::SystemTime>)>,
    checker: Checker,
}

impl Server {
    fn answer(&self, request: Request) -> Response {
        let handler: fn(&Document, usize, &Documents) -> Option<Value> = match &*request.method {
            "textDocument/completion" => |document, at, _| complete::complete(document, at),
            "textDocument/hover" => |document, at, _| hover::hover(document, at),
            "textDocument/definition" => |document, at, _| hover::definition(document, at),
            "textDocument/references" => references::references,
            method => {
                return Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("no method {method}"));
            }
        };
        let document = request.params["textDocument"]["uri"].as_str().and_then(|uri| self.documents.get(uri));
        let result = document
            .and_then(|document| handler(document, document.offset(&request.params["position"])?, &self.documents));
        Response::new_ok(request.id, result)
    }

    fn note(&mut self, notification: &Notification) -> Option<()> {
        let about = &notification.params["textDocument"];
        let uri = about["uri"].as_str()?;
        match &*notification.method {
            "textDocument/didOpen" => {
                let document = Document::new(uri, about["text"].as_str()?, about["version"].as_i64());
                self.documents.insert(uri.into(), document);
                self.refresh_checkout(uri);
            }
            "textDocument/didChange" => {
                let document = self.documents.get_mut(uri)?;
                notification.params["contentChanges"].as_array()?.iter().for_each(|change| document.edit(change));
                document.version = about["version"].as_i64();
            }
            "textDocument/didSave" => drop(self.refresh_checkout(uri)),
            "textDocument/didClose" => drop(self.documents.remove(uri)),
            _ => return None,
        }
        self.checker.request(uri, self.documents.clone());
        Some(())
    }

    /// Finds the document's checkout, and reads it again if its areas have changed.
    fn refresh_checkout(&mut self, uri: &str) -> Option<()> {
        let path = &self.documents.get(uri)?.path;
        let root = Checkout::root_of(path).filter(|_| path.is_absolute()).or_else(|| self.default_root.clone())?;
        let fresh = Checkout::open(&root).ok()?.without_descriptions();
        let changed = fresh.last_change();
        let trigger_files = |mud: &Checkout| mud.areas().iter().map(|area| area.triggers.clone()).collect::<Vec<_>>();
        self.checkouts.retain(|(mud, time)| {
            mud.root() != root || *time == changed && trigger_files(mud) == trigger_files(&fresh)
        });
        if !self.checkouts.iter().any(|(mud, _)| mud.root() == root) {
            self.checkouts.push((Arc::new(fresh), changed));
        }
        let (mud, _) = self.checkouts.iter().find(|(mud, _)| mud.root() == root)?;
        for (name, document) in &mut self.documents {
            if name == uri || document.mud.as_ref().is_some_and(|old| old.root() == root) {
                document.mud = Some(mud.clone());
            }
        }
        Some(())
    }
}
