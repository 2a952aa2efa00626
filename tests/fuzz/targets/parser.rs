//! Any bytes as a trigger file: the parser, the lints and the legacy counter order.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use studioproc::area::Checkout;
use studioproc::lang::limits::{ACTIONS, DIAGNOSTICS, TRIGGERS};
use studioproc::lang::lints::{self, Areas, File, Standing};
use studioproc::lang::{self, AnyWorld, Op, Source, Vocabulary, legacy};

static HAMLET: LazyLock<Checkout> =
    LazyLock::new(|| Checkout::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/hamlet")).unwrap());

fn parse(bytes: &[u8], vocabulary: &dyn Vocabulary) -> usize {
    let (parsed, lines) = (lang::parse(bytes, vocabulary), lang::lines(bytes).collect::<Vec<_>>());
    assert!(parsed.diagnostics.len() <= DIAGNOSTICS);
    for found in &parsed.diagnostics {
        let line = lines.get((found.line as usize).wrapping_sub(1)).map_or(&b""[..], |line| line.raw);
        assert!(line.get(found.span.clone()).is_some(), "{found:?} points outside its line");
    }
    for record in &parsed.program.records {
        assert!(record.triggers.len() <= TRIGGERS);
        for steps in record.triggers.iter().map(|trigger| &trigger.steps) {
            let is_flow = |op: &Op| matches!(op, Op::Jump(_) | Op::When(..) | Op::Pick(..));
            assert!(steps.iter().filter(|step| !is_flow(&step.op)).count() <= ACTIONS);
            // Every firing ends, because every jump goes forward.
            for (at, step) in steps.iter().enumerate() {
                assert!(step.op.successors(at).all(|next| at < next && next <= steps.len()));
            }
        }
    }
    legacy::counter_order(bytes, vocabulary);
    parsed.errors
}

fn check(parts: &[&[u8]], standing: Standing, world: Option<&dyn Areas>) -> usize {
    let file = |bytes| File { source: Source { name: "area.trg", bytes, reported: true }, standing };
    let report = lints::check(&parts.iter().copied().map(file).collect::<Vec<_>>(), world);
    assert!(report.findings.len() <= DIAGNOSTICS);
    for finding in &report.findings {
        assert!(finding.file < parts.len() && finding.text.get(finding.span.clone()).is_some(), "{finding:?}");
    }
    report.errors
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let errors = parse(bytes, &AnyWorld);
    assert_eq!(check(&[bytes], Standing::Combined, None) == 0, errors == 0, "check and boot disagree");
    parse(bytes, &*HAMLET);
    let (first, second) = bytes.split_at(bytes.len() / 2);
    check(&[first, second], Standing::Area, Some(&*HAMLET));
    legacy::read_order(bytes);
});
