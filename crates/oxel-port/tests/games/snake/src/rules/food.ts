import type { Cell } from './grid'

export enum Fruit {
  Apple,
  Plum,
  Melon,
}

export interface Food extends Cell {
  fruit: Fruit
  /** Extra points, for the rare ones. */
  bonus?: number
}

export const COLORS = { [Fruit.Apple]: '#e44', [Fruit.Plum]: '#a5e', [Fruit.Melon]: '#fc3' } as const

const MENU: Food[] = [
  { column: 7, row: 4, fruit: Fruit.Apple },
  { column: 10, row: 2, fruit: Fruit.Plum },
  { column: 10, row: 8, fruit: Fruit.Melon, bonus: 25 },
  { column: 2, row: 1, fruit: Fruit.Apple },
]

export const serve = (eaten: number) => MENU[eaten % MENU.length]
export const worth = (food: Food) => 10 * (food.fruit + 1) + (food.bonus ?? 0)

/** These outlast a scene. */
export const scores: number[] = []
