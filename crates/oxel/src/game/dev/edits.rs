//! Sets props to literals, through the table of props.

use std::rc::Rc;
use std::sync::LazyLock;

use oxel_live::{Edit, Literal, Site};

use super::literals::read;
use crate::base::error::{Checked, Error, Problem};
use crate::game::display::Display;
use crate::markup::overrides::set_override;
use crate::markup::table::{Describe, PropInfo, TagInfo};
use crate::markup::tag::FollowUp;
use crate::tag_table::{props_of_every_tag, tag_table};
use crate::tree::node::NodeId;
use crate::world::node::{Node, WriteOutcome};
use crate::world::runtime::{Runtime, with_runtime};

static EVERY_TAG: LazyLock<TagInfo> = LazyLock::new(props_of_every_tag);

static TAGS: LazyLock<Vec<TagInfo>> = LazyLock::new(|| {
    let mut game = TagInfo { names: &[&["Game"]], ..TagInfo::default() };
    Display::describe(&mut game);
    tag_table().into_iter().chain([game]).collect()
});

/// A value for a prop.
#[derive(Clone)]
pub(super) struct Setting {
    prop: &'static PropInfo,
    value: Literal,
}

/// Its own, and then those of every tag.
pub(super) fn props_of(tag: &str) -> impl Iterator<Item = &'static PropInfo> + use<> {
    let own = TAGS.iter().find(|known| known.names.iter().any(|names| names.contains(&tag)));
    own.into_iter().chain((tag != "Game").then_some(&*EVERY_TAG)).flat_map(|tag| &tag.props)
}

impl Setting {
    /// `None` if the prop cannot be changed in a game that runs, or only the compiler can tell what the value means.
    pub fn new(tag: &str, prop: &str, value: &Literal) -> Option<Self> {
        let is_meant = |name: &&str| name.eq_ignore_ascii_case(&prop.replace('_', ""));
        let prop = props_of(tag).find(|known| known.names.iter().any(is_meant)).filter(|prop| is_settable(prop))?;
        read(prop.value_type, value).map(|_| Self { prop, value: value.clone() })
    }

    pub fn of_edit(edit: &Edit) -> Option<Self> {
        Self::new(&edit.site.tag.replace('_', "-"), &edit.site.prop, &edit.value)
    }

    /// Gives it to every node from a tag, now and later. If one refuses it, later ones do not get it.
    pub fn give_to_all(&self, site: &Site) -> Result<(), Error> {
        let nodes: Vec<Node> = with_runtime(|runtime| {
            let is_meant = |&id: &NodeId| match id == runtime.tree.root {
                true => site.tag == "Game",
                false => site.is_on_tag_at(runtime.info[id].origin),
            };
            runtime.tree.subtree(runtime.tree.root).filter(is_meant).map(|id| runtime.handle(id)).collect()
        });
        nodes.into_iter().try_for_each(|node| self.give_to(node))?;
        self.give_to_later_nodes(site);
        Ok(())
    }

    pub fn give_to_later_nodes(&self, site: &Site) {
        let setting = self.clone();
        set_override(site.clone(), Rc::new(move |runtime, id| setting.apply(runtime, id).map(drop)));
    }

    pub fn give_to(&self, node: Node) -> Result<(), Error> {
        match self.prop.fits(node).then(|| node.try_write(|runtime, id| self.apply(runtime, id))) {
            Some(WriteOutcome::Done(follow_up)) => follow_up.run(node),
            Some(WriteOutcome::Refused(problem)) => {
                return Err(with_runtime(|runtime| {
                    problem.in_markup(&runtime.describe(node.key), runtime.info[node.key].origin)
                }));
            }
            Some(WriteOutcome::Dead | WriteOutcome::Freed) | None => {}
        }
        Ok(())
    }

    fn apply(&self, runtime: &mut Runtime, id: NodeId) -> Checked<FollowUp> {
        let (apply, value) = self.prop.apply.zip(read(self.prop.value_type, &self.value)).expect("`new` has checked");
        value.and_then(|value| apply(runtime, id, value)).map_err(|problem: Problem| problem.of(self.prop.names[0]))
    }
}

pub(super) fn is_settable(prop: &PropInfo) -> bool {
    !prop.is_fixed && prop.apply.is_some()
}
