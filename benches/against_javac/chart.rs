//! The bar chart of `docs/performance.md`: each compiler's speed as a multiple of cold javac's.

use crate::Row;

const LABEL_WIDTH: f64 = 110.0;
const LONGEST_BAR: f64 = 420.0;
const LINE_HEIGHT: usize = 22;

pub fn draw(rows: &[Row]) -> String {
    let (mut shapes, mut top) = (String::new(), LINE_HEIGHT);
    for row in rows {
        let title = format!("{}: speed as a multiple of cold javac's", row.input);
        shapes += &format!("<text x='10' y='{top}' font-weight='bold'>{title}</text>\n");
        let times = [
            ("cold javac", Some(row.cold.seconds)),
            ("ecj", row.ecj.as_ref().map(|ecj| ecj.seconds)),
            ("warm javac", Some(row.warm_seconds)),
            ("clinit", Some(row.ours.seconds)),
        ];
        let fastest = times.iter().filter_map(|time| time.1).fold(f64::INFINITY, f64::min);
        for (name, seconds) in times.into_iter().filter_map(|(name, time)| Some((name, time?))) {
            top += LINE_HEIGHT;
            let (width, multiple) = (LONGEST_BAR * fastest / seconds, row.cold.seconds / seconds);
            let colour = if name == "clinit" { "#c2410c" } else { "#94a3b8" };
            let (bar_top, end) = (top - 13, LABEL_WIDTH + width + 6.0);
            shapes += &format!(
                "<text x='20' y='{top}'>{name}</text>\
                 <rect x='{LABEL_WIDTH}' y='{bar_top}' width='{width:.1}' height='16' \
                 fill='{colour}'/><text x='{end:.1}' y='{top}'>{multiple:.1}</text>\n"
            );
        }
        top += 2 * LINE_HEIGHT;
    }
    let height = top - LINE_HEIGHT;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='600' height='{height}' \
         font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{shapes}</svg>\n"
    )
}
