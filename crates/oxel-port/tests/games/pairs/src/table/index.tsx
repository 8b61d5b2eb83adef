import { useComputed, useEffect, useTimer, useTrigger } from 'fraxel/hooks'
import { deal } from '../deck.js'
import { RoundCtx, useRound } from '../hooks/use-round.js'
import { Tile } from './tile.js'

const COLUMNS = 3

function Table() {
  const cards = deal(2024)
  const round = useRound(cards.length)
  const pause = useTimer()
  const status = useComputed(() => {
    const tries = `${round.tries()} ${round.tries() === 1 ? 'try' : 'tries'}`
    return round.isWon() ? `Won in ${tries}` : tries
  })

  console.log(cards.map(({ suit }) => suit[0].toUpperCase() + suit.slice(1)).join())
  useTrigger(round.missed, () => pause.play())
  useEffect(() => {
    if (round.isWon()) console.log('hits', `${((cards.length / 2 / round.tries()) * 100).toFixed(1)}%`)
  })

  return (
    <RoundCtx.Provider value={round}>
      <rectangle size={[200, 150]} fillColor={[0.1, 0.12, 0.16, 1]}>
        <text position={[20, 8]} text={status} style={{ foregroundColor: '#fff', fontSize: 12 }} />
        {cards.map((card, place) => (
          <Tile card={card} column={place % COLUMNS} row={Math.floor(place / COLUMNS)} />
        ))}
        {/* Two cards that differ stay open for a moment. */}
        <timer ref={pause.ref} duration={0.5} onTimeout={round.hide} />
      </rectangle>
    </RoundCtx.Provider>
  )
}

export const TableScene = () => <Table />
