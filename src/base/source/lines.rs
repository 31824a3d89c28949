//! Where the lines of a text start, in two bytes for each.

use clinit_grammar::Position;

#[derive(Debug)]
pub struct Lines {
    /// The low half of each start.
    starts: Box<[u16]>,
    /// For each high half, and for one more, how many lines start below it.
    pages: Box<[u32]>,
}

impl Lines {
    /// A line ends at LF, CR or CR LF (JLS 3.4).
    pub(super) fn of(text: &[u8]) -> Lines {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text)
            .filter(|&end| text[end] == b'\n' || text.get(end + 1) != Some(&b'\n'));
        let starts = Vec::from_iter(std::iter::once(0).chain(ends.map(|end| end + 1)));
        let below = |page: usize| starts.partition_point(|start| start >> u16::BITS < page) as u32;
        Lines {
            pages: (0..(text.len() >> u16::BITS) + 2).map(below).collect(),
            starts: starts.iter().map(|&start| start as u16).collect(),
        }
    }

    /// The number of lines before the page of `position`, and the starts in that page.
    #[inline]
    fn page(&self, position: Position) -> (u32, &[u16]) {
        match self.pages.get((position >> u16::BITS) as usize..) {
            Some(&[first, end, ..]) => (first, &self.starts[first as usize..end as usize]),
            _ => (self.starts.len() as u32, &[]),
        }
    }

    /// Lines are counted from 1.
    pub fn start(&self, line: u32) -> Option<Position> {
        let low = *self.starts.get(line.checked_sub(1)? as usize)?;
        let page = self.pages.partition_point(|&before| before < line) - 1;
        Some((page as Position) << u16::BITS | Position::from(low))
    }

    pub fn line(&self, position: Position) -> u32 {
        let (before, starts) = self.page(position);
        before + starts.partition_point(|&start| start <= position as u16) as u32
    }

    /// Like `line`, and faster if that is `likely` or one of the next few.
    #[inline]
    pub fn line_near(&self, position: Position, likely: u32) -> u32 {
        let ((before, starts), low) = (self.page(position), position as u16);
        let skipped = likely.saturating_sub(before + 1);
        match starts.get(skipped as usize..).and_then(<[u16]>::first_chunk::<8>) {
            Some(near) if (near[0]..near[7]).contains(&low) => {
                before + skipped + near.iter().filter(|&&start| start <= low).count() as u32
            }
            _ => self.line(position),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_are_found_across_pages() {
        let runs = [(5, 20), (65_436, 1), (1, 20), (200_000, 1), (9, 20)];
        let run = |(length, count): (usize, usize)| (" ".repeat(length - 1) + "\n").repeat(count);
        let text = runs.map(run).concat();
        let (lines, mut line) = (super::Lines::of(text.as_bytes()), 1);
        for (position, byte) in (0..).zip(text.bytes()) {
            assert_eq!([lines.line(position), lines.line_near(position, line - 1)], [line; 2]);
            if byte == b'\n' {
                line += 1;
                assert_eq!(lines.start(line), Some(position + 1));
            }
        }
        assert_eq!(lines.start(line + 1), None);
    }
}
