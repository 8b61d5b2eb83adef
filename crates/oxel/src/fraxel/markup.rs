//! Markup as a value, and Fraxel's other names in markup.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use oxel_macros::component;

use crate::base::value::conversions;
use crate::markup::element::Element;
use crate::systems::picture::dynamic_texture::DynamicTexture;

/// A picture to draw into. Make one with [`use_texture`](crate::use_texture).
pub type OffscreenCanvas = DynamicTexture;

/// An [`OffscreenCanvas`] as a sprite's texture, which it is already.
pub type OffscreenTexture = DynamicTexture;

/// Its children, with no node around them. `<>..</>` is the same.
#[component]
pub fn Fragment(
    /// What stands between its tags.
    children: Element,
) -> Element {
    children
}

/// Markup that can be cloned, to keep in an array, an object or a closure. It is equal only to its clones.
#[derive(Clone)]
pub struct Markup(Rc<dyn Fn() -> Option<Element>>);

impl Markup {
    /// Markup that can be mounted once.
    pub fn once(element: Element) -> Self {
        let element = Cell::new(Some(element));
        Self(Rc::new(move || element.take()))
    }

    /// Markup that a closure writes anew for each mount.
    pub fn repeatable(write: impl Fn() -> Element + 'static) -> Self {
        Self(Rc::new(move || Some(write())))
    }

    /// The element, to mount.
    ///
    /// # Panics
    ///
    /// The second time, if it was made with [`once`](Self::once).
    #[track_caller]
    pub fn element(&self) -> Element {
        self.0().expect("this markup has been mounted already; make it with `Markup::repeatable`")
    }
}

conversions!(Markup { [] Element, |element| Markup::once(element); });

impl PartialEq for Markup {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Markup")
    }
}
