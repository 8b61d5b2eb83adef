// No game, but what games are written in. Each line that it prints must be what the original prints.
import { createGame, GameRoot, SceneRoot } from 'fraxel'
import { classes } from './classes'
import { collections } from './collections'
import { functions } from './functions'
import * as flow from './flow'
import { habits } from './habits'
import { looseness } from './looseness'
import { objects, values } from './values'
import { foundVectors, later, vectors } from './vectors'

function Main() {
  for (const part of [values, objects, collections, functions, flow.loops, flow.switches, classes, vectors, looseness, habits]) part()
  foundVectors()
  later()
  return <transform />
}

const runs: number[] = []
const counted = (list: number[]) => () => {
  list.push(1)
  console.log('runs', runs.length)
  return <Main />
}

createGame(
  <GameRoot width={320} height={180} defaultScene="main">
    <SceneRoot name="main" component={counted(runs)} />
  </GameRoot>,
  document.querySelector('#app')!,
).play()
