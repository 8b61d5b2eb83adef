import { useClickable, useContext, useWhen } from 'fraxel/hooks'
import { INKS, type Card, type Rgba } from '../deck.js'
import { RoundCtx } from '../hooks/use-round.js'

const BACK: Rgba = [0.2, 0.3, 0.4, 1]

export const Tile = (props: { card: Card; column: number; row: number }) => {
  const { shows, turn } = useContext(RoundCtx)!
  const button = useClickable()
  const edge = useWhen(button.hovered, 3, 1)

  return (
    <rectangle
      position={[20 + props.column * 56, 30 + props.row * 56]}
      size={[48, 48]}
      fillColor={() => (shows(props.card) ? INKS.get(props.card.suit)! : BACK)}
      strokeColor={[1, 1, 1, 1]}
      strokeWidth={edge}
    >
      <clickable ref={button.ref} size={[48, 48]} onClick={() => turn(props.card)} />
    </rectangle>
  )
}
