//! Draws who triggers whom. Each class has one trigger, so the picture is a tree.

use super::Trace;
use crate::initialization::simulator::Cause;

const ROW: usize = 40;
const INDENT: usize = 36;
const MARGIN: usize = 12;
const BOX_HEIGHT: usize = 26;
/// Of the 13-pixel monospace font.
const LETTER: usize = 8;

fn escape_xml(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(char::is_control, "?")
}

fn quote_dot(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

impl Trace {
    /// The index of the class whose code or initialization caused that at `index`.
    fn trigger(&self, index: usize) -> Option<usize> {
        let request = &self.initializations[index].request;
        let class = match request.cause {
            Cause::SupertypeOf(subtype) => subtype,
            _ => request.stack.last()?.method.owner,
        };
        self.initializations
            .iter()
            .position(|each| each.request.class == class)
            .filter(|&found| found != index)
    }

    fn caption(&self, index: usize) -> String {
        let each = &self.initializations[index];
        let place = each.request.stack.last().map(|site| format!("{site}: ")).unwrap_or_default();
        format!("{place}{}", each.reason)
    }

    fn title(&self, index: usize) -> String {
        format!("{}. {}", index + 1, self.initializations[index].request.class)
    }

    pub fn to_dot(&self) -> String {
        let mut dot = "digraph initialization {\n  rankdir=LR;\n  node [shape=box];\n".to_owned();
        for (index, each) in self.initializations.iter().enumerate() {
            let style = if each.is_certain { "solid" } else { "dashed" };
            dot +=
                &format!("  n{index} [label={}, style={style}];\n", quote_dot(&self.title(index)));
            if let Some(trigger) = self.trigger(index) {
                let label = quote_dot(&self.caption(index));
                dot += &format!("  n{trigger} -> n{index} [label={label}, style={style}];\n");
            }
        }
        dot + "}\n"
    }

    /// Each class with its depth and the row of its trigger, in the order of drawing.
    fn rows(&self) -> Vec<(usize, usize, Option<usize>)> {
        let triggers: Vec<_> =
            (0..self.initializations.len()).map(|index| self.trigger(index)).collect();
        let mut roots: Vec<usize> = (0..triggers.len()).collect();
        roots.sort_by_key(|&index| triggers[index].is_some());
        // A class in a cycle of triggers becomes a root once the real roots are done.
        let mut pending: Vec<_> = roots.into_iter().rev().map(|index| (index, 0, None)).collect();
        let (mut rows, mut is_drawn) = (Vec::new(), vec![false; triggers.len()]);
        while let Some(row @ (index, depth, _)) = pending.pop() {
            if !std::mem::replace(&mut is_drawn[index], true) {
                let children =
                    (0..triggers.len()).rev().filter(|&child| triggers[child] == Some(index));
                pending.extend(children.map(|child| (child, depth + 1, Some(rows.len()))));
                rows.push(row);
            }
        }
        rows
    }

    pub fn to_svg(&self) -> String {
        let (mut body, mut width) = (String::new(), 0);
        let rows = self.rows();
        for (row, &(index, depth, trigger)) in rows.iter().enumerate() {
            let (title, caption) = (self.title(index), self.caption(index));
            let (x, y) = (MARGIN + depth * INDENT, MARGIN + row * ROW);
            let (box_width, middle) = ((title.chars().count() + 2) * LETTER, y + BOX_HEIGHT / 2);
            let dashes = if self.initializations[index].is_certain { "none" } else { "4 3" };
            let stroke = format!("stroke='#345' stroke-dasharray='{dashes}'");
            if let Some(trigger) = trigger {
                let (left, top) = (x - INDENT + LETTER * 2, MARGIN + trigger * ROW + BOX_HEIGHT);
                body += &format!("<path d='M{left} {top}V{middle}H{x}' fill='none' {stroke}/>\n");
                body += &format!("<path d='M{x} {middle}l-7 -4v8z' fill='#345'/>\n");
            }
            body += &format!("<rect x='{x}' y='{y}' width='{box_width}' height='{BOX_HEIGHT}' ");
            body += &format!("rx='4' fill='#e8f0fa' {stroke}/>\n");
            for (left, colour, text) in [(x, "#000", &title), (x + box_width, "#555", &caption)] {
                let (left, baseline, text) = (left + LETTER, middle + 5, escape_xml(text));
                body += &format!("<text x='{left}' y='{baseline}' fill='{colour}'>{text}</text>\n");
            }
            width = width.max(x + box_width + (caption.chars().count() + 1) * LETTER + MARGIN);
        }
        let height = MARGIN + rows.len() * ROW;
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             font-family='monospace' font-size='13'>\n\
             <rect width='100%' height='100%' fill='#fff'/>\n{body}</svg>\n"
        )
    }
}
