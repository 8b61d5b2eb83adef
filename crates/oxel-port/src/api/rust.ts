// Types that only the table uses. The translator knows each by its name.

// What Rust gives or takes. A value of one of these is turned into JavaScript's at once.
// = f32, Copy
interface f32 {}
// = i32, Copy
interface i32 {}
// = u32, Copy
interface u32 {}
// = usize, Copy
interface usize {}
// = Vec2, Copy
interface vec2 {}
// = Vec<$T>
interface Vec<T> {}
// = Vec<$T>
interface VecSet<T> {}
// = &$T, Copy
interface ByRef<T> {}
// = &$T, Copy
interface InBorrowedTuple<T> {}
// A result that JavaScript does not give.
interface Unused {}
// An array that nothing else has, so that a copy is as good.
interface Fresh<T> {}

// Parameters that take several types, so that a literal can stay as it was written.
interface AnyNumber {}
interface AnyVector {}
interface AnyColor {}
interface AnyText {}
interface AnyEasing {}
interface AnyItems<T> {}
interface AnyEntries<T> {}
interface Iterable<T> {}
// A `&str`, and one that must be exactly that.
interface str {}
interface Pattern {}
// A condition.
interface Truth {}
// A value that is compared, so that an object needs an identity. A key may also be a `&str`.
interface Compared<T> {}
interface Key<T> {}
// A function that can be compared.
interface AnyFunc {}
// What `ToText` prints, and any value as a string.
interface Printable {}
interface Printed {}
// The name of a key on the keyboard, and the frames of a sheet from one to another.
interface KeyName {}
interface Frames {}
// An argument that is left out.
interface Ignored {}

// Closures: one that is kept, one that is run again when a signal changes, and one that may also return a cleanup.
interface Move<F> {}
interface Tracked<F> {}
interface Effect<F> {}
interface Mount<F> {}
// One that is done before the call returns, and one whose last two parameters are a tuple.
interface Borrow<F> {}
interface Indexed<F> {}
// One that is kept, and whose two parameters are a tuple.
interface Paired<F> {}
// One that takes an event's payload.
interface Handler<P> {}

// Markup that can be used once, markup that is kept, and whatever can stand among a tag's children.
// = Element
interface Element {}
// = Markup
interface Markup {}
interface Children {}

// A class, and a kind of node, as a value.
interface ClassOf<C> {}
interface NodeType<N> {}

// Any node or reference, as it is.
interface AnyNode {}
// A vector, or one number for both. A copy of one, where the original would not be shared.
interface VectorOrNumber {}
interface Copied {}
// The tiles of a tileset, by their letters.
interface Tiles {}
// What a parameter of the type `never` is given after all, as `Debug` prints it.
// = String
interface Unhandled {}
// A getter in an object literal, which reading the field calls.
// = Getter<$T>
interface Accessor<T> {}
// A `string | number`, as it prints.
// = String
interface Shown {
  toString(): string // $.clone()
}
