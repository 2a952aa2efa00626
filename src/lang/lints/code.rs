//! The kinds of finding.

use crate::lang::Named;
use crate::lang::values::words;

words!(
    /// The words are stable: tools match on them, and `* check: allow` names them.
    Code {
        Invalid "invalid",
        Ignored "ignored",
        RefusedCommand "refused-command",
        NeverSet "never-set",
        NeverRead "never-read",
        SharedCounter "shared-counter",
        UnheardSignal "unheard-signal",
        UnsentSignal "unsent-signal",
        NoActivity "no-activity",
        Contradiction "contradiction",
        Unreachable "unreachable",
        NoActor "no-actor",
        NoEffect "no-effect",
        NotInEvent "not-in-event",
        MissingHook "missing-hook",
        HandWrittenProc "hand-written-proc",
        UnknownVnum "unknown-vnum",
        NoExit "no-exit",
        Unlisted "unlisted",
        RewardBeforePrice "reward-before-price",
        LostReward "lost-reward",
        OneSidedDoor "one-sided-door",
        ChangedDefault "changed-default",
        SecondVerb "second-verb",
        Unfilled "unfilled",
        TooMuchState "too-much-state",
    }
);

impl Code {
    /// Everything else is a warning.
    pub fn is_error(self) -> bool {
        self == Self::Invalid
    }
}
