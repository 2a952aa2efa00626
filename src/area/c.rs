//! Enough of C to read a MUD's tables: `#if`, lists and whole-number constants.

pub mod makefile;
pub mod tokens;

use std::cell::Cell;

use rustc_hash::FxHashMap;

pub type Token<'a> = &'a [u8];

/// Macros and named constants, each with the tokens that it stands for.
#[derive(Default)]
pub struct Constants<'a> {
    own: FxHashMap<Token<'a>, Vec<Token<'a>>>,
    outer: Option<&'a Constants<'a>>,
}

/// The inside of a string literal, with its escapes left as they are written.
pub fn string(token: Token) -> Option<String> {
    Some(String::from_utf8_lossy(token.strip_prefix(b"\"")?.strip_suffix(b"\"")?).into_owned())
}

/// The comma-separated items inside the bracket that opens `tokens`, and how many tokens that is.
pub fn items<'t, 'a>(tokens: &'t [Token<'a>]) -> (Vec<&'t [Token<'a>]>, usize) {
    let (mut found, mut start, mut depth) = (Vec::new(), 1, 0usize);
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            b"(" | b"{" | b"[" => depth += 1,
            b")" | b"}" | b"]" if depth > 1 => depth -= 1,
            _ if depth == 0 => break,
            b"," | b")" | b"}" | b"]" if depth == 1 => {
                found.extend((at > start).then(|| &tokens[start..at]));
                start = at + 1;
                if token != b"," {
                    return (found, start);
                }
            }
            b";" => return (found, at),
            _ => {}
        }
    }
    (found, if depth == 0 { 0 } else { tokens.len() })
}

impl<'a> Constants<'a> {
    /// For one file, whose own macros the others do not see.
    pub fn within(outer: &'a Self) -> Self {
        Self { own: FxHashMap::default(), outer: Some(outer) }
    }

    pub fn define(&mut self, name: Token<'a>, value: &[Token<'a>]) {
        self.own.insert(name, value.to_vec());
    }

    fn get(&self, name: Token) -> Option<&[Token<'a>]> {
        self.own.get(name).map(Vec::as_slice).or_else(|| self.outer?.get(name))
    }

    /// The tokens that the compiler would see, with macros noted but not expanded.
    pub fn read(&mut self, text: &'a [u8]) -> Vec<Token<'a>> {
        let mut tokens = tokens::spans(text).map(|span| &text[span]);
        let mut code = Vec::new();
        // For each open `#if`: whether this arm is read, and whether any later one still may be.
        let mut arms: Vec<(bool, bool)> = Vec::new();
        while let Some(token) = tokens.next() {
            let live = arms.last().is_none_or(|arm| arm.0);
            if token != b"#" {
                code.extend((live && token != b"\n").then_some(token));
                continue;
            }
            let line: Vec<_> = tokens.by_ref().take_while(|&t| t != b"\n").collect();
            let holds = match line[..] {
                [b"ifdef", name, ..] => self.get(name).is_some(),
                [b"ifndef", name, ..] => self.get(name).is_none(),
                [b"if" | b"elif", ref test @ ..] => self.evaluate(test, true).is_some_and(|value| value != 0),
                _ => true,
            };
            match (&line[..], arms.last_mut()) {
                ([b"if" | b"ifdef" | b"ifndef", ..], _) => arms.push((live && holds, live && !holds)),
                ([b"elif" | b"else", ..], Some(arm)) => *arm = (arm.1 && holds, arm.1 && !holds),
                ([b"endif", ..], _) => drop(arms.pop()),
                ([b"define", name, value @ ..], _) if live => self.define(name, value),
                ([b"undef", name, ..], _) if live => drop(self.own.remove(name)),
                _ => {}
            }
        }
        self.note_declarations(&code);
        code
    }

    /// `constexpr int NAME = ...;`, and the members of enums.
    fn note_declarations(&mut self, code: &[Token<'a>]) {
        for at in 0..code.len() {
            match code[at..] {
                [b"const" | b"constexpr", _, name, b"=", ref rest @ ..] => {
                    if let Some(end) = rest.iter().take(32).position(|&token| token == b";") {
                        self.define(name, &rest[..end]);
                    }
                }
                [b"enum", ref rest @ ..] => {
                    let Some(open) = rest.iter().take(5).position(|&token| token == b"{") else { continue };
                    let end = rest.iter().position(|&token| token == b"enum").unwrap_or(rest.len());
                    let mut previous: Option<Token> = None;
                    for member in items(&rest[open..end.max(open)]).0 {
                        match (member, previous) {
                            ([name, b"=", value @ ..], _) => self.define(name, value),
                            ([name], Some(previous)) => self.define(name, &[previous, b"+", b"1"]),
                            ([name], None) => self.define(name, &[b"0"]),
                            _ => {}
                        }
                        previous = member.first().copied();
                    }
                }
                _ => {}
            }
        }
    }

    pub fn value(&self, tokens: &[Token]) -> Option<i64> {
        self.evaluate(tokens, false)
    }

    pub fn named(&self, name: &str) -> Option<i64> {
        self.value(&[name.as_bytes()])
    }

    fn evaluate(&self, tokens: &[Token], in_if: bool) -> Option<i64> {
        Evaluator { constants: self, in_if, fuel: Cell::new(4000) }.whole(tokens, 0)
    }
}

type Operator = fn(i64, i64) -> Option<i64>;

struct Evaluator<'c, 'a> {
    constants: &'c Constants<'a>,
    /// In an `#if`, an unknown name is 0.
    in_if: bool,
    /// Macros can refer to each other without end.
    fuel: Cell<u32>,
}

impl Evaluator<'_, '_> {
    const DEPTH: u32 = 256;

    fn whole(&self, mut tokens: &[Token], depth: u32) -> Option<i64> {
        self.binary(&mut tokens, 0, depth).filter(|_| tokens.is_empty())
    }

    fn binary(&self, tokens: &mut &[Token], above: u8, depth: u32) -> Option<i64> {
        let mut left = self.operand(tokens, depth + 1)?;
        while let Some((&operator, rest)) = tokens.split_first() {
            let (rank, apply): (u8, Operator) = match operator {
                b"||" => (1, |a, b| Some((a != 0 || b != 0).into())),
                b"&&" => (2, |a, b| Some((a != 0 && b != 0).into())),
                b"|" => (3, |a, b| Some(a | b)),
                b"&" => (4, |a, b| Some(a & b)),
                b"==" => (5, |a, b| Some((a == b).into())),
                b"!=" => (5, |a, b| Some((a != b).into())),
                b"<" => (6, |a, b| Some((a < b).into())),
                b">" => (6, |a, b| Some((a > b).into())),
                b"<=" => (6, |a, b| Some((a <= b).into())),
                b">=" => (6, |a, b| Some((a >= b).into())),
                b"<<" => (7, |a, b| a.checked_shl(b.try_into().ok()?)),
                b"+" => (8, i64::checked_add),
                b"-" => (8, i64::checked_sub),
                b"*" => (9, i64::checked_mul),
                b"/" => (9, i64::checked_div),
                _ => break,
            };
            if rank <= above {
                break;
            }
            *tokens = rest;
            left = apply(left, self.binary(tokens, rank, depth + 1)?)?;
        }
        Some(left)
    }

    fn operand(&self, tokens: &mut &[Token], depth: u32) -> Option<i64> {
        self.fuel.set(self.fuel.get().checked_sub(1).filter(|_| depth < Self::DEPTH)?);
        if let [b"defined", b"(", name, b")", rest @ ..] | [b"defined", name, rest @ ..] = *tokens {
            *tokens = rest;
            return Some(self.constants.get(name).is_some().into());
        }
        match *tokens.split_off_first()? {
            b"(" => self.binary(tokens, 0, depth).filter(|_| matches!(tokens.split_off_first(), Some(&b")"))),
            b"!" => Some((self.operand(tokens, depth + 1)? == 0).into()),
            b"-" => self.operand(tokens, depth + 1)?.checked_neg(),
            number @ [b'0'..=b'9', ..] => {
                let text = str::from_utf8(number).ok()?.trim_end_matches(['u', 'U', 'l', 'L']);
                text.strip_prefix("0x").map_or_else(|| text.parse().ok(), |hex| i64::from_str_radix(hex, 16).ok())
            }
            name => match self.constants.get(name) {
                Some(value) => self.whole(value, depth),
                None => self.in_if.then_some(0),
            },
        }
    }
}
