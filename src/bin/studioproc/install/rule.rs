//! The terms in which `sites` says where each hook goes.

pub struct Hook {
    /// The macro or function that its lines call.
    pub name: &'static str,
    /// What a MUD does without if it is left out.
    pub serves: &'static str,
    /// The first is the one that `install` names if the host has none of them.
    pub sites: &'static [Site],
}

pub struct Site {
    pub need: Need,
    /// Each that the host has gets the line.
    pub functions: &'static [&'static str],
    /// The first that fits is used.
    pub rules: &'static [Rule],
}

/// What it means when a function is there and no rule fits it.
#[derive(PartialEq, Clone, Copy)]
pub enum Need {
    /// The whole hook is left out.
    Must,
    /// A side path stays open, and the install says so.
    Should,
    /// Nothing: the line is only needed where the rule fits.
    May,
}

/// One way to hook a function.
pub struct Rule {
    /// Patterns that the function must hold (with `!`, must not), which also supply names.
    pub when: &'static [&'static str],
    pub at: Place,
    /// Besides the patterns' names, `@skip` gives up this object and `@stop` the whole loop.
    pub line: &'static str,
}

#[derive(Clone, Copy)]
pub enum Place {
    Start,
    /// After the checks that open the function.
    AfterGuards,
    End,
    /// Before the statement with the first match.
    Before(&'static str),
    /// Before the statement of the function's own block that holds the first match.
    BeforeOutermost(&'static str),
    /// As `BeforeOutermost`, for whichever of the two comes first.
    BeforeEither(&'static str, &'static str),
    /// Before the statement that tests the first word and holds the second.
    Choosing(&'static str, &'static str),
    After(&'static str),
    /// Before the messages that lead up to the first match.
    LeadIn(&'static str),
    /// As `LeadIn`, for the last match of the first pattern that comes before the second.
    LeadInBefore(&'static str, &'static str),
    /// As `LeadIn`, for every match.
    EachLeadIn(&'static str),
    /// As `Before`, for every match.
    Each(&'static str),
    /// As `Each`, in every function.
    Callers(&'static str),
    /// Before each move from one room to another.
    EachMove,
    /// The function needs no line.
    Nowhere,
}

pub const fn rule(when: &'static [&'static str], at: Place, line: &'static str) -> Rule {
    Rule { when, at, line }
}

pub const fn site(need: Need, functions: &'static [&'static str], rules: &'static [Rule]) -> Site {
    Site { need, functions, rules }
}
