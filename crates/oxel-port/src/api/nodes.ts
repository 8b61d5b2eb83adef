// Fraxel's nodes, which are also the props of their tags.
//
// A member without a comment has Oxel's getter and setter, or method, of its name. A comment that is only a name gives
// an event's. `XProps` has the props that are no members, and `XReference` what only a reference to an `X` has.

interface Tags {
  transform: Transform
  group: Group
  view: View
  sprite: Sprite
  rectangle: Geometry
  geometry: Geometry
  text: Text
  tilemap: TileMap
  'animation-player': AnimationPlayer
  animator: AnimationPlayer
  timer: Timer
  'audio-player': AudioPlayer
  audio: AudioPlayer
  clickable: Clickable
  draggable: Draggable
  droparea: DropArea
  collider: Collider
  'ray-cast': RayCast
  raycast: RayCast
  'rigid-body': RigidBody
  body: RigidBody
  detector: Detector
  camera: Camera
}

// `PrimaryNode.X` is the kind of node `X`.
interface PrimaryNodes {}

type Node2D = Node
type PrimaryNode = Node
type Rectangle = Geometry
type PhysicsBody = RigidBody
type CollisionOwner = Node
type NodeInstances<N> = N
type DragAxis = string
type DropKey = string
type DropData = any
type DraggableEvent = DragEvent
type DropAreaEvent = DragEvent

// A reference has a getter `x()` and a setter `setX()` for each member of its node. Its types are `XReference`.
// = $N, Copy
interface Ref<N> {
  node: N // $
  ref: Ref<N> // $
  signal(): N | null // $.is_started().then_some($)
  script<C>(of: ClassOf<C>, untracked?: Ignored): C | null // $.script_as::<$C>()
  spawn(markup: Element): Unused // $.spawn($markup)
}

// = Child<$N>, Copy
interface ChildRef<N> {
  node: N // $.get().defined()
  signal(): N | null // $.get()
}

// = Spawner, Copy
interface Spawner {
  call(markup: Element): Unused // $.spawn($markup)
}

// Its code is the node.
interface ScriptOf<C> {
  call(): C | null // $.script_as::<$C>()
  current: C | null // $.script_as::<$C>()
}

type TinyScript<N> = FraxelScript<N>

// = Object
interface FraxelScript<N> {
  me: N // $.me::<$N>()
  connect(): void // !event
  init(node: Ignored): void // nothing
  setup(): void // nothing
}

// = GameMode, Copy
interface GameMode {}

interface GameModeStatics {
  INHERIT: GameMode // const GameMode::Inherit
  PLAYING: GameMode // const GameMode::Playing
  PAUSED: GameMode // const GameMode::Paused
  ALWAYS: GameMode // const GameMode::Always
  NEVER: GameMode // const GameMode::Never
}

interface NodeProps {
  ref: AnyNode
  id: string
  script: Object | null
}

// = Node, Copy
interface Node {
  readonly id: string // $.id().unwrap_or_default()
  readonly type: str // $.tag()
  readonly parent: Node | null // $.parent_node()
  readonly children: Vec<Node>
  readonly script: Object | null // follow $.script_as::<Object>()
  readonly isStarted: boolean
  readonly isDestroyed: boolean // !$.is_alive()
  position: vec2
  globalPosition: vec2
  rotation: f32
  globalRotation: f32
  zIndex: i32
  readonly globalZIndex: i32
  deltaIncrease: f32
  readonly globalDeltaIncrease: f32
  gameMode: GameMode
  active: boolean // $.is_active() <- $.set_active($value)
  visible: boolean // $.is_visible() <- $.set_visible($value)
  activate(): void // $.set_active(true)
  deactivate(): void // $.set_active(false)
  show(): void // $.set_visible(true)
  hide(): void // $.set_visible(false)
  lookAt(point: AnyVector): void
  translate(by: AnyVector): void
  destroy(): void
  child<N>(options: { path: string[]; type: NodeType<N> }): N // $.child::<$N>(&$path.join("/")).defined()
  addChild(node: AnyNode): void
  addChild(...markup: Element): Unused // $.spawn($markup)
  removeChild(node: AnyNode): void
  onStart: NodeEvent<[]> // Started
  started: NodeEvent<[]> // Started
  onUpdate: NodeEvent<[f32]> // Updated
  updated: NodeEvent<[f32]> // Updated
  onDraw: NodeEvent<[f32]> // Drawn
  drawed: NodeEvent<[f32]> // Drawn
  onDestroy: NodeEvent<[]> // Destroyed
  destroyed: NodeEvent<[]> // Destroyed
  onZIndexChange: NodeEvent<[i32]> // ZIndexChanged
  zIndexChanged: NodeEvent<[i32]> // ZIndexChanged
}

// = Transform, Copy
interface Transform extends Node {}

// = Group, Copy
interface Group extends Node {}

// = View, Copy
interface View extends Node {}

interface Filtered extends Node {
  brightness: f32
  contrast: f32
  saturate: f32
  opacity: f32
  grayscale: f32
  hueRotate: f32
  invert: f32
  modulate: Color
  tint: Color // $.modulate() <- $.set_modulate($value)
  displaySize: vec2 | null
}

// = Sprite, Copy
interface Sprite extends Filtered {
  textureId: Texture | null // $.texture() <- $.set_texture($value)
  getTexture(): Texture | null // $.texture()
  source: Region
  margin: vec2
  sourceSize: vec2
  flipX: boolean
  flipY: boolean
}

interface TileMapProps {
  tiles: TileSet
  map: AnyItems<AnyText>
}

// = Tilemap, Copy
interface TileMap extends Filtered {}

// = Geometry, Copy
interface Geometry extends Node {
  shape: Shape
  size: vec2
  fillColor: Color // $.fill_color().unwrap_or(Color::TRANSPARENT) <- $.set_fill_color($value)
  strokeColor: Color | null
  strokeWidth: f32
}

interface TextProps {
  style: TextStyle
  foregroundColor: Color
}

// = Text, Copy
interface Text extends Node {
  text: string
  fillColor: Color
  fontSize: f32
  fontFamily: Font
  fontWeight: FontWeight
  textAlign: TextAlign
}

interface AnimationPlayerProps {
  animations: AnyEntries<Animation>
  destroyOnEnd: boolean
}

// = AnimationPlayer, Copy
interface AnimationPlayer extends Node {
  currentAnim: string | null
  readonly animName: string | null // $.current_anim()
  readonly index: usize // $.frame_index()
  readonly frameIndex: usize
  readonly ended: boolean // $.has_ended()
  add(name: str, animation: Animation): void
  define(animations: Record<string, Animation>): void // $animations.iter().for_each(|(name, animation)| $.add(&name, animation))
  play(name: str): void
  play(name: str, index: usize): void // $.play_from($name, $index)
  setNext(name: AnyText | null): void
  stop(): void
  onAnimChange: NodeEvent<[string, string | null]> // AnimationChanged
  onAnimationChange: NodeEvent<[string, string | null]> // AnimationChanged
  animationChanged: NodeEvent<[string, string | null]> // AnimationChanged
  onAnimIndexChange: NodeEvent<[usize]> // AnimationIndexChanged
  onAnimationIndexChange: NodeEvent<[usize]> // AnimationIndexChanged
  animationIndexChanged: NodeEvent<[usize]> // AnimationIndexChanged
  onAnimStop: NodeEvent<[string]> // AnimationStopped
  onAnimationStop: NodeEvent<[string]> // AnimationStopped
  animationStopped: NodeEvent<[string]> // AnimationStopped
  onAnimEnd: NodeEvent<[string]> // AnimationEnded
  onAnimationEnd: NodeEvent<[string]> // AnimationEnded
  animationEnded: NodeEvent<[string]> // AnimationEnded
}

interface TimerProps {
  autoPlay: boolean
}

// = TimerReference, Copy
interface Timer extends Node {
  duration: f32
  readonly time: f32
  readonly progress: f32
  play(): void
  play(from: AnyNumber): void // $.play_from($from)
  pause(): void
  stop(): void
  onTimeout: NodeEvent<[]> // Timeout
  timeout: NodeEvent<[]> // Timeout
  onTimeChange: NodeEvent<[f32]> // TimeChanged
  timeChanged: NodeEvent<[f32]> // TimeChanged
}

interface AudioPlayerProps {
  soundId: Sound
  loop: boolean
  persistUntilEnd: boolean
}

// = AudioPlayer, Copy
interface AudioPlayer extends Node {
  volume: f32
  playbackRate: f32
  readonly isPlaying: boolean
  readonly playing: boolean // $.is_playing()
  play(): void
  play(from: AnyNumber): void // $.play_from($from)
  pause(): void
  stop(): void
  onEnd: NodeEvent<[]> // Ended
  onEnded: NodeEvent<[]> // Ended
  ended: NodeEvent<[]> // Ended
  onError: NodeEvent<[Failure]> // AudioFailed
  error: NodeEvent<[Failure]> // AudioFailed
}

// = Error
interface Failure {
  message: string // $.to_string()
}

interface Area extends Node {
  shape: Shape
  size: vec2
  disabled: boolean
}

interface PointerTarget extends Area {
  readonly hovered: boolean // $.is_hovered()
  readonly pressed: boolean // $.is_pressed()
  readonly pointerPosition: vec2 // $.pointer_position().unwrap_or_default()
  onClick: NodeEvent<[vec2]> // Clicked
  clicked: NodeEvent<[vec2]> // Clicked
  onPointerEnter: NodeEvent<[]> // PointerEntered
  onMouseEnter: NodeEvent<[]> // MouseEntered
  mouseEntered: NodeEvent<[]> // MouseEntered
  onPointerExit: NodeEvent<[]> // PointerExited
  onMouseExit: NodeEvent<[]> // MouseExited
  mouseExited: NodeEvent<[]> // MouseExited
  onPointerOver: NodeEvent<[vec2]> // PointerOver
  onMouseOver: NodeEvent<[vec2]> // MouseOver
  mouseOver: NodeEvent<[vec2]> // MouseOver
  onPointerMove: NodeEvent<[vec2]> // PointerMoved
  onPointerPress: NodeEvent<[vec2]> // PointerPressed
  onPointerUnpress: NodeEvent<[vec2]> // PointerReleased
}

// = Clickable, Copy
interface Clickable extends PointerTarget {}

interface ClickableReference {
  position(): vec2 // [S] $.last_pointer_position()
  pointerPosition(): vec2 // $.last_pointer_position()
}

interface DraggableProps {
  axis: str
}

// = Draggable, Copy
interface Draggable extends PointerTarget {
  bounds: Bounds | null
  snap: vec2
  dropKey: string | null
  dropData: DropData // $.drop_data::<$Returned>().defined() <- $.set_drop_data($value)
  readonly dragging: boolean // $.is_dragging()
  setAxis(axis: str): void
  onDragStart: NodeEvent<[DragEvent]> // DragStarted
  onDrag: NodeEvent<[DragEvent]> // Dragged
  onDragEnd: NodeEvent<[DragEvent]> // DragEnded
}

// = DropArea, Copy
interface DropArea extends Area {
  dropKey: string
  readonly dragHovered: boolean // $.is_drag_hovered()
  onDragOver: NodeEvent<[DragEvent]> // DragEntered
  onDragLeave: NodeEvent<[DragEvent]> // DragLeft
  onDrop: NodeEvent<[DragEvent]> // Dropped
}

// = DragEvent, Copy
interface DragEvent {
  position: vec2 // $.position
  globalPosition: vec2 // $.global_position
  pointerPosition: vec2 // $.pointer_position
  globalPointerPosition: vec2 // $.global_pointer_position
  delta: vec2 // $.delta
  draggable: Draggable // $.draggable
  dropArea: DropArea // $.drop_area.defined()
  dropKey: string // $.draggable.drop_key().defined()
  data: DropData // $.data::<$Returned>().defined()
}

interface ColliderProps {
  group: AnyItems<AnyText>
  collidesWith: AnyItems<AnyText>
}

// = Collider, Copy
interface Collider extends Node {
  shape: Shape
  readonly size: vec2
  readonly group: VecSet<string> // $.groups()
  readonly colliding: boolean // $.is_colliding()
  readonly detectedColliders: VecSet<Collider> // $.overlaps()
  setShape(shape: Shape): void
  onColliderEnter: NodeEvent<[Collider]> // ColliderEntered
  colliderEntered: NodeEvent<[Collider]> // ColliderEntered
  onCollide: NodeEvent<[Collider]> // Collided
  collided: NodeEvent<[Collider]> // Collided
  onColliderExit: NodeEvent<[Collider]> // ColliderExited
  colliderExited: NodeEvent<[Collider]> // ColliderExited
}

interface RayCastProps {
  collidesWith: AnyItems<AnyText>
}

// = RayCast, Copy
interface RayCast extends Node {
  direction: vec2
  mask: Layers
  readonly length: f32
  readonly detected: boolean // $.is_detecting()
  readonly collider: Collider | null // $.get_collider()
  readonly target: Node | null // $.get_target()
  getCollider(): Collider | null // ~ $.get_collider()
  getTarget(): Node | null // ~ $.get_target()
  setMask(mask: Layers): void
  onColliderEnter: NodeEvent<[Collider]> // ColliderEntered
  colliderEntered: NodeEvent<[Collider]> // ColliderEntered
  onColliderExit: NodeEvent<[Collider]> // ColliderExited
  colliderExited: NodeEvent<[Collider]> // ColliderExited
  onTargetEnter: NodeEvent<[Node]> // TargetEntered
  onTargetExit: NodeEvent<[Node]> // TargetExited
}

interface Owner extends Node {
  layer: Layers
  mask: Layers
  setLayer(layer: Layers): void
  setMask(mask: Layers): void
  onBodyEnter: NodeEvent<[RigidBody]> // BodyEntered
  onBodyCollide: NodeEvent<[RigidBody]> // BodyCollided
  onBodyInside: NodeEvent<[RigidBody]> // BodyCollided
  onBodyExit: NodeEvent<[RigidBody]> // BodyExited
  onDetectorEnter: NodeEvent<[Detector]> // DetectorEntered
  onDetectorCollide: NodeEvent<[Detector]> // DetectorCollided
  onDetectorInside: NodeEvent<[Detector]> // DetectorCollided
  onDetectorExit: NodeEvent<[Detector]> // DetectorExited
}

// = RigidBody, Copy
interface RigidBody extends Owner {
  readonly physicsBody: RigidBody // follow $
  velocity: vec2
  mass: f32
  friction: f32
  bounce: f32
  isStatic: boolean // $.is_static() <- $.set_static($value)
  useGravity: boolean
  readonly isGrounded: boolean
  setVelocity(velocity: AnyVector): void
  applyForce(force: AnyVector): void
  applyImpulse(impulse: AnyVector): void
}

// = Detector, Copy
interface Detector extends Owner {
  readonly detecting: boolean // $.is_detecting()
  readonly bodies: VecSet<RigidBody>
  readonly detectors: VecSet<Detector>
}

interface CameraProps {
  current: boolean
}

// = Camera, Copy
interface Camera extends Node {
  zoom: vec2
  offset: vec2
  smoothing: f32
  limit: Bounds | null
  follow(): void // $.stop_following()
  follow(node: AnyNode): void
  makeCurrent(): void
  shake(options: { duration: AnyNumber; strength: AnyNumber }): void // $.shake($duration, $strength)
  screenToWorld(point: AnyVector): vec2 // ~ $.screen_to_world($point)
  worldToScreen(point: AnyVector): vec2 // ~ $.world_to_screen($point)
}
