//! `studioproc lsp`: the language server.
//!
//! Requests are answered at once, from the few lines around the cursor. Whole
//! files are checked on another thread, which checks only the latest text if several edits are waiting.

mod checker;
mod complete;
mod document;
mod hover;
mod references;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Notification as _,
    PublishDiagnostics,
};
use lsp_types::request::{Completion, Formatting, GotoDefinition, HoverRequest, References, Request as _};
use lsp_types::{
    CompletionOptions, OneOf, ServerCapabilities, TextDocumentPositionParams, TextDocumentSyncKind,
    TextDocumentSyncOptions,
};
use studioproc::area::Checkout;

use checker::Checker;
use document::{Document, Documents};

/// Serve an editor: problems as you type, completion, hover, references and formatting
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

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let trigger_characters = Some(["{", "'", "#"].map(String::from).into());
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions { trigger_characters, ..Default::default() }),
        hover_provider: Some(true.into()),
        references_provider: Some(OneOf::Left(true)),
        definition_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

fn serve(connection: Connection, mud: Option<Checkout>) -> Result<(), String> {
    let capabilities = serde_json::to_value(capabilities()).map_err(|error| error.to_string())?;
    connection.initialize(capabilities).map_err(|error| error.to_string())?;
    let sender = connection.sender.clone();
    let mut server = Server {
        documents: Documents::default(),
        default_root: mud.map(|mud| mud.root().to_owned()),
        checkouts: Vec::new(),
        checker: Checker::start(move |found| {
            drop(sender.send(Notification::new(PublishDiagnostics::METHOD.into(), found).into()))
        }),
    };
    for message in &connection.receiver {
        match message {
            Message::Request(request) => {
                if connection.handle_shutdown(&request).map_err(|error| error.to_string())? {
                    return Ok(());
                }
                connection.sender.send(server.answer(request).into()).map_err(|error| error.to_string())?;
            }
            Message::Notification(notification) => drop(server.note(notification)),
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

/// Reads the parameters of a request of the kind `R`, and sends back what `handler` makes of them.
fn respond<R: lsp_types::request::Request>(request: Request, handler: impl FnOnce(R::Params) -> R::Result) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, handler(params)),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}

fn params_of<N: lsp_types::notification::Notification>(notification: Notification) -> Option<N::Params> {
    notification.extract(N::METHOD).inspect_err(|error| eprintln!("error: {error}")).ok()
}

impl Server {
    fn answer(&self, request: Request) -> Response {
        match &*request.method {
            Completion::METHOD => respond::<Completion>(request, |params| {
                let (document, at) = self.cursor(&params.text_document_position)?;
                Some(complete::complete(document, at).into())
            }),
            HoverRequest::METHOD => respond::<HoverRequest>(request, |params| {
                let (document, at) = self.cursor(&params.text_document_position_params)?;
                hover::hover(document, at)
            }),
            GotoDefinition::METHOD => respond::<GotoDefinition>(request, |params| {
                let (document, at) = self.cursor(&params.text_document_position_params)?;
                hover::definition(document, at).map(Into::into)
            }),
            References::METHOD => respond::<References>(request, |params| {
                let (document, at) = self.cursor(&params.text_document_position)?;
                references::references(document, at, &self.documents)
            }),
            Formatting::METHOD => respond::<Formatting>(request, |params| {
                Some(self.documents.get(params.text_document.uri.as_str())?.indentation())
            }),
            method => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("no method {method}")),
        }
    }

    /// The open file that a request is about, and the cursor's byte in it.
    fn cursor(&self, place: &TextDocumentPositionParams) -> Option<(&Document, usize)> {
        let document = self.documents.get(place.text_document.uri.as_str())?;
        Some((document, document.offset(place.position)))
    }

    fn note(&mut self, notification: Notification) -> Option<()> {
        let uri = match &*notification.method {
            DidOpenTextDocument::METHOD => {
                let document = Document::new(params_of::<DidOpenTextDocument>(notification)?.text_document);
                let uri = document.uri.clone();
                self.documents.insert(uri.as_str().into(), document);
                self.refresh_checkout(uri.as_str());
                uri
            }
            DidChangeTextDocument::METHOD => {
                let params = params_of::<DidChangeTextDocument>(notification)?;
                let document = self.documents.get_mut(params.text_document.uri.as_str())?;
                params.content_changes.iter().for_each(|change| document.edit(change));
                document.version = params.text_document.version;
                params.text_document.uri
            }
            DidSaveTextDocument::METHOD => {
                let uri = params_of::<DidSaveTextDocument>(notification)?.text_document.uri;
                self.refresh_checkout(uri.as_str());
                uri
            }
            DidCloseTextDocument::METHOD => {
                let uri = params_of::<DidCloseTextDocument>(notification)?.text_document.uri;
                self.documents.remove(uri.as_str());
                uri
            }
            _ => return None,
        };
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
