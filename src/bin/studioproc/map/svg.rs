//! The shapes that a map is made of.

use std::fmt::Write;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// A quarter turn to the left of somebody who walks this way.
    pub fn left(self) -> Self {
        point(self.y, -self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// Some elements, drawn in this order. Classes are those of `style.svg`.
#[derive(Default)]
pub struct Layer(pub String);

/// Text from an area can never become markup.
pub fn escaped(text: &str) -> String {
    let not_in_xml = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(not_in_xml, " ")
}

impl Layer {
    pub fn markup(&mut self, element: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
    }

    pub fn text(&mut self, class: &str, at: Point, text: &str) {
        let (x, y) = (at.x as i64, at.y as i64);
        self.markup(format_args!(r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, escaped(text)));
    }

    /// Two points make a line, and three or four a curve.
    pub fn path(&mut self, class: &str, points: &[Point]) {
        let points: Vec<_> = points.iter().map(|at| format!("{} {}", at.x as i64, at.y as i64)).collect();
        let shape = ["L", "Q", "C"][points.len() - 2];
        self.markup(format_args!(r#"<path class="{class}" d="M{} {shape}{}"/>"#, points[0], points[1..].join(" ")));
    }

    pub fn rectangle(&mut self, class: &str, corner: Point, size: Point) {
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(|n| n as i64);
        self.markup(format_args!(
            r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="5"/>"#
        ));
    }

    /// One of the symbols of `style.svg`, centred there.
    pub fn symbol(&mut self, name: &str, at: Point) {
        self.markup(format_args!(r##"<use href="#{name}" x="{}" y="{}"/>"##, at.x as i64, at.y as i64));
    }
}
