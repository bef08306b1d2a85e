const TEXTS = ['title', 'title', 'hint', 'extra', 'cost', 'review', 'name', 'rate'];

/** What someone types into a form that shows `values` and lets them edit `paths`. */
export function someEdit({ dice, marks }, username, document, values, paths) {
  const mint = (path) => marks.mint(document, path, username);
  const names = [...TEXTS, 'code', 'notes', 'notes', 'items', 'items'];
  const name = dice.pick(names.filter((path) => paths.includes(path)));
  if (!name) return undefined;
  if (name === 'items') return { items: editLines(dice, mint, values.items ?? [], paths) };
  // Few codes, so that they collide.
  if (name === 'code') return { code: `code${dice.below(6)}` };
  if (name !== 'notes' || !values.notes) return { [name]: mint(name) };
  const parts = [values.notes, mint(name)];
  return { notes: (dice.chance(0.7) ? parts : parts.reverse()).join(' ') };
}

function editLines(dice, mint, lines, paths) {
  const target = dice.pick(lines);
  const column = dice.pick(['name', 'unit', 'price'].filter((it) => paths.includes(`items.${it}`)));
  const add = () => {
    const name = mint('items.name');
    return lines.toSpliced(dice.below(lines.length + 1), 0, {
      _id: `line${name.slice(2, -1)}`,
      name,
      quantity: dice.below(9),
    });
  };
  const change = () =>
    lines.map((line) => (line === target ? { ...line, [column]: mint(`items.${column}`) } : line));
  const remove = () => lines.filter((line) => line !== target);
  const reverse = () => lines.toReversed();
  const edited = (target ? dice.pick([add, add, change, change, change, remove, reverse]) : add)();
  return edited.length > 0 ? edited : null;
}
