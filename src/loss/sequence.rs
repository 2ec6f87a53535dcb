use super::Loss;
use super::typed::Typed;
use std::sync::Arc;

/// A sequence of losses that starts over at its end. Each entry holds a run of equal losses.
/// Clones share their entries. For a typed loss they only stand in: see [`LossSequence::round`].
#[derive(Clone, Debug, Default)]
pub struct LossSequence {
    losses: Arc<Vec<Loss>>,
    /// For each entry, the last round of the first pass that it covers.
    ends: Arc<Vec<u32>>,
    typed: Option<Arc<Typed>>,
}

/// Reads a [`LossSequence`] round by round.
pub struct Cursor<'a> {
    losses: &'a [Loss],
    ends: &'a [u32],
    entry: usize,
    /// Rounds of this pass: those already read, and the last that `entry` covers.
    read: u32,
    end: u32,
}

impl LossSequence {
    pub fn with_capacity(entries: usize) -> LossSequence {
        LossSequence {
            losses: Vec::with_capacity(entries).into(),
            ends: Vec::with_capacity(entries).into(),
            typed: None,
        }
    }

    pub fn push(&mut self, loss: Loss, repeat: u32) {
        let end = self.period() + repeat;
        let (losses, ends) = (Arc::make_mut(&mut self.losses), Arc::make_mut(&mut self.ends));
        match ends.last_mut() {
            Some(last) if losses.last() == Some(&loss) => *last = end,
            _ => {
                losses.push(loss);
                ends.push(end);
            }
        }
    }

    /// Adds one round as an entry of its own, even if it equals the last.
    pub(super) fn push_apart(&mut self, loss: Loss) {
        let end = self.period() + 1;
        Arc::make_mut(&mut self.losses).push(loss);
        Arc::make_mut(&mut self.ends).push(end);
    }

    #[inline]
    pub(crate) fn typed(&self) -> Option<&Typed> {
        self.typed.as_deref()
    }

    pub(super) fn typed_or(&mut self, blank: impl FnOnce() -> Typed) -> &mut Typed {
        Arc::make_mut(self.typed.get_or_insert_with(|| Arc::new(blank())))
    }

    /// About how many ordinary rounds' work it takes to evaluate a loss, beyond the usual.
    #[inline]
    pub(crate) fn effort(&self) -> u32 {
        self.typed().map_or(0, Typed::effort)
    }

    /// The number of rounds in one pass.
    pub fn period(&self) -> u32 {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn entries(&self) -> &[Loss] {
        &self.losses
    }

    /// The rounds of a pass that come before an entry.
    pub fn start_of(&self, entry: usize) -> u32 {
        if entry == 0 { 0 } else { self.ends[entry - 1] }
    }

    pub fn repeat_of(&self, entry: usize) -> u32 {
        self.ends[entry] - self.start_of(entry)
    }

    /// The entry played in round `t`, counting from 1.
    pub fn entry_at(&self, t: u32) -> usize {
        let read = (t - 1) % self.period();
        self.ends.partition_point(|&end| end <= read)
    }

    pub fn loss_at(&self, t: u32) -> &Loss {
        &self.losses[self.entry_at(t)]
    }

    /// How many entries have been played by round `t`.
    pub fn entries_by(&self, t: u32) -> usize {
        if t >= self.period() { self.losses.len() } else { self.entry_at(t) + 1 }
    }

    /// How often an entry is played in `passes` whole passes and `rest` rounds more.
    pub fn plays(&self, entry: usize, passes: u32, rest: u32) -> u32 {
        let repeat = self.repeat_of(entry);
        passes * repeat + rest.saturating_sub(self.start_of(entry)).min(repeat)
    }

    /// A cursor whose first loss is that of round `t`.
    pub fn cursor(&self, t: u32) -> Cursor<'_> {
        let (entry, read) = (self.entry_at(t), (t - 1) % self.period());
        Cursor { losses: &self.losses, ends: &self.ends, entry, read, end: self.ends[entry] }
    }
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn next_loss(&mut self) -> &'a Loss {
        if self.read == self.end {
            (self.entry, self.read, self.end) = match self.ends.get(self.entry + 1) {
                Some(&end) => (self.entry + 1, self.read, end),
                None => (0, 0, self.ends[0]),
            };
        }
        self.read += 1;
        &self.losses[self.entry]
    }
}
