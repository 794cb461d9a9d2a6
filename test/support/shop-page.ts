const svg = (ground: string, shapes: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="300" viewBox="0 0 120 120"><rect width="120" height="120" fill="${ground}"/>${shapes}</svg>`;
const POT =
  '<path d="M44 74h32l-4 24H48z" fill="#c1714a"/><rect x="41" y="70" width="38" height="7" rx="2" fill="#d2835b"/>';
const leaf = (angle: number) =>
  `<path d="M60 72C50 56 52 38 60 24c8 14 10 32 0 48" fill="${angle % 56 ? "#5f9c5b" : "#3d7a48"}" transform="rotate(${angle} 60 72)"/>`;

export const PICTURES: Record<string, string> = {
  "/fern.svg": svg("#e6efdf", [-56, 56, -28, 28, 0].map(leaf).join("") + POT),
  "/cactus.svg": svg(
    "#f6ead6",
    `<g fill="none" stroke="#5b9467" stroke-linecap="round"><path d="M60 72V34" stroke-width="15"/><path d="M58 60H51q-7 0-7-7v-8M62 54h7q7 0 7-7v-7" stroke-width="8"/></g>${POT}`,
  ),
  "/bottle.svg": svg(
    "#e2edf0",
    '<rect x="52" y="20" width="16" height="14" rx="2" fill="#e0b040"/><rect x="40" y="32" width="40" height="66" rx="10" fill="#3d7a48"/><rect x="40" y="52" width="40" height="30" fill="#fbf8ef"/><path d="M53 75q0-16 15-16 0 16-15 16" fill="#5f9c5b"/>',
  ),
};

export const STYLES: Record<string, string> = {
  "/shop.css": `
    body { margin: 0; background: #fffdf8; color: #24302a; font: 16px/1.5 Inter, system-ui, sans-serif }
    nav { display: flex; flex-wrap: wrap; align-items: baseline; gap: 28px; padding: 20px 48px; border-bottom: 1px solid #e7e3d6 }
    nav b { font: 700 24px Georgia, serif; color: #2f6b3a }
    main { padding: 24px 48px }
    h1 { margin: 40px 0 12px; max-width: 600px; font: 700 46px/1.15 Georgia, serif }
    p { max-width: 520px; color: #55615a; font-size: 18px }
    ul { display: flex; flex-wrap: wrap; gap: 20px; margin-top: 44px; padding: 0; list-style: none }
    li { display: grid; width: 212px }
    img { width: 212px; height: 250px; margin-bottom: 10px; border-radius: 14px; object-fit: cover }`,
  "/reset.css": `html { font-size: 62.5% } button { all: unset }
    main { text-align: right; text-transform: uppercase; letter-spacing: 2px; color: red }`,
};

/** A made-up garden centre, with `embedded` where a shop would paste it. */
export const shopPage = (embedded: string) => `<!doctype html>
<html lang="en"><title>The Potting Shed</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/shop.css">
<nav><b>The Potting Shed</b><span>Plants</span><span>Tools</span><span>Pest control</span><span>Basket</span></nav>
<main>${embedded}
<h1>Everything your garden needs this spring</h1>
<p>Plants, feeds and honest advice. Ants in the roses? Ask our adviser what to use.</p>
<ul>
<li><img src="/fern.svg" alt=""><b>Bird's nest fern</b>$ 12.400
<li><img src="/cactus.svg" alt=""><b>Desert cactus</b>$ 7.900
<li><img src="/bottle.svg" alt=""><b>Plant food, 500 ml</b>$ 5.200
</ul></main>`;
