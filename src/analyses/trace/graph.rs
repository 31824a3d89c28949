//! Who triggers whom. Each class has one trigger, so the picture is a tree.

use super::Trace;
use crate::analyses::picture::{Node, Picture};
use crate::simulator::Cause;

impl Trace {
    /// The index of the class whose code or initialization caused that at `index`.
    fn trigger(&self, index: usize) -> Option<usize> {
        let request = &self.initializations[index].request;
        // A subtype is not listed if its supertype fails.
        let subtype =
            if let Cause::SupertypeOf(subtype) = request.cause { Some(subtype) } else { None };
        let users = request.stack.backwards().map(|site| site.method.owner);
        let position =
            |class| self.initializations.iter().position(|each| each.request.class == class);
        subtype.into_iter().chain(users).filter_map(position).find(|&found| found != index)
    }

    fn node(&self, index: usize, parent: Option<usize>) -> Node {
        let each = &self.initializations[index];
        let place = each.request.stack.last().map(|site| format!("{site}: ")).unwrap_or_default();
        Node {
            title: format!("{}. {}", index + 1, each.request.class),
            caption: format!("{place}{}", each.reason),
            parent,
            back: None,
            is_dashed: !each.is_certain,
        }
    }

    pub fn picture(&self) -> Picture {
        let triggers: Vec<_> =
            (0..self.initializations.len()).map(|index| self.trigger(index)).collect();
        let mut roots: Vec<usize> = (0..triggers.len()).collect();
        roots.sort_by_key(|&index| triggers[index].is_some());
        // A class in a cycle of triggers becomes a root once the real roots are done.
        let mut pending: Vec<_> = roots.into_iter().rev().map(|index| (index, None)).collect();
        let (mut nodes, mut is_drawn) = (Vec::new(), vec![false; triggers.len()]);
        while let Some((index, parent)) = pending.pop() {
            if !std::mem::replace(&mut is_drawn[index], true) {
                let children =
                    (0..triggers.len()).rev().filter(|&child| triggers[child] == Some(index));
                pending.extend(children.map(|child| (child, Some(nodes.len()))));
                nodes.push(self.node(index, parent));
            }
        }
        Picture { nodes }
    }
}
