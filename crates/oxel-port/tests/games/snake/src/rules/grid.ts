export const CELL = 12
export const COLUMNS = 16
export const ROWS = 10

export type Heading = 'up' | 'down' | 'left' | 'right'

/** A place on the field, counted in cells. */
export interface Cell {
  column: number
  row: number
}

export const OPPOSITE: Record<Heading, Heading> = { up: 'down', down: 'up', left: 'right', right: 'left' }

// The remainder of a negative number is negative, so the size is added first.
const wrap = (value: number, size: number) => ((value % size) + size) % size

export function next({ column, row }: Cell, heading: Heading): Cell {
  switch (heading) {
    case 'up':
      return { column, row: wrap(row - 1, ROWS) }
    case 'down':
      return { column, row: wrap(row + 1, ROWS) }
    case 'left':
      return { column: wrap(column - 1, COLUMNS), row }
    default:
      return { column: wrap(column + 1, COLUMNS), row }
  }
}

export const same = (a: Cell, b: Cell) => a.column === b.column && a.row === b.row
export const nameOf = (cell: Cell) => `${cell.column}:${cell.row}`
