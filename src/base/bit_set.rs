//! A set of small numbers that needs no allocation while they stay under 128.

use smallvec::SmallVec;

#[derive(Debug, Default)]
pub struct BitSet {
    words: SmallVec<[u64; 2]>,
}

impl Clone for BitSet {
    #[inline]
    fn clone(&self) -> BitSet {
        // The usual sizes are spared a call of `memcpy`.
        let words = match self.words[..] {
            [] => SmallVec::new(),
            [only] => SmallVec::from_buf_and_len([only, 0], 1),
            _ => SmallVec::from_slice(&self.words),
        };
        BitSet { words }
    }
}

impl BitSet {
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.word(number / 64) & 1 << (number % 64) != 0
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        if self.words.len() <= number / 64 {
            self.words.resize(number / 64 + 1, 0);
        }
        self.words[number / 64] |= 1 << (number % 64);
    }

    pub fn insert_range(&mut self, range: std::ops::Range<usize>) {
        let Some(last) = range.clone().last() else { return };
        self.insert(last);
        for index in range.start / 64..=last / 64 {
            let low = range.start.saturating_sub(index * 64);
            let high = (last - index * 64).min(63);
            self.words[index] |= u64::MAX << low & u64::MAX >> (63 - high);
        }
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        if let Some(word) = self.words.get_mut(number / 64) {
            *word &= !(1 << (number % 64));
        }
    }

    /// Removes `first` and all greater numbers.
    pub fn remove_from(&mut self, first: usize) {
        self.words.truncate(first / 64 + 1);
        if let Some(word) = self.words.get_mut(first / 64) {
            *word &= (1 << (first % 64)) - 1;
        }
    }

    pub fn intersect(&mut self, other: &BitSet) {
        for (index, word) in self.words.iter_mut().enumerate() {
            *word &= other.word(index);
        }
    }

    pub fn unite(&mut self, other: &BitSet) {
        if self.words.len() < other.words.len() {
            self.words.resize(other.words.len(), 0);
        }
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word |= other;
        }
    }

    /// The numbers that are in exactly one of the two.
    pub fn symmetric_difference(&self, other: &BitSet) -> BitSet {
        let count = self.words.len().max(other.words.len());
        BitSet { words: (0..count).map(|index| self.word(index) ^ other.word(index)).collect() }
    }

    /// In rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }
}
