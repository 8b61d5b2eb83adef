import { createContext, Fragment, GameMode, Input, List, Pointer, useAction, useComputed, useCondition } from 'fraxel'
import { useContext, useEffect, useMatch, useMount, usePaused, useScene, useSignal, useTrigger, useWhen } from 'fraxel'
import { createTrigger, defineSignal, reactive, useTransform, useUpdate, type Fraxel, type Reactive } from 'fraxel'
import { Bodies, Pointing } from './bodies'
import { Pictures } from './pictures'

const Fire = Input.createAction({ key: ' ' })
const Save = Input.createAction({ key: 's', ctrlKey: true })
export const [score, setScore] = defineSignal(0)
const scored = createTrigger<[points: number, reason: string]>()
const Depth = createContext(0)

interface LabelProps {
  value: Reactive<string>
  row?: number
  onShown?: (row: number) => void
}

function Label({ value, row = 0, onShown }: LabelProps) {
  const text = reactive(value)
  const depth = useContext(Depth)
  useMount(() => onShown?.(row))
  return <text position={[100, row * 10]} text={() => `${text()}@${depth}`} />
}

const Panel = (props: Fraxel.WithChildren<{ visible?: boolean; x: number }>) => (
  <transform visible={props.visible} position={[props.x, 0]} gameMode={GameMode.ALWAYS}>
    {props.children}
  </transform>
)

export function All() {
  const root = useTransform()
  const fire = useAction(Fire)
  const { pause, resume, paused } = usePaused()
  const [items, setItems] = useSignal<{ id: number; name: string }[]>([{ id: 1, name: 'one' }])
  const [mode, setMode] = useSignal<'idle' | 'busy'>('idle')
  const title = useMatch(mode, { idle: 'Idle', busy: 'Busy' }, '?')
  const size = useWhen(fire.pressed, 'big', 'small')
  const total = useComputed(() => items().length + score())
  const [on, off] = [createTrigger(), createTrigger()]
  const isOn = useCondition(on, off)

  const count = (points: number, reason: string) => {
    setScore((old) => old + points)
    console.log('scored', points, reason)
    scored.disconnect(count)
  }
  scored.connect(count)
  useTrigger(Pointer.onPointerPress, (at) => console.log('press', at.x, at.y))

  useEffect(() => {
    if (!fire.justPressed()) return
    scored.emit(5, 'fire')
    scored.emit(6, 'again')
    setMode('busy')
    setItems((old) => [...old, { id: old.length + 1, name: 'more' }])
    on.emit()
    pause()
    resume()
    root.spawn(<Label value="spawned" row={9} />)
    return () => console.log('cleaned', paused.value())
  })
  useUpdate(() => {
    if (Input.justActionPressed(Save)) void useScene().change(null)
  })

  return (
    <transform ref={root}>
      <Depth.Provider value={1}>
        <Label value={() => `${title()} ${size()} ${total()} ${isOn()}`} onShown={(row) => console.log('shown', row)} />
      </Depth.Provider>
      <Panel x={4}>
        <List array={items} itemKey={(item, index) => `${item.id}-${index}`} empty={<group />}>
          {(item, index) => <Label value={item.name} row={index + 1} />}
        </List>
      </Panel>
      <Fragment>
        <Pictures />
        {score() > 0 ? <group /> : null}
        {items().length > 0 && <Bodies />}
      </Fragment>
      <Pointing />
    </transform>
  )
}
