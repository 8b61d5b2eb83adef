// Fraxel's and tiny-engine's functions and values.

interface Globals extends JavaScript, Timers {
  createGame(): Game // !create_game

  useSignal<T>(value: Compared<T>): SignalPair<T> // use_signal($value)
  defineSignal<T>(value: Compared<T>): SignalPair<T> // use_signal($value)
  clearSignal(signal: Ignored): void // nothing
  useComputed<T>(compute: Tracked<() => Compared<T>>, again?: Ignored): Computed<T> // use_computed($compute)
  useWhen(): void // !when
  useMatch(): void // !when
  useEffect(run: Effect<() => void>): void // [A] use_effect($run)
  // Before the alpha, an effect saw what collisions wrote in the same frame.
  useEffect(run: Effect<() => void>): void // [S] use_post_physics_effect($run)
  useEffect(run: Effect<() => void>): void // [T] use_post_physics_effect($run)
  usePostPhysicsEffect(run: Effect<() => void>): void // use_post_physics_effect($run)
  useMount(run: Mount<() => void>): void // use_mount($run)
  useCleanup(run: Move<() => void>): void // use_cleanup($run)
  useUpdate(run: Handler<[f32]>): void // use_update($run)
  useRef<T>(value: T): Reference<T> // use_ref($value)
  createContext<T>(value: T): Context<T> // !context
  useContext<T>(context: Context<T>): T // use_context($context)
  createTrigger<P>(): Trigger<P> // create_trigger::<$P>()
  useTrigger<P>(event: NodeEvent<P>, handler: Handler<P>): void // use_event($event, $handler)
  useTrigger<P>(trigger: Trigger<P>, handler: Handler<P>): void // use_trigger($trigger, $handler)
  useEvent(): void // !event
  useCondition(): Reader<boolean> // !condition
  reactive<T>(value: Reactive<T>): Reactive<T> // $value

  useNode<N>(type: NodeType<N>): Ref<N> // use_node::<$N>()
  useRefNode<N>(type: NodeType<N>): Ref<N> // use_node::<$N>()
  useChild<N>(path: string[], type: NodeType<N>): ChildRef<N> // use_child::<$N>($path.join("/"))
  useSpawn(node: AnyNode): Spawner // use_spawn($node)
  useScript<C>(node: AnyNode): ScriptOf<C> // $node
  useTransform(): Ref<Transform> // use_transform()
  useGroup(): Ref<Group> // use_group()
  useView(): Ref<View> // use_view()
  useSprite(): Ref<Sprite> // use_sprite()
  useGeometry(): Ref<Geometry> // use_geometry()
  useText(): Ref<Text> // use_text()
  useCamera(): Ref<Camera> // use_camera()
  useRigidBody(): Ref<RigidBody> // use_rigid_body()
  useDetector(): Ref<Detector> // use_detector()
  useDraggable(): Ref<Draggable> // use_draggable()
  useDropArea(): Ref<DropArea> // use_drop_area()
  useAnimation(own?: Ref<AnimationPlayer>): Ref<AnimationPlayer> // [? $own ?? use_animation() ?]
  useAudio(own?: Ref<AudioPlayer>): Ref<AudioPlayer> // [? $own ?? use_audio() ?]
  useClickable(own?: Ref<Clickable>): Ref<Clickable> // [? $own ?? use_clickable() ?]
  useCollider(own?: Ref<Collider>): Ref<Collider> // [? $own ?? use_collider() ?]
  useRayCast(own?: Ref<RayCast>): Ref<RayCast> // [? $own ?? use_ray_cast() ?]
  useTimer(own?: Ref<Timer>): Ref<Timer> // [? $own ?? use_timer() ?]
  getParentScript<C>(node: AnyNode, of: ClassOf<C>): C | null // $node.parent_script::<$C>()
  getParentScript<C>(node: AnyNode | null, of: ClassOf<C>): C | null // $node.and_then(|node| node.parent_script::<$C>())
  getGlobalPosition(node: AnyNode): Vector2 // $node.get_global_position()
  getGlobalPosition(node: AnyNode | null): Vector2 // $node.map_or(Vector2::ZERO, NodeMembers::get_global_position)
  renderToNodes(markup: Element): Element // $markup
  PrimaryNode: PrimaryNodes // nothing
  GameMode: GameModeStatics // nothing

  useGame(): Game // use_game()
  useScene(): SceneControllers // use_scene()
  usePaused(): PausedControllers // use_game()
  useSize(): Vector2 // use_size()
  Game: Game // use_game()
  GameConfig: GameConfig // nothing
  SceneManager: SceneManager // nothing

  useAction(action: Action): ActionReference // use_action($action)
  useActionAxis(negative: Action, positive: Action): Computed<f32> // use_action_axis($negative, $positive)
  Input: Input // nothing
  Pointer: Pointer // nothing

  Signal: SignalStatics // nothing
  Trigger: TriggerStatics // nothing
  Event: TriggerStatics // nothing

  vector2(x: number, y: number): Vector2 // const Vector2::new($x, $y)
  vector2(like: Copied): Vector2 // const $like
  vectorize(like: Copied): Vector2 // const $like
  Vector2: Vector2Statics // nothing
  clamp(min: AnyNumber, value: AnyNumber, max: AnyNumber): number // clamp($min, $value, $max)
  color(like: Color): Color // const $like
  color(r: f32, g: f32, b: f32, a?: f32): Color // const Color::rgba($r, $g, $b, [? $a ?? 1.0 ?])
  Color: ColorStatics // nothing
  bounds(all: number): Bounds // bounds!($all)
  bounds(like: Bounds): Bounds // $like
  bounds(horizontal: number, vertical: number): Bounds // bounds!($horizontal, $vertical)
  bounds(left: number, vertical: number, right: number): Bounds // bounds!($left, $vertical, $right)
  bounds(left: AnyNumber, top: AnyNumber, right: AnyNumber, bottom: AnyNumber): Bounds // bounds($left, $top, $right, $bottom)
  Bounds: BoundsStatics // nothing
  region(offset: AnyVector, size: AnyVector): Region // region!($offset, $size)
  region(x: AnyNumber, y: AnyNumber, width: AnyNumber, height: AnyNumber): Region // region($x, $y, $width, $height)
  Region: RegionStatics // nothing
  shapes: Shapes // nothing

  CollisionLayer: CollisionLayers // nothing
  CollisionMask: CollisionMasks // nothing
  PhysicsSystem: PhysicsSystem // nothing
  Narrowphase: Narrowphase // nothing

  TextAlign: TextAlignStatics // nothing
  FontWeight: FontWeightStatics // nothing
  TextStyle: TextStyleStatics // nothing
  Theme: ThemeStatics // nothing

  loadTexture(url: string): Texture // !load
  loadSound(url: string): Sound // !load
  loadBatch(): void // !batch
  loadBatchAsset(): void // !batch
  unloadTexture(texture: Texture): void // $texture.unload()
  unloadSound(sound: Sound): void // $sound.unload()
  getTexture(texture: Texture): Texture // $texture
  tile(source: AnyVector, options?: { textureId?: Texture }): Tile // tile($source)[? .of($textureId) ?]
  tileset(texture: Texture, size: AnyVector, tiles: Tiles): TileSet // tileset($texture, $size, $tiles)

  tween(): TweenController // !tween
  tweenValue(options: TweenValueOptions): TweenController // TweenController::start($from, $to, $duration, [? $onUpdate ?? |_| {} ?])[? .easing($easing) ?][? .on_complete($onComplete) ?]
  sequence(tweens: AnyItems<TweenController>): void // TweenController::sequence($tweens)
  parallel(tweens: AnyItems<TweenController>): void // TweenController::parallel($tweens)
  linear: Easing // const easing::linear
  easeInQuad: Easing // const easing::ease_in_quad
  easeOutQuad: Easing // const easing::ease_out_quad
  easeInOutQuad: Easing // const easing::ease_in_out_quad
  easeInCubic: Easing // const easing::ease_in_cubic
  easeOutCubic: Easing // const easing::ease_out_cubic
  easeInOutCubic: Easing // const easing::ease_in_out_cubic
  easeBackOut: Easing // const easing::ease_back_out
  easeBackInOut: Easing // const easing::ease_back_in_out
  easeInBounce: Easing // const easing::ease_in_bounce
  easeOutBounce: Easing // const easing::ease_out_bounce
  easeOutElastic: Easing // const easing::ease_out_elastic

  animationFromSheet(sprite: Sprite, texture: Texture, options: SheetOptions): Animation // animation_from_sheet($sprite, Sheet::new($texture, [? $columns ?? 1 ?], [? $rows ?? 1 ?]), [? $range ?? .. ?], $duration)[? .with_loop($loop) ?]
  keyframesFromSheet(sprite: Sprite, texture: Texture, columns?: u32, rows?: u32, range?: Frames): Vec<AnimationKeyframe> // keyframes_from_sheet($sprite, Sheet::new($texture, [? $columns ?? 1 ?], [? $rows ?? 1 ?]), [? $range ?? .. ?])
  kfFromSpriteSheet(sprite: Sprite, texture: Texture, columns?: u32, rows?: u32, range?: Frames): Vec<AnimationKeyframe> // keyframes_from_sheet($sprite, Sheet::new($texture, [? $columns ?? 1 ?], [? $rows ?? 1 ?]), [? $range ?? .. ?])
  kfFromProp(): AnimationKeyframe // !keyframe
  multiKF(keyframes: AnyItems<AnimationKeyframe>): AnimationKeyframe // Keyframe::all($keyframes)
}

// Reactivity.

type SignalGetter<T> = () => T
type SignalGetterLike<T> = () => T
type Fun<P> = (...payload: P) => void
type Event<P> = Trigger<P>

// A value, or a function that gives one.
// = Getter<$T>
interface Reactive<T> {
  call(): T // $()
}

// What `useSignal` gives, and its two halves. In Rust all three are the signal.
// = Signal<$T>, Copy
interface SignalPair<T> {
  0: Reader<T> // $
  1: Writer<T> // $
}

// = Signal<$T>, Copy
interface Reader<T> {
  call(): T // $.get()
  value(): T // $.peek()
  signal: Signal<T> // $
}

// = Signal<$T>, Copy
interface Writer<T> {
  call(value: Compared<T>): void // $.set($value)
  call(change: Borrow<(old: T) => T>): void // $.set_with($change)
}

// = Setter<$T>
interface SignalSetter<T> {
  call(value: Compared<T>): void // $.set($value)
  call(change: Borrow<(old: T) => T>): void // $.update($change)
}

// = Computed<$T>, Copy
interface Computed<T> {
  call(): T // $.get()
  value(): T // $.peek()
}

interface SignalStatics {
  constructor<T>(value: Compared<T>): Signal<T> // use_signal($value)
}

// = Signal<$T>, Copy
interface Signal<T> {
  value: T // [T] $.get() <- $.set($value)
  value: T // $.peek() <- $.set($value)
  getter: Reader<T> // $
  setter: Writer<T> // $
  sub(listener: Handler<[T]>): void // $.sub($listener) -- a signal's subscriber is called with the frame's effects, not at once
  unsub(listener: Ignored): void // nothing -- a signal's subscriber ends with its component, so `unsub` is left out
  clearSubs(): void // nothing
}

// = Var<$T>
interface Reference<T> {
  current: T // $.get() <- $.set($value)
}

// = Context<$T>, Copy
interface Context<T> {}

interface TriggerStatics {
  constructor<P>(name?: Ignored, example?: Ignored): Trigger<P> // create_trigger::<$P>()
}

// = Trigger<$P>, Copy
interface Trigger<P> {
  emit(...payload: P): void // $.emit($payload)
  connect(listener: AnyFunc): void // $.connect($listener)
  connect(listener: Handler<P>): void // use_trigger($, $listener)
  on(listener: AnyFunc): void // $.connect($listener)
  on(listener: Handler<P>): void // use_trigger($, $listener)
  disconnect(listener: Compared<AnyFunc>): void // $.disconnect($listener)
  off(listener: Compared<AnyFunc>): void // $.disconnect($listener)
}

// Its code is two arguments: a node and one of its events.
interface NodeEvent<P> {
  call(listener: Handler<P>): void // use_event($, $listener)
  connect(listener: Handler<P>): void // use_event($, $listener)
  on(listener: Handler<P>): void // use_event($, $listener)
  disconnect(listener: Ignored): void // nothing -- a node's listener ends with its component, so `disconnect` is left out
  off(listener: Ignored): void // nothing -- a node's listener ends with its component, so `off` is left out
}

// The game.

type GameControls = Game
type GameControllers = Game

// = GameControl, Copy
interface Game {
  play(): void // $.resume()
  resume(): void // $.resume()
  pause(): void // $.pause()
  stop(): void // $.pause()
  destroy(): void // $.quit()
  isPaused(): boolean // $.is_paused()
  changeScene(name: str): void // $.change_scene($name)
  preloadScene(name: str): () => void // use_scene().preload($name)
  getSize(): vec2 // ~ $.size()
  sceneManager: SceneManager // nothing
  input: Input // nothing
  onBlur: NodeEvent<[]> // $, Blurred
  onFocus: NodeEvent<[]> // $, Focused
  blured: NodeEvent<[]> // $, Blurred
}

interface GameProps {
  width: f32
  height: f32
  defaultScene: AnyText
  pauseOnBlur: boolean
  pixelated: boolean
  theme: TextStyle
  showColliders: boolean
  showRayCasts: boolean
  showClickables: boolean
}

interface GameConfig {
  width: number // use_size().x
  height: number // use_size().y
}

interface SceneManager {
  currentScene: string | null // ~ use_game().scene()
  setScene(name: AnyText | null): void // use_scene().change($name)
  preloadScene(name: str): () => void // use_scene().preload($name)
}

// = SceneControl, Copy
interface SceneControllers {
  change(name: AnyText | null): void // $.change($name)
  getCurrent(): string // $.get_current()
  preload(name: str): () => void // $.preload($name)
}

// = GameControl, Copy
interface PausedControllers {
  paused(): boolean // $.is_paused()
  pause(): void // $.pause()
  resume(): void // $.resume()
}

// Input.

type ActionString = Action

// = Action, Copy
interface Action {}

// = ActionReference, Copy
interface ActionReference {
  pressed(): boolean // $.pressed()
  justPressed(): boolean // $.just_pressed()
  justUnpressed(): boolean // $.just_unpressed()
}

interface Input extends Pointer {
  createAction(options: Ignored): Action // !action
  isActionPressed(action: Action): boolean // ~ Input::pressed($action)
  justActionPressed(action: Action): boolean // ~ Input::just_pressed($action)
  justActionUnpressed(action: Action): boolean // ~ Input::just_released($action)
  getActionAxis(negative: Action, positive: Action): f32 // ~ Input::axis($negative, $positive)
  isKeyPressed(...key: KeyName): boolean // ~ Input::pressed($key)
  isJustKeyPressed(...key: KeyName): boolean // ~ Input::just_pressed($key)
  isJustKeyUnpressed(...key: KeyName): boolean // ~ Input::just_released($key)
  getKeyAxis(positive: KeyName, negative: KeyName): f32 // ~ Input::axis($negative, $positive)
  pointerMoved: Trigger<[Vector2]> // Pointer::on_pointer_move()
  pointerPressed: Trigger<[Vector2]> // Pointer::on_pointer_press()
  pointerUnpressed: Trigger<[Vector2]> // Pointer::on_pointer_unpress()
}

interface Pointer {
  pointerPosition: Vector2 // Pointer::pointer_position()
  pointerDelta: Vector2 // Pointer::pointer_delta()
  pointerType: string | null // Pointer::pointer_type()
  pointerMoved: boolean // Pointer::pointer_moved()
  isPointerPressed: boolean // Pointer::is_pointer_pressed()
  justPointerPressed: boolean // Pointer::just_pointer_pressed()
  justPointerUnpressed: boolean // Pointer::just_pointer_unpressed()
  onPointerMove: Trigger<[Vector2]> // Pointer::on_pointer_move()
  onPointerPress: Trigger<[Vector2]> // Pointer::on_pointer_press()
  onPointerUnpress: Trigger<[Vector2]> // Pointer::on_pointer_unpress()
}

// Values. The member `make` makes one of an object or a function, or with `...` of an array.

type VectorLike = Vector2
type Position = Vector2
type ColorLike = Color
type HexColor = string
type BoundsLike = Bounds

interface Vector2Statics {
  ZERO: Vector2 // const Vector2::ZERO
  ONE: Vector2 // const Vector2::ONE
  constructor(): Vector2 // const Vector2::ZERO
  constructor(x: number, y: number): Vector2 // const Vector2::new($x, $y)
  constructor(like: Copied): Vector2 // const $like
  vectorize(like: Copied): Vector2 // const $like
  fromJSON(like: Copied): Vector2 // const $like
  make(point: { x: number; y: number }): Vector2 // const Vector2::new($x, $y)
  make(...pair: { x: number; y: number }): Vector2 // const Vector2::new($x, $y)
  from(x: number, y: number): Vector2 // const Vector2::new($x, $y)
  from(like: Copied): Vector2 // const $like
  min(a: Copied, b: Copied): Vector2 // $a.min($b)
  max(a: Copied, b: Copied): Vector2 // $a.max($b)
}

// A method `add` changes the vector to what `toAdded` gives, and a write to `x` to what `withX` gives.
// = Vector2, Copy
interface Vector2 {
  x: number // const $.x
  y: number // const $.y
  withX(x: number): Vector2 // $.with_x($x)
  withY(y: number): Vector2 // $.with_y($y)
  along(axis: str): number // $.along($axis)
  clone(): Vector2 // $
  toJSON(): Vector2 // $
  toAdded(other: VectorOrNumber): Vector2 // $.to_added($other)
  toSubtracted(other: VectorOrNumber): Vector2 // $.to_subtracted($other)
  toMultiplied(other: VectorOrNumber): Vector2 // $.to_multiplied($other)
  toDivided(other: VectorOrNumber): Vector2 // $.to_divided($other)
  toApplied(convert: Borrow<(coordinate: number, axis: str) => number>): Vector2 // $.to_applied($convert)
  toLerped(to: VectorOrNumber, weight: AnyNumber): Vector2 // $.to_lerped($to, $weight)
  toRotated(degrees: AnyNumber): Vector2 // $.to_rotated($degrees)
  toNormalized(): Vector2 // $.to_normalized()
  getAngle(): number // $.get_angle()
  equals(other: VectorOrNumber): boolean // $.equals($other)
}

// A vector that several variables or fields hold, in a game that changes such a one in place.
// = Var<Vector2>
interface SharedVector {}

interface ColorStatics {
  WHITE: Color // const Color::WHITE
  BLACK: Color // const Color::BLACK
  RED: Color // const Color::RED
  GREEN: Color // const Color::GREEN
  BLUE: Color // const Color::BLUE
  TRANSPARENT: Color // const Color::TRANSPARENT
  constructor(like: Color): Color // const $like
  constructor(r: f32, g: f32, b: f32, a?: f32): Color // const Color::rgba($r, $g, $b, [? $a ?? 1.0 ?])
  make(channels: { r: f32; g: f32; b: f32; a?: f32 }): Color // const Color::rgba($r, $g, $b, [? $a ?? 1.0 ?])
  make(...channels: { r: f32; g: f32; b: f32 }): Color // const Color::rgb($r, $g, $b)
  make(...channels: { r: f32; g: f32; b: f32; a: f32 }): Color // const Color::rgba($r, $g, $b, $a)
}

// = Color, Copy
interface Color {
  r: f32 // $.r
  g: f32 // $.g
  b: f32 // $.b
  a: f32 // $.a
  withR(r: f32): Color // Color { r: $r, ..$ }
  withG(g: f32): Color // Color { g: $g, ..$ }
  withB(b: f32): Color // Color { b: $b, ..$ }
  withA(a: f32): Color // $.with_alpha($a)
  clone(): Color // $
  equals(other: Color): boolean // $ == $other
}

interface BoundsStatics {
  constructor(all: number): Bounds // bounds!($all)
  constructor(horizontal: number, vertical: number): Bounds // bounds!($horizontal, $vertical)
  constructor(left: AnyNumber, top: AnyNumber, right: AnyNumber, bottom: AnyNumber): Bounds // bounds($left, $top, $right, $bottom)
  make(sides: { left: AnyNumber; top: AnyNumber; right: AnyNumber; bottom: AnyNumber }): Bounds // bounds($left, $top, $right, $bottom)
  make(sides: { horizontal: number; vertical: number }): Bounds // bounds!($horizontal, $vertical)
  make(...sides: { horizontal: number; vertical: number }): Bounds // bounds!($horizontal, $vertical)
  make(...sides: { left: number; vertical: number; right: number }): Bounds // bounds!($left, $vertical, $right)
  make(...sides: { left: AnyNumber; top: AnyNumber; right: AnyNumber; bottom: AnyNumber }): Bounds // bounds($left, $top, $right, $bottom)
}

// = Rect, Copy
interface Bounds {
  left: f32 // $.min.x
  top: f32 // $.min.y
  right: f32 // $.max.x
  bottom: f32 // $.max.y
  clone(): Bounds // $
}

interface RegionStatics {
  constructor(offset: AnyVector, size: AnyVector): Region // region!($offset, $size)
  constructor(x: AnyNumber, y: AnyNumber, width: AnyNumber, height: AnyNumber): Region // region($x, $y, $width, $height)
}

// = Rect, Copy
interface Region {
  offset: vec2 // $.min
  size: vec2 // $.size()
  clone(): Region // $
  equals(other: Region): boolean // $ == $other
}

type RectangleShape = Shape
type CircleShape = Shape
type CapsuleShape = Shape

interface Shapes {
  rectangle(width: AnyNumber, height: AnyNumber): Shape // shapes::rectangle($width, $height)
  circle(radius: AnyNumber): Shape // shapes::circle($radius)
  capsule(length: AnyNumber, radius: AnyNumber): Shape // shapes::capsule($length, $radius)
  capsule(length: AnyNumber, radius: AnyNumber, direction: str): Shape // capsule($length, $radius, $direction)
}

// = Shape
interface Shape {
  type: str // $.type_name()
  size: vec2 // $.size()
  radius: number // $.radius()
  length: number // $.length()
  direction: str // $.direction()
}

type CollisionLayerValue = Layers
type CollisionMaskValue = Layers

// = Layers, Copy
interface Layers {}

interface CollisionLayers {
  Default: Layers // const Layers::DEFAULT
  create(index: u32): Layers // const Layers::bit($index)
}

interface CollisionMasks {
  None: Layers // const Layers::NONE
  All: Layers // const Layers::ALL
  only(...layers: Layers): Layers // const $layers
  except(...layers: Layers): Layers // const Layers::ALL.without($layers)
}

interface PhysicsSystem {
  gravity: vec2 // PhysicsSystem::gravity() <- PhysicsSystem::set_gravity($value)
}

interface Narrowphase {
  detect(a: Collider, b: Collider): boolean // Narrowphase::detect($a, $b)
}

// Text.

type Theme = TextStyle

// = TextAlign, Copy
interface TextAlign {}

interface TextAlignStatics {
  Start: TextAlign // const TextAlign::Start
  Center: TextAlign // const TextAlign::Center
  End: TextAlign // const TextAlign::End
}

// = FontWeight, Copy
interface FontWeight {}

interface FontWeightStatics {
  Normal: FontWeight // const FontWeight::Normal
  Bold: FontWeight // const FontWeight::Bold
}

// = Font, Copy
interface Font {}

// = TextStyle, Copy
interface TextStyle {
  fillColor: Color // $.fill_color
  fontSize: f32 // $.font_size
}

interface TextStyleStatics {
  DEFAULT: TextStyle // const DEFAULT_THEME
  constructor(color?: Color, size?: number, family?: Font, weight?: FontWeight, align?: TextAlign): TextStyle // text_style([? $color ?? Color::BLACK ?], [? $size ?? 16.0 ?], [? $family ?? Font::SANS ?], [? $weight ?? FontWeight::Normal ?], [? $align ?? TextAlign::Start ?])
}

interface ThemeStatics {
  constructor(style?: TextStyle): TextStyle // const [? $style ?? DEFAULT_THEME ?]
}

// Assets and animation.

type EasingFn = (share: number) => number

// = Texture, Copy
interface Texture {
  width: f32 // $.size().x
  height: f32 // $.size().y
}

// = Sound, Copy
interface Sound {}

// = Tile, Copy
interface Tile {}

// = Tileset
interface TileSet {}

// = fn(f32) -> f32, Copy
interface Easing {
  call(share: f32): f32 // $($share)
}

interface TweenValueOptions {
  from: AnyNumber
  to: AnyNumber
  duration: AnyNumber
  easing?: AnyEasing
  onUpdate?: Move<(value: number) => void>
  onComplete?: Move<() => void>
}

// = TweenController
interface TweenController {
  isPlaying: boolean // $.is_playing()
  progress: number // $.progress()
  pause(): void // $.pause()
  resume(): void // $.resume()
  stop(): void // $.stop()
}

interface SheetOptions {
  columns?: u32
  rows?: u32
  range?: Frames
  duration: AnyNumber
  loop?: boolean
}

// = Animation
interface Animation {}

interface AnimationStatics {
  make(options: { fps: AnyNumber; keyframes: AnyItems<AnimationKeyframe>; loop?: boolean }): Animation // Animation::new($fps, $keyframes)[? .with_loop($loop) ?]
}

// = Keyframe
interface AnimationKeyframe {}

interface AnimationKeyframeStatics {
  make(apply: Move<(fraction: f32) => void>): AnimationKeyframe // Keyframe::new($apply)
}
