// JavaScript's own API. mod.rs says how to read this.

interface JavaScript {
  Math: MathStatics // nothing
  Number: NumberStatics // nothing
  String: StringStatics // nothing
  Boolean: BooleanStatics // nothing
  Array: ArrayStatics // nothing
  Uint8Array: TypedArrayStatics // nothing
  Uint16Array: TypedArrayStatics // nothing
  Uint32Array: TypedArrayStatics // nothing
  Int8Array: TypedArrayStatics // nothing
  Int16Array: TypedArrayStatics // nothing
  Int32Array: TypedArrayStatics // nothing
  Float32Array: TypedArrayStatics // nothing
  Float64Array: TypedArrayStatics // nothing
  Object: ObjectStatics // nothing
  Map: MapStatics // nothing
  WeakMap: MapStatics // nothing
  Set: SetStatics // nothing
  WeakSet: SetStatics // nothing
  Promise: PromiseStatics // nothing
  Date: Clock // nothing
  performance: Clock // nothing
  console: Console // nothing
  document: Document // nothing
  window: Timers // nothing
  $accessor<T>(read: () => T): Accessor<T> // $read
  Infinity: number // const f64::INFINITY
  NaN: number // const f64::NAN
  Symbol(description?: str): string // symbol([? $description ?? "" ?])
  isNaN(value: number): boolean // f64::is_nan($value)
  isFinite(value: number): boolean // f64::is_finite($value)
  parseFloat(text: str): number // Math::parse_float($text)
  parseInt(text: str, radix?: number): number // Math::parse_int($text, [? $radix ?? 10.0 ?])
}

interface Timers {
  setTimeout(then: Move<() => void>, delay?: number): number // set_timeout($then, [? $delay ?? 0.0 ?])
  setInterval(then: Move<() => void>, delay?: number): number // set_interval($then, [? $delay ?? 0.0 ?])
  requestAnimationFrame(then: Move<(time: number) => void>): number // request_animation_frame($then)
  clearTimeout(id: number | null): void // clear_timeout($id)
  clearInterval(id: number | null): void // clear_timeout($id)
  cancelAnimationFrame(id: number | null): void // clear_timeout($id)
}

interface Clock {
  now(): number // now()
}

interface Console {
  log(): void // !print
  info(): void // !print
  debug(): void // !print
  warn(): void // !print
  error(): void // !print
}

// A game needs the page only for a place to stand, and here it has a window.
interface Document {
  body: HTMLElement // nothing
  querySelector(selector: Ignored): HTMLElement // nothing
  getElementById(id: Ignored): HTMLElement // nothing
}

interface HTMLElement {}

type Promise<T> = T
type Readonly<T> = T
type ReadonlyArray<T> = Array<T>
type ReadonlySet<T> = Set<T>
type ReadonlyMap<K, V> = Map<K, V>
type WeakSet<T> = Set<T>
type WeakMap<K, V> = Map<K, V>
type Awaited<T> = T
type NoInfer<T> = T
type ArrayLike<T> = Array<T>
type IterableIterator<T> = Array<T>
type Uint8Array = number[]
type Uint16Array = number[]
type Uint32Array = number[]
type Int8Array = number[]
type Int16Array = number[]
type Int32Array = number[]
type Float32Array = number[]
type Float64Array = number[]
type HTMLDivElement = HTMLElement

interface PromiseStatics {
  all(): void // !same
  resolve(): void // !same
}

interface MathStatics {
  PI: number // const Math::PI
  E: number // const std::f64::consts::E
  SQRT2: number // const std::f64::consts::SQRT_2
  SQRT1_2: number // const std::f64::consts::FRAC_1_SQRT_2
  LN2: number // const std::f64::consts::LN_2
  LN10: number // const std::f64::consts::LN_10
  abs(x: number): number // Math::abs($x)
  floor(x: number): number // Math::floor($x)
  ceil(x: number): number // Math::ceil($x)
  round(x: number): number // Math::round($x)
  trunc(x: number): number // Math::trunc($x)
  sign(x: number): number // Math::sign($x)
  sqrt(x: number): number // Math::sqrt($x)
  cbrt(x: number): number // Math::cbrt($x)
  sin(x: number): number // Math::sin($x)
  cos(x: number): number // Math::cos($x)
  tan(x: number): number // Math::tan($x)
  tanh(x: number): number // Math::tanh($x)
  asin(x: number): number // Math::asin($x)
  acos(x: number): number // Math::acos($x)
  atan(x: number): number // Math::atan($x)
  atan2(y: number, x: number): number // Math::atan2($y, $x)
  exp(x: number): number // Math::exp($x)
  log(x: number): number // Math::log($x)
  log2(x: number): number // Math::log2($x)
  log10(x: number): number // Math::log10($x)
  pow(base: number, exponent: number): number // Math::pow($base, $exponent)
  hypot(x: number, y: number): number // Math::hypot($x, $y)
  hypot(...all: number[]): number // $all.reduce(0.0, Math::hypot)
  imul(a: number, b: number): number // Math::imul($a, $b)
  min(a: number, b: number): number // Math::min($a, $b)
  min(a: number, b: number, c: number): number // Math::min(Math::min($a, $b), $c)
  min(...all: number[]): number // $all.reduce(f64::INFINITY, Math::min)
  max(a: number, b: number): number // Math::max($a, $b)
  max(a: number, b: number, c: number): number // Math::max(Math::max($a, $b), $c)
  max(...all: number[]): number // $all.reduce(f64::NEG_INFINITY, Math::max)
  random(): number // !random
}

interface NumberStatics {
  call(value: Ignored): number // !number
  EPSILON: number // const f64::EPSILON
  MAX_VALUE: number // const f64::MAX
  MAX_SAFE_INTEGER: number // const 9_007_199_254_740_991.0
  MIN_SAFE_INTEGER: number // const -9_007_199_254_740_991.0
  POSITIVE_INFINITY: number // const f64::INFINITY
  NEGATIVE_INFINITY: number // const f64::NEG_INFINITY
  isNaN(value: number): boolean // f64::is_nan($value)
  isFinite(value: number): boolean // f64::is_finite($value)
  isInteger(value: number): boolean // f64::fract($value) == 0.0
  parseFloat(text: str): number // Math::parse_float($text)
  parseInt(text: str, radix?: number): number // Math::parse_int($text, [? $radix ?? 10.0 ?])
}

interface Number {
  toFixed(digits?: number): string // Math::to_fixed($, [? $digits ?? 0.0 ?])
  toPrecision(digits: number): string // Math::to_precision($, $digits)
  toString(): string // $.to_text()
  toString(radix: number): string // Math::to_radix($, $radix)
}

interface BooleanStatics {
  call(value: Truth): boolean // $value
}

interface StringStatics {
  call(value: Ignored): string // !text
  fromCharCode(code: number): string // String::from_utf16_lossy(&[$code as u16])
}

interface String {
  length: number // $.length()
  // That of a `URL`, which is its text here.
  href: string // const $
  at(index: number): string | null // $.letters().get_relative($index)
  charAt(index: number): string // $.letter($index).unwrap_or_default()
  charCodeAt(index?: number): number // $.char_code_at([? $index ?? 0.0 ?])
  includes(part: Pattern): boolean // $.contains($part)
  startsWith(part: Pattern): boolean // $.starts_with($part)
  endsWith(part: Pattern): boolean // $.ends_with($part)
  indexOf(part: str): number // $.index_of($part)
  lastIndexOf(part: str): number // $.last_index_of($part)
  slice(start: number, end?: number): string // $.slice($start, [? $end ?? f64::INFINITY ?])
  substring(start: number, end?: number): string // $.substring($start, [? $end ?? f64::INFINITY ?])
  split(separator: str): Fresh<string[]> // $.split_by($separator)
  split(separator: str, most: number): Fresh<string[]> // $.split_by($separator).slice(0.0, $most)
  repeat(times: number): string // $.repeated($times)
  padStart(length: number, filler?: str): string // $.pad_start($length, [? $filler ?? " " ?])
  padEnd(length: number, filler?: str): string // $.pad_end($length, [? $filler ?? " " ?])
  replace(part: Pattern, other: str): string // $.replacen($part, $other, 1)
  replaceAll(part: Pattern, other: str): string // $.replace($part, $other)
  toUpperCase(): string // $.to_uppercase()
  toLowerCase(): string // $.to_lowercase()
  trim(): string // $.trim().to_owned()
  trimStart(): string // $.trim_start().to_owned()
  trimEnd(): string // $.trim_end().to_owned()
  $compare(other: str): number // f64::from($.cmp($other) as i8)
  localeCompare(other: str): number // f64::from($.to_lowercase().cmp(&$other.to_lowercase()) as i8)
}

interface ArrayStatics {
  call(length: number): Blanks // $length
  constructor<T>(): T[] // Array::<$T>::new()
  constructor(length: number): Blanks // $length
  from<U>(size: { length: number }, make: Borrow<(blank: Ignored, index: number) => U>): Fresh<U[]> // Array::generate($length, $make)
  from(size: { length: number }): Fresh<void[]> // Array::generate($length, |_| ())
  from<T>(items: Iterable<T>): Fresh<T[]> // $items.copied()
  from<T, U>(items: Iterable<T>, convert: Borrow<(item: T) => U>): Fresh<U[]> // $items.map($convert)
  from<T, U>(items: Iterable<T>, convert: Indexed<(item: T, index: number) => U>): Fresh<U[]> // $items.indexed().map($convert)
  of<T>(...items: T[]): Fresh<T[]> // $items
  isArray(value: Ignored): boolean // !is_array
}

interface TypedArrayStatics {
  constructor(length: number): Fresh<number[]> // Array::generate($length, |_| 0.0) -- a typed array is a plain one here, which neither rounds nor wraps what it is given
}

// An array of some length with nothing in it yet. Its code is that length.
interface Blanks {
  fill<T>(item: T): Fresh<T[]> // Array::<$T>::new().set_length($).fill($item)
  keys(): Fresh<number[]> // Array::generate($, |index| index)
}

// = Array<$T>
interface Array<T> {
  length: number // $.length() <- $.set_length($value)
  at(index: number): T | null // $.get_relative($index)
  push(item: T): void // $.push($item)
  push(...items: T[]): void // $.extend($items)
  unshift(item: T): void // $.unshift($item)
  unshift(...items: T[]): Unused // $.splice(0.0, 0.0, $items)
  pop(): T | null // $.pop()
  shift(): T | null // $.shift()
  splice(start: number, count?: number): Fresh<T[]> // $.splice($start, [? $count ?? f64::INFINITY ?], [])
  splice(start: number, count: number, ...items: AnyItems<T>): Fresh<T[]> // $.splice($start, $count, $items)
  slice(): Fresh<T[]> // $.copied()
  slice(start: number, end?: number): Fresh<T[]> // $.slice($start, [? $end ?? f64::INFINITY ?])
  concat(others: AnyItems<T>): Fresh<T[]> // $.concat($others)
  concat(...others: AnyItems<T>): Fresh<T[]> // $.concat($others)
  concat(first: AnyItems<T>, second: AnyItems<T>): Fresh<T[]> // $.concat($first).concat($second)
  fill(item: T): T[] // $.fill($item)
  reverse(): T[] // $.reverse()
  toReversed(): Fresh<T[]> // $.copied().reverse()
  sort(this: Printable[]): T[] // $.sort()
  sort(compare: Borrow<(a: T, b: T) => number>): T[] // $.sort_by($compare)
  toSorted(compare: Borrow<(a: T, b: T) => number>): Fresh<T[]> // $.copied().sort_by($compare)
  join(separator?: str): string // !join
  includes(item: Key<T>): boolean // $.includes($item)
  indexOf(item: Key<T>): number // $.index_of($item)
  keys(): Fresh<number[]> // Array::generate($.length(), |index| index)
  values(): T[] // $
  entries(): Fresh<[number, T][]> // $.indexed().map(|(item, index)| (index, item))
  flat<U>(this: U[][]): Fresh<U[]> // $.flat_map(|inner| inner)
  forEach(act: Borrow<(item: T) => void>): void // $.for_each($act)
  forEach(act: Indexed<(item: T, index: number) => void>): void // $.for_each_indexed($act)
  map<U>(convert: Borrow<(item: T) => U>): Fresh<U[]> // $.map($convert)
  map<U>(convert: Indexed<(item: T, index: number) => U>): Fresh<U[]> // $.indexed().map($convert)
  flatMap<U>(convert: Borrow<(item: T) => U[]>): Fresh<U[]> // $.flat_map($convert)
  flatMap<U>(convert: Indexed<(item: T, index: number) => U[]>): Fresh<U[]> // $.indexed().flat_map($convert)
  filter(test: Borrow<(item: T) => Truth>): Fresh<T[]> // $.filter($test)
  filter(test: Indexed<(item: T, index: number) => Truth>): Fresh<T[]> // $.indexed().filter($test).map(|(item, _)| item)
  find(test: Borrow<(item: T) => Truth>): T | null // $.find($test)
  find(test: Indexed<(item: T, index: number) => Truth>): T | null // $.indexed().find($test).map(|(item, _)| item)
  findLast(test: Borrow<(item: T) => Truth>): T | null // $.copied().reverse().find($test)
  findIndex(test: Borrow<(item: T) => Truth>): number // $.find_index($test)
  findIndex(test: Indexed<(item: T, index: number) => Truth>): number // $.indexed().find_index($test)
  some(test: Borrow<(item: T) => Truth>): boolean // $.some($test)
  some(test: Indexed<(item: T, index: number) => Truth>): boolean // $.indexed().some($test)
  every(test: Borrow<(item: T) => Truth>): boolean // $.every($test)
  every(test: Indexed<(item: T, index: number) => Truth>): boolean // $.indexed().every($test)
  reduce(combine: Borrow<(sum: T, item: T) => T>): T // $.iter().reduce($combine).defined()
  reduce<U>(combine: Borrow<(sum: U, item: T) => U>, first: U): U // $.reduce($first, $combine)
  reduce<U>(combine: Indexed<(sum: U, item: T, index: number) => U>, first: U): U // $.indexed().reduce($first, $combine)
  indexed(): Fresh<[T, number][]> // $.indexed()
  // What `map` is among the children of a tag.
  mapToChildren(convert: Borrow<(item: T) => Element>): Children // $.iter().map($convert)
  mapToChildren(convert: Indexed<(item: T, index: number) => Element>): Children // $.indexed().iter().map($convert)
}

interface MapStatics {
  constructor<K, V>(): Map<K, V> // Map::<$K, $V>::new()
  constructor<K, V>(entries: AnyItems<[K, V]>): Map<K, V> // Map::<$K, $V>::from_iter($entries)
}

// = Map<$K, $V>
interface Map<K, V> {
  size: number // $.size()
  get(key: Key<K>): V | null // $.get($key)
  has(key: Key<K>): boolean // $.has($key)
  set(key: Key<K>, value: V): void // $.set($key, $value)
  delete(key: Key<K>): boolean // $.delete($key)
  clear(): void // $.clear()
  keys(): Fresh<K[]> // $.keys()
  values(): Fresh<V[]> // $.values()
  entries(): Fresh<[K, V][]> // $.entries()
  forEach(act: Borrow<(value: V) => void>): void // $.values().for_each($act)
  forEach(act: Indexed<(value: V, key: K) => void>): void // $.iter().map(|(key, value)| (value, key)).for_each($act)
}

// Its members are its entries, and it is read and written as a `Map`.
// = Map<$K, $V>
interface Record<K, V> {}

interface SetStatics {
  constructor<T>(): Set<T> // Set::<$T>::new()
  constructor<T>(items: AnyItems<T>): Set<T> // Set::<$T>::from_iter($items)
}

// = Set<$T>
interface Set<T> {
  size: number // $.size()
  has(item: Key<T>): boolean // $.has($item)
  add(item: Key<T>): void // $.add($item)
  delete(item: Key<T>): boolean // $.delete($item)
  clear(): void // $.clear()
  keys(): Fresh<T[]> // $.values()
  values(): Fresh<T[]> // $.values()
  forEach(act: Borrow<(item: T) => void>): void // $.iter().for_each($act)
}

interface ObjectStatics {
  keys(): void // !entries
  values(): void // !entries
  entries(): void // !entries
  freeze(): void // !same
  assign(): void // !assign
  fromEntries<K, V>(entries: Iterable<[K, V]>): Record<K, V> // Map::<$K, $V>::from_iter($entries)
}

// An instance of any class.
// = Object
interface Object {}
