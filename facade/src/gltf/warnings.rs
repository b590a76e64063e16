//! What an import tells of the things that it approximates or leaves out.

use std::fmt::{self, Display};

use super::bodies::NodeBody;
use super::hierarchy::Hierarchy;
use super::schema::Document;

/// A node, as a message names it.
#[derive(Clone, Copy)]
pub(super) struct NodeName<'a> {
    pub(super) index: usize,
    pub(super) name: Option<&'a str>,
}

impl Display for NodeName<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "nodes[{}]", self.index)?;
        let short = self.name.map(|name| &name[..name.floor_char_boundary(120)]);
        short.map_or(Ok(()), |name| write!(formatter, " {name:?}"))
    }
}

#[derive(Default)]
pub(super) struct Warnings(pub(super) Vec<String>);

impl Warnings {
    const MAX: usize = 1000;

    pub(super) fn add(&mut self, place: impl Display, text: impl Display) {
        match self.0.len() {
            0..Self::MAX => {
                let warning = format!("{place}: {text}");
                // The instances and parts of one node come one after another.
                if !self.0.iter().rev().take(8).any(|earlier| *earlier == warning) {
                    self.0.push(warning);
                }
            }
            Self::MAX => self.0.push("further warnings are left out".to_owned()),
            _ => {}
        }
    }

    /// Names the nodes with physics, or with animations of it, that the import never reads.
    pub(super) fn add_unread(
        &mut self,
        document: &Document,
        tree: &Hierarchy,
        bodies: &[NodeBody],
    ) {
        let flags = || vec![false; document.nodes.len()];
        let (mut is_shown, mut bears, mut is_animated) = (flags(), flags(), flags());
        for collider in bodies.iter().flat_map(|body| &body.desc.colliders) {
            bears[collider.user_data as usize] = true;
        }
        for &node in tree.shown.iter().rev() {
            is_shown[node] = true;
            if let Some(parent) = tree.parents[node] {
                bears[parent] |= bears[node];
            }
        }
        let channels = document.animations.iter().flat_map(|animation| &animation.channels);
        for node in channels.filter_map(|channel| channel.target.node.0) {
            is_animated.get_mut(node).into_iter().for_each(|flag| *flag = true);
        }
        for (index, node) in document.nodes.iter().enumerate() {
            let name = document.name(index);
            if is_animated[index] && bears[index] {
                self.add(name, "its animations are left out, and move no body");
            }
            if !is_shown[index] && node.physics().is_some() {
                self.add(name, "it is not in the file's default scene, and is left out");
            }
            for extension in node.extensions.others.keys() {
                let words = ["physics", "rigid_bod", "collider", "collision", "vehicle"];
                if words.iter().any(|word| extension.contains(word)) {
                    self.add(name, format_args!("its extension {extension:?} is not read"));
                }
            }
        }
    }
}

/// Warnings about something that nodes share, kept until it is known which do.
#[derive(Clone, Default)]
pub(super) struct Notes(Vec<String>);

impl Notes {
    pub(super) fn add(&mut self, text: impl Display) {
        let text = text.to_string();
        if self.0.len() < 8 && !self.0.contains(&text) {
            self.0.push(text);
        }
    }

    pub(super) fn tell(&self, node: NodeName<'_>, warnings: &mut Warnings) {
        self.0.iter().for_each(|text| warnings.add(node, text));
    }
}
