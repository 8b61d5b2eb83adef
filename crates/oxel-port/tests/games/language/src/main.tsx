// No game, but what games are written in. Each line that it prints must be what the original prints.
import { createGame, GameRoot, SceneRoot } from 'fraxel'
import { classes } from './classes'
import { collections } from './collections'
import { functions } from './functions'
import * as flow from './flow'
import { looseness } from './looseness'
import { objects, values } from './values'
import { later, vectors } from './vectors'

function Main() {
  for (const part of [values, objects, collections, functions, flow.loops, flow.switches, classes, vectors, looseness]) part()
  later()
  return <transform />
}

createGame(
  <GameRoot width={320} height={180} defaultScene="main">
    <SceneRoot name="main" component={Main} />
  </GameRoot>,
  document.querySelector('#app')!,
).play()
