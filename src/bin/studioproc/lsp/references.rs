//! Every mention of a counter, signal, activity or vnum, in all the files that load together.

use lsp_types::Location;
use studioproc::lang::{Subject, lines, parse_with};

use super::document::{Document, Documents, range, uri_of};

pub fn references(document: &Document, at: usize, documents: &Documents) -> Option<Vec<Location>> {
    let subject = document.line_at(at).mention()?.subject;
    if let Subject::Keyword(..) = subject {
        return None;
    }
    let mut places = Vec::new();
    for file in document.file_set(documents).ok()?.files {
        let open = documents.values().find(|open| open.path == file.path);
        let uri = open.map(|open| open.uri.clone()).or_else(|| uri_of(&file.path))?;
        let mut lines = lines(&file.text).peekable();
        parse_with(&file.text, document.vocabulary(), &mut |mention| {
            if mention.subject == subject {
                while lines.next_if(|line| line.number < mention.line).is_some() {}
                let place = lines.peek().map(|line| range(line.number - 1, line.raw, mention.span));
                places.extend(place.map(|range| Location::new(uri.clone(), range)));
            }
        });
    }
    Some(places)
}
