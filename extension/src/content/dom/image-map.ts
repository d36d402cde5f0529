import type { Box } from "./box.ts";
import { allIn, closest, rootOf } from "./tree.ts";

// An <area> has no box of its own. It is a part of the picture that uses its map.

export function areasOf(image: HTMLImageElement): Element[] {
  const name = CSS.escape(image.useMap.slice(1));
  const map = name && rootOf(image).querySelector(`map[name="${name}"], map[id="${name}"]`);
  return map ? allIn(map, "area[href]") : [];
}

/** The picture that shows an element if it is an area, or else the element. */
export function bearerOf(element: Element): Element {
  const map = element instanceof HTMLAreaElement && closest(element, (one) => one instanceof HTMLMapElement);
  if (!(map instanceof HTMLMapElement)) return element;
  return rootOf(map).querySelector(`img[usemap="#${CSS.escape(map.name || map.id)}"]`) ?? element;
}

/** The box round an area's shape, given its picture's. */
export function shapeOf({ shape, coords }: HTMLAreaElement, picture: Box): Box {
  if (/default/i.test(shape)) return picture;
  const numbers =
    coords
      .match(/-?[\d.]+/g)
      ?.slice(0, 2000)
      .map(Number) ?? [];
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /circ/i.test(shape) ? [x - radius, y - radius, x + radius, y + radius] : [x, y, ...numbers];
  const across = corners.filter((_, place) => place % 2 === 0);
  const down = corners.filter((_, place) => place % 2 === 1);
  return {
    left: picture.left + Math.min(...across),
    top: picture.top + Math.min(...down),
    right: picture.left + Math.max(...across),
    bottom: picture.top + Math.max(...down),
  };
}
