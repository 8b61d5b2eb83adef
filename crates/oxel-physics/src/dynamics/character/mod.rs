//! Characters. The solver first moves one among the other bodies, and it then walks that move over the level.
//!
//! 1. [`planning`] gives each character a plan: its own move, plus that of the ground that carries it.
//! 2. [`roles`] decides for each of its contacts who gives way, and [`crowd`] makes characters yield to each other.
//! 3. The solver treats the character as a body that cannot turn. This is how it pushes, is pushed and obeys joints.
//! 4. [`solved_move`] reads back what the solver made of the plan.
//! 5. [`walk`] follows that move with shape casts, which gives slopes and steps. Nothing else moves the character,
//!    so no force can take it into the level.

// Data. None of these modules imports `World`.
mod contact_role;
mod crowd_constraint;
mod feedback;
mod ground_anchor;
mod move_plan;
mod obstacle;
mod state;

// What works on that data and on the world.
mod cast;
mod crowd;
mod depenetrate;
mod ground;
mod movement;
mod planning;
mod push_chain;
mod roles;
mod solved_move;
mod walk;
mod walker;

pub use self::state::Crush;
pub(crate) use self::state::{CharacterScratch, CharacterState};
