//! Draws classes and who needs whom, as DOT and as SVG.

const ROW: usize = 40;
const INDENT: usize = 36;
const MARGIN: usize = 24;
const BOX_HEIGHT: usize = 26;
/// Of the 13-pixel monospace font.
const LETTER: usize = 8;

/// Trees, one node a row. A node may also point back to a root, which closes a cycle.
#[derive(Default)]
pub struct Picture {
    /// Each comes after its parent, with only its parent's descendants in between.
    pub(super) nodes: Vec<Node>,
}

#[derive(Default)]
pub(super) struct Node {
    pub title: String,
    /// Why its parent needs it.
    pub caption: String,
    pub parent: Option<usize>,
    /// A root that it needs in turn, and why.
    pub back: Option<(usize, String)>,
    pub is_dashed: bool,
}

fn escape_xml(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let is_forbidden =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, "?")
}

fn quote_dot(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", text.replace(char::is_control, "?"))
}

fn width_of(text: &str) -> usize {
    (text.chars().count() + 2) * LETTER
}

/// An SVG image that grows to hold its text.
#[derive(Default)]
struct Canvas {
    body: String,
    width: usize,
}

impl Canvas {
    fn text(&mut self, (left, middle): (usize, usize), colour: &str, text: &str) {
        let (x, y, escaped) = (left + LETTER, middle + 5, escape_xml(text));
        self.body += &format!("<text x='{x}' y='{y}' fill='{colour}'>{escaped}</text>\n");
        self.width = self.width.max(left + width_of(text) + MARGIN);
    }

    /// A line along `path`, with a head that points right at `(x, y)`.
    fn arrow(&mut self, path: &str, (x, y): (usize, usize), colour: &str, dashes: &str) {
        let stroke = format!("stroke='{colour}' stroke-dasharray='{dashes}'");
        self.body += &format!("<path d='{path}V{y}H{x}' fill='none' {stroke}/>\n");
        self.body += &format!("<path d='M{x} {y}l-7 -4v8z' fill='{colour}'/>\n");
    }
}

impl Picture {
    pub fn to_dot(&self) -> String {
        let mut dot = "digraph initialization {\n  rankdir=LR;\n  node [shape=box];\n".to_owned();
        for (index, node) in self.nodes.iter().enumerate() {
            let style = if node.is_dashed { "dashed" } else { "solid" };
            dot += &format!("  n{index} [label={}, style={style}];\n", quote_dot(&node.title));
            if let Some(parent) = node.parent {
                let label = quote_dot(&node.caption);
                dot += &format!("  n{parent} -> n{index} [label={label}, style={style}];\n");
            }
            if let Some((root, reason)) = &node.back {
                dot +=
                    &format!("  n{index} -> n{root} [label={}, color=red];\n", quote_dot(reason));
            }
        }
        dot + "}\n"
    }

    pub fn to_svg(&self) -> String {
        let mut canvas = Canvas::default();
        // The top left corner of each box.
        let mut corners: Vec<(usize, usize)> = Vec::new();
        let mut y = MARGIN / 2;
        for node in &self.nodes {
            let parent = node.parent.map(|parent| corners[parent]);
            let x = parent.map_or(MARGIN, |(left, _)| left + INDENT);
            corners.push((x, y));
            let (width, middle) = (width_of(&node.title), y + BOX_HEIGHT / 2);
            let dashes = if node.is_dashed { "4 3" } else { "none" };
            if let Some((left, top)) = parent {
                let start = format!("M{} {}", left + 2 * LETTER, top + BOX_HEIGHT);
                canvas.arrow(&start, (x, middle), "#345", dashes);
            }
            canvas.body += &format!(
                "<rect x='{x}' y='{y}' width='{width}' height='{BOX_HEIGHT}' rx='4' \
                 fill='#e8f0fa' stroke='#345' stroke-dasharray='{dashes}'/>\n"
            );
            canvas.text((x, middle), "#000", &node.title);
            canvas.text((x + width, middle), "#555", &node.caption);
            if let Some((root, reason)) = &node.back {
                let ((left, top), turn) = (corners[*root], middle + ROW - LETTER);
                let path = format!("M{} {}V{turn}H{}", x + 2 * LETTER, y + BOX_HEIGHT, MARGIN / 3);
                canvas.arrow(&path, (left, top + BOX_HEIGHT / 2), "#b22", "none");
                canvas.text((x + 2 * LETTER, turn - 5), "#b22", reason);
                y += ROW;
            }
            y += ROW;
        }
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{y}' \
             font-family='monospace' font-size='13'>\n\
             <rect width='100%' height='100%' fill='#fff'/>\n{}</svg>\n",
            canvas.width.max(MARGIN),
            canvas.body
        )
    }
}
