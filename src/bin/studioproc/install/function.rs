//! A function's body as a tree of statements, so that a line is only ever added
//! between two statements of a block.

use std::ops::Range;

use super::pattern::{self, Match, Names};
use super::source::{Definition, Source};

#[derive(Debug, PartialEq, Clone, Copy)]
pub enum Kind {
    Block,
    If,
    Loop,
    /// `switch` and `try`.
    Compound,
    Label,
    Simple,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: Kind,
    pub tokens: Range<usize>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

/// Statements are named by their index. The body is the first.
pub const BODY: usize = 0;

pub struct Function<'a> {
    pub source: &'a Source,
    /// `$1`, `$2` and so on.
    pub parameters: Names,
    pub is_void: bool,
    pub statements: Vec<Statement>,
}

impl<'a> Function<'a> {
    pub fn parse(source: &'a Source, definition: &Definition) -> Self {
        let mut parameters = Names::new();
        let (mut at, mut number) = (definition.name + 2, 1);
        while at < definition.body.start {
            if matches!(source.word(at), "," | ")") {
                // An unnamed parameter is its type alone.
                if source.is_name(at - 1) && !matches!(source.word(at - 2), "," | "(") {
                    parameters.insert(format!("${number}"), source.word(at - 1).to_owned());
                }
                number += 1;
            }
            at = source.past_brackets(at);
        }
        let is_void = source.word(definition.name.wrapping_sub(1)) == "void";
        let mut function = Self { source, parameters, is_void, statements: Vec::new() };
        function.statement(definition.body.start, definition.body.end, None);
        function
    }

    /// Parses one statement and returns the token after it.
    fn statement(&mut self, start: usize, limit: usize, parent: Option<usize>) -> usize {
        let source = self.source;
        let id = self.statements.len();
        self.statements.push(Statement { kind: Kind::Simple, tokens: start..start, parent, children: Vec::new() });
        if let Some(parent) = parent {
            self.statements[parent].children.push(id);
        }
        let past = |mut at: usize, end: &str| {
            while at < limit && source.word(at) != end {
                at = source.past_brackets(at);
            }
            at + 1
        };
        let head_end = source.past_brackets(start + 1);
        let (kind, end) = match source.word(start) {
            _ if start >= limit => (Kind::Simple, limit),
            "{" => {
                let close = source.past_brackets(start) - 1;
                let mut at = start + 1;
                while at < close {
                    at = self.statement(at, close, Some(id));
                }
                (Kind::Block, close + 1)
            }
            "if" => {
                let head_end =
                    if source.word(start + 1) == "constexpr" { source.past_brackets(start + 2) } else { head_end };
                let end = self.statement(head_end, limit, Some(id));
                (Kind::If, if source.word(end) == "else" { self.statement(end + 1, limit, Some(id)) } else { end })
            }
            "for" | "while" => (Kind::Loop, self.statement(head_end, limit, Some(id))),
            "do" => (Kind::Loop, past(self.statement(start + 1, limit, Some(id)), ";")),
            "switch" => (Kind::Compound, self.statement(head_end, limit, Some(id))),
            "try" => {
                let mut end = self.statement(start + 1, limit, Some(id));
                while source.word(end) == "catch" {
                    end = self.statement(source.past_brackets(end + 1), limit, Some(id));
                }
                (Kind::Compound, end)
            }
            "case" => (Kind::Label, past(start, ":")),
            "return" => (Kind::Simple, past(start, ";")),
            _ if source.is_name(start) && source.word(start + 1) == ":" => (Kind::Label, start + 2),
            // A macro that heads a loop, such as LOOP_THRU_PEOPLE.
            _ if source.is_name(start)
                && source.word(start + 1) == "("
                && (source.word(head_end) == "{" || source.is_name(head_end)) =>
            {
                (Kind::Loop, self.statement(head_end, limit, Some(id)))
            }
            _ => (Kind::Simple, past(start, ";")),
        };
        self.statements[id].kind = kind;
        self.statements[id].tokens.end = end.min(limit);
        end.min(limit)
    }

    pub fn tokens(&self, id: usize) -> Range<usize> {
        self.statements[id].tokens.clone()
    }

    /// Where its body is in the text.
    pub fn span(&self) -> Range<usize> {
        let (tokens, body) = (&self.source.code.tokens, self.tokens(BODY));
        tokens[body.start].span.start..tokens[body.end - 1].span.end
    }

    pub fn kind(&self, id: usize) -> Kind {
        self.statements[id].kind
    }

    pub fn find<'s>(&'s self, id: usize, pattern: &'s str, known: &'s Names) -> impl Iterator<Item = Match> + 's {
        pattern::find(self.source, self.tokens(id), pattern, known)
    }

    /// The statement and those around it, innermost first.
    pub fn ancestry(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |&id| self.statements[id].parent)
    }

    /// The statements that hold `token` and stand directly in a block, innermost first.
    pub fn around(&self, token: usize) -> impl Iterator<Item = usize> {
        self.ancestry(self.innermost(token)).filter(|&id| self.is_in_block(id))
    }

    pub fn innermost(&self, token: usize) -> usize {
        self.statements.iter().rposition(|statement| statement.tokens.contains(&token)).unwrap_or(BODY)
    }

    /// False for the unbraced body of an `if`, an `else` or a loop.
    pub fn is_in_block(&self, id: usize) -> bool {
        self.statements[id].parent.is_some_and(|parent| self.kind(parent) == Kind::Block)
    }

    pub fn enclosing_loop(&self, id: usize) -> Option<usize> {
        self.ancestry(id).skip(1).find(|&id| self.kind(id) == Kind::Loop)
    }

    /// The statements before this one in its block, nearest first.
    pub fn earlier(&self, id: usize) -> impl Iterator<Item = usize> {
        let siblings = self.statements[id]
            .parent
            .filter(|_| self.is_in_block(id))
            .map_or(&[][..], |parent| &self.statements[parent].children);
        siblings.iter().copied().rev().filter(move |&sibling| sibling < id)
    }

    /// Whether the tokens may change a variable that `code` reads.
    pub fn writes(&self, mut tokens: Range<usize>, code: &str) -> bool {
        let source = self.source;
        let read: Vec<_> = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
        tokens.any(|token| {
            let (before, after) = (source.word(token - 1), source.word(token + 1));
            source.is_name(token)
                && read.contains(&source.word(token))
                && (matches!(after, "=" | "+=" | "-=" | "++" | "--") || matches!(before, "++" | "--" | "&"))
        })
    }

    /// Whether a hook may be moved up past this statement: it leaves neither the
    /// function nor a loop, and does not step a list.
    pub fn is_passable(&self, id: usize) -> bool {
        let has = |words| self.source.has(self.tokens(id), words);
        match self.kind(id) {
            Kind::Label => false,
            Kind::Simple if has(&["next", "next_content", "next_in_room"]) => false,
            // A jump inside a nested loop stays there.
            Kind::Loop => !has(&["return", "goto"]),
            _ => !has(&["return", "goto", "continue", "break"]),
        }
    }

    /// The messages and tidying that lead up to a deed: this statement and those before it
    /// that `code` may precede, first to last.
    pub fn lead_in(&self, id: usize, code: &str) -> Vec<usize> {
        let passable = |&id: &usize| self.is_passable(id) && !self.writes(self.tokens(id), code);
        let mut run: Vec<_> = std::iter::once(id).chain(self.earlier(id).take_while(passable)).collect();
        run.reverse();
        run
    }

    /// The last of the declarations and `if (...) return` checks that open the body.
    pub fn last_guard(&self) -> Option<usize> {
        let source = self.source;
        let is_declaration = |id: usize| {
            let start = self.tokens(id).start;
            self.kind(id) == Kind::Simple
                && source.word(start) != "return"
                && source.is_name(start)
                && (source.is_name(start + 1) || matches!(source.word(start + 1), "*" | "::"))
        };
        let is_guard = |id: usize| {
            let statement = &self.statements[id];
            let ([body], Kind::If) = (&statement.children[..], statement.kind) else { return false };
            let last =
                self.statements[*body].children.last().filter(|_| self.kind(*body) == Kind::Block).unwrap_or(body);
            source.word(self.tokens(*last).start) == "return"
        };
        let opening =
            self.statements[BODY].children.iter().copied().take_while(|&id| is_declaration(id) || is_guard(id));
        opening.filter(|&id| is_guard(id)).last()
    }
}
