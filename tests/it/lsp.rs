//! The language server, through its protocol and through Neovim; and the editors' files.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use studioproc::lang::{Role, keywords};

use crate::command::{PROGRAM, project};
use crate::hamlet::Hamlet;

const VILLAGE: &str = "areas/trg/village.trg";

struct Editor {
    hamlet: Hamlet,
    server: Child,
    output: BufReader<ChildStdout>,
    version: i64,
}

impl Editor {
    fn start() -> Self {
        let mut command = Command::new(PROGRAM);
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { hamlet: Hamlet::new(), server, output, version: 0 };
        editor.request("initialize", json!({ "capabilities": {} }));
        editor.send(Notification::new("initialized".into(), json!({})));
        editor
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                return response.error.map_or(response.result.unwrap_or_default(), |error| error.message.into());
            }
        }
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}/{name}", self.hamlet.root().display()).replace(' ', "%20")
    }

    fn notify(&mut self, method: &str, name: &str, text: &str, changes: Value) {
        self.version += 1;
        let document =
            json!({ "uri": self.uri(name), "languageId": "studioproc", "version": self.version, "text": text });
        let params = json!({ "textDocument": document, "contentChanges": changes });
        self.send(Notification::new(format!("textDocument/{method}"), params));
    }

    fn open(&mut self, name: &str, text: &str) {
        self.notify("didOpen", name, text, Value::Null);
    }

    /// Waits for that version's diagnostics, each as `line:from-to message`.
    fn diagnostics(&mut self, name: &str, version: i64) -> Vec<String> {
        loop {
            if let Message::Notification(Notification { params, .. }) =
                Message::read(&mut self.output).unwrap().unwrap()
                && params["uri"] == self.uri(name)
                && params["version"] == version
            {
                let each = params["diagnostics"].as_array().unwrap().iter();
                return each.map(|d| format!("{} {}", place(&d["range"]), d["message"].as_str().unwrap())).collect();
            }
        }
    }

    /// Opens `text`, and asks about the place that `|` marks.
    fn ask(&mut self, method: &str, text: &str) -> Value {
        let before = text.split('|').next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.open(VILLAGE, &text.replace('|', ""));
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        let context = json!({ "includeDeclaration": true, "triggerKind": 1 });
        let params = json!({ "textDocument": { "uri": self.uri(VILLAGE) }, "position": position, "context": context });
        self.request(&format!("textDocument/{method}"), params)
    }

    fn completions(&mut self, text: &str) -> Vec<String> {
        let answer = self.ask("completion", text);
        answer["items"].as_array().unwrap().iter().map(|i| i["textEdit"]["newText"].as_str().unwrap().into()).collect()
    }

    fn hover(&mut self, text: &str) -> String {
        self.ask("hover", text)["contents"]["value"].as_str().unwrap_or("nothing").into()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

fn place(range: &Value) -> String {
    format!("{}:{}-{}", range["start"]["line"], range["start"]["character"], range["end"]["character"])
}

#[test]
fn diagnostics_follow_the_edits() {
    let mut editor = Editor::start();
    editor.open(VILLAGE, "#110 M\r\nT DEATH\r\necho é🔔 ${actr}\r\n~\r\nS\r\n");
    assert_eq!(editor.diagnostics(VILLAGE, 1), ["2:11-15 unknown placeholder 'actr'; did you mean 'actor'?"]);
    let insert = |at: usize, text: &str| {
        let at = json!({ "line": 2, "character": at });
        json!([{ "range": { "start": at, "end": at }, "text": text }])
    };
    for _ in 0..200 {
        editor.notify("didChange", VILLAGE, "", insert(900, "!"));
    }
    editor.notify("didChange", VILLAGE, "", insert(14, "o"));
    assert_eq!(editor.diagnostics(VILLAGE, 202), [""; 0]);
    editor.notify("didChange", VILLAGE, "", json!([{ "text": "#119 M\nT DEATH\nblock\n~\nS" }]));
    assert_eq!(editor.diagnostics(VILLAGE, 203), ["0:1-4 there is no mob with vnum 119"]);

    editor.hamlet.write("areas/mob/closed.mob", "#119\nghost~\na ghost~\n~\n~\n0 0 0 S\n");
    editor.hamlet.write("areas/AREA", "village\nclosed\n");
    editor.notify("didSave", VILLAGE, "", Value::Null);
    assert_eq!(editor.diagnostics(VILLAGE, 203), [""; 0]);
}

#[test]
fn an_unsaved_edit_bears_on_the_other_areas() {
    let mut editor = Editor::start();
    editor.open(VILLAGE, "#110 M\nT SIGNAL cave_in\nsay Oh!\n~\nS\n");
    assert_eq!(editor.diagnostics(VILLAGE, 1), [""; 0]);
    editor.open("areas/trg/mine.trg", "");
    assert_eq!(editor.diagnostics(VILLAGE, 1), ["1:9-16 nothing sends the signal 'cave_in'"]);
}

#[test]
fn completion_offers_what_may_stand_there() {
    let mut editor = Editor::start();
    let mut offers = |text: &str, wanted: &str, unwanted: &str| {
        let found = editor.completions(text);
        assert!(
            found.iter().any(|word| word == wanted) && !found.iter().any(|word| word == unwanted),
            "{text}: {found:?}"
        );
    };
    offers("#110 M\nT SP|", "SPEECH", "GET");
    offers("#150 O\nT |", "GET", "DEATH");
    offers("#110 M\nT DEATH\n  ec|\n~\nS\n", "echo", "ispc");
    offers("#110 M\nT DEATH\nif !is|", "ispc", "echo");
    offers("#110 M\nT DEATH\nsay It's ${ac|", "actor", "echo");
    offers("#110 M\nT FIGHT\ncast fi|", "'fire shield'", "kick");
    offers("#110 M\nT FIGHT\ncast 'fire s|'", "fire shield", "kick");
    offers("#110 M\nT FIGHT\nif skill k|", "kick", "echo");
    offers("#110 M\nT FIGHT\nattack 1d6 type f|", "fire", "actor");
    offers("#110 M\nT CMD sm|", "smile", "echo");
    offers("#110 M\nT FIGHT\nmload 11|", "112", "210");
    offers("#110 M\nT FIGHT\noload lant|", "151", "150");
    offers("#11|", "110 M", "100 R");
    offers("#110 M\nT FIGHT\nsay set phasers\nset phase 1\nwhen counter ph|", "phase", "phasers");
    offers("#110 M\nT FIGHT\ncooldown 5 per actor breath\nif cooling |", "breath", "actor");
    offers("#110 M\nT FIGHT\nif !cooling bite\nsay ${cooling breath} of cooling breeze\ncool b|", "bite", "breeze");
    offers("#110 M\nT FIGHT\nsay ${cooling breath}\ncool b|", "breath", "b");
    offers("#110 M\nT FIGHT\nsignal alarm room\n~\nT SIGNAL |", "alarm", "room");
    assert_eq!(editor.completions("#110 M\nT FIGHT\nsay Hel|"), [""; 0]);
}

#[test]
fn hover_explains_vnums_names_and_keywords() {
    let mut editor = Editor::start();
    assert_eq!(editor.hover("#1|10 M"), "**the warden**\n\nmob 110 of `village`. Level 10. Keywords: warden gate.");
    assert_eq!(
        editor.hover("#110 M\nT FIGHT\ngoto 10|1"),
        "**The Bakery**\n\nroom 101 of `village`. Zone 1. Exits: south to 100 (door).\n\n\
         The hand-written proc `ring_bells` runs first."
    );
    assert_eq!(editor.hover("#110 M\nT FIGHT\ncast |fire"), "**fire**: hostile spell");
    assert!(editor.hover("#110 M\nT FIGHT\nwa|it 2").starts_with("```\nwait <secs>\n```\nThe rest runs later"));
    assert!(editor.hover("#110 M\nT PE|ACE").ends_with("For: mob. It has no actor."));
    assert_eq!(editor.hover("#110 M\nT FIGHT\nsay wa|it"), "nothing");
    let definition = editor.ask("definition", "#110 M\nT FIGHT\ngive |151");
    assert_eq!(definition["uri"], editor.uri("areas/obj/village.obj"));
    assert_eq!(place(&definition["range"]), "12:0-0");
}

#[test]
fn references_reach_the_other_areas() {
    let mut editor = Editor::start();
    let mut found = |text| {
        let places = editor.ask("references", text);
        let file = |found: &Value| found["uri"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
        places.as_array().unwrap().iter().map(|p| format!("{} {}", file(p), place(&p["range"]))).collect::<Vec<_>>()
    };
    assert_eq!(found("#110 M\nT DEATH\nset Err|and 1\nsay errand"), ["village.trg 2:4-10", "mine.trg 2:11-17"]);
    assert_eq!(found("#110 M\nT SIGNAL |cave_in"), ["village.trg 1:9-16", "mine.trg 4:7-14"]);
}

#[test]
fn the_server_outlives_bad_requests_and_ends_when_told() {
    let mut editor = Editor::start();
    let refusal = editor.request("textDocument/hover", json!({ "textDocument": 7 }));
    assert!(refusal.as_str().unwrap().starts_with("invalid type: integer `7`"), "{refusal}");
    editor.send(Notification::new("textDocument/didOpen".into(), json!({ "textDocument": 7 })));
    assert_eq!(editor.request("textDocument/rename", json!({})), "no method textDocument/rename");
    assert_eq!(editor.hover("\u{feff}|"), "nothing");
    editor.request("shutdown", Value::Null);
    editor.send(Notification::new("exit".into(), Value::Null));
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn formatting_changes_only_the_indentation() {
    let mut editor = Editor::start();
    editor.open(VILLAGE, "\u{feff} #110 M\r\nT DEATH\r\nwhen ispc\r\n\techo \u{e9}\r\nend\r\n~\r\nS");
    let options = json!({ "tabSize": 8, "insertSpaces": false });
    let params = json!({ "textDocument": { "uri": editor.uri(VILLAGE) }, "options": options });
    let edits = editor.request("textDocument/formatting", params);
    let edits = edits.as_array().unwrap().iter().map(|edit| format!("{} {}", place(&edit["range"]), edit["newText"]));
    assert_eq!(edits.collect::<Vec<_>>(), [r#"0:1-2 """#, r#"3:0-1 "  ""#]);
}

#[test]
fn every_keyword_is_offered_and_explained() {
    let mut editor = Editor::start();
    for keyword in keywords() {
        let starts: &[&str] = match keyword.role {
            Role::Event => &["#110 M\nT ", "#150 O\nT ", "#100 R\nT "],
            Role::Gate | Role::Action | Role::Flow => &["#150 O\nT HIT\n"],
            Role::Condition => &["#150 O\nT HIT\nif "],
            Role::Source => &["#150 O\nT HIT\ndamage "],
            Role::Barrier => &["#110 M\nT BARRIER any\n"],
            Role::Activity => &["#110 M\nT ACTIVITY dig\n"],
            Role::Target => &["#150 O\nT HIT\nsignal a ", "#110 M\nT HURT\nsignal a ", "#110 M\nT DEATH\nsignal a "],
            Role::Placeholder => &["#150 O\nT HIT\necho ${"],
        };
        let (name, close) = (keyword.name, if keyword.role == Role::Placeholder { "}" } else { "" });
        let is_known = starts.iter().any(|start| {
            editor.completions(&format!("{start}|")).iter().any(|offer| offer == name)
                && editor.hover(&format!("{start}|{name}{close}")).contains(&keyword.help())
        });
        assert!(is_known, "{keyword:?}");
    }
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_checks_completes_and_finds_references() {
    let (hamlet, project) = (Hamlet::new(), project());
    let output = Command::new("nvim")
        .args(["--headless", "--clean", "-n", "--cmd", "set runtimepath^=$PLUGIN"])
        .args(["--cmd", "let g:studioproc_command = [$PROGRAM, 'lsp']", "-c", "lua dofile(vim.env.SCRIPT)"])
        .env("PLUGIN", project.join("editors/nvim"))
        .env("SCRIPT", project.join("tests/it/neovim.lua"))
        .env("PROGRAM", PROGRAM)
        .envs(["XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, hamlet.root())))
        .current_dir(hamlet.root())
        .output()
        .expect("nvim is not installed");
    let said = String::from_utf8_lossy(&output.stderr);
    let wanted = [
        "5:19 unknown placeholder 'actr'; did you mean 'actor'?",
        "cast 'fire shield'",
        "**the warden**",
        "village.trg:3",
        "mine.trg:3",
    ];
    assert_eq!(said.lines().collect::<Vec<_>>(), wanted);
    assert!(output.status.success());
}
